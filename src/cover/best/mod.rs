//! Finds the cheapest solutions.
//!
//! Two searches take turns and share what they find. Branch and bound wins where the costs rule out
//! most of the tree. Plain enumeration wins where solutions are so few that bounds only slow it.

mod bound;
mod branch;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use super::{OptionId, Problem, Search};
use crate::budget::{Budget, Ending};
use branch::Tree;

/// What the enumeration's steps and solutions are worth, in the tree's units of work.
const STEP_WORK: u64 = 1 << 17;
const SOLUTION_WORK: u64 = 1 << 8;

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priced {
    /// The sum of the options' costs.
    pub cost: u128,
    /// The options, in increasing order.
    pub options: Vec<OptionId>,
}

/// The cheapest solutions that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// Cheapest first. Among solutions of equal cost, which are kept is arbitrary but repeatable.
    pub solutions: Vec<Priced>,
    /// [`Ending::Finished`] if no other solution is cheaper than the last of these.
    pub ending: Ending,
    /// No solution costs less than this.
    pub lower_bound: u128,
}

impl Ranking {
    /// Whether the solutions are known to be the cheapest.
    pub fn is_proved(&self) -> bool {
        self.ending == Ending::Finished
    }
}

/// A search for the cheapest solutions of a [`Problem`], on one thread.
///
/// ```
/// use pavane::cover::{Cheapest, read_dlx};
///
/// let menu = read_dlx("tea cake\ntea |3\ncake |4\ntea cake |6\n".as_bytes())?;
/// let ranking = Cheapest::new(menu.problem()).find();
/// assert!(ranking.is_proved());
/// assert_eq!(ranking.solutions[0].cost, 6);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
#[derive(Clone)]
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Cheapest<'a> {
    problem: &'a Problem,
    keep: NonZeroUsize,
    budget: Budget,
    watcher: Option<&'a dyn Fn(u128)>,
}

impl<'a> Cheapest<'a> {
    /// A search for one cheapest solution, for as long as it takes.
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, keep: NonZeroUsize::MIN, budget: Budget::default(), watcher: None }
    }

    /// Finds the `keep` cheapest solutions, or all if there are fewer.
    pub fn keep(self, keep: NonZeroUsize) -> Self {
        Self { keep, ..self }
    }

    /// Sets how long the search may take.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls `watcher` with the least cost so far, whenever that falls.
    pub fn watch(self, watcher: &'a dyn Fn(u128)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Searches.
    pub fn find(&self) -> Ranking {
        let meter = self.budget.start();
        let mut podium = Podium { search: self, solutions: BTreeSet::new() };
        let mut tree = Tree::new(self.problem, &meter);
        let mut plain = Search::new(self.problem).solutions();
        let mut plain_work = 0;
        let ending = loop {
            while plain_work <= tree.work() && plain.outcome().is_none() && meter.check().is_ok() {
                let found = plain.poll().inspect(|solution| podium.offer(solution));
                plain_work +=
                    found.map_or(STEP_WORK, |found| SOLUTION_WORK + 16 * found.len() as u64);
            }
            if plain.outcome().is_some() || tree.advance(&mut podium, plain_work) {
                break Ending::Finished;
            } else if let Err(stop) = meter.check() {
                break Ending::Stopped(stop);
            }
        };
        let least = podium.solutions.first().map(|solution| solution.cost);
        let lower_bound = match ending {
            Ending::Finished => least.unwrap_or(0),
            _ => tree.lower_bound().min(least.unwrap_or(u128::MAX)),
        };
        Ranking { solutions: podium.solutions.into_iter().collect(), ending, lower_bound }
    }
}

/// The cheapest solutions so far.
struct Podium<'a> {
    search: &'a Cheapest<'a>,
    solutions: BTreeSet<Priced>,
}

impl Podium<'_> {
    /// The cost that a solution must beat, once the podium is full.
    fn to_beat(&self) -> Option<u128> {
        let full = self.solutions.len() == self.search.keep.get();
        self.solutions.last().filter(|_| full).map(|last| last.cost)
    }

    fn offer(&mut self, options: &[OptionId]) {
        let cost = self.search.problem.total_cost(options);
        if self.to_beat().is_some_and(|to_beat| cost >= to_beat) {
            return;
        }
        if let Some(watcher) = self.search.watcher
            && self.solutions.first().is_none_or(|first| cost < first.cost)
        {
            watcher(cost);
        }
        let mut options = options.to_vec();
        options.sort_unstable();
        self.solutions.insert(Priced { cost, options });
        if self.solutions.len() > self.search.keep.get() {
            self.solutions.pop_last();
        }
    }
}
