//! Refutes a problem whose relaxation has no solution.
//!
//! The duals are then a counting argument, such as the colours of a mutilated chessboard, which
//! could take any search exponential time to match.

use super::domain::Conflict;
use super::node::Node;
use super::simplex::Workspace;
use crate::cover::Problem;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::relax::refuter::*;

pub struct Refuter {
    root: Result<Node, Conflict>,
    space: Workspace,
    /// It gives up if the factors of the basis fill in so far that the root takes more.
    most_bytes: usize,
}

impl Refuter {
    /// About the work of [`new`](Self::new).
    pub fn setup(problem: &Problem) -> Work {
        Node::root_work(problem)
    }

    pub fn new(problem: &Problem) -> Self {
        let mut space = Workspace::default();
        let root = Node::root(problem, |_| 0, &mut space);
        let size = problem.entry_count() + problem.item_count();
        Self { root, space, most_bytes: LEAST_BYTES + BYTES_PER_ENTRY * size }
    }
}

impl Strategy for Refuter {
    fn advance(&mut self, work: Work, _: &Findings) -> Report {
        let Ok(root) = &mut self.root else { return Report { spent: 0, state: State::Finished } };
        let began = self.space.work;
        // Every solution costs 0 here, so any bound above that will do.
        let state = match root.solve(0, began + work, &mut self.space) {
            Err(Conflict) => State::Finished,
            Ok(false) if root.bytes() <= self.most_bytes => State::WORKING,
            Ok(_) => State::Retired,
        };
        Report { spent: self.space.work - began, state }
    }
}
