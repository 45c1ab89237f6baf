//! A learner that is asked about one option after another, and keeps what it has learnt.

use super::solver::{Answer, Settings, Solver};
use super::trail::Literal;
use crate::cover::tally::Work;
use crate::cover::tuning::learn::QUARTERS_PER_TICK;
use crate::cover::{OptionId, Problem};

const SOLVABLE: &str = "the problem has a solution";

pub struct Oracle {
    solver: Solver,
    /// The question that the solver is in the middle of.
    assumption: Option<Literal>,
}

pub enum Reply {
    /// With its options in increasing order.
    Solved(Vec<OptionId>),
    Refuted,
    Paused,
}

impl Oracle {
    /// `problem` must have a solution.
    pub fn new(problem: &Problem, settings: Settings) -> Self {
        let solver = Solver::new(problem, settings).expect(SOLVABLE);
        Self { solver, assumption: None }
    }

    pub fn work(&self) -> Work {
        self.solver.constraints.work * QUARTERS_PER_TICK / 4
    }

    /// Notes that no solution has `option`.
    pub fn rule_out(&mut self, option: OptionId) {
        self.solver.rule_out(option).expect(SOLVABLE);
    }

    /// Looks for a solution that has `option`, or lacks it, until its [work](Self::work) is `until`.
    /// It looks first near the last that it found.
    pub fn ask(&mut self, option: OptionId, is_taken: bool, until: Work) -> Reply {
        let (solver, assumption) = (&mut self.solver, Literal::new(option.index(), is_taken));
        if self.assumption.replace(assumption) != Some(assumption) {
            solver.backtrack(0);
        }
        solver.constraints.work += 1;
        match solver.solve(&[assumption], (until * 4).div_ceil(QUARTERS_PER_TICK)) {
            Answer::Paused => Reply::Paused,
            Answer::Refuted(_) => Reply::Refuted,
            Answer::Solved => {
                solver.aim_at_trail();
                solver.constraints.work += solver.constraints.options as Work / 2;
                Reply::Solved(solver.solution())
            }
        }
    }
}
