//! Adds cuts to a node, round after round, for as long as they repay the slower pivots.

use super::cuts::separate;
use super::domain::Conflict;
use super::node::Node;
use super::simplex::Workspace;
use crate::cover::tuning::relax::cuts::{GAIN_PER_SLOWDOWN, MOST_VAIN_ROUNDS, WORTHWHILE_ROUND};

#[derive(Clone)]
pub struct Rounds {
    /// The node after the last round that paid, and the rounds since then.
    fallback: Node,
    vain_rounds: u32,
    /// It gives up after this many, which grows with each round that pays.
    patience: u32,
}

impl Rounds {
    pub fn new(node: &Node) -> Self {
        Self { fallback: node.clone(), vain_rounds: 0, patience: 1 }
    }

    /// Adds cuts to `node`, which is solved, and returns true; or else leaves it with those that paid.
    pub fn advance(
        &mut self,
        node: &mut Node,
        most: i128,
        space: &mut Workspace,
    ) -> Result<bool, Conflict> {
        let before = self.fallback.estimate();
        let closed = (node.estimate() - before) / (most as f64 + 1.0 - before);
        let slowdown = node.pivot_work() as f64 / self.fallback.pivot_work() as f64 - 1.0;
        let pays = closed > GAIN_PER_SLOWDOWN * slowdown.max(0.0);
        if pays && closed > WORTHWHILE_ROUND {
            (self.fallback, self.vain_rounds) = (node.clone(), 0);
            self.patience = (self.patience + 1).min(MOST_VAIN_ROUNDS);
        }
        self.vain_rounds += 1;
        let cuts = if self.vain_rounds > self.patience {
            Vec::new()
        } else {
            separate(node, &mut space.work)
        };
        if !cuts.is_empty() {
            *node = node.rebuilt(&cuts, space)?;
        } else if !pays {
            node.clone_from(&self.fallback);
        }
        Ok(!cuts.is_empty())
    }
}
