//! Naked pairs, triples and quads: cells of a house that have only as many digits as cells.

use super::locked::{self, Locked};
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE};
use crate::sudoku::logic::{Technique, wording};

pub(super) fn find<const SIZE: usize>(
    board: &Board,
    technique: Technique,
    detail: Detail,
) -> Option<Finding> {
    // In a fuller house, the other cells make a smaller hidden subset.
    House::all().filter(|&house| board.vacancies(house) >= 2 * SIZE).find_map(|house| {
        locked::search(&board.digits_by_slot(house), SIZE, &mut |Locked { chosen, members }| {
            let cells = house.cells_at(chosen);
            let removals = board.among(house.cells() - cells, members);
            Some(Finding::removing(technique, removals)?.because(detail, || Reason {
                text: format!(
                    "{} can hold only {}, so no other cell of {house} can take those digits.",
                    wording::cells(cells),
                    wording::digits(members)
                ),
                houses: vec![house],
                pattern: Candidates::of(cells, members),
                premises: Candidates::of(cells, NINE),
                ..Reason::default()
            }))
        })
    })
}

/// A naked subset in which some `guardians`, one of which must hold an extra digit, count as one
/// cell.
pub(super) struct Guarded {
    pub house: House,
    /// The subset's ordinary cells.
    pub cells: Cells,
    pub digits: Digits,
    pub removals: Candidates,
}

impl Guarded {
    /// The first such subset of `size` digits that removes something. The scale counts it only if
    /// its ordinary cells show all of its digits, other than those `excused`.
    pub fn find(
        board: &Board,
        house: House,
        guardians: Cells,
        extras: Digits,
        excused: Digits,
        size: usize,
    ) -> Option<Self> {
        let others = house.cells() - guardians;
        let mut sets = board.digits_by_slot(house);
        for slot in NINE.iter().filter(|&slot| guardians.contains(house.cell(slot))) {
            sets[usize::from(slot - 1)] = Digits::NONE;
        }
        locked::search_from(Locked::seeded(extras), &sets, size - 1, size, &mut |locked| {
            let (cells, digits) = (house.cells_at(locked.chosen), locked.members);
            let removals = board.among(others - cells, digits);
            let counts = !removals.is_empty() && (board.digits_in(cells) | excused) == digits;
            counts.then_some(Self { house, cells, digits, removals })
        })
    }

    /// Ends an argument which has shown that a guardian holds an extra digit.
    pub fn conclude(&self, mut reason: Reason) -> Reason {
        reason.text += &format!(
            " Together with {}, that uses up {} in {}.",
            wording::cells(self.cells),
            wording::digits(self.digits),
            self.house
        );
        reason.houses.push(self.house);
        reason.pattern = reason.pattern | Candidates::of(self.cells, self.digits);
        reason.premises = reason.premises | Candidates::of(self.cells, NINE);
        reason
    }
}
