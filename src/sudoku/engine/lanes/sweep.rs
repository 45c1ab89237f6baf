//! The deductions: locked candidates, hidden singles and naked singles, without a branch.

use fearless_simd::prelude::*;

use super::board::{ALL, Boards, DIGITS, FIELD, GUARDS, TALLY, word};

/// What a sweep found, with a bit for each lane. A lane in none of these made progress.
#[derive(Clone, Copy, Default)]
pub struct Verdict {
    /// A cell has no digit, or a digit has no place.
    pub dead: u64,
    /// Every box holds nine different digits; rows and columns may still clash.
    pub full: u64,
    /// No cell was settled.
    pub stalled: u64,
}

/// The digits that each of the three triads of a box can hold, a triad being where a line crosses it.
type Triads<S> = [<S as Simd>::u32s; 3];

/// Sweeps the vector of lanes that begins at `first`, a stack of three boxes at a time.
#[inline(always)]
pub fn sweep<S: Simd>(simd: S, boards: &mut Boards, first: usize) -> Verdict {
    let zero = S::u32s::splat(simd, 0);
    let mut findings = Findings::<S> { housed: !zero, placed: zero, open: zero };
    let middle = across::<S>(&load(simd, boards, first, 1));
    let right = across::<S>(&load(simd, boards, first, 2));
    // Each stack already profits from what the stacks before it lost.
    let left = findings.sweep_stack(simd, boards, first, 0, middle, right);
    let middle = findings.sweep_stack(simd, boards, first, 1, left, right);
    findings.sweep_stack(simd, boards, first, 2, left, middle);

    let Findings { housed, placed, open } = findings;
    let open = (open + (open >> FIELD) + (open >> (2 * FIELD))) & DIGITS;
    // A cell that is empty, or repeats a digit of its box, is counted as neither placed nor open.
    let dead = (housed.simd_ne(ALL) | (placed + open).simd_ne(81)).to_bitmask();
    let full = placed.simd_eq(81).to_bitmask();
    let stalled = open.simd_eq(boards.load(simd, TALLY, first)).to_bitmask();
    boards.store::<S>(TALLY, first, open);
    Verdict { dead, full, stalled: stalled & !(dead | full) }
}

/// The totals of the stacks swept so far.
struct Findings<S: Simd> {
    /// The digits that, in every box, have several places or a cell to themselves.
    housed: S::u32s,
    /// The number of different digits placed, summed over the boxes.
    placed: S::u32s,
    /// For each band, the number of cells with several candidates.
    open: S::u32s,
}

impl<S: Simd> Findings<S> {
    /// Narrows the boxes of `stack`, given the rows of the other two, and returns its own rows.
    #[inline(always)]
    fn sweep_stack(
        &mut self,
        simd: S,
        boards: &mut Boards,
        first: usize,
        stack: usize,
        one: Triads<S>,
        other: Triads<S>,
    ) -> Triads<S> {
        let zero = S::u32s::splat(simd, 0);
        let mut cells = load(simd, boards, first, stack);
        let (mut below, mut above) = ([zero; 3], [zero; 3]);
        for k in 0..3 {
            (below[k], above[k]) = other_bands::<S>(cells[k] | cells[k + 3] | cells[k + 6]);
        }
        let (rows, columns) = (left_free::<S>(one, other), left_free::<S>(below, above));

        let (mut once, mut twice) = (zero, zero);
        for (k, cell) in cells.iter_mut().enumerate() {
            *cell &= rows[k / 3] & columns[k % 3];
            twice |= once & *cell;
            once |= *cell;
        }

        let (mut singles, mut placed) = ([zero; 9], zero);
        for (cell, single) in cells.iter_mut().zip(&mut singles) {
            let hidden = *cell & !twice;
            *cell = hidden | *cell & (any::<S>(hidden) + ALL);
            let is_open = any::<S>(*cell & (*cell + ALL));
            self.open += is_open;
            *single = *cell & (is_open + ALL);
            placed |= *single;
        }
        self.housed &= twice | placed;
        self.placed += placed.count_ones();

        for (k, cell) in cells.iter_mut().enumerate() {
            *cell = *cell & !placed | singles[k];
            boards.store::<S>(word(stack, k), first, *cell);
        }
        across::<S>(&cells)
    }
}

/// The cells of the three boxes of `stack`.
#[inline(always)]
pub fn load<S: Simd>(simd: S, boards: &Boards, first: usize, stack: usize) -> [S::u32s; 9] {
    let mut cells = [S::u32s::splat(simd, 0); 9];
    for (k, cell) in cells.iter_mut().enumerate() {
        *cell = boards.load(simd, word(stack, k), first);
    }
    cells
}

#[inline(always)]
fn across<S: Simd>(cells: &[S::u32s; 9]) -> Triads<S> {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    [a | b | c, d | e | f, g | h | i]
}

/// The fields of the next band and of the one before. The top two bits are left dirty.
#[inline(always)]
pub fn other_bands<S: Simd>(fields: S::u32s) -> (S::u32s, S::u32s) {
    (fields >> FIELD | fields << (2 * FIELD), fields << FIELD | fields >> (2 * FIELD))
}

/// The digits that a box may put on each of three lines: those for which the other two boxes can
/// take the other two lines. This is pointing and claiming at once, and it is also how a placed
/// digit leaves its row and column.
#[inline(always)]
fn left_free<S: Simd>([a, b, c]: Triads<S>, [x, y, z]: Triads<S>) -> Triads<S> {
    [b & z | c & y, a & z | c & x, a & y | b & x]
}

/// 1 in each field that is not empty. Adding `ALL` to that gives a mask of the empty fields.
#[inline(always)]
fn any<S: Simd>(fields: S::u32s) -> S::u32s {
    ((fields + ALL) & GUARDS) >> 9
}
