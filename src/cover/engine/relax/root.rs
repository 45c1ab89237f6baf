//! Solves the relaxation of the whole problem, from which every search for a cheap solution starts.

use std::sync::Arc;

use super::cuts::cardinality;
use super::domain::Conflict;
use super::node::Node;
use super::passes::Passes;
use super::simplex::Workspace;
use crate::cover::Problem;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;

pub struct Root {
    node: Result<Node, Conflict>,
    space: Workspace,
    passes: Arc<Passes>,
    /// The work when the bound was last certified.
    certified_at: Work,
    /// Whether the cardinality cut has been tried.
    has_counted: bool,
}

impl Root {
    /// About the work of [`new`](Self::new).
    pub fn setup(problem: &Problem) -> Work {
        Node::root_work(problem)
    }

    pub fn new(problem: &Problem, passes: Arc<Passes>) -> Self {
        let mut space = Workspace::default();
        let node = Node::root(problem, |option| problem.scaled_cost(option), &mut space);
        Self { node, space, passes, certified_at: 0, has_counted: false }
    }

    fn solve(&mut self, until: Work, findings: &Findings) -> Result<State, Conflict> {
        let node = self.node.as_mut().map_err(|_| Conflict)?;
        let is_solved = node.solve(i128::MAX, until, &mut self.space)?;
        // Any duals give a bound, so there is one to show long before the end.
        if !is_solved && self.space.work > 2 * self.certified_at {
            node.certify(i128::MAX, &mut self.space)?;
            self.certified_at = self.space.work;
        }
        findings.incumbents.raise_floor(node.bound);
        if !is_solved {
            return Ok(State::WORKING);
        } else if !std::mem::replace(&mut self.has_counted, true)
            && let Some(cut) = cardinality::separate(node, &findings.problem())
        {
            *node = node.rebuilt(&[cut], &mut self.space)?;
            return Ok(State::WORKING);
        }
        self.passes.root.get_or_init(|| node.clone());
        Ok(State::Retired)
    }
}

impl Strategy for Root {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let began = self.space.work;
        let state = self.solve(began + work, findings).unwrap_or(State::Finished);
        Report { spent: self.space.work - began, state }
    }
}
