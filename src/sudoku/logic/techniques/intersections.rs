//! Pointing and claiming: a house whose places for a digit all lie in one other house.

use super::alone::alone;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, House, name};
use crate::sudoku::logic::{Technique, wording};

/// `base` must have its `digit` in `places`, so the rest of `cover` loses it from `victims`.
struct Lock {
    digit: u8,
    base: House,
    cover: House,
    places: Cells,
    victims: Cells,
}

pub(super) fn find(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    each_lock(board, technique == Technique::Pointing, |lock| {
        let removals = Candidates::of_digit(lock.victims, lock.digit);
        Some(Finding::removing(technique, removals)?.because(detail, || lock.reason()))
    })
}

/// A lock that leaves a hidden single in another house of its base's kind.
pub(super) fn direct(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    each_lock(board, technique == Technique::DirectPointing, |lock| {
        let digit = lock.digit;
        let (house, cell) = lock.victims.iter().find_map(|victim| {
            let house = House::of(victim)[lock.base.index() / 9];
            Some((house, ((board.places(digit) & house.cells()) - lock.victims).single()?))
        })?;
        Some(Finding::placing(technique, cell, digit).because(detail, || {
            let mut reason = lock.reason();
            reason.text += &format!(" That leaves only {} for it in {house}.", name(cell));
            reason.houses.push(house);
            reason.pattern.add(Cells::only(cell), digit);
            reason.premises.add(house.cells(), digit);
            reason
        }))
    })
}

/// Offers `judge` each lock that has victims and is based on a box, or else on a line.
fn each_lock(
    board: &Board,
    from_boxes: bool,
    judge: impl Fn(Lock) -> Option<Finding>,
) -> Option<Finding> {
    // A segment is where a box and a line meet. Its first cell stands for it.
    let (row, column) = (House::row(1).cells().0, House::column(1).cells().0);
    let directions = [(1, 1, column * 0b1_001_001), (2, 9, row * (1 | 1 << 27 | 1 << 54))];
    for digit in 1..=9 {
        let everywhere = board.places(digit);
        for (line, stride, firsts) in directions {
            let Cells(bits) = everywhere;
            let lone = alone(Cells((bits | bits >> stride | bits >> (2 * stride)) & firsts));
            let (base, cover) = if from_boxes { (0, line) } else { (line, 0) };
            for first in (lone[base] - lone[cover]).iter() {
                let (base, cover) = (House::of(first)[base], House::of(first)[cover]);
                let places = everywhere & base.cells();
                let victims = (everywhere & cover.cells()) - places;
                if let Some(finding) = judge(Lock { digit, base, cover, places, victims }) {
                    return Some(finding);
                }
            }
        }
    }
    None
}

impl Lock {
    fn reason(&self) -> Reason {
        let Self { digit, base, cover, places, .. } = *self;
        Reason {
            text: format!(
                "The {digit} of {base} must go in {}, so no other cell of {cover} can take {digit}.",
                wording::any_cell(places)
            ),
            houses: vec![base, cover],
            pattern: Candidates::of_digit(places, digit),
            premises: Candidates::of_digit(base.cells(), digit),
            ..Reason::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::logic::geometry::NINE;
    use crate::sudoku::{Digits, Puzzle, Rules};

    /// No solution path shows it, since direct pointing always gets there first.
    #[test]
    fn direct_claiming_places_the_single_that_it_leaves() {
        let mut marks = vec![NINE; 81];
        for cell in (3..9).chain(13..18) {
            marks[cell] = NINE - Digits::only(1);
        }
        let board = Board::new(&Puzzle::from_marks(marks, Rules::CLASSIC).unwrap()).unwrap();
        for technique in [Technique::DirectClaiming, Technique::DirectPointing] {
            assert_eq!(direct(&board, technique, Detail::Move).unwrap().placement, Some((12, 1)));
        }
    }
}
