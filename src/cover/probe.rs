//! Knuth's random probes: one path down a search tree stands for the whole of it.
//!
//! A node that is reached with probability `1/w` has *weight* `w`. The weight times anything
//! measured at the node is an unbiased estimate of that thing's total over the node's level.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Branch, Entry, Links, OptionId, Problem, Subproblem};

/// One path down the tree.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The weight of its last node.
    pub weight: f64,
    /// An estimate of the nodes in the levels that it passed.
    pub nodes: f64,
    /// The choices that it made.
    pub depth: usize,
    pub end: End,
}

/// Where a probe ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Dead,
    Solved,
    /// At the weight that was asked for, with this left to search.
    Above(Subproblem),
}

impl Probe {
    /// An estimate of the number of solutions, if the probe went to the bottom.
    pub fn solutions(&self) -> f64 {
        if self.end == End::Solved { self.weight } else { 0.0 }
    }
}

/// Sends probes into a problem, which each call must be given. The same calls always give the same probes.
pub struct Prober {
    pub links: Links,
    random: Xoshiro256PlusPlus,
    options: Vec<OptionId>,
}

impl Prober {
    pub fn new(problem: &Problem) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        Self { links: Links::new(problem), random, options: Vec::new() }
    }

    /// Probes one of `subproblems`, which then stands for them all.
    pub fn probe_any(
        &mut self,
        problem: &Problem,
        subproblems: &[Subproblem],
        stop_weight: f64,
    ) -> Probe {
        let chosen = self.random.random_range(0..subproblems.len());
        self.probe(problem, &subproblems[chosen], subproblems.len() as f64, stop_weight)
    }

    /// Goes down from `from`, which has `weight`, until the weight passes `stop_weight`.
    pub fn probe(
        &mut self,
        problem: &Problem,
        from: &Subproblem,
        weight: f64,
        stop_weight: f64,
    ) -> Probe {
        let mark = self.links.mark();
        self.links.enter(from);
        let mut probe = Probe { weight, nodes: 0.0, depth: 0, end: End::Dead };
        let mut excluded = from.excluded.clone();
        probe.end = loop {
            let taken = self.links.taken().len();
            let branch = self.links.branch();
            probe.nodes += probe.weight * (1 + self.links.taken().len() - taken) as f64;
            match branch {
                Branch::Dead => break End::Dead,
                Branch::Solved => break End::Solved,
                _ if probe.weight > stop_weight => {
                    break End::Above(Subproblem { taken: self.links.taken().to_vec(), excluded });
                }
                Branch::OneOf(item) => {
                    self.options.clear();
                    self.options.extend(self.links.options_of(item));
                    probe.weight *= self.options.len() as f64;
                    self.links.take(self.options[self.random.random_range(0..self.options.len())]);
                }
                Branch::Either(option) => {
                    let chance = self.chance_of_taking(problem, option);
                    if self.random.random_bool(chance) {
                        probe.weight /= chance;
                        self.links.take(option);
                    } else {
                        probe.weight /= 1.0 - chance;
                        self.links.exclude(option);
                        excluded.push(option);
                    }
                }
            }
            probe.depth += 1;
        };
        self.links.undo(mark);
        probe
    }

    /// A guess at the share of the solutions that take `option`. A good one narrows the spread.
    fn chance_of_taking(&self, problem: &Problem, option: OptionId) -> f64 {
        const MOST_COUNTED: usize = 256;
        let chances = problem.option(option).iter().filter_map(|&Entry { item, .. }| {
            let bounds = problem.bounds().get(item.index())?;
            let options = self.links.options_of(item).take(MOST_COUNTED).count() as f64;
            let [least, most] = [bounds.lower, bounds.upper]
                .map(|bound| f64::from(bound.saturating_sub(self.links.uses(item))) / options);
            Some((least, most))
        });
        let (least, most) =
            chances.fold((0.0, 0.5), |all, one| (one.0.max(all.0), one.1.min(all.1)));
        f64::max(least, most).min(0.9)
    }
}
