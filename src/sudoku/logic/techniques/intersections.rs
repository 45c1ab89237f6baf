//! Pointing and claiming: a house whose places for a digit all lie in one other house.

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
    for digit in 1..=9 {
        let everywhere = board.places(digit);
        for base in House::all().filter(|house| house.is_box() == from_boxes) {
            let places = everywhere & base.cells();
            let Some(first) = places.first() else { continue };
            for cover in House::of(first) {
                let victims = (everywhere & cover.cells()) - places;
                if (places - cover.cells()).is_empty()
                    && !victims.is_empty()
                    && let Some(finding) = judge(Lock { digit, base, cover, places, victims })
                {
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
                "In {base}, {digit} must go in {}, so it can go nowhere else in {cover}.",
                wording::any_cell(places)
            ),
            houses: vec![base, cover],
            pattern: Candidates::of_digit(places, digit),
            premises: Candidates::of_digit(base.cells(), digit),
            ..Reason::default()
        }
    }
}
