//! Knuth's random probes: one path down a search tree stands for the whole of it.
//!
//! A node that is reached with probability `1/w` has *weight* `w`. The weight times anything
//! measured at the node is an unbiased estimate of that thing's total over the node's level.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::arena::Links;
use super::branch::{Branch, Brancher};
use crate::cover::engine::residual::Residual;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::links::MOST_PROBES;
use crate::cover::{OptionId, Problem, Subproblem};

/// One path down the tree.
#[derive(Clone, Debug)]
pub struct Probe {
    /// The weight of its last node.
    pub weight: f64,
    /// An estimate of the nodes in the levels that it passed.
    pub nodes: f64,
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

/// Sends probes into a problem. The same calls always give the same probes.
pub struct Prober {
    pub links: Links,
    pub brancher: Brancher,
    random: Xoshiro256PlusPlus,
    options: Vec<OptionId>,
}

impl Prober {
    pub fn new(problem: &Problem) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        let links = Links::new(problem);
        Self { brancher: Brancher::new(&links), links, random, options: Vec::new() }
    }

    /// Probes one of `subproblems`, which then stands for them all.
    pub fn probe_any(&mut self, subproblems: &[Subproblem], stop_weight: f64) -> Probe {
        let chosen = self.random.random_range(0..subproblems.len());
        self.probe(&subproblems[chosen], subproblems.len() as f64, stop_weight)
    }

    /// Goes down from `from`, which has `weight`, until the weight passes `stop_weight`.
    pub fn probe(&mut self, from: &Subproblem, weight: f64, stop_weight: f64) -> Probe {
        let mark = self.links.mark();
        self.links.enter(from);
        let mut probe = Probe { weight, nodes: 0.0, end: End::Dead };
        let mut excluded = from.excluded.clone();
        let mut start = mark;
        probe.end = loop {
            let taken = self.links.taken().len();
            let branch = self.brancher.choose(&mut self.links, start);
            start = self.links.mark();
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
                    let chance = self.chance_of_taking(option);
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
        };
        self.links.undo(mark);
        probe
    }

    /// A guess at the share of the solutions that take `option`. A good one narrows the spread.
    pub fn chance_of_taking(&self, option: OptionId) -> f64 {
        let chances = self.links.entries(option).filter_map(|(item, _)| {
            let bounds = self.links.remaining_bounds(item)?;
            let options = f64::from(self.links.live_count(item));
            let [least, most] =
                [bounds.lower, bounds.upper].map(|bound| f64::from(bound) / options);
            Some((least, most))
        });
        let (least, most) =
            chances.fold((0.0, 0.5), |all, one| (one.0.max(all.0), one.1.min(all.1)));
        f64::max(least, most).min(0.9)
    }
}

/// Predicts the number of solutions of some subproblems, for the portfolio to go by.
pub struct Prediction {
    prober: Prober,
    subproblems: Vec<Subproblem>,
    probes: u32,
    solutions: f64,
}

impl Prediction {
    pub fn new(problem: &Problem, subproblems: Vec<Subproblem>) -> Self {
        Self { prober: Prober::new(problem), subproblems, probes: 0, solutions: 0.0 }
    }
}

impl Strategy for Prediction {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let (began, mut spent) = (self.prober.brancher.work(), 0);
        while spent < work && self.probes < MOST_PROBES {
            self.solutions += self.prober.probe_any(&self.subproblems, f64::INFINITY).solutions();
            self.probes += 1;
            spent = self.prober.brancher.work() - began;
        }
        findings.standing().predicted_solutions = self.solutions / f64::from(self.probes);
        match self.probes < MOST_PROBES {
            true => Report::working(spent),
            false => Report { spent, state: State::Retired },
        }
    }
}
