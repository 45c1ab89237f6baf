//! What branching on each column has added to the objective before, for each unit of distance.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::program::Label;
use crate::cover::tally::lock;
use crate::cover::tuning::relax::branching::{COLUMN_MEMORY, OVERALL_MEMORY};

/// A column to branch on, and its value in the relaxation.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub label: Label,
    pub value: f64,
}

impl Candidate {
    fn distance(self, taken: bool) -> f64 {
        if taken { 1.0 - self.value } else { self.value }
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    value: f32,
    count: f32,
}

impl Mean {
    /// Old values fade once there are `memory`.
    fn add(&mut self, value: f64, memory: f32) {
        self.count = (self.count + 1.0).min(memory);
        self.value += (value as f32 - self.value) / self.count;
    }
}

/// Searches on several threads can share one, and so need not repeat each other's trials.
#[derive(Default)]
pub struct Pseudocosts(Mutex<Means>);

/// A mean for leaving each column, and one for taking it.
#[derive(Default)]
struct Means {
    columns: FxHashMap<Label, [Mean; 2]>,
    overall: [Mean; 2],
}

impl Pseudocosts {
    pub fn record(&self, candidate: Candidate, taken: bool, gain: f64) {
        let rate = gain.max(0.0) / candidate.distance(taken).max(0.01);
        let mut means = lock(&self.0);
        means.columns.entry(candidate.label).or_default()[usize::from(taken)]
            .add(rate, COLUMN_MEMORY);
        means.overall[usize::from(taken)].add(rate, OVERALL_MEMORY);
    }

    /// The likely gains of leaving and of taking, and whether both have been seen.
    pub fn predict(&self, candidate: Candidate) -> ([f64; 2], bool) {
        let means = lock(&self.0);
        let own = means.columns.get(&candidate.label).copied().unwrap_or_default();
        let gain = |taken: bool| {
            let means = [own, means.overall].map(|means| means[usize::from(taken)]);
            let rate = means.iter().find(|mean| mean.count > 0.0).map_or(1.0, |mean| mean.value);
            f64::from(rate) * candidate.distance(taken)
        };
        ([gain(false), gain(true)], own.iter().all(|mean| mean.count > 0.0))
    }
}
