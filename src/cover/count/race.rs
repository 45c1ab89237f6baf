//! Races the memo against the search that visits solutions, on the search's own time.
//!
//! The memo gets a small share of what the search is sure to take. That is the time that it has
//! taken so far or, if more, the time needed to visit as many solutions as random probes predict.
//! So it costs little where it is useless, and has nearly all the time where visiting is hopeless.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::{Counter, Method};
use crate::budget::Meter;
use crate::cover::memo::{self, Sweeping};
use crate::cover::probe::Prober;
use crate::cover::{Builder, ItemId, Links, Problem, Subproblem};

/// The memo's share of the time that visiting is sure to take.
const SHARE: f64 = 0.05;
/// The probes' share of the time taken so far.
const PROBING_SHARE: f64 = 0.01;
/// More probes than this would add little.
const MOST_PROBES: u32 = 4096;
/// The least time in which a solution can be visited, in seconds.
const VISIT_TIME: f64 = 1e-8;
/// About the time to make an entry of the probes' arena.
const ARENA_TIME: f64 = 2e-8;
/// The longest turn. The search gets a step after each, and so can still reach a limit.
const TURN: Duration = Duration::from_millis(2);

/// The memo's side of the race, for one factor.
pub struct Rival {
    started: Instant,
    retired: bool,
    sweep: Option<Box<dyn Sweeping>>,
    /// How many of the counter's subproblems have been swept, and their solutions.
    swept: usize,
    total: BigUint,
    complete: bool,
    /// The seconds used, and those that must be to hand before a plan is made.
    sweeping_time: f64,
    planning_time: Option<f64>,
    prober: Option<Prober>,
    probing_time: f64,
    probes: u32,
    probed_solutions: f64,
}

impl Rival {
    pub fn new(counter: &Counter) -> Self {
        Self {
            started: Instant::now(),
            retired: matches!(counter.method, Method::Visit(_)) || counter.within.is_empty(),
            sweep: None,
            swept: 0,
            total: BigUint::ZERO,
            complete: false,
            sweeping_time: 0.0,
            planning_time: None,
            prober: None,
            probing_time: 0.0,
            probes: 0,
            probed_solutions: 0.0,
        }
    }

    pub fn has_won(&self) -> bool {
        self.complete
    }

    /// The count, once the memo has won.
    pub fn into_total(self) -> BigUint {
        self.total
    }

    /// The share of its steps that the memo has passed, if it is the one that is getting the time.
    pub fn fraction(&self) -> f64 {
        let favoured = self.sweeping_time > self.started.elapsed().as_secs_f64() / 4.0;
        let standing = self.sweep.as_ref().map(|sweep| sweep.standing());
        standing.filter(|standing| favoured && !standing.cramped).map_or(0.0, |it| it.passed)
    }

    /// Uses the time that the memo is owed, and returns whether it has the count.
    pub fn take_turn(&mut self, problem: &Problem, counter: &Counter, meter: &Meter) -> bool {
        if self.retired {
            return self.complete;
        }
        let allowance = self.allowance(problem, counter);
        let planning = || memo::planning_time(problem);
        let deposit = if self.sweep.is_some() {
            0.0
        } else {
            *self.planning_time.get_or_insert_with(planning)
        };
        let owed = (allowance - self.sweeping_time - deposit).min(TURN.as_secs_f64());
        if owed > 0.0 {
            let began = Instant::now();
            while !self.retired && began.elapsed().as_secs_f64() < owed {
                self.advance(problem, counter, meter);
            }
            self.sweeping_time += began.elapsed().as_secs_f64();
        }
        self.complete
    }

    /// The seconds that the memo may have used by now.
    fn allowance(&mut self, problem: &Problem, counter: &Counter) -> f64 {
        if counter.method == Method::Memo {
            return f64::INFINITY;
        }
        let elapsed = self.started.elapsed().as_secs_f64();
        let effort = elapsed * counter.threads as f64;
        let arena_time = problem.entry_count() as f64 * ARENA_TIME;
        if self.probes < MOST_PROBES && self.probing_time + arena_time < effort * PROBING_SHARE {
            let began = Instant::now();
            let prober = self.prober.get_or_insert_with(|| Prober::new(problem));
            self.probed_solutions +=
                prober.probe_any(problem, &counter.within, f64::INFINITY).solutions();
            self.probes += 1;
            self.probing_time += began.elapsed().as_secs_f64();
        }
        let predicted = self.probed_solutions / f64::from(self.probes.max(1));
        let visits = predicted.min(counter.limit.map_or(f64::INFINITY, |limit| limit as f64));
        SHARE * effort.max(visits * VISIT_TIME)
    }

    fn advance(&mut self, problem: &Problem, counter: &Counter, meter: &Meter) {
        let Some(sweep) = &mut self.sweep else {
            match residue(problem, &counter.within[self.swept]) {
                Some(residue) => {
                    self.sweep = memo::start(&residue, counter.memory, meter);
                    self.retired = self.sweep.is_none();
                }
                None => self.next_subproblem(counter),
            }
            return;
        };
        if sweep.advance() {
            self.total += sweep.total();
            self.next_subproblem(counter);
        } else if counter.method == Method::Auto && sweep.standing().futile {
            (self.retired, self.sweep, self.prober) = (true, None, None);
        }
    }

    fn next_subproblem(&mut self, counter: &Counter) {
        self.sweep = None;
        self.swept += 1;
        self.complete = self.swept == counter.within.len();
        self.retired = self.complete;
    }
}

/// A problem with as many solutions as `subproblem`, or `None` if that plainly has none.
fn residue<'a>(problem: &'a Problem, subproblem: &Subproblem) -> Option<Cow<'a, Problem>> {
    const VALID: &str = "a part of a valid problem is valid";
    if *subproblem == Subproblem::default() {
        return Some(Cow::Borrowed(problem));
    }
    let mut links = Links::new(problem);
    if !(links.enter(subproblem) && links.settle()) {
        return None;
    }
    let primary = problem.primary_count();
    let mut builder = Builder::new(primary, problem.item_count() - primary).expect(VALID);
    for (item, bounds) in problem.bounds().iter().enumerate() {
        // An item that is full has no live option, so any upper bound will do.
        let uses = links.uses(ItemId::from(item));
        let left = bounds.lower.saturating_sub(uses)..=(bounds.upper - uses).max(1);
        builder.set_bounds(item, left).expect(VALID);
    }
    for (_, entries) in problem.options().filter(|&(option, _)| links.is_live(option)) {
        builder.add_option(entries.iter().copied()).expect(VALID);
    }
    Some(Cow::Owned(builder.build()))
}
