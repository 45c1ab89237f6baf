//! Learns where enumeration finishes a subtree sooner than branching does.

use fearless_simd::Level;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::enumerate::Enumeration;
use super::node::Node;
use super::simplex::Workspace;
use crate::cover::tally::Work;
use crate::cover::tuning::relax::enumeration::*;

/// A subtree that is being branched although it was nearly small enough to enumerate.
struct Trial {
    /// The work predicted for enumerating it.
    predicted: f64,
    /// The work so far and the number of open nodes, when it was begun.
    began: Work,
    open: usize,
}

/// The work of an enumeration.
#[derive(Clone, Copy)]
pub struct Allowance {
    predicted: f64,
    /// It is abandoned at this much.
    pub most: Work,
    pub spent: Work,
}

pub struct Policy {
    simd: Level,
    random: Xoshiro256PlusPlus,
    /// A node with more free columns is not worth a prediction.
    most_columns: f64,
    /// A subtree is enumerated if that is predicted to take no more than this many pivots would.
    most_pivots: f64,
    /// Predictions are multiplied by this, since random paths miss a deep tree's rare, heavy parts.
    caution: f64,
    trials: Vec<Trial>,
}

impl Policy {
    pub fn new(simd: Level) -> Self {
        Self {
            simd,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            most_columns: FIRST_MOST_COLUMNS,
            most_pivots: FIRST_MOST_PIVOTS,
            caution: 1.0,
            trials: Vec::new(),
        }
    }

    /// The enumeration of `node` if that looks best.
    pub fn consider(
        &mut self,
        node: &Node,
        most: i128,
        open: usize,
        space: &mut Workspace,
    ) -> Option<(Enumeration, Allowance)> {
        let columns = node.domain.free_count() as f64;
        if columns > self.most_columns {
            self.most_columns *= COLUMNS_CREEP;
            return None;
        }
        let depth: f64 = node.support().iter().map(|&(_, value)| value).sum();
        let shallowness = (USUAL_DEPTH / depth).powi(3).clamp(DEEP_FACTOR, SHALLOW_FACTOR);
        let budget = self.most_pivots * shallowness * node.pivot_work() as f64;
        let enough = TRIAL_RANGE * budget;
        let mut enumeration = Enumeration::new(node, most, self.simd, space);
        let predicted = enumeration.as_mut().map_or(enough, |enumeration| {
            let enough = enough / self.caution;
            self.caution
                * enumeration.predict(node, most, enough, &mut self.random, &mut space.work)
        });
        if predicted >= enough {
            self.most_columns = columns * COLUMNS_SETBACK;
            return None;
        }
        self.most_columns = self.most_columns.max(columns / COLUMNS_SETBACK);
        if predicted > budget {
            self.trials.push(Trial { predicted, began: space.work, open });
            return None;
        }
        let allowance =
            Allowance { predicted, most: (OVERRUN * predicted).max(budget) as Work, spent: 0 };
        enumeration.map(|enumeration| (enumeration, allowance))
    }

    /// Learns from an enumeration that is finished or abandoned.
    pub fn settle(&mut self, node: &Node, allowance: Allowance) {
        let error = allowance.spent as f64 / allowance.predicted.max(1.0);
        if allowance.spent >= allowance.most {
            self.caution *= error.min(MOST_CORRECTION);
            self.most_columns = node.domain.free_count() as f64 * COLUMNS_SETBACK;
        } else {
            self.caution =
                (self.caution * (1.0 + (error.min(OVERRUN) - 1.0) / CAUTION_MEMORY)).max(1.0);
        }
    }

    /// Learns from each trial whose subtree is finished, now that `open` nodes are left.
    pub fn review(&mut self, open: usize, work: Work) {
        while let Some(trial) = self.trials.pop_if(|trial| trial.open >= open) {
            let regret = (work - trial.began) as f64 / trial.predicted;
            let wanted = self.most_pivots
                * regret.clamp(1.0 / MOST_CORRECTION, MOST_CORRECTION).powf(LEARNING_RATE);
            self.most_pivots = wanted.clamp(LEAST_PIVOTS, MOST_PIVOTS);
        }
    }

    /// Notes that the oldest open node has gone to another search, and with it any trial that it
    /// was part of.
    pub fn lose_oldest(&mut self) {
        self.trials.retain(|trial| trial.open > 0);
        self.trials.iter_mut().for_each(|trial| trial.open -= 1);
    }

    /// Drops the trials under way, whose subtrees this search will not finish alone.
    pub fn forget(&mut self) {
        self.trials.clear();
    }
}
