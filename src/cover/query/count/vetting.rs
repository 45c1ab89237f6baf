//! Looks for a solution of each factor that is yet to be counted, beside the count.
//!
//! One without any makes the count 0, and until all have one a partial count proves nothing.

use std::collections::VecDeque;

use super::factors::Factors;
use crate::budget::{Ending, Meter};
use crate::cover::Subproblem;
use crate::cover::findings::{Findings, Goal, Ledger};
use crate::cover::query::lineup::Lineup;
use crate::cover::query::run::Run;
use crate::cover::subproblem::Part;
use crate::cover::tally::Work;
use crate::cover::tuning::shares::VETTING_HEAD_START;

/// What is known of the factors after the current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    Solvable,
    Unsolvable,
}

pub struct Vetting<'a> {
    lineup: Lineup,
    /// The first factor that has not been looked at.
    next: usize,
    /// Searches that are under way, with their factors. They take turns.
    open: VecDeque<(usize, Run<'a>)>,
    is_unsolvable: bool,
    spent: Work,
}

impl<'a> Vetting<'a> {
    pub fn new(lineup: Lineup) -> Self {
        let lineup = Lineup { threads: 1, ..lineup };
        Self { lineup, next: 0, open: VecDeque::new(), is_unsolvable: false, spent: 0 }
    }

    pub fn verdict(&self, factors: &Factors, current: usize) -> Verdict {
        let is_open = self.next.max(current + 1) < factors.len()
            || self.open.iter().any(|&(factor, _)| factor > current);
        match (self.is_unsolvable, is_open) {
            (true, _) => Verdict::Unsolvable,
            (false, true) => Verdict::Open,
            (false, false) => Verdict::Solvable,
        }
    }

    /// Does as much work as the count of the `current` factor has `spent`.
    pub fn keep_up(&mut self, factors: &Factors<'a>, current: usize, spent: Work, meter: &Meter) {
        self.next = self.next.max(current + 1);
        self.open.retain(|&(factor, _)| factor > current);
        while self.verdict(factors, current) == Verdict::Open
            && (self.spent < VETTING_HEAD_START || self.spent < spent && meter.check().is_ok())
        {
            let (factor, mut run) = match self.next < factors.len() {
                true => self.start_next(factors),
                false => self.open.pop_front().expect("the verdict is open"),
            };
            let before = run.spent();
            let ending = run.turn();
            self.spent += run.spent() - before;
            match ending {
                None => self.open.push_back((factor, run)),
                Some(ending) => self.is_unsolvable = ending == Ending::Finished,
            }
        }
    }

    fn start_next(&mut self, factors: &Factors<'a>) -> (usize, Run<'a>) {
        let (problem, whole) = (factors.get(self.next), [Subproblem::default()]);
        let portfolio = self.lineup.portfolio(&problem, &whole, Goal::Count, 1);
        let findings =
            Findings::new(problem, Part::equal_shares(whole), Ledger::new(Goal::Count, 1));
        self.next += 1;
        (self.next - 1, Run::new(findings, portfolio, 1))
    }
}
