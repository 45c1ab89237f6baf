//! The deductions: locked candidates and singles, without a branch.

use fearless_simd::prelude::*;

use super::board::{TALLY, stack_cells, word};
use super::fields::{ALL, DIGITS, FIELD, GUARD, has_any, if_empty, other_bands, past_lowest};
use super::pool::{Abreast, Pool};
use super::sets::vectors;

/// What a sweep found, with a bit for each lane. A lane in none of these made progress.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    /// The board has no solution.
    pub dead: u64,
    /// Every box holds nine different digits. So does every row, since each stack was kept off
    /// the rows that the stacks before it took, but the bands may still clash in a column.
    pub full: u64,
    /// No cell was settled.
    pub stalled: u64,
}

/// The digits that can be in each of three parallel triads, the thirds of a box.
type Triads<S> = [<S as Simd>::u32s; 3];

/// Sweeps every vector that has one of `lanes`. The verdicts on its other lanes mean nothing.
#[inline(never)]
pub fn sweep<S: Simd>(simd: S, pool: &mut Pool, lanes: u64) -> Verdict {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut all = Verdict::default();
            for first in vectors::<S>(lanes) {
                let mut boards = pool.load(simd, first);
                let verdict = sweep_vector(simd, &mut boards);
                pool.store(simd, first, &boards);
                all.dead |= verdict.dead << first;
                all.full |= verdict.full << first;
                all.stalled |= verdict.stalled << first;
            }
            all
        },
    )
}

/// Those of `lanes` that hidden triples show to be dead. That seldom pays, but guessing can take
/// very long to learn the same of a sparse grid. It works on `copies`, since a changed board would
/// change the order of the solutions.
#[cold]
pub fn refute<S: Simd>(simd: S, pool: &Pool, copies: &mut Pool, lanes: u64) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            for first in vectors::<S>(lanes) {
                let mut boards = pool.load(simd, first);
                hidden_triples::<S>(&mut boards);
                copies.store(simd, first, &boards);
            }
        },
    );
    sweep(simd, copies, lanes).dead & lanes
}

/// Narrows the boards, a stack of three boxes at a time.
#[inline(always)]
fn sweep_vector<S: Simd>(simd: S, boards: &mut Abreast<S::u32s>) -> Verdict {
    let zero = S::u32s::splat(simd, 0);
    let mut totals = Totals::<S> { housed: !zero, placed: zero, open: zero };
    let middle = across::<S>(stack_cells(boards, 1));
    let right = across::<S>(stack_cells(boards, 2));
    // Each stack already gains from what the stacks before it have lost.
    let left = sweep_stack(boards, 0, left_free::<S>(middle, right), &mut totals);
    let middle = sweep_stack(boards, 1, left_free::<S>(left, right), &mut totals);
    sweep_stack(boards, 2, left_free::<S>(left, middle), &mut totals);

    let Totals { housed, placed, open } = totals;
    let open = (open + (open >> FIELD) + (open >> (2 * FIELD))) & DIGITS;
    // A cell that is empty, or repeats a digit of its box, counts as neither placed nor open.
    let dead = (housed.simd_ne(ALL) | (placed + open).simd_ne(81)).to_bitmask();
    let full = placed.simd_eq(81).to_bitmask();
    let stalled = open.simd_eq(boards[TALLY]).to_bitmask() & !(dead | full);
    boards[TALLY] = open;
    Verdict { dead, full, stalled }
}

/// What the stacks swept so far add up to.
struct Totals<S: Simd> {
    /// The digits that, in every box, have several places or a cell to themselves.
    housed: S::u32s,
    /// The number of different digits placed, summed over the boxes.
    placed: S::u32s,
    /// For each band, the number of cells with several candidates.
    open: S::u32s,
}

/// Narrows the boxes of `stack`, whose rows may hold only `rows`, and returns what they now hold.
#[inline(always)]
fn sweep_stack<S: Simd>(
    boards: &mut Abreast<S::u32s>,
    stack: usize,
    rows: Triads<S>,
    totals: &mut Totals<S>,
) -> Triads<S> {
    let mut cells = stack_cells(boards, stack);
    for (k, cell) in cells.iter_mut().enumerate() {
        *cell &= rows[k / 3];
    }

    let (mut below, mut above) = (rows, rows);
    for (k, triads) in down::<S>(cells).into_iter().enumerate() {
        (below[k], above[k]) = other_bands::<S>(triads);
    }
    let columns = left_free::<S>(below, above);
    let zero = S::u32s::splat(rows[0].token(), 0);
    let (mut once, mut twice) = (zero, zero);
    for (k, cell) in cells.iter_mut().enumerate() {
        *cell &= columns[k % 3];
        twice |= once & *cell;
        once |= *cell;
    }

    for cell in &mut cells {
        let hidden = *cell & !twice;
        *cell = hidden | *cell & if_empty::<S>(hidden);
    }
    let (mut singles, mut placed) = ([zero; 9], zero);
    for (&cell, single) in cells.iter().zip(&mut singles) {
        let others = past_lowest::<S>(cell);
        *single = cell & if_empty::<S>(others);
        placed |= *single;
        totals.open += has_any::<S>(others) >> GUARD;
    }
    totals.housed &= twice | placed;
    totals.placed += placed.count_ones();

    for (k, cell) in cells.iter_mut().enumerate() {
        *cell = *cell & !placed | singles[k];
        boards[word(stack, k)] = *cell;
    }
    across::<S>(cells)
}

/// Leaves a triad only the digits confined to it, if there are three, and none if there are more.
#[inline(always)]
fn hidden_triples<S: Simd>(boards: &mut Abreast<S::u32s>) {
    for stack in 0..3 {
        let cells = stack_cells(boards, stack);
        let (rows, columns) = (room_in::<S>(across::<S>(cells)), room_in::<S>(down::<S>(cells)));
        for k in 0..9 {
            boards[word(stack, k)] &= rows[k / 3] & columns[k % 3];
        }
    }
}

/// The digits that each triad has room for, beside those confined to it.
#[inline(always)]
fn room_in<S: Simd>([a, b, c]: Triads<S>) -> Triads<S> {
    let mut triads = [a & !(b | c), b & !(a | c), c & !(a | b)];
    for confined in &mut triads {
        let past_two = past_lowest::<S>(past_lowest::<S>(*confined));
        *confined = *confined & if_empty::<S>(past_lowest::<S>(past_two)) | if_empty::<S>(past_two);
    }
    triads
}

#[inline(always)]
fn down<S: Simd>([a, b, c, d, e, f, g, h, i]: [S::u32s; 9]) -> Triads<S> {
    [a | d | g, b | e | h, c | f | i]
}

#[inline(always)]
fn across<S: Simd>([a, b, c, d, e, f, g, h, i]: [S::u32s; 9]) -> Triads<S> {
    [a | b | c, d | e | f, g | h | i]
}

/// The digits that a box may put on each of three lines: those for which the other two boxes can
/// take the other two lines. This is pointing and claiming at once, and it is also how a placed
/// digit leaves its row and column.
#[inline(always)]
fn left_free<S: Simd>([a, b, c]: Triads<S>, [x, y, z]: Triads<S>) -> Triads<S> {
    [b & z | c & y, a & z | c & x, a & y | b & x]
}
