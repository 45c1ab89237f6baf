//! The lanes' boards, laid out to be cheap both to copy singly and to load side by side.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::board::{Board, Branch, TALLY, WORDS};
use super::fields::{DIGITS, ONES};
use super::sets::LANES;

/// A board is stored in blocks of four words.
const BLOCKS: usize = WORDS / 4;

/// Boards side by side: vector `n` holds word `n` of each.
pub type Abreast<V> = [V; WORDS];

/// A vector with a word in each lane.
pub trait Words<S: Simd>: SimdInt<S, Element = u32, Block = u32x4<S>> {}

impl<S: Simd, V: SimdInt<S, Element = u32, Block = u32x4<S>>> Words<S> for V {}

/// A board for each lane. Block `b` of lane `l` is at `[b][l % 4][l / 4]`, so vectors of any width
/// are one transposition of their 128-bit blocks away from holding a lane in each element.
#[repr(align(64))]
pub struct Pool([[[[u32; 4]; LANES / 4]; 4]; BLOCKS]);

impl Default for Pool {
    fn default() -> Self {
        Self([[[[0; 4]; LANES / 4]; 4]; BLOCKS])
    }
}

impl Pool {
    #[inline(always)]
    fn block(&self, lane: usize, block: usize) -> &[u32; 4] {
        &self.0[block][lane % 4][lane / 4]
    }

    #[inline(always)]
    fn block_mut(&mut self, lane: usize, block: usize) -> &mut [u32; 4] {
        &mut self.0[block][lane % 4][lane / 4]
    }

    /// Copies the board of `lane` straight to where it is wanted.
    #[inline(always)]
    pub fn copy_to(&self, lane: usize, board: &mut Board) {
        for (block, words) in board.0.as_chunks_mut().0.iter_mut().enumerate() {
            *words = *self.block(lane, block);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, board: &Board) {
        for (block, words) in board.0.as_chunks().0.iter().enumerate() {
            *self.block_mut(lane, block) = *words;
        }
    }

    /// Starts `lane` on `branch`. A lone digit also leaves the cell's peers, which spares a sweep.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, simd: S, lane: usize, branch: &Branch) {
        let &Branch { ref board, spot, digits } = branch;
        let is_placed = u32::from(digits & (digits - 1) == 0);
        let taken = digits * is_placed * ONES;
        let (words, peers) = (board.0.as_chunks().0, spot.peers().0.as_chunks().0);
        for block in 0..BLOCKS {
            let lost = u32x4::simd_from(simd, peers[block]) & taken;
            *self.block_mut(lane, block) = *(u32x4::simd_from(simd, words[block]) & !lost);
        }
        let word = spot.word as usize;
        let lost = (taken | DIGITS << spot.shift()) ^ digits << spot.shift();
        self.block_mut(lane, word / 4)[word % 4] = board.0[word] & !lost;
        self.block_mut(lane, TALLY / 4)[TALLY % 4] = board.0[TALLY] - is_placed;
    }

    /// The boards of a vector of lanes, from `first`, which is a multiple of its length.
    #[inline(always)]
    pub fn load<S: Simd, V: Words<S>>(&self, simd: S, first: usize) -> Abreast<V> {
        let mut boards = [V::splat(simd, 0); WORDS];
        for (words, rows) in boards.as_chunks_mut().0.iter_mut().zip(&self.0) {
            for (words, row) in words.iter_mut().zip(rows) {
                *words = V::from_slice(simd, &row.as_flattened()[first..][..V::LEN]);
            }
            *words = transpose(simd, *words);
        }
        boards
    }

    /// The inverse of [`load`](Self::load).
    #[inline(always)]
    pub fn store<S: Simd, V: Words<S>>(&mut self, simd: S, first: usize, boards: &Abreast<V>) {
        for (&words, rows) in boards.as_chunks().0.iter().zip(&mut self.0) {
            for (words, row) in transpose(simd, words).iter().zip(rows) {
                words.store_slice(&mut row.as_flattened_mut()[first..][..V::LEN]);
            }
        }
    }
}

/// Transposes each 128-bit block of four vectors as a 4x4 matrix.
#[inline(always)]
fn transpose<S: Simd, V: Words<S>>(simd: S, [a, b, c, d]: [V; 4]) -> [V; 4] {
    let ((ac_low, ac_high), (bd_low, bd_high)) = (zip(simd, a, c), zip(simd, b, d));
    let ((a, b), (c, d)) = (zip(simd, ac_low, bd_low), zip(simd, ac_high, bd_high));
    [a, b, c, d]
}

/// Interleaves within each block, which is cheaper than across a wide vector.
#[inline(always)]
fn zip<S: Simd, V: Words<S>>(simd: S, a: V, b: V) -> (V, V) {
    if V::LEN == 4 {
        return a.interleave(b);
    }
    // The compiler folds each choice between two constant swizzles into one instruction.
    let bytes = |word: u8| u32::from_ne_bytes([4 * word, 4 * word + 1, 4 * word + 2, 4 * word + 3]);
    let [w0, w1, w2, w3] = [bytes(0), bytes(1), bytes(2), bytes(3)];
    let low = V::block_splat(u32x4::simd_from(simd, [w0, w0, w1, w1])).to_bytes();
    let high = V::block_splat(u32x4::simd_from(simd, [w2, w2, w3, w3])).to_bytes();
    let even = V::Mask::from_bitmask(simd, 0x5555);
    (
        even.select(a.swizzle_dyn_within_blocks(low), b.swizzle_dyn_within_blocks(low)),
        even.select(a.swizzle_dyn_within_blocks(high), b.swizzle_dyn_within_blocks(high)),
    )
}
