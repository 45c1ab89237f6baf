//! A part of a search, as options taken and excluded: what threads, checkpoints and jobs pass on.

use serde::{Deserialize, Serialize};

use crate::cover::OptionId;

/// The solutions that have all of some options and none of some others.
///
/// The default is the whole problem. It means the same to every engine and on every machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Subproblem {
    /// The options that each solution has.
    pub taken: Vec<OptionId>,
    /// The options that no solution has.
    pub excluded: Vec<OptionId>,
}

impl Subproblem {
    /// The solutions of this subproblem that have `option`.
    pub fn taking(&self, option: OptionId) -> Self {
        Self { taken: [&self.taken[..], &[option]].concat(), excluded: self.excluded.clone() }
    }

    /// The solutions of this subproblem that lack `option`.
    pub fn excluding(&self, option: OptionId) -> Self {
        Self { taken: self.taken.clone(), excluded: [&self.excluded[..], &[option]].concat() }
    }
}

/// A subproblem, and the share of the whole search that it is thought to be.
#[derive(Clone, Debug)]
pub struct Part {
    pub subproblem: Subproblem,
    pub share: f64,
}
