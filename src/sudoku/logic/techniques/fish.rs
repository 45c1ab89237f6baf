//! X-wings, swordfish and jellyfish: lines whose places for a digit lie in as many crossing lines.

use super::locked::{self, Locked};
use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE};
use crate::sudoku::logic::{Technique, wording};

/// The rows or the columns, by number.
type Lines = fn(u8) -> House;

pub(super) fn find<const SIZE: usize>(
    board: &Board,
    technique: Technique,
    detail: Detail,
) -> Option<Finding> {
    let directions: [(Lines, Lines); 2] =
        [(House::column, House::row), (House::row, House::column)];
    // With fewer lines open, the other lines make a smaller fish.
    let is_open = |&digit: &u8| (board.homes(digit) - board.empty()).len() + 2 * SIZE <= 9;
    directions.into_iter().find_map(|(base, cover)| {
        NINE.iter().filter(is_open).find_map(|digit| {
            let crossings = std::array::from_fn(|index| board.slots(base(index as u8 + 1), digit));
            locked::search(&crossings, SIZE, &mut |Locked { chosen, members }| {
                let body = cells(base, chosen);
                let removals = board.among(cells(cover, members) - body, Digits::only(digit));
                Some(Finding::removing(technique, removals)?.because(detail, || Reason {
                    focus: Some(format!("the {digit}s in {}", names(base, chosen))),
                    text: format!(
                        "The {digit}s of {} must go in {covers}, so no other cell of those {}s can \
                         take {digit}.",
                        names(base, chosen),
                        cover(1).name().unit,
                        covers = names(cover, members)
                    ),
                    houses: chosen.iter().map(base).chain(members.iter().map(cover)).collect(),
                    pattern: Candidates::of_digit(body, digit),
                    premises: Candidates::of_digit(body, digit),
                    ..Reason::default()
                }))
            })
        })
    })
}

fn cells(lines: Lines, numbers: Digits) -> Cells {
    numbers.iter().fold(Cells::NONE, |cells, number| cells | lines(number).cells())
}

/// "rows 1 and 2".
fn names(lines: Lines, numbers: Digits) -> String {
    format!("{}s {}", lines(1).name().unit, wording::digits(numbers))
}
