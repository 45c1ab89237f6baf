//! One thread's share of a search: its subproblems, and the engine that is working on them.

use super::Engine;
use super::links::{Links, Mark, Walk};
use super::subproblem::Part;
use super::tally::{Step, Tally};
use crate::cover::OptionId;

pub struct Worker {
    links: Links,
    /// The state of `links` in which only the search's given options are taken.
    base: Mark,
    walk: Walk,
    /// Subproblems not yet begun. The last is next.
    waiting: Vec<Part>,
    solution: Vec<OptionId>,
    /// What has been done since the owner last took this.
    pub tally: Tally,
}

impl Worker {
    /// A worker with nothing to do yet, whose every subproblem lies within the state of `links`.
    pub fn new(links: Links, _engine: Engine) -> Self {
        Self {
            base: links.mark(),
            links,
            walk: Walk::default(),
            waiting: Vec::new(),
            solution: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Gives an idle worker subproblems, the last of which it searches first.
    pub fn assign(&mut self, parts: Vec<Part>) {
        self.waiting = parts;
    }

    /// Searches until it has found `wanted` more solutions, has no more work or should pause.
    pub fn advance(&mut self, wanted: u64) -> Step {
        let target = self.tally.solutions.saturating_add(wanted);
        match self.walk.advance(&mut self.links, &mut self.tally, target) {
            Step::Done => {
                let Some(part) = self.waiting.pop() else { return Step::Done };
                self.links.undo(self.base);
                self.links.enter(&part.subproblem);
                self.walk.start(&self.links, part.share);
                match self.walk.advance(&mut self.links, &mut self.tally, target) {
                    Step::Done if !self.waiting.is_empty() => Step::Paused,
                    step => step,
                }
            }
            step => step,
        }
    }

    /// The options of the solution just found, in order.
    pub fn solution(&mut self) -> &[OptionId] {
        self.solution.clear();
        self.solution.extend_from_slice(self.links.taken());
        self.solution.sort_unstable();
        &self.solution
    }

    /// Gives up some of its work, if it would still have some. Call it only at a pause.
    pub fn shed_some(&mut self) -> Vec<Part> {
        let spare = (self.waiting.len() + self.walk.depth().min(1)) / 2;
        if spare == 0 && self.walk.depth() > 1 {
            return vec![self.walk.shed_oldest(&self.links)];
        }
        self.waiting.drain(..spare).collect()
    }

    /// Gives up all of its work, with what it would have searched next at the end. Call it only
    /// at a pause.
    pub fn shed_all(&mut self) -> Vec<Part> {
        let mut parts = std::mem::take(&mut self.waiting);
        parts.extend(self.walk.shed_all(&self.links));
        parts
    }
}
