//! The cheapest solutions so far, and a bound on those that are yet to be found.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use crate::cover::tally::lock;
use crate::cover::{OptionId, Problem};

/// Costs here are sums of [scaled costs](Problem::scaled_cost).
pub struct Incumbents(Mutex<Ranks>);

struct Ranks {
    keep: usize,
    solutions: BTreeSet<(i128, Vec<OptionId>)>,
    /// Every solution that costs less and is worth keeping has been offered.
    floor: i128,
}

impl Incumbents {
    /// Keeps the `keep` cheapest solutions, none of which costs less than `floor`.
    pub fn new(keep: NonZeroUsize, floor: i128) -> Self {
        Self(Mutex::new(Ranks { keep: keep.get(), solutions: BTreeSet::new(), floor }))
    }

    /// The most that a solution may cost and still be kept: `i128::MAX` while there is room.
    pub fn most(&self) -> i128 {
        lock(&self.0).most()
    }

    /// Offers a solution, with its options in increasing order.
    pub fn offer(&self, problem: &Problem, options: &[OptionId]) {
        let cost = options.iter().map(|&option| problem.scaled_cost(option)).sum();
        let mut ranks = lock(&self.0);
        if cost <= ranks.most() {
            ranks.solutions.insert((cost, options.to_vec()));
            if ranks.solutions.len() > ranks.keep {
                ranks.solutions.pop_last();
            }
        }
    }

    pub fn raise_floor(&self, floor: i128) {
        let mut ranks = lock(&self.0);
        ranks.floor = ranks.floor.max(floor);
    }

    /// Notes that every solution worth keeping has been offered. With none, any bound is true, and
    /// 0 is the plainest.
    pub fn close(&self) {
        let mut ranks = lock(&self.0);
        ranks.floor = ranks.solutions.first().map_or(0, |&(cost, _)| cost);
    }

    /// Whether no other solution could be kept.
    pub fn is_proved(&self) -> bool {
        let ranks = lock(&self.0);
        ranks.floor > ranks.most()
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).solutions.is_empty()
    }

    pub fn best(&self) -> Option<Vec<OptionId>> {
        lock(&self.0).solutions.first().map(|(_, options)| options.clone())
    }

    /// A cost that no solution is under, and the least so far.
    pub fn interval(&self) -> (i128, Option<i128>) {
        let ranks = lock(&self.0);
        let least = ranks.solutions.first().map(|&(cost, _)| cost);
        (least.map_or(ranks.floor, |least| least.min(ranks.floor)), least)
    }

    /// Cheapest first.
    pub fn into_solutions(self) -> impl Iterator<Item = (i128, Vec<OptionId>)> {
        std::mem::take(&mut lock(&self.0).solutions).into_iter()
    }
}

impl Ranks {
    fn most(&self) -> i128 {
        let last = self.solutions.last().filter(|_| self.solutions.len() == self.keep);
        last.map_or(i128::MAX, |(cost, _)| cost - 1)
    }
}
