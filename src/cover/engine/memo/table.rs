//! The states that wait at one step, each with the number of ways to reach it.

use std::ops::Range;

use num_bigint::BigUint;

use super::plan::Bits;

/// The count that a row holds.
pub fn to_number(ways: &[u64]) -> BigUint {
    BigUint::new(ways.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

/// Which of `shards`, a power of two above 1, holds the states that are like `state` in `key`.
#[inline]
pub fn shard_of<const WORDS: usize>(
    state: &Bits<WORDS>,
    key: &Bits<WORDS>,
    shards: usize,
) -> usize {
    // Not the multiplier of the tables, or a shard's states would crowd into a few slots.
    hash(state.iter().zip(key).map(|(word, key)| word & key), 0xd6e8_feb8_6659_fd93, shards)
}

/// A number below `size`, which is a power of two above 1.
#[inline]
fn hash(words: impl Iterator<Item = u64>, odd: u64, size: usize) -> usize {
    let hash = words.fold(0u64, |hash, word| (hash.rotate_left(29) ^ word).wrapping_mul(odd));
    (hash >> (64 - size.trailing_zeros())) as usize
}

/// States with their counts, in one flat array: `WORDS` of state, then `limbs` of count.
#[derive(Default)]
pub struct Rows<const WORDS: usize> {
    words: Vec<u64>,
    /// All counts have the same length, which grows when one of them overflows.
    limbs: usize,
}

impl<const WORDS: usize> Rows<WORDS> {
    fn stride(&self) -> usize {
        WORDS + self.limbs
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.stride()
    }

    pub fn bytes(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }

    /// The state in `row`, and its count, least significant word first.
    #[inline]
    pub fn get(&self, row: usize) -> (&Bits<WORDS>, &[u64]) {
        let row = &self.words[row * self.stride()..][..self.stride()];
        row.split_first_chunk().expect("a row starts with its state")
    }

    /// Removes and returns the rows from `row` on.
    pub fn split_off(&mut self, row: usize) -> Self {
        Self { words: self.words.split_off(row * self.stride()), limbs: self.limbs }
    }

    pub fn append(&mut self, other: &Self, rows: Range<usize>) {
        if other.limbs > self.limbs {
            self.widen(other.limbs);
        }
        rows.map(|row| other.get(row)).for_each(|(state, ways)| self.push(state, ways));
    }

    /// Frees the room that was kept for more rows.
    pub fn shrink(&mut self) {
        self.words.shrink_to_fit();
    }

    #[inline]
    fn push(&mut self, state: &Bits<WORDS>, ways: &[u64]) {
        self.words.extend_from_slice(state);
        for limb in 0..self.limbs {
            self.words.push(ways.get(limb).copied().unwrap_or(0));
        }
    }

    /// Whether the states stand for fewer than `factor` partial solutions each, on average.
    pub fn merged_less_than(&self, factor: u64) -> bool {
        let ways = (0..self.len()).map(|row| u128::from(self.get(row).1[0]));
        self.limbs == 1 && ways.sum::<u128>() < u128::from(factor) * self.len() as u128
    }

    #[cold]
    fn widen(&mut self, limbs: usize) {
        let (rows, old, new) = (self.len(), self.stride(), WORDS + limbs);
        self.words.resize(rows * new, 0);
        for row in (0..rows).rev() {
            self.words.copy_within(row * old..(row + 1) * old, row * new);
            self.words[row * new + old..(row + 1) * new].fill(0);
        }
        self.limbs = limbs;
    }

    #[inline]
    fn add(&mut self, row: usize, ways: &[u64]) {
        let start = row * self.stride() + WORDS;
        let (low, high) = self.words[start..start + self.limbs].split_at_mut(ways.len());
        let mut carry = false;
        for (limb, &more) in low.iter_mut().zip(ways) {
            (*limb, carry) = limb.carrying_add(more, carry);
        }
        for limb in high {
            (*limb, carry) = limb.carrying_add(0, carry);
        }
        if carry {
            self.widen(self.limbs + 1);
            let end = (row + 1) * self.stride();
            self.words[end - 1] = 1;
        }
    }
}

/// Rows with an open-addressed index. The rows stay in the order of their arrival, which keeps
/// like states together, and so the states that they lead to.
#[derive(Default)]
pub struct Table<const WORDS: usize> {
    rows: Rows<WORDS>,
    len: usize,
    /// 0 for a free slot, or else a row plus 1. Its length is 0 or a power of two.
    slots: Vec<u32>,
}

impl<const WORDS: usize> Table<WORDS> {
    /// The most rows that a table can index.
    pub const MAX_ROWS: usize = 1 << 30;

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.slots.len() * size_of::<u32>()
    }

    pub fn into_rows(self) -> Rows<WORDS> {
        self.rows
    }

    /// The slot at which a search for `state` starts.
    #[inline]
    pub fn peek_slot(&self, state: &Bits<WORDS>) -> u64 {
        if self.is_empty() { 0 } else { self.slots[self.home(state)].into() }
    }

    /// A word of the row in that slot, or else any word.
    #[inline]
    pub fn peek_row(&self, state: &Bits<WORDS>) -> u64 {
        let row = self.peek_slot(state).saturating_sub(1) as usize;
        self.rows.words.get(row * self.rows.stride()).copied().unwrap_or(0)
    }

    /// Adds `ways` to the count of `state`.
    #[inline]
    pub fn add(&mut self, state: &Bits<WORDS>, ways: &[u64]) {
        if self.len * 3 >= self.slots.len() {
            self.grow();
        }
        if ways.len() > self.rows.limbs {
            self.rows.widen(ways.len());
        }
        let mut slot = self.home(state);
        while let Some(row) = self.slots[slot].checked_sub(1) {
            if self.rows.get(row as usize).0 == state {
                return self.rows.add(row as usize, ways);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.len += 1;
        self.slots[slot] = self.len as u32;
        self.rows.push(state, ways);
    }

    #[inline]
    fn home(&self, state: &Bits<WORDS>) -> usize {
        hash(state.iter().copied(), 0x9e37_79b9_7f4a_7c15, self.slots.len())
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.slots.len() * 4).max(16);
        self.slots = Vec::new();
        self.slots = vec![0; size];
        for row in 0..self.len {
            let mut slot = self.home(self.rows.get(row).0);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = row as u32 + 1;
        }
    }
}
