//! Hidden pairs, triples and quads: digits that have only as many places in a house as digits.

use super::locked::{self, Locked};
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE, name};
use crate::sudoku::logic::{Technique, wording};

pub(super) fn find<const SIZE: usize>(
    board: &Board,
    technique: Technique,
    detail: Detail,
) -> Option<Finding> {
    // In a fuller house, the other cells make a naked subset that is no larger.
    House::all().filter(|&house| board.vacancies(house) > 2 * SIZE).find_map(|house| {
        locked::search(board.slots_by_digit(house), SIZE, &mut |Locked { chosen, members }| {
            let cells = house.cells_at(members);
            let finding = Finding::removing(technique, board.among(cells, NINE - chosen))?;
            Some(finding.because(detail, || reason(house, cells, chosen)))
        })
    })
}

/// A subset that leaves a hidden single in its own house.
pub(super) fn direct<const SIZE: usize>(
    board: &Board,
    technique: Technique,
    detail: Detail,
) -> Option<Finding> {
    House::all().filter(|&house| board.vacancies(house) > SIZE).find_map(|house| {
        locked::search(board.slots_by_digit(house), SIZE, &mut |Locked { chosen, members }| {
            let left = |digit| board.slots(house, digit) - members;
            let digit = NINE.iter().find(|&digit| locked::count(left(digit)) == 1)?;
            let cell = house.cell(left(digit).pop()?);
            Some(Finding::placing(technique, cell, digit).because(detail, || {
                let mut reason = reason(house, house.cells_at(members), chosen);
                reason.text += &format!(" That leaves only {} for {digit}.", name(cell));
                reason.pattern.add(Cells::only(cell), digit);
                reason.premises.add(house.cells(), digit);
                reason
            }))
        })
    })
}

fn reason(house: House, cells: Cells, digits: Digits) -> Reason {
    Reason {
        text: format!(
            "In {house}, the digits {} can go only in {}, so those cells can take nothing else.",
            wording::digits(digits),
            wording::cells(cells)
        ),
        houses: vec![house],
        pattern: Candidates::of(cells, digits),
        premises: Candidates::of(house.cells(), digits),
        ..Reason::default()
    }
}
