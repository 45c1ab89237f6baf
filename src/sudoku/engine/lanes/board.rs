//! How a search's candidates are packed, alone and side by side.

use std::array::from_fn;

use fearless_simd::prelude::*;

use crate::sudoku::{Digits, Grid, Puzzle};

/// The searches that run side by side, in as many vectors as that takes.
pub const LANES: usize = 64;
/// The cells of a band. Word `n` holds cell `n` of each of the three bands, a field for each.
pub const WORDS: usize = 27;
/// The word after the cells: how many cells were open when a sweep last looked.
pub const TALLY: usize = WORDS;
/// The bits of a field: nine candidates, and above them a guard bit that catches carries.
pub const FIELD: u32 = 10;
/// The candidates of the lowest field.
pub const DIGITS: u32 = 0x1ff;
/// The lowest bit of each field.
pub const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
/// Every candidate. Adding it subtracts 1 from each field, and sets the guard unless that was 0.
pub const ALL: u32 = ONES * DIGITS;
/// The guard bit of each field.
pub const GUARDS: u32 = ONES << 9;

/// A board is padded to whole vectors.
const PADDED: usize = 32;

/// For each cell, every candidate of the twenty cells that share a unit with it.
static PEERS: [Board; 81] = {
    let mut peers = [Board([0; PADDED]); 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || same_box) {
            peers[a].0[b % WORDS] |= DIGITS << shift(b);
        }
        pair += 1;
    }
    peers
};

/// Where the field of `cell` begins in its word.
const fn shift(cell: usize) -> u32 {
    (cell / WORDS) as u32 * FIELD
}

/// The word that holds cell `k`, in reading order, of the three boxes of `stack`.
pub const fn word(stack: usize, k: usize) -> usize {
    k / 3 * 9 + stack * 3 + k % 3
}

/// The lowest of `digits`.
pub const fn lowest(digits: u32) -> u32 {
    digits & digits.wrapping_neg()
}

/// One search's candidates.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Board(pub [u32; PADDED]);

impl Board {
    /// What the givens and marks allow, before any deduction.
    #[inline(always)]
    pub fn of(puzzle: &Puzzle) -> Self {
        let givens = puzzle.givens().as_classic().expect("the lane engine takes 9x9 puzzles");
        let allowed = |given| if given == 0 { DIGITS } else { Digits::only(given).bits() };
        match puzzle.marks() {
            None => Self::pack(|cell| allowed(givens[cell])),
            Some(marks) => Self::pack(|cell| marks[cell].bits()),
        }
    }

    #[inline(always)]
    fn pack(digits: impl Fn(usize) -> u32) -> Self {
        // No sweep can match this tally, so the first one never stalls.
        let mut words = [ALL; PADDED];
        for (n, word) in words[..WORDS].iter_mut().enumerate() {
            *word = digits(n) | digits(WORDS + n) << FIELD | digits(2 * WORDS + n) << (2 * FIELD);
        }
        Self(words)
    }

    /// The candidates of `cell`.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u32 {
        self.0[cell % WORDS] >> shift(cell) & DIGITS
    }

    /// The board with the open `cell` narrowed to `digits`. A lone digit leaves the cell's peers.
    #[inline(always)]
    pub fn narrowed(&self, cell: usize, digits: u32) -> Self {
        let is_placed = u32::from(digits == lowest(digits));
        let taken = digits * is_placed * ONES;
        let mut board = Self(from_fn(|n| self.0[n] & !(PEERS[cell].0[n] & taken)));
        board.0[cell % WORDS] &= !((DIGITS ^ digits) << shift(cell));
        board.0[TALLY] -= is_placed;
        board
    }

    /// Whether a board whose boxes are all full and right has right rows and columns too.
    #[inline(always)]
    pub fn lines_are_right(&self) -> bool {
        // Two right lines through a box leave the third no choice.
        let rows = [0, 9].map(|start| self.0[start..start + 9].iter().fold(0, |all, n| all | n));
        let mut columns = DIGITS;
        for n in [0, 1, 3, 4, 6, 7] {
            // The product sums the fields, and nine powers of two make 511 only if they differ.
            columns &= (self.0[n] | self.0[n + 9] | self.0[n + 18]).wrapping_mul(ONES) >> shift(80);
        }
        rows[0] & rows[1] == ALL && columns == DIGITS
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Option<Grid> {
        let mut values = [0; 2 * WORDS + PADDED];
        for band in 0..3 {
            for (value, word) in values[band * WORDS..][..PADDED].iter_mut().zip(self.0) {
                // Vectors cannot count zeros, but a float's exponent is the same number.
                let digit = (word >> shift(band * WORDS) & DIGITS) as i32 as f32;
                *value = ((digit.to_bits() >> 23) as u8).wrapping_sub(126);
            }
        }
        Grid::classic(from_fn(|cell| values[cell])).ok()
    }
}

/// A board for each lane, stored so that one word of neighbouring lanes is a vector.
#[repr(align(64))]
pub struct Boards([[u32; LANES]; WORDS + 1]);

impl Default for Boards {
    fn default() -> Self {
        Self([[0; LANES]; WORDS + 1])
    }
}

impl Boards {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Board {
        let mut board = Board([0; PADDED]);
        for (word, row) in board.0.iter_mut().zip(&self.0) {
            *word = row[lane];
        }
        board
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: &Board) {
        for (row, &word) in self.0.iter_mut().zip(&board.0) {
            row[lane] = word;
        }
    }

    /// One word of the vector of lanes that begins at `first`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, word: usize, first: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.0[word][first..][..S::u32s::LEN])
    }

    /// The inverse of [`load`](Self::load).
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, word: usize, first: usize, words: S::u32s) {
        words.store_slice(&mut self.0[word][first..][..S::u32s::LEN]);
    }
}
