//! Where a stalled search branches.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;

use super::board::{Board, Spot, stack_cells, word};
use super::fields::{FIELD, GUARD, ONES, has_any, other_bands, past_lowest};
use super::pool::Abreast;

/// A cell's rank fills a field: the guard if it may be chosen, five bits of score, and then two
/// bits each for its row and its column in the box. This is where the score begins.
const SCORE: u32 = 4;
/// Where a rank begins once it has been moved to the top of its word.
const TOP: u32 = 32 - FIELD;

/// A board's best cell: its rank at the top of the word, then its band and its box's first column.
#[derive(Clone, Copy)]
pub struct Choice(pub u32);

/// The [`Choice`] of each of the first `count` boards. It depends on that board alone.
#[inline(always)]
pub fn choose<S: Simd>(boards: &Abreast<S::u32s>, count: usize) -> S::u32s {
    let reach = Reach::<S>::of(boards);
    let best_pair = reach.best(boards, Among::Pairs);
    let has_pair = best_pair.simd_ge(1 << (TOP + GUARD));
    if has_pair.to_bitmask().trailing_ones() as usize >= count.min(S::u32s::LEN) {
        return best_pair;
    }
    has_pair.select(best_pair, reach.best(boards, Among::Open))
}

/// The cells that may be chosen.
#[derive(Clone, Copy)]
enum Among {
    Pairs,
    Open,
}

/// Admits the cells with two candidates.
#[inline(always)]
fn pairs<S: Simd>(mut cells: [S::u32s; 9]) -> [S::u32s; 9] {
    for cell in &mut cells {
        let past_one = past_lowest::<S>(*cell);
        *cell = has_any::<S>(past_one) & !has_any::<S>(past_lowest::<S>(past_one));
    }
    cells
}

/// Admits every open cell, with two points for each sign that a guess there is soon settled.
/// Twins, the digits with two places in their box, are what refutes a sparse grid quickly.
#[inline(always)]
fn tightness<S: Simd>(mut cells: [S::u32s; 9]) -> [S::u32s; 9] {
    let twins = twins(cells);
    for cell in &mut cells {
        let past_one = past_lowest::<S>(*cell);
        let past_three = past_lowest::<S>(past_lowest::<S>(past_one));
        let signs = has_any::<S>(*cell & twins)
            + has_any::<S>(past_lowest::<S>(*cell & twins))
            + (has_any::<S>(past_three) ^ ONES << GUARD)
            + (has_any::<S>(past_lowest::<S>(past_three)) ^ ONES << GUARD);
        *cell = has_any::<S>(past_one) + (signs >> (GUARD - SCORE - 1));
    }
    cells
}

/// The digits that are in exactly two of `cells`.
#[inline(always)]
fn twins<T>(cells: [T; 9]) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    let [a, b, c, rest @ ..] = cells;
    let (mut once, mut twice, mut thrice) = (a | b | c, a & b | (a | b) & c, a & b & c);
    for cell in rest {
        (once, twice, thrice) = (once | cell, twice | once & cell, thrice | twice & cell);
    }
    twice & !thrice
}

/// How far a guess reaches: a point for each open cell on its lines outside its box, and two for
/// each in its box off its lines. That is a part for the row plus a part for the column, by stack.
struct Reach<S: Simd> {
    rows: [[S::u32s; 3]; 3],
    columns: [[S::u32s; 3]; 3],
}

impl<S: Simd> Reach<S> {
    #[inline(always)]
    fn of(boards: &Abreast<S::u32s>) -> Self {
        let (left, middle, right) =
            (open_cells::<S>(boards, 0), open_cells::<S>(boards, 1), open_cells::<S>(boards, 2));
        let (across, down) = ([left.0, middle.0, right.0], [left.1, middle.1, right.1]);
        let (mut rows, mut columns) = (across, down);
        for stack in 0..3 {
            for k in 0..3 {
                let beside = across[(stack + 1) % 3][k] + across[(stack + 2) % 3][k];
                let other_rows = across[stack][(k + 1) % 3] + across[stack][(k + 2) % 3];
                // The column's part takes away the cell itself, so its two points are put back.
                let constant = ONES * (2 << SCORE | (k as u32) << 2);
                rows[stack][k] = beside + other_rows + other_rows + constant;
                let (own, (below, above)) = (down[stack][k], other_bands::<S>(down[stack][k]));
                columns[stack][k] = below + above - own - own + ONES * k as u32;
            }
        }
        Self { rows, columns }
    }

    /// The cell of highest rank.
    #[inline(always)]
    fn best(&self, boards: &Abreast<S::u32s>, among: Among) -> S::u32s {
        let zero = S::u32s::splat(boards[0].token(), 0);
        let mut best = zero;
        for stack in 0..3 {
            let merits = match among {
                Among::Pairs => pairs::<S>(stack_cells(boards, stack)),
                Among::Open => tightness::<S>(stack_cells(boards, stack)),
            };
            let mut bands = [zero; 3];
            for (k, merit) in merits.into_iter().enumerate() {
                let ranks = merit + self.rows[stack][k / 3] + self.columns[stack][k % 3];
                for (band, best) in bands.iter_mut().enumerate() {
                    *best = best.max(ranks << (TOP - band as u32 * FIELD));
                }
            }
            for (band, rank) in bands.into_iter().enumerate() {
                best = best.max(rank & (!0 << TOP) | (band << 4 | word(stack, 0)) as u32);
            }
        }
        best
    }
}

/// A point for each open cell in the row triads, and in the column triads, of `stack`.
#[inline(always)]
fn open_cells<S: Simd>(boards: &Abreast<S::u32s>, stack: usize) -> ([S::u32s; 3], [S::u32s; 3]) {
    let mut cells = stack_cells(boards, stack);
    for cell in &mut cells {
        *cell = has_any::<S>(past_lowest::<S>(*cell));
    }
    let [a, b, c, d, e, f, g, h, i] = cells;
    let shift = GUARD - SCORE;
    (
        [(a + b + c) >> shift, (d + e + f) >> shift, (g + h + i) >> shift],
        [(a + d + g) >> shift, (b + e + h) >> shift, (c + f + i) >> shift],
    )
}

impl Choice {
    /// The cell to branch on, and the digit to try first: its lowest, or of many its lowest twin.
    #[inline(always)]
    pub fn guess(self, board: &Board) -> (Spot, u32) {
        let (rank, band, corner) = (self.0 >> TOP, self.0 >> 4 & 3, self.0 & 15);
        let spot = Spot { band, word: corner + (rank >> 2 & 3) * 9 + (rank & 3) };
        let mut digits = board.digits(spot);
        if digits.count_ones() > 2 {
            let twins = twins(stack_cells(&board.0, corner as usize / 3)) >> spot.shift();
            digits = if digits & twins == 0 { digits } else { digits & twins };
        }
        (spot, 1 << digits.trailing_zeros())
    }
}
