//! Rows of bits.

use std::hint::select_unpredictable;

/// Rows are padded to a multiple of this many words, and moved that many at a time.
pub const QUAD: usize = 4;
pub type Quad = [u64; QUAD];

#[inline(always)]
pub fn union(a: Quad, b: Quad) -> Quad {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

#[inline(always)]
pub fn without(a: Quad, b: Quad) -> Quad {
    [a[0] & !b[0], a[1] & !b[1], a[2] & !b[2], a[3] & !b[3]]
}

#[inline(always)]
pub fn has(row: &[u64], bit: usize) -> bool {
    row[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub fn set(row: &mut [u64], bit: usize) {
    row[bit / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub fn clear(row: &mut [u64], bit: usize) {
    row[bit / 64] &= !(1 << (bit % 64));
}

/// Steps through the bits that two short rows share, without a branch.
pub struct SharedBits<'a> {
    rows: (&'a [u64], &'a [u64]),
    /// The words not yet begun that have such bits.
    words: u64,
    word: usize,
    bits: u64,
}

impl<'a> SharedBits<'a> {
    pub const MAX_WORDS: usize = 64;

    #[inline(always)]
    pub fn new(a: &'a [u64], b: &'a [u64]) -> Self {
        let words = a.iter().zip(b).rfold(0, |words, (a, b)| 2 * words + u64::from(a & b != 0));
        Self { rows: (a, b), words, word: 0, bits: 0 }
    }

    /// The next bit, which must exist.
    #[inline(always)]
    pub fn next(&mut self) -> usize {
        let (a, b) = self.rows;
        let following = (self.words | 1 << (a.len() - 1)).trailing_zeros() as usize;
        let move_on = self.bits == 0;
        let bits = select_unpredictable(move_on, a[following] & b[following], self.bits);
        self.word = select_unpredictable(move_on, following, self.word);
        self.words &= self.words.wrapping_sub(u64::from(move_on));
        self.bits = bits & bits.wrapping_sub(1);
        self.word * 64 + bits.trailing_zeros() as usize
    }
}
