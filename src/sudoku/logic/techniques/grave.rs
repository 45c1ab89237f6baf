//! The bivalue universal grave: a board that must not be left with two of everything.
//!
//! If every empty cell had two candidates, and every digit two places in each house that lacks it,
//! then any solution would have a twin. So one of the *extras*, the candidates that stand between
//! the board and that state, is true.

use super::naked::Guarded;
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE};
use crate::sudoku::logic::{Technique, wording};

pub(super) fn find(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let extras = extras(board)?;
    let (guardians, digits) = (extras.cells(), extras.digits());
    let removing =
        |removals, tenths| Some(Finding::removing(technique, removals)?.harder_by(tenths));
    if !guardians.has_several() {
        let finding = removing(board.among(guardians, NINE - digits), 0)?;
        return Some(finding.because(detail, || reason(&extras, "")));
    }
    let lone_extra = || {
        let finding = removing(board.among(guardians.common_peers(), digits), 1)?;
        let ending = " No cell that sees them all can take that digit.";
        Some(finding.because(detail, || reason(&extras, ending)))
    };
    let locked_digit = || {
        let house = guardians.common_houses().next().filter(|_| guardians.len() == 2)?;
        let shared = guardians.iter().fold(NINE - digits, |both, cell| both & board.digits(cell));
        let digit = shared.iter().next().filter(|_| shared.len() == 1)?;
        let mut grave = board.fork();
        grave.remove(&extras);
        let finding = removing(grave.among(guardians, NINE - shared), 1)?;
        Some(finding.because(detail, || {
            let ending =
                format!(" The other must be {digit}, which has no third place in {house}.");
            Reason { houses: vec![house], ..reason(&extras, &ending) }
        }))
    };
    let subset = |size| {
        let find = |house| Guarded::find(board, house, guardians, digits, Digits::NONE, size);
        let subset = guardians.common_houses().find_map(find)?;
        let finding = removing(subset.removals, size)?;
        Some(finding.because(detail, || subset.conclude(reason(&extras, ""))))
    };
    if digits.len() == 1 {
        lone_extra().or_else(locked_digit)
    } else {
        locked_digit().or_else(|| (2..=6).find_map(subset))
    }
}

/// The candidates whose removal leaves a grave, if the houses point them out.
fn extras(board: &Board) -> Option<Candidates> {
    let [_, _, pairs] = board.by_count();
    let (mut certain, mut possible) = (Candidates::default(), Candidates::default());
    for (house, digit) in crowded(board) {
        let suspects = (board.places(digit) & house.cells()) - pairs;
        if suspects.is_empty() {
            return None;
        }
        possible.add(suspects, digit);
        if !suspects.has_several() {
            certain.add(suspects, digit);
        }
    }
    let extras = if possible.digits().len() == 1 { possible } else { certain };
    let mut grave = board.fork();
    grave.remove(&extras);
    let [_, _, pairs] = grave.by_count();
    (pairs == grave.empty() && crowded(&grave).next().is_none()).then_some(extras)
}

/// The houses that lack a digit and have other than two places for it.
fn crowded(board: &Board) -> impl Iterator<Item = (House, u8)> {
    let all = House::all().flat_map(|house| NINE.iter().map(move |digit| (house, digit)));
    all.filter(|&(house, digit)| !matches!(board.slots(house, digit).len(), 0 | 2))
}

fn reason(extras: &Candidates, ending: &str) -> Reason {
    let claims =
        extras.list().into_iter().map(|extra| format!("{} is {}", extra.cell, extra.digit));
    Reason {
        focus: Some("the cells with more than two candidates".to_owned()),
        text: format!(
            "Unless {claims}, every empty cell has two candidates and every missing digit two \
             places in each row, column and box, which never has just one solution. \
             So {claims}.{ending}",
            claims = wording::one_of(claims)
        ),
        pattern: *extras,
        premises: Candidates::of(Cells::ALL, NINE),
        ..Reason::default()
    }
}
