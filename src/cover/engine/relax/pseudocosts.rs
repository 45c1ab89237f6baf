//! What each split has added to the objective before, for each unit of distance.

use rustc_hash::FxHashMap;

use super::split::{Candidate, Split};
use crate::cover::tuning::relax::branching::*;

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

/// A mean for each side of each split.
#[derive(Default)]
pub struct Pseudocosts {
    splits: FxHashMap<Split, [Mean; 2]>,
    /// Of all columns, and of all pairs.
    kinds: [[Mean; 2]; 2],
}

impl Pseudocosts {
    pub fn record(&mut self, candidate: Candidate, side: bool, gain: f64) {
        let rate = gain.max(0.0) / candidate.distance(side).max(0.01);
        let means = self.splits.entry(candidate.split).or_default();
        means[usize::from(side)].add(rate, SPLIT_MEMORY);
        self.kinds[kind(candidate.split)][usize::from(side)].add(rate, KIND_MEMORY);
    }

    /// The likely gain of each side, and whether both have been seen.
    pub fn predict(&self, candidate: Candidate) -> ([f64; 2], bool) {
        let own = self.splits.get(&candidate.split).copied().unwrap_or_default();
        let gain = |side: bool| {
            let means = [own, self.kinds[kind(candidate.split)]].map(|it| it[usize::from(side)]);
            let rate = means.iter().find(|mean| mean.count > 0.0).map_or(1.0, |mean| mean.value);
            f64::from(rate) * candidate.distance(side)
        };
        ([gain(false), gain(true)], own[0].count.min(own[1].count) > 0.0)
    }
}

fn kind(split: Split) -> usize {
    usize::from(matches!(split, Split::Pair(..)))
}
