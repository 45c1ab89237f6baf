//! A worker under a limit and a budget: all that a search on one thread needs.

use std::iter::FusedIterator;

use super::tally::{Step, Tally};
use super::worker::Worker;
use super::{Outcome, Progress};
use crate::budget::{Ending, Meter};
use crate::cover::OptionId;

/// What visiting a solution is charged, in search nodes, so that a slow visitor is stopped in time.
pub const VISIT_COST: usize = 64;

pub struct Run {
    pub worker: Worker,
    pub meter: Meter,
    pub limit: u64,
    pub progress: Progress,
    /// What the worker has reported.
    pub total: Tally,
    pub ending: Option<Ending>,
}

impl Run {
    /// Searches up to the next pause, or if `visiting` the next solution, which it then returns.
    pub fn step(&mut self, visiting: bool) -> Option<&[OptionId]> {
        let wanted = self.limit - self.total.solutions - self.worker.tally.solutions;
        let step = self.worker.advance(if visiting { 1 } else { wanted });
        let found = visiting && step == Step::Found;
        self.ending = match step {
            Step::Found if found && wanted > 1 => {
                self.meter.spend(VISIT_COST).err().map(Ending::Stopped)
            }
            Step::Found => Some(Ending::Limit),
            Step::Paused => self.meter.check().err().map(Ending::Stopped),
            Step::Done => Some(Ending::Finished),
        };
        if step == Step::Paused || self.ending.is_some() {
            self.report();
        }
        found.then(|| self.worker.solution())
    }

    /// Moves the worker's tally to the totals.
    pub fn report(&mut self) {
        let tally = std::mem::take(&mut self.worker.tally);
        self.total.add(tally);
        self.progress.tally().add(tally);
    }

    /// How the search ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|ending| self.total.outcome(ending))
    }
}

/// The solutions of a search, found as they are asked for. It does not borrow the problem.
///
/// Each is a list of options in increasing order. The iterator also ends at the limit and when the
/// budget runs out: [`outcome`](Self::outcome) tells which.
pub struct Solutions(pub(super) Run);

impl Solutions {
    /// How the search ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// Searches for about a millisecond at most, and returns the next solution if that finds it.
    /// Between calls the caller can attend to other things, until there is an
    /// [`outcome`](Self::outcome).
    pub fn poll(&mut self) -> Option<&[OptionId]> {
        if self.0.ending.is_some() { None } else { self.0.step(true) }
    }
}

impl Iterator for Solutions {
    type Item = Vec<OptionId>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.0.ending.is_none() {
            if let Some(solution) = self.0.step(true) {
                return Some(solution.to_vec());
            }
        }
        None
    }
}

impl FusedIterator for Solutions {}
