//! Explaining: every step from the givens to the solution.

use serde::Serialize;

use super::board::Board;
use super::techniques::{self, Search};
use super::{Error, Grade, Rated, Step};
use crate::budget::Budget;
use crate::sudoku::{Grid, Puzzle, Solver, Status};

/// A puzzle's rating, and the steps behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    /// The same as [`rate`](super::rate) gives.
    #[serde(flatten)]
    pub rated: Rated,
    /// The steps in order. They stop short if the puzzle is extreme or the budget ran out.
    pub steps: Vec<Step>,
    /// The grid after the last step.
    pub reached: Grid,
}

/// Solves `puzzle` step by step, if it has exactly one solution.
/// `with_candidates` fills in each step's [`candidates`](Step::candidates).
pub fn explain(
    puzzle: &Puzzle,
    with_candidates: bool,
    budget: &Budget,
) -> Result<Explanation, Error> {
    let mut board = Board::new(puzzle)?;
    let meter = budget.start();
    let (mut steps, mut reached) = (Vec::new(), puzzle.givens().clone());
    let status = Solver::default().with_budget(budget.clone()).solve(puzzle).status();
    let mut grade = Grade::NO_STEPS;
    let rated = loop {
        if status != Status::Unique {
            break Rated::ungraded(status);
        } else if board.is_full() {
            break grade.into();
        }
        let finding = match techniques::easiest(&board, Search::FOR_A_PLAYER, &meter) {
            Ok(Some(finding)) => finding,
            Ok(None) => break Grade::EXTREME.into(),
            Err(_) => break Rated::ungraded(Status::Unknown),
        };
        let step = finding.to_step(&board, with_candidates);
        for placement in &step.placements {
            reached.set(placement.cell, placement.digit);
        }
        steps.push(step);
        grade.include(&finding);
        finding.apply(&mut board);
    };
    Ok(Explanation { rated, steps, reached })
}
