//! Unique rectangles and loops: cells that must not be left with only the same two digits.
//!
//! If every house that a loop enters holds two of its cells, and they all held the two digits, the
//! digits could be swapped to give a second solution. So one of the *guardians*, the loop's cells
//! with other candidates, holds one of those *extras*.

use super::alone::alone;
use super::locked::{self, Locked};
use super::naked::Guarded;
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE};
use crate::sudoku::logic::{Technique, wording};

/// The easiest step that any loop gives; among equals, that of the lowest type.
pub(super) fn find(board: &Board, _: Technique, detail: Detail) -> Option<Finding> {
    let [_, _, pairs] = board.by_count();
    let mut best: Option<(Finding, u8)> = None;
    let mut done = Cells::NONE;
    for start in pairs.iter() {
        let digits = board.digits(start);
        let both = digits.iter().fold(Cells::ALL, |cells, digit| cells & board.places(digit));
        let walk = Walk { board, start, digits, pairs, open: partnered(both - done, start) };
        walk.visit(start, Path::default(), &mut |path| {
            let pattern = Loop { board, detail, digits, path };
            for (finding, kind) in pattern.findings() {
                if best.as_ref().is_none_or(|best| (finding.rating, kind) < (best.0.rating, best.1))
                {
                    best = Some((finding, kind));
                }
            }
        });
        done |= Cells::only(start);
    }
    best.map(|(finding, _)| finding)
}

/// Drops cells that are alone in some house, which no loop can pass through.
fn partnered(mut cells: Cells, start: usize) -> Cells {
    while cells.contains(start) {
        let [in_box, in_row, in_column] = alone(cells);
        let alone = in_box | in_row | in_column;
        if alone.is_empty() {
            return cells;
        }
        cells -= alone;
    }
    Cells::NONE
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    guardians: Cells,
    extras: Digits,
    /// One bit a house: those entered by the last cell and every second one before it, and those
    /// entered by the others.
    houses: [u32; 2],
}

/// A search for the loops through `start`.
struct Walk<'a> {
    board: &'a Board,
    start: usize,
    digits: Digits,
    pairs: Cells,
    open: Cells,
}

impl Walk<'_> {
    fn visit(&self, cell: usize, mut path: Path, found: &mut dyn FnMut(Path)) {
        let houses = House::of(cell).iter().fold(0, |bits, house| bits | 1 << house.index());
        let [other, own] = path.houses;
        if own & houses != 0 {
            return;
        }
        path.houses = [own | houses, other];
        path.cells |= Cells::only(cell);
        path.guardians = path.cells - self.pairs;
        path.extras |= self.board.digits(cell) - self.digits;
        if path.guardians.len() > 2 && path.extras.len() > 1 {
            return;
        }
        if own | houses == other && Cells::peers(cell).contains(self.start) {
            return found(path);
        }
        let mut untried = self.open - path.cells;
        for house in House::of(cell) {
            for next in (untried & house.cells()).iter() {
                self.visit(next, path, found);
            }
            untried -= house.cells();
        }
    }
}

struct Loop<'a> {
    board: &'a Board,
    detail: Detail,
    digits: Digits,
    path: Path,
}

impl Loop<'_> {
    /// The loop's steps, each with the number that players give its type.
    fn findings(&self) -> impl Iterator<Item = (Finding, u8)> {
        let Path { guardians, extras, .. } = self.path;
        let by_type = match (guardians.len(), extras.len()) {
            (0, _) => [None, None, None, None],
            (1, _) => [self.lone_guardian(), None, None, None],
            (2, 1) => [None, self.lone_extra(), None, self.locked_digit()],
            (2, _) => [None, None, self.subset(), self.locked_digit()],
            _ => [None, self.lone_extra(), None, None],
        };
        by_type.into_iter().zip(1..).filter_map(|(finding, kind)| Some((finding?, kind)))
    }

    fn lone_guardian(&self) -> Option<Finding> {
        let removals = Candidates::of(self.path.guardians, self.digits);
        Some(self.finding(removals)?.because(self.detail, || self.reason("")))
    }

    fn lone_extra(&self) -> Option<Finding> {
        let removals = self.board.among(self.path.guardians.common_peers(), self.path.extras);
        let reason = || self.reason(" No cell that sees them all can take that digit.");
        Some(self.finding(removals)?.because(self.detail, reason))
    }

    /// The two guardians act as one cell of a naked or a hidden subset.
    fn subset(&self) -> Option<Finding> {
        let houses = || self.path.guardians.common_houses();
        let naked = |size| houses().filter_map(move |house| self.naked_subset(house, size));
        let hidden = |size| houses().filter_map(move |house| self.hidden_subset(house, size));
        (2..=4).flat_map(|size| naked(size).chain(hidden(size))).min_by_key(|found| found.rating)
    }

    fn naked_subset(&self, house: House, size: usize) -> Option<Finding> {
        let Path { guardians, extras, .. } = self.path;
        if self.board.vacancies(house) < 2 * size {
            return None;
        }
        let in_both = guardians.iter().fold(extras, |both, cell| both & self.board.digits(cell));
        let subset = Guarded::find(self.board, house, guardians, extras, in_both, size)?;
        let finding = self.finding(subset.removals)?.harder_by(size - 1);
        Some(finding.because(self.detail, || subset.conclude(self.reason(""))))
    }

    fn hidden_subset(&self, house: House, size: usize) -> Option<Finding> {
        let Path { guardians, extras, .. } = self.path;
        if self.board.vacancies(house) <= 2 * size {
            return None;
        }
        let mut sets = *self.board.slots_by_digit(house);
        let members = self
            .digits
            .iter()
            .fold(Digits::NONE, |slots, digit| slots | self.board.slots(house, digit));
        for digit in (self.digits | extras).iter() {
            sets[usize::from(digit - 1)] = Digits::NONE;
        }
        let start = Locked { chosen: self.digits, members };
        locked::search_from(start, &sets, size - 2, size + 1, &mut |Locked { chosen, members }| {
            let cells = house.cells_at(members) - guardians;
            let finding = self.finding(self.board.among(cells, NINE - chosen))?;
            Some(finding.harder_by(size - 2).because(self.detail, || {
                let mut reason = self.reason(&format!(
                    " So those two cells take at most one of {}, and in {house} the rest must \
                     fill {}.",
                    wording::digits(chosen),
                    wording::cells(cells)
                ));
                reason.houses.push(house);
                reason.pattern = reason.pattern | Candidates::of(cells, chosen);
                reason.premises = reason.premises | Candidates::of(house.cells(), chosen);
                reason
            }))
        })
    }

    /// One guardian must hold one of the two digits, so neither can hold the other.
    fn locked_digit(&self) -> Option<Finding> {
        let guardians = self.path.guardians;
        let (digit, house) = self.digits.iter().find_map(|digit| {
            let is_locked = |house: &House| self.board.places(digit) & house.cells() == guardians;
            Some((digit, guardians.common_houses().find(is_locked)?))
        })?;
        let finding = self.finding(Candidates::of(guardians, self.digits - Digits::only(digit)))?;
        Some(finding.because(self.detail, || {
            let ending =
                format!(" The other must be {digit}, which has no third place in {house}.");
            let mut reason = self.reason(&ending);
            reason.houses.push(house);
            reason.premises.add(house.cells(), digit);
            reason
        }))
    }

    fn finding(&self, removals: Candidates) -> Option<Finding> {
        let (technique, tenths) = match self.path.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        Some(Finding::removing(technique, removals)?.harder_by(tenths))
    }

    fn reason(&self, ending: &str) -> Reason {
        let Path { cells, guardians, extras, .. } = self.path;
        Reason {
            focus: Some(wording::cells(cells)),
            text: format!(
                "If {} held only {}, the two digits could be swapped to give a second solution. \
                 So {} is {}.{ending}",
                wording::cells(cells),
                wording::digits(self.digits),
                wording::any_cell(guardians),
                wording::any_digit(extras)
            ),
            pattern: Candidates::of(cells, NINE),
            premises: Candidates::of(cells, NINE),
            ..Reason::default()
        }
    }
}
