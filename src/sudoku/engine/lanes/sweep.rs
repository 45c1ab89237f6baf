//! The deductions: locked candidates, hidden singles and naked singles, without a branch.

use fearless_simd::prelude::*;

use super::board::{ALL, Boards, FIELD, GUARDS, ONES};

/// What a sweep found, with a bit for each lane.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    pub dead: u64,
    pub solved: u64,
    pub stalled: u64,
}

/// Every candidate of the fields that are not empty.
#[inline(always)]
fn occupied<S: Simd>(fields: S::u32s) -> S::u32s {
    let guards = (fields + ALL) & GUARDS;
    guards - (guards >> 9)
}

/// Sweeps the vector of lanes that begins at `first`.
#[inline(always)]
pub fn sweep<S: Simd>(simd: S, boards: &mut Boards, first: usize) -> Verdict {
    let zero = S::u32s::splat(simd, 0);
    let (mut across, mut down) = ([[zero; 3]; 3], [[zero; 3]; 3]);
    for stack in 0..3 {
        for k in 0..9 {
            let cell = boards.load(simd, k / 3 * 9 + stack * 3 + k % 3, first);
            across[stack][k / 3] |= cell;
            down[stack][k % 3] |= cell;
        }
    }
    let (mut changed, mut open, mut borrows, mut everywhere) = (zero, zero, zero, !zero);
    for stack in 0..3 {
        let word = |k: usize| k / 3 * 9 + stack * 3 + k % 3;
        let (left, right) = (across[(stack + 1) % 3], across[(stack + 2) % 3]);
        let (mut below, mut above, mut rows, mut columns) = ([zero; 3], [zero; 3], left, left);
        for k in 0..3 {
            below[k] = down[stack][k] >> FIELD | down[stack][k] << (2 * FIELD);
            above[k] = down[stack][k] << FIELD | down[stack][k] >> (2 * FIELD);
        }
        for k in 0..3 {
            let (p, q) = ((k + 1) % 3, (k + 2) % 3);
            rows[k] = left[p] & right[q] | left[q] & right[p];
            columns[k] = below[p] & above[q] | below[q] & above[p];
        }
        let (mut cells, mut once, mut twice) = ([zero; 9], zero, zero);
        for (k, cell) in cells.iter_mut().enumerate() {
            *cell = boards.load(simd, word(k), first) & rows[k / 3] & columns[k % 3];
            twice |= once & *cell;
            once |= *cell;
        }
        everywhere &= once;
        let (mut several, mut placed) = ([zero; 9], zero);
        for (cell, several) in cells.iter_mut().zip(&mut several) {
            *cell &= !(twice & occupied::<S>(*cell & !twice));
            borrows |= *cell - ONES;
            *several = occupied::<S>(*cell & (*cell - ONES));
            placed |= *cell & !*several;
            open |= *several;
        }
        for k in 0..9 {
            let cell = cells[k] & !(placed & several[k]);
            changed |= cell ^ boards.load(simd, word(k), first);
            boards.store::<S>(word(k), first, cell);
        }
    }
    let dead = (borrows & GUARDS | !everywhere & ALL).simd_ne(0).to_bitmask();
    let still = changed.simd_eq(0).to_bitmask() & !dead;
    let full = open.simd_eq(0).to_bitmask();
    Verdict { dead, solved: still & full, stalled: still & !full }
}
