//! Belief propagation with reinforcement (Braunstein and Zecchina, 2006), to guess at a solution.
//!
//! Each item tells each of its options how much the others want it, and an option's belief is the
//! odds that follow. Feeding beliefs back, ever more strongly, drives them to all or nothing. On
//! sparse problems that ends within a few items of a solution, and learning can close the gap.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rough::{exp2, log2};
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::beliefs::*;
use crate::cover::{Incidence, OptionId, Problem};

/// Rivalries are kept within this factor of 1. Many could still overflow, which only spoils a guess.
const EXTREME: f64 = 1e20;

#[derive(Clone, Copy)]
struct Belief {
    /// The odds that the option is taken: `bias`, divided by the rivalry at each of its items.
    odds: f64,
    bias: f64,
}

pub struct Beliefs {
    incidence: Incidence,
    /// For each option of each item in turn, the odds of the item's being left to any but that option.
    rivalries: Vec<f64>,
    /// 1 for an item that may go unused, and otherwise next to nothing.
    vacancies: Vec<f64>,
    beliefs: Vec<Belief>,
    /// The sweeps that the present guess has had, and is to have.
    sweeps: u32,
    length: u32,
    rng: Xoshiro256PlusPlus,
}

impl Strategy for Beliefs {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let sweep_work = self.rivalries.len() as Work * WORK_PER_ENTRY + 1;
        let sweeps = work.div_ceil(sweep_work);
        for _ in 0..sweeps {
            self.sweep();
            self.sweeps += 1;
            self.reinforce(LAST_FEEDBACK * self.sweeps as f32 / self.length as f32);
            if self.sweeps == self.length {
                let likely = (0..).zip(&self.beliefs).filter(|(_, belief)| belief.odds > 1.0);
                findings.suggest(likely.map(|(option, _)| OptionId(option)).collect());
                self.start((2 * self.length).min(MOST_SWEEPS));
            }
        }
        Report::working(sweeps * sweep_work)
    }
}

impl Beliefs {
    /// About the work of [`new`](Self::new), unless some item can be shared.
    pub fn setup(problem: &Problem) -> Option<Work> {
        let is_plain = !problem.has_colours() && problem.bounds().iter().all(|it| it.upper == 1);
        is_plain.then(|| SETUP_PER_ENTRY * problem.entry_count() as Work)
    }

    pub fn new(problem: &Problem, seed: u64) -> Self {
        let entries = problem.choosable_options().map(|(_, entries)| entries.len()).sum();
        let is_needed = |item: usize| problem.bounds().get(item).is_some_and(|it| it.lower > 0);
        let vacancy = |item| if is_needed(item) { 1.0 / EXTREME } else { 1.0 };
        let mut beliefs = Self {
            rivalries: vec![1.0; entries],
            incidence: Incidence::new(problem),
            vacancies: (0..problem.item_count()).map(vacancy).collect(),
            beliefs: vec![Belief { odds: 1.0, bias: 1.0 }; problem.option_count()],
            sweeps: 0,
            length: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        beliefs.start(FIRST_SWEEPS);
        beliefs
    }

    /// Begins a new guess, from beliefs that differ a little by chance.
    fn start(&mut self, length: u32) {
        (self.sweeps, self.length) = (0, length);
        self.rivalries.fill(1.0);
        for belief in &mut self.beliefs {
            *belief = Belief { odds: 1.0 - NOISE * self.rng.random::<f64>(), bias: 1.0 };
        }
    }

    /// Brings each item's rivalries up to date in turn.
    fn sweep(&mut self) {
        let mut rest = &mut self.rivalries[..];
        for (item, &vacancy) in self.vacancies.iter().enumerate() {
            let options = self.incidence.options(item.into());
            let rivalries;
            (rivalries, rest) = rest.split_at_mut(options.len());
            // Sums from both ends, since subtracting a favourite from the total would lose the rest.
            let mut sum = vacancy;
            for (option, rivalry) in options.iter().zip(&mut *rivalries) {
                let odds = &mut self.beliefs[option.index()].odds;
                *odds *= *rivalry;
                (*rivalry, sum) = (sum, sum + *odds);
            }
            sum = 0.0;
            for (option, rivalry) in options.iter().zip(rivalries).rev() {
                let odds = &mut self.beliefs[option.index()].odds;
                (*rivalry, sum) = (moderate(*rivalry + sum), sum + *odds);
                *odds /= *rivalry;
            }
        }
    }

    /// Sets each option's bias to its odds to the power of `feedback`.
    fn reinforce(&mut self, feedback: f32) {
        for Belief { odds, bias } in &mut self.beliefs {
            let new = f64::from(exp2(feedback * log2(moderate(*odds) as f32)));
            (*odds, *bias) = (*odds * (new / *bias), new);
        }
    }
}

fn moderate(odds: f64) -> f64 {
    odds.clamp(1.0 / EXTREME, EXTREME)
}
