//! Reaching a goal that digging alone seldom meets, by swapping clues in the nearest misses.

use std::cmp::Reverse;

use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::fill::pick;
use super::goal::Fit;
use super::resistance::resistance;
use super::round::Workshop;
use crate::budget::Stop;
use crate::sudoku::{Puzzle, Status};

/// The nearest misses that are kept to swap clues in.
const POOL: usize = 8;
/// The places tried for each clue that is taken out.
const SWAPS_PER_REMOVAL: usize = 16;
/// The removals in one step of a classic climb: enough to fill the lanes.
const REMOVALS: usize = 32;
/// The most new puzzles that one step digs and judges.
const MOST_CHILDREN: usize = 32;
/// A climb that does this much work without coming nearer is stuck, and a new round is likelier.
const STUCK_AFTER: u64 = 1_000_000;

/// Rough costs, beside a search's 1.
const WORK_OF_A_STEP: u64 = 10;
const WORK_OF_A_RATING: u64 = 30;
const WORK_OF_A_HIGH_RATING: u64 = 5_000;

/// How far a puzzle is from the goal. Clues come first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    extra_clues: usize,
    /// In tenths.
    rating: u8,
    resistance: Reverse<usize>,
}

/// How far a dug draft is from the goal, unless it meets it. One that is too hard gets clues back.
///
/// A rare difficulty is never met here: its ratings are too slow, so [`climb`] rates only leaders.
pub fn distance(shop: &mut Workshop<'_>, draft: &mut Draft<'_>) -> Result<Option<Distance>, Stop> {
    let (goal, near) = (shop.goal, Distance::default());
    let extra_clues = draft.clue_count.saturating_sub(*goal.clues.end());
    if extra_clues > 0 {
        return Ok(Some(Distance { extra_clues, ..near }));
    } else if goal.is_rare_difficulty() {
        shop.work += WORK_OF_A_RATING;
        return Ok(Some(Distance { resistance: Reverse(resistance(draft, &goal.layout)), ..near }));
    }
    loop {
        shop.work += WORK_OF_A_RATING;
        let has_room = draft.clues_if_put_back().is_some_and(|clues| goal.clues.contains(&clues));
        match shop.fit(draft)? {
            Fit::Right => return Ok(None),
            Fit::TooEasy(rating) => return Ok(Some(Distance { rating, ..near })),
            Fit::TooHard if goal.may_ease && has_room => draft.put_back(),
            Fit::TooHard => return Ok(Some(Distance { rating: TOO_HARD, ..near })),
        }
    }
}

/// A rating is not followed above the goal's, so all that are too hard count as this far off.
const TOO_HARD: u8 = 5;

/// Swaps clues in the best of `pool` until a puzzle meets the goal, or the climb is stuck.
/// It ends at one puzzle, since the next would share most of its clues.
pub fn climb<'a>(
    shop: &mut Workshop<'a>,
    mut pool: Vec<(Distance, Draft<'a>)>,
) -> Result<Option<Draft<'a>>, Stop> {
    let mut seen = FxHashSet::default();
    let (mut record, mut work_at_record) = (None, shop.work);
    while shop.work - work_at_record < STUCK_AFTER {
        // The sort is stable and newcomers are first, so the pool drifts across level ground.
        pool.sort_by_key(|&(distance, _)| distance);
        pool.truncate(POOL);
        let (nearest, leader) = &pool[0];
        if record.is_none_or(|record| *nearest < record) {
            if shop.goal.is_rare_difficulty() && nearest.extra_clues == 0 {
                shop.work += WORK_OF_A_HIGH_RATING;
                match shop.fit(leader)? {
                    Fit::TooEasy(_) => {}
                    fit => return Ok((fit == Fit::Right).then(|| leader.clone())),
                }
            }
            (record, work_at_record) = (Some(*nearest), shop.work);
        }
        let mut children = children(shop, &pool, &mut seen)?;
        shop.dig(&mut children)?;
        for mut child in children {
            if pool.iter().all(|(_, other)| other.puzzle != child.puzzle) {
                match distance(shop, &mut child)? {
                    Some(distance) => pool.insert(0, (distance, child)),
                    None => return Ok(Some(child)),
                }
            }
        }
    }
    Ok(None)
}

/// Unique puzzles, not seen before, that are one swap away from some puzzle of the pool.
fn children<'a>(
    shop: &mut Workshop<'a>,
    pool: &[(Distance, Draft<'a>)],
    seen: &mut FxHashSet<Puzzle>,
) -> Result<Vec<Draft<'a>>, Stop> {
    let (layout, floor) = (&shop.goal.layout, *shop.goal.clues.start());
    let mut swapped = Vec::new();
    for _ in 0..if layout.rules.is_classic() { REMOVALS } else { 1 } {
        let (_, parent) = pool.choose(&mut shop.random).expect("a round has drafts");
        swap(shop, parent.clone(), &mut swapped);
    }
    shop.work += WORK_OF_A_STEP;
    let answers = shop.solve(&swapped.iter().collect::<Vec<_>>())?;
    let solved = swapped.into_iter().zip(answers).filter_map(|(puzzle, answer)| {
        let is_new = answer.status() == Status::Unique && seen.insert(puzzle.clone());
        answer.solution.filter(|_| is_new).map(|solution| (puzzle, solution))
    });
    let draft = |(puzzle, solution)| Draft::new(layout, puzzle, solution, floor, &mut shop.random);
    Ok(solved.take(MOST_CHILDREN).map(draft).collect())
}

/// Takes one orbit of clues out, and appends some ways of giving random digits to a blank orbit.
fn swap(shop: &mut Workshop<'_>, mut parent: Draft<'_>, swapped: &mut Vec<Puzzle>) {
    let (layout, random) = (&shop.goal.layout, &mut shop.random);
    let (given, mut blank): (Vec<_>, Vec<_>) =
        layout.orbits().partition(|orbit| parent.is_clue(orbit[0]));
    let &removed = given.choose(random).expect("a unique puzzle has clues");
    removed.iter().for_each(|&cell| parent.toggle(cell));
    blank.push(removed);
    blank.retain(|orbit| parent.clue_count + orbit.len() >= *shop.goal.clues.start());
    for _ in 0..SWAPS_PER_REMOVAL {
        let mut puzzle = parent.puzzle.clone();
        for &cell in *blank.choose(random).expect("the removed orbit can return") {
            let digit = pick(parent.candidates(cell).bits() as u16, random).trailing_zeros() + 1;
            puzzle.set(layout.cells[usize::from(cell)], digit as u8);
        }
        swapped.push(puzzle);
    }
}
