//! One search's candidates, and the way from a puzzle to a board and from a board to a solution.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::fields::{ALL, DIGITS, FIELD, ONES};
use crate::sudoku::{Digits, Grid};

/// The cells of a band. Word `n` of a board holds cell `n` of each band.
pub const BAND: usize = 27;
/// The word after the cells: how many of them were open when a sweep last looked.
pub const TALLY: usize = BAND;
/// The words of a board.
pub const WORDS: usize = BAND + 1;
/// The tally of a new board. No count matches it, so the first sweep never stalls.
const UNCOUNTED: u32 = u32::MAX;

/// For each cell, every candidate of the twenty cells that share a unit with it.
static PEERS: [Board; 81] = {
    let mut peers = [Board([0; WORDS]); 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / BAND == b / BAND && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box) {
            peers[a].0[b % BAND] |= DIGITS << ((b / BAND) as u32 * FIELD);
        }
        pair += 1;
    }
    peers
};

/// A cell, by where a board keeps it.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub band: u32,
    pub word: u32,
}

impl Spot {
    /// The first bit of the cell's field.
    pub const fn shift(self) -> u32 {
        self.band * FIELD
    }

    /// Every candidate of the cell's peers.
    #[inline(always)]
    pub fn peers(self) -> &'static Board {
        &PEERS[self.band as usize * BAND + self.word as usize]
    }
}

/// The word that holds cell `k`, in reading order, of the three boxes of `stack`.
pub const fn word(stack: usize, k: usize) -> usize {
    k / 3 * 9 + stack * 3 + k % 3
}

/// The nine words of `stack`.
#[inline(always)]
pub fn stack_cells<T: Copy>(words: &[T; WORDS], stack: usize) -> [T; 9] {
    let mut cells = [words[0]; 9];
    for (k, cell) in cells.iter_mut().enumerate() {
        *cell = words[word(stack, k)];
    }
    cells
}

/// One side of a guess: `board`, with the open cell at `spot` narrowed to `digits`.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Branch {
    pub board: Board,
    pub spot: Spot,
    pub digits: u32,
}

/// One search's candidates.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Board(pub [u32; WORDS]);

impl Board {
    /// What `givens` allow. A given also leaves the rest of its box, which spares a sweep.
    #[inline(always)]
    pub fn of_givens<S: Simd>(simd: S, givens: &[u8; 81]) -> Self {
        // Until the last step, a field's lowest bit stands for a blank and its digits lie above.
        let mut bits = [u32x8::splat(simd, 0); 4];
        for (chunk, bits) in bits.iter_mut().enumerate() {
            for band in 0..3 {
                let mut eight = [0; 8];
                for (digit, &given) in eight.iter_mut().zip(&givens[band * BAND + 8 * chunk..]) {
                    *digit = given.into();
                }
                *bits |= u32x8::splat(simd, 1 << (band as u32 * FIELD))
                    << (u32x8::simd_from(simd, eight) & 15);
            }
        }
        let [a, b, c, d, e, f, g, h] = *column_triads(bits);
        let at = |word: usize| bits[word / 8][word % 8];
        let boxes = [a | b | c, d | e | f, g | h | at(8) | at(17) | at(26)];

        let mut words = [0; WORDS];
        for (chunk, words) in words.chunks_mut(8).enumerate() {
            let taken = u32x8::from_fn(simd, |n| boxes[(8 * chunk + n) % 9 / 3]);
            let blanks = bits[chunk] & ONES;
            let cells = (bits[chunk] | ((blanks << FIELD) - blanks) & !taken) >> 1 & ALL;
            words.copy_from_slice(&cells.as_slice()[..words.len()]);
        }
        words[TALLY] = UNCOUNTED;
        Self(words)
    }

    /// What pencil `marks` allow, before any deduction.
    pub fn of_marks(marks: &[Digits]) -> Self {
        let mut words = [0; WORDS];
        for (cell, digits) in marks.iter().enumerate() {
            words[cell % BAND] |= digits.bits() << ((cell / BAND) as u32 * FIELD);
        }
        words[TALLY] = UNCOUNTED;
        Self(words)
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, spot: Spot) -> u32 {
        self.0[spot.word as usize] >> spot.shift() & DIGITS
    }

    /// Whether the columns of a full board are right. If eight are, so is the ninth.
    #[inline(always)]
    pub fn columns_are_right<S: Simd>(&self, simd: S) -> bool {
        // The product sums the fields, and nine powers of two make 511 only if they differ.
        let sums = (column_triads(self.eights(simd)) * ONES) >> (2 * FIELD);
        (sums & DIGITS).simd_eq(DIGITS).all_true()
    }

    /// Writes a full board into a 9x9 `grid`. Building a grid and moving it takes twice as long.
    #[inline(always)]
    pub fn write_digits<S: Simd>(&self, simd: S, grid: &mut Grid) {
        let values = grid.as_classic_mut().expect("the grid is 9x9");
        // One less than a digit's bit fits in a byte, and has a bit for each lower digit.
        let [a, b, c, d] = self.eights(simd);
        let (low, high) = (a.combine(b) - ONES, c.combine(d) - ONES);
        for (band, values) in values.chunks_exact_mut(BAND).enumerate() {
            let shift = band as u32 * FIELD;
            let (low, high) = (low >> shift & 255).relaxed_narrow(high >> shift & 255).split();
            let digits = low.relaxed_narrow(high).count_ones() + 1;
            values.copy_from_slice(&digits.as_slice()[..BAND]);
        }
    }

    /// The words in vectors of eight, padded with zeros.
    #[inline(always)]
    fn eights<S: Simd>(&self, simd: S) -> [u32x8<S>; 4] {
        let mut words = [0; 32];
        words[..WORDS].copy_from_slice(&self.0);
        let mut eights = [u32x8::splat(simd, 0); 4];
        for (eight, words) in eights.iter_mut().zip(words.as_chunks().0) {
            *eight = u32x8::simd_from(simd, *words);
        }
        eights
    }
}

/// The digits that each of the first eight columns has in each band.
#[inline(always)]
fn column_triads<S: Simd>([a, b, c, d]: [u32x8<S>; 4]) -> u32x8<S> {
    a | b.slide::<1>(c) | c.slide::<2>(d)
}
