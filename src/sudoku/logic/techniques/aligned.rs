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
        thirds.iter().find_map(|c| {
            let witnesses = witnesses & Cells::peers(c);
            if !witnesses.has_several() {
                return None;
            }
            exclude(board, technique, detail, [a, b, c], witnesses)
        })
    })
}

/// Offers `judge` each pair of empty cells, with the `small` cells that see both, if several do.
fn each_pair(
    board: &Board,
    small: Cells,
    judge: impl Fn([usize; 2], Cells) -> Option<Finding>,
) -> Option<Finding> {
    let watched = |&cell: &usize| (small & Cells::peers(cell)).has_several();
    let mut earlier = Cells::NONE;
    for b in board.empty().iter().filter(watched) {
        for a in earlier.iter() {
            let witnesses = small & Cells::peers(a) & Cells::peers(b);
            if witnesses.has_several()
                && let Some(finding) = judge([a, b], witnesses)
            {
                return Some(finding);
            }
        }
        earlier |= Cells::only(b);
    }
    None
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
    let at_risk = witnesses.iter().filter(|&cell| (board.digits(cell) - reach).is_empty());
    let mut needs = [Digits::NONE; 20];
    let needed =
        at_risk.clone().zip(&mut needs).map(|(cell, need)| *need = board.digits(cell)).count();
    if needed == 0 {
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
        let (cells, at_risk) = (Cells::from_iter(cells), at_risk.collect());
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
            }
        } else if !allowed.is_empty() {
            filling[next] = allowed;
            self.unused = std::array::from_fn(|index| self.unused[index] - filling[index]);
        }
    }
}
