//! The search behind subsets and fish: a few of nine sets that have few members between them.

use crate::sudoku::Digits;

/// Some of the nine sets, numbered from 1, and all their members.
#[derive(Clone, Copy)]
pub(super) struct Locked {
    pub chosen: Digits,
    pub members: Digits,
}

impl Locked {
    /// No set chosen yet, but `members` counted in already.
    pub const fn seeded(members: Digits) -> Self {
        Self { chosen: Digits::NONE, members }
    }
}

/// Offers `judge` each choice of `size` sets that have `size` members between them.
pub(super) fn search<T>(
    sets: &[Digits; 9],
    size: usize,
    judge: &mut dyn FnMut(Locked) -> Option<T>,
) -> Option<T> {
    search_from(Locked::seeded(Digits::NONE), sets, size, size, judge)
}

/// Offers `judge` each way to add `picks` sets to `start` and end with `size` members.
/// Empty sets are never chosen.
pub(super) fn search_from<T>(
    start: Locked,
    sets: &[Digits; 9],
    picks: usize,
    size: usize,
    judge: &mut dyn FnMut(Locked) -> Option<T>,
) -> Option<T> {
    let fits = |set: Digits| u32::from((1..=size).contains(&count(set)));
    let pool = sets.iter().rev().fold(0, |pool, &set| pool << 1 | fits(set));
    extend(start, Digits::from_bits(pool), sets, picks, size, judge)
}

fn extend<T>(
    so_far: Locked,
    mut pool: Digits,
    sets: &[Digits; 9],
    picks: usize,
    size: usize,
    judge: &mut dyn FnMut(Locked) -> Option<T>,
) -> Option<T> {
    if picks == 0 {
        return if count(so_far.members) == size { judge(so_far) } else { None };
    }
    while count(pool) >= picks {
        let pick = pool.pop()?;
        let members = so_far.members | sets[usize::from(pick - 1)];
        if count(members) <= size {
            let locked = Locked { chosen: so_far.chosen | Digits::only(pick), members };
            if let Some(found) = extend(locked, pool, sets, picks - 1, size, judge) {
                return Some(found);
            }
        }
    }
    None
}

/// The size of a set of numbers up to 9. A table, since baseline x86-64 cannot count bits.
pub(super) fn count(set: Digits) -> usize {
    static COUNTS: [u8; 512] = {
        let mut counts = [0; 512];
        let mut bits = 0;
        while bits < counts.len() {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    COUNTS[set.bits() as usize % 512].into()
}
