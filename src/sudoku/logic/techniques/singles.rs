//! Singles: a house with one place for a digit, or a cell with one candidate.

use super::alone::alone;
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE, name};
use crate::sudoku::logic::{Rating, Technique};

/// A hidden single is this many tenths harder to see in a row or a column than in a box.
const IN_A_LINE: usize = 3;

pub(super) fn last_cell(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let (cell, house) = first_alone(alone(board.empty()))?;
    let digit = board.digits_in(Cells::only(cell)).pop()?;
    Some(Finding::placing(technique, cell, digit).because(detail, || Reason {
        text: format!("{} is the last empty cell of {house}, which lacks {digit}.", name(cell)),
        houses: vec![house],
        pattern: Candidates::of_digit(Cells::only(cell), digit),
        ..Reason::default()
    }))
}

pub(super) fn hidden(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let singles = NINE.iter().filter_map(|digit| {
        first_alone(alone(board.places(digit))).map(|(cell, house)| (cell, house, digit))
    });
    let (cell, house, digit) = singles.min_by_key(|(_, house, _)| house.index())?;
    let finding = Finding::placing(technique, cell, digit);
    Some(finding.harder_by(if house.is_box() { 0 } else { IN_A_LINE }).because(detail, || Reason {
        text: format!("In {house}, only {} can take {digit}.", name(cell)),
        houses: vec![house],
        pattern: Candidates::of_digit(Cells::only(cell), digit),
        premises: Candidates::of_digit(house.cells(), digit),
        ..Reason::default()
    }))
}

pub(super) fn naked(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let [_, singles] = board.by_count();
    let cell = singles.first()?;
    let digit = board.digits_in(Cells::only(cell)).pop()?;
    Some(Finding::placing(technique, cell, digit).because(detail, || Reason {
        text: format!("Every digit but {digit} is ruled out of {}.", name(cell)),
        pattern: Candidates::of_digit(Cells::only(cell), digit),
        premises: Candidates::of(Cells::only(cell), NINE - Digits::only(digit)),
        ..Reason::default()
    }))
}

/// Places singles rated up to `ceiling`, many at a time, until none is left. The order does not
/// matter, since placing one single never spoils another.
pub fn fill(board: &mut Board, ceiling: Rating) {
    let in_boxes = Technique::HiddenSingle.rating();
    let mut before = Cells::NONE;
    while ceiling >= in_boxes && board.empty() != before {
        before = board.empty();
        let [_, naked] = if ceiling >= Technique::NakedSingle.rating() {
            board.by_count()
        } else {
            [Cells::NONE; 2]
        };
        for digit in 1..=9 {
            let places = board.places(digit);
            if places.is_empty() {
                continue;
            }
            let [mut singles, in_rows, in_columns] = alone(places);
            if ceiling >= in_boxes.plus(IN_A_LINE) {
                singles |= in_rows | in_columns | (naked & places);
            }
            while let Some(cell) = singles.first() {
                board.place(cell, digit);
                singles = singles & board.places(digit);
            }
        }
    }
}

fn first_alone(alone: [Cells; 3]) -> Option<(usize, House)> {
    (0..3).find_map(|kind| alone[kind].first().map(|cell| (cell, House::of(cell)[kind])))
}
