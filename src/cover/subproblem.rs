//! A part of a search, as options taken and excluded: what threads, checkpoints and jobs pass on.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::OptionId;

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

    /// Keeps only the solutions that are also in `other`.
    pub fn narrow(&mut self, other: &Self) {
        self.taken.extend_from_slice(&other.taken);
        self.excluded.extend_from_slice(&other.excluded);
    }

    /// The smallest subproblem that plainly includes each of `parts`.
    pub(super) fn around(parts: &[Part]) -> Self {
        let common = |list: fn(&Self) -> &[OptionId]| {
            let mut lists = parts.iter().map(|part| list(&part.subproblem));
            let mut common = lists.next().unwrap_or_default().to_vec();
            for list in lists {
                let list: FxHashSet<_> = list.iter().collect();
                common.retain(|option| list.contains(option));
            }
            common
        };
        Self { taken: common(|part| &part.taken), excluded: common(|part| &part.excluded) }
    }
}

/// A subproblem, and the share of the whole search that it is thought to be.
#[derive(Clone, Debug)]
pub struct Part {
    pub subproblem: Subproblem,
    pub share: f64,
}

impl Part {
    /// The parts of a search in which each of `subproblems` is thought to be as much work.
    pub fn equal_shares(subproblems: impl IntoIterator<Item = Subproblem>) -> Vec<Self> {
        let subproblems = Vec::from_iter(subproblems);
        let share = 1.0 / subproblems.len() as f64;
        subproblems.into_iter().map(|subproblem| Self { subproblem, share }).collect()
    }
}
