//! Finds the cheapest solutions.
//!
//! Three searches take turns, and share the solutions that they find. The first to end has the proof.
//!
//! | Search | Good for |
//! |---|---|
//! | Branch and bound in passes, under a rising ceiling | The proof, and a lower bound |
//! | Branch and bound with no ceiling | Good solutions early |
//! | Plain enumeration | Problems with so few solutions that bounds only slow the search |

mod bound;
mod branch;
mod ceiling;
mod dash;
mod plain;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use crate::budget::{Budget, Ending};
use crate::cover::{Cost, OptionId, Problem};
use branch::Tree;
use ceiling::Passes;
use plain::Plain;

/// The length of a turn. Work is in units of about a nanosecond that are the same on any machine.
const TURN_WORK: u64 = 1 << 20;
/// The passes do this many times the work of each of the others.
const MINOR_SHARE: u64 = 6;

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priced {
    /// The sum of the options' costs.
    pub cost: Cost,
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
    pub lower_bound: Cost,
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
    watcher: Option<&'a dyn Fn(Cost)>,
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
    pub fn watch(self, watcher: &'a dyn Fn(Cost)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Searches.
    pub fn find(&self) -> Ranking {
        let meter = self.budget.start();
        let mut podium = Podium { search: self, solutions: BTreeSet::new() };
        let mut plain = Plain::new(self.problem, &meter);
        // The others aim better with a solution to beat.
        let mut done = plain.advance(&mut podium, TURN_WORK);
        let costs = || self.problem.options().map(|(option, _)| self.problem.scaled_cost(option));
        // The bounds take only costs that fit 64 bits without a sign.
        let has_bounds = costs().all(|cost| u64::try_from(cost).is_ok());
        if !has_bounds {
            done = done || plain.advance(&mut podium, u64::MAX);
            let floor = self.problem.total_from_scaled(costs().map(|cost| cost.min(0)).sum());
            let ending =
                meter.check().err().filter(|_| !done).map_or(Ending::Finished, Ending::Stopped);
            let lower_bound = podium.solutions.first().filter(|_| done).map_or(floor, |s| s.cost);
            return Ranking {
                solutions: podium.solutions.into_iter().collect(),
                ending,
                lower_bound,
            };
        }
        let mut greedy = Tree::new(self.problem, &meter, &podium);
        let mut passes = Passes::new(greedy.clone());
        let (root_work, mut until) = (greedy.work(), 0);
        let ending = loop {
            until += TURN_WORK;
            done = done
                || passes.advance(&mut podium, root_work + until)
                || greedy.advance(&mut podium, root_work + until / MINOR_SHARE)
                || plain.advance(&mut podium, plain.allowance(until));
            if done {
                break Ending::Finished;
            } else if let Err(stop) = meter.check() {
                break Ending::Stopped(stop);
            }
        };
        let least = podium.solutions.first().map(|solution| solution.cost);
        let lower_bound = match ending {
            Ending::Finished => least.unwrap_or_default(),
            _ => {
                let bound = self.problem.total_from_scaled(passes.lower_bound() as i128);
                least.map_or(bound, |least| least.min(bound))
            }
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
        let problem = self.search.problem;
        let scaled = (self.dearest()? + -problem.base_cost()).scaled(problem.cost_decimals());
        scaled.map(|scaled| scaled as u128)
    }

    fn dearest(&self) -> Option<Cost> {
        let full = self.solutions.len() == self.search.keep.get();
        self.solutions.last().filter(|_| full).map(|last| last.cost)
    }

    fn offer(&mut self, options: &[OptionId]) {
        let cost = self.search.problem.total_cost(options);
        if self.dearest().is_some_and(|to_beat| cost >= to_beat) {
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
