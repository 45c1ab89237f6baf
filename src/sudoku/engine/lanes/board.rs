//! How a search's candidates are packed, alone and side by side.

use std::array::from_fn;

use fearless_simd::prelude::*;

use crate::sudoku::{Digits, Grid, Puzzle};

/// The searches that run side by side, in as many vectors as that takes.
pub const LANES: usize = 64;
/// The cells of a band. A word holds the same cell of all three bands.
pub const WORDS: usize = 27;
/// A cell's field in a word: nine candidates, and above them a guard bit that stops carries.
pub const FIELD: u32 = 10;
/// The candidates of the lowest field.
pub const DIGITS: u32 = 0x1ff;
/// The lowest bit of each field.
pub const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
/// Every candidate of each field.
pub const ALL: u32 = ONES * DIGITS;
/// The guard bit of each field.
pub const GUARDS: u32 = ONES << 9;

/// One search's candidates.
#[derive(Clone, Copy)]
pub struct Board(pub [u32; WORDS]);

impl Board {
    #[inline(always)]
    pub fn of(puzzle: &Puzzle) -> Self {
        let givens = puzzle.givens().as_classic().expect("the lane engine takes 9x9 puzzles");
        let allowed = |given| if given == 0 { DIGITS } else { Digits::only(given).bits() };
        let mut board = Self::pack(|cell| allowed(givens[cell]));
        if let Some(marks) = puzzle.marks() {
            let marks = Self::pack(|cell| marks[cell].bits());
            board.0 = from_fn(|word| board.0[word] & marks.0[word]);
        }
        board
    }

    #[inline(always)]
    fn pack(digits: impl Fn(usize) -> u32) -> Self {
        Self(from_fn(|word| {
            digits(word) | digits(WORDS + word) << FIELD | digits(2 * WORDS + word) << (2 * FIELD)
        }))
    }

    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u32 {
        self.0[cell % WORDS] >> (cell / WORDS * FIELD as usize) & DIGITS
    }

    /// The grid of a board that has one candidate in each cell.
    #[inline(always)]
    pub fn solution(&self) -> Option<Grid> {
        Grid::classic(from_fn(|cell| self.digits(cell).trailing_zeros() as u8 + 1)).ok()
    }
}

/// A board for each lane, stored so that one word of neighbouring lanes is a vector.
#[repr(align(64))]
pub struct Boards(pub [[u32; LANES]; WORDS]);

impl Boards {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Board {
        Board(from_fn(|word| self.0[word][lane]))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: &Board) {
        for (row, &word) in self.0.iter_mut().zip(&board.0) {
            row[lane] = word;
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, word: usize, first: usize) -> S::u32s {
        S::u32s::from_slice(simd, &self.0[word][first..][..S::u32s::LEN])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, word: usize, first: usize, words: S::u32s) {
        words.store_slice(&mut self.0[word][first..][..S::u32s::LEN]);
    }
}
