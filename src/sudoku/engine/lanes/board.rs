//! One search's candidates, and the way from a puzzle to a board and from a board to a solution.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::fields::{ALL, DIGITS, FIELD, GUARD, ONES};
use crate::sudoku::{Digits, Grid};

/// The cells of a band. Word `n` of a board holds cell `n` of each band.
pub const BAND: usize = 27;
/// The word after the cells: how many of them were open when a sweep last looked.
pub const TALLY: usize = BAND;
/// The words of a board.
pub const WORDS: usize = BAND + 1;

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
    /// What `givens` allow, before any deduction. The tally is filled as if it were cells: no
    /// count matches that, so the first sweep never stalls.
    #[inline(always)]
    pub fn of_givens<S: Simd>(simd: S, givens: &[u8; 81]) -> Self {
        let mut words = [0; WORDS];
        for (chunk, words) in words.chunks_mut(8).enumerate() {
            let mut bits = u32x8::splat(simd, 0);
            for band in 0..3 {
                let mut eight = [0; 8];
                for (digit, &given) in eight.iter_mut().zip(&givens[band * BAND + 8 * chunk..]) {
                    *digit = given.into();
                }
                bits |= u32x8::splat(simd, 1 << (band as u32 * FIELD))
                    << (u32x8::simd_from(simd, eight) & 15);
            }
            let blanks = bits & ONES;
            let cells = (bits ^ blanks) >> 1 | ((blanks << GUARD) - blanks);
            words.copy_from_slice(&cells.as_slice()[..words.len()]);
        }
        Self(words)
    }

    /// What pencil `marks` allow, before any deduction.
    pub fn of_marks(marks: &[Digits]) -> Self {
        let mut words = [0; WORDS];
        for (cell, digits) in marks.iter().enumerate() {
            words[cell % BAND] |= digits.bits() << ((cell / BAND) as u32 * FIELD);
        }
        words[TALLY] = u32::MAX;
        Self(words)
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, spot: Spot) -> u32 {
        self.0[spot.word as usize] >> spot.shift() & DIGITS
    }

    /// Whether a board whose boxes are all full and right has right rows and columns too.
    #[inline(always)]
    pub fn lines_are_right(&self) -> bool {
        // Two right lines through a box leave the third no choice.
        let row = |start: usize| self.0[start..start + 9].iter().fold(0, |all, word| all | word);
        let mut columns = DIGITS;
        for n in [0, 1, 3, 4, 6, 7] {
            // The product sums the fields, and nine powers of two make 511 only if they differ.
            let triads = self.0[n] | self.0[n + 9] | self.0[n + 18];
            columns &= triads.wrapping_mul(ONES) >> (2 * FIELD);
        }
        row(0) & row(9) == ALL && columns == DIGITS
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Option<Grid> {
        // The padding lets each band be converted in whole vectors.
        let (mut words, mut values) = ([0; 32], [0; 2 * BAND + 32]);
        words[..WORDS].copy_from_slice(&self.0);
        for (band, shift) in [0, FIELD, 2 * FIELD].into_iter().enumerate() {
            for (value, word) in values[band * BAND..][..32].iter_mut().zip(words) {
                // Few vector units can count zeros, but a float's exponent tells the same.
                let exponent = ((word & DIGITS << shift) as i32 as f32).to_bits() >> 23;
                *value = (exponent as u8).wrapping_sub(126 + shift as u8);
            }
        }
        Grid::classic(*values.first_chunk()?).ok()
    }
}
