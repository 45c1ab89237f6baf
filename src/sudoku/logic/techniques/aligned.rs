//! Aligned exclusion: filling two or three cells in some ways would starve a cell that sees them all.

use super::locked::count;
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, NINE};
use crate::sudoku::logic::{Technique, wording};

pub(super) fn pair(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let [_, _, small] = board.by_count();
    each_pair(board, small, |cells, witnesses| exclude(board, technique, detail, cells, witnesses))
}

/// The scale asks that one of the three has at most three candidates and sees another.
pub(super) fn triple(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let [_, _, pairs, triples] = board.by_count();
    let small = pairs | triples;
    each_pair(board, small, |[a, b], witnesses| {
        let thirds = (small & (Cells::peers(a) | Cells::peers(b))) - Cells::from_iter([a, b]);
        (thirds & seeing_several(witnesses))
            .iter()
            .find_map(|c| exclude(board, technique, detail, [a, b, c], witnesses & Cells::peers(c)))
    })
}

/// Offers `judge` each pair of empty cells, with the `small` cells that see both, if several do.
fn each_pair(
    board: &Board,
    small: Cells,
    judge: impl Fn([usize; 2], Cells) -> Option<Finding>,
) -> Option<Finding> {
    let mut earlier = Cells::NONE;
    board.empty().iter().find_map(|b| {
        let witnesses = small & Cells::peers(b);
        let mut partners = (earlier & seeing_several(witnesses)).iter();
        earlier |= Cells::only(b);
        partners.find_map(|a| judge([a, b], witnesses & Cells::peers(a)))
    })
}

/// The cells that see more than one of `cells`.
fn seeing_several(cells: Cells) -> Cells {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for peers in cells.iter().map(Cells::peers) {
        twice |= once & peers;
        once |= peers;
    }
    twice
}

fn exclude<const N: usize>(
    board: &Board,
    technique: Technique,
    detail: Detail,
    cells: [usize; N],
    witnesses: Cells,
) -> Option<Finding> {
    let digits = cells.map(|cell| board.digits(cell));
    let reach = digits.iter().fold(Digits::NONE, |all, &digits| all | digits);
    let is_at_risk = |cell: usize| (board.digits(cell) - reach).is_empty();
    let (mut needs, mut needed) = ([Digits::NONE; 20], 0);
    for cell in witnesses.iter() {
        needs[needed] = board.digits(cell);
        needed += usize::from(is_at_risk(cell));
    }
    // With one cell at risk, an easier technique would have made any removal.
    if needed < 2 {
        return None;
    }
    let mut fillings = Fillings { cells, digits, needs: &needs[..needed], unused: digits };
    fillings.try_from(0, [Digits::NONE; N]);
    if fillings.all_used() {
        return None;
    }
    let unused = cells.into_iter().zip(fillings.unused);
    let removals = unused
        .map(|(cell, digits)| Candidates::of(Cells::only(cell), digits))
        .fold(Candidates::default(), |all, some| all | some);
    Some(Finding::removing(technique, removals)?.because(detail, || {
        let cells = Cells::from_iter(cells);
        let at_risk = witnesses.iter().filter(|&cell| is_at_risk(cell)).collect();
        let claims = removals.list().into_iter().map(|it| format!("{} in {}", it.digit, it.cell));
        Reason {
            focus: Some(wording::cells(cells)),
            text: format!(
                "Try each way to fill {}. Every one with {} repeats a digit or leaves nothing \
                 for {}.",
                wording::cells(cells),
                wording::one_of(claims),
                wording::any_cell(at_risk)
            ),
            pattern: Candidates::of(cells | at_risk, NINE),
            premises: Candidates::of(cells | at_risk, NINE),
            ..Reason::default()
        }
    }))
}

/// A search through the ways to fill `cells` that leave each of `needs` a digit.
struct Fillings<'a, const N: usize> {
    cells: [usize; N],
    digits: [Digits; N],
    needs: &'a [Digits],
    /// For each cell, the candidates that no filling has used yet.
    unused: [Digits; N],
}

impl<const N: usize> Fillings<'_, N> {
    fn all_used(&self) -> bool {
        self.unused.iter().all(|digits| digits.is_empty())
    }

    /// Tries every way on from `filling`, whose cells before `next` have a digit each.
    fn try_from(&mut self, next: usize, mut filling: [Digits; N]) {
        let (mut taken, mut allowed) = (Digits::NONE, self.digits[next]);
        for (&cell, &digit) in self.cells.iter().zip(&filling).take(next) {
            taken |= digit;
            if Cells::peers(cell).contains(self.cells[next]) {
                allowed = allowed - digit;
            }
        }
        for &need in self.needs {
            let left = need - taken;
            allowed = allowed - if count(left) == 1 { left } else { Digits::NONE };
        }
        if next + 1 < N {
            for digit in allowed.iter() {
                filling[next] = Digits::only(digit);
                self.try_from(next + 1, filling);
                if self.all_used() {
                    return;
                }
            }
        } else if !allowed.is_empty() {
            filling[next] = allowed;
            self.unused = std::array::from_fn(|index| self.unused[index] - filling[index]);
        }
    }
}
