//! Where a stalled search branches.

use std::array::from_fn;

use fearless_simd::prelude::*;

use super::board::{ALL, Board, Boards, DIGITS, FIELD, GUARDS, ONES, WORDS, lowest};
use super::sweep::{load, other_bands};

/// A cell's rank fills a field: a bit for having two candidates, its score, its place in its box.
const PLACE_BITS: u32 = 4;

/// The rank and the box of a board's best cell.
#[derive(Clone, Copy)]
pub struct Best(pub u32);

/// Finds the best cell of each board in the vector that begins at `first`.
#[inline(always)]
pub fn best_cells<S: Simd>(simd: S, boards: &Boards, first: usize) -> S::u32s {
    let zero = S::u32s::splat(simd, 0);
    let (mut pairs, mut across, mut down) = ([[zero; 9]; 3], [[zero; 3]; 3], [[zero; 3]; 3]);
    for stack in 0..3 {
        for (k, cell) in load(simd, boards, first, stack).into_iter().enumerate() {
            let past_one = cell & (cell + ALL);
            let open = (past_one + ALL) & GUARDS;
            pairs[stack][k] = open & !((past_one & (past_one + ALL)) + ALL);
            across[stack][k / 3] += open;
            down[stack][k % 3] += open;
        }
        for k in 0..3 {
            across[stack][k] >>= 9 - PLACE_BITS;
            down[stack][k] >>= 9 - PLACE_BITS;
        }
    }

    let mut best = zero;
    for stack in 0..3 {
        let (mut rows, mut columns) = ([zero; 3], [zero; 3]);
        for k in 0..3 {
            let other_rows = across[stack][(k + 1) % 3] + across[stack][(k + 2) % 3];
            let beside = across[(stack + 1) % 3][k] + across[(stack + 2) % 3][k];
            rows[k] = beside + other_rows + other_rows + ONES * (2 << PLACE_BITS | 4 * k as u32);
            let (below, above) = other_bands::<S>(down[stack][k]);
            columns[k] = below + above - down[stack][k] - down[stack][k] + ONES * k as u32;
        }
        let mut bands = [zero; 3];
        for k in 0..9 {
            let ranks = pairs[stack][k] + rows[k / 3] + columns[k % 3];
            for (band, best) in (0..).zip(&mut bands) {
                *best = best.max(ranks << (2 + (2 - band) * FIELD));
            }
        }
        for (band, rank) in bands.into_iter().enumerate() {
            best = best.max(rank & (!0 << (32 - FIELD)) | (band * WORDS + stack * 3) as u32);
        }
    }
    best
}

impl Best {
    /// The cell to branch on, and the digit to try there first.
    #[inline(always)]
    pub fn guess(self, board: &Board) -> (usize, u32) {
        let (rank, corner) = (self.0 >> (32 - FIELD), self.0 & 0xff);
        if rank <= DIGITS {
            return without_a_pair(board);
        }
        let cell = (corner + (rank >> 2 & 3) * 9 + (rank & 3)) as usize;
        (cell, lowest(board.digits(cell)))
    }
}

#[cold]
fn without_a_pair(board: &Board) -> (usize, u32) {
    let cells: [u32; 81] = from_fn(|cell| board.digits(cell));
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut seen = [[0; 3]; 27];
    for (cell, digits) in cells.into_iter().enumerate() {
        for unit in units(cell) {
            let [once, twice, thrice] = seen[unit];
            seen[unit] = [once | digits, twice | once & digits, thrice | twice & digits];
        }
    }
    let twins = |cell: usize| {
        cells[cell] & units(cell).iter().fold(0, |all, &unit| all | seen[unit][1] & !seen[unit][2])
    };
    let open = (0..81).filter(|&cell| cells[cell] != lowest(cells[cell]));
    let cell = open.max_by_key(|&cell| (twins(cell).count_ones(), cells[cell].count_zeros()));
    let cell = cell.expect("a stalled board has an open cell");
    (cell, lowest(if twins(cell) == 0 { cells[cell] } else { twins(cell) }))
}
