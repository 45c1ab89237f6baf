//! Algorithm X on its own, for many short searches of one problem under different givens.

use super::arena::Links;
use super::walk::Walk;
use crate::budget::{Budget, Ending};
use crate::cover::engine::step::Step;
use crate::cover::tally::Tally;
use crate::cover::{Incidence, OptionId, Outcome, Problem};

/// An arena and its walk, which keep their memory from one search to the next.
pub struct Dlx {
    links: Links,
    incidence: Incidence,
    walk: Walk,
}

impl Dlx {
    pub fn new(problem: &Problem) -> Self {
        let links = Links::new(problem);
        Self { walk: Walk::new(&links), links, incidence: Incidence::new(problem) }
    }

    /// Starts afresh with `givens` taken. Returns false if they clash.
    pub fn restart(&mut self, givens: impl IntoIterator<Item = OptionId>) -> bool {
        self.walk.brancher.history.forget();
        self.links.restart(givens, &self.incidence)
    }

    pub fn exclude(&mut self, option: OptionId) {
        self.links.exclude(option);
    }

    /// Counts the solutions up to `limit`, and puts the options of the first in `first`.
    /// Another count needs a [`restart`](Self::restart).
    pub fn count(&mut self, limit: u64, budget: &Budget, first: &mut Vec<OptionId>) -> Outcome {
        let (Self { links, walk, .. }, mut tally) = (self, Tally::default());
        let meter = budget.start();
        first.clear();
        let is_solved = limit > 0 && walk.start(links, &mut tally);
        let mut step = if is_solved { Step::Found } else { Step::Paused };
        let ending = loop {
            if step == Step::Found && tally.solutions == 1 {
                first.extend_from_slice(links.taken());
            }
            if tally.solutions == limit {
                break Ending::Limit;
            }
            let target = if tally.solutions == 0 { 1 } else { limit };
            step = walk.advance(links, &mut tally, target);
            match step {
                Step::Found => {}
                Step::Done => break Ending::Finished,
                Step::Paused => {
                    if let Err(stop) = meter.check() {
                        break Ending::Stopped(stop);
                    }
                }
            }
        };
        tally.outcome(ending)
    }
}
