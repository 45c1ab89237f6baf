//! What the engines that walk a search tree hand back at each pause.

use std::ops::AddAssign;

use crate::cover::tally::Work;

/// Why an engine returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It has the number of solutions asked for, and the last of them can be read.
    Found,
    /// It has done a step's work, and can give branches away.
    Paused,
    /// Nothing is left to search.
    Done,
}

/// What has been spent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub work: Work,
    pub nodes: u64,
}

impl AddAssign for Effort {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.nodes += other.nodes;
    }
}
