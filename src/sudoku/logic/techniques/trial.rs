//! Trial and error with singles: a quick proof that a puzzle is not extreme.
//!
//! A candidate that singles refute is one that a dynamic forcing chain refutes, on this board or
//! any later one. So if trials solve a puzzle, the techniques do too, by a longer road.

use super::singles;
use crate::sudoku::logic::Rating;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE};

/// Whether removing the candidates that singles refute fills the board.
pub fn solves(mut board: Board) -> bool {
    // A candidate of the solution cannot be refuted, so once that is known it is not tried.
    let mut solution = None;
    loop {
        singles::fill(&mut board, Rating::MAX);
        if board.is_full() {
            return true;
        }
        let Some(refuted) = refute_one(&board, &mut solution) else {
            return false;
        };
        board.remove(&refuted);
    }
}

fn refute_one(board: &Board, solution: &mut Option<Board>) -> Option<Candidates> {
    let [_, _, pairs] = board.by_count();
    for cell in pairs.iter().chain((board.empty() - pairs).iter()) {
        for digit in board.digits_in(Cells::only(cell)).iter() {
            if solution.as_ref().is_some_and(|solution| solution.homes(digit).contains(cell)) {
                continue;
            }
            let mut trial = board.fork();
            trial.place(cell, digit);
            singles::fill(&mut trial, Rating::MAX);
            if trial.is_full() {
                *solution = Some(trial);
            } else if is_broken(&trial) {
                return Some(Candidates::of_digit(Cells::only(cell), digit));
            }
        }
    }
    None
}

fn is_broken(board: &Board) -> bool {
    let [starved] = board.by_count();
    let homeless =
        |digit| House::all().any(|house| (board.homes(digit) & house.cells()).is_empty());
    !starved.is_empty() || NINE.iter().any(homeless)
}
