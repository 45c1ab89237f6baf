//! The states of a batch side by side, and arithmetic on all of them at once.
//!
//! A state is a row of bits. A [`Column`] has one word of every row, and a [`Slice`] one bit.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

const SLICE_WORDS: usize = 8;
/// The states in a batch.
pub const LANES: usize = 64 * SLICE_WORDS;
/// The most binary digits in a [`Number`].
pub const MAX_DIGITS: usize = 20;
/// The digits that counting keeps in registers.
const LOW_DIGITS: usize = 4;

/// A [`Slice`] in registers.
pub type Mask<S> = u64x8<S>;

/// One bit of each lane: lane `l` has bit `l / 8` of word `l % 8`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Slice([u64; SLICE_WORDS]);

impl Slice {
    /// The first `count` lanes.
    pub fn first(count: usize) -> Self {
        let bits = |word| (count + SLICE_WORDS - 1 - word) / SLICE_WORDS;
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(bits(word) as u32)))
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Mask<S> {
        Mask::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, mask: Mask<S>) {
        mask.store_slice(&mut self.0);
    }

    /// The number of lanes that are set.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The number of lanes that are set, of every eighth.
    #[inline(always)]
    pub fn sample(&self) -> u32 {
        self.0[0].count_ones()
    }
}

/// Whether some lane is set.
#[inline(always)]
pub fn any<S: Simd>(mask: Mask<S>) -> bool {
    let (low, high) = mask.split();
    (low | high).simd_eq(0).any_false()
}

/// One word of each lane's row. The padding keeps the words of a row in different cache sets.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Column(pub [u64; LANES + SLICE_WORDS]);

impl Column {
    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [u64; SLICE_WORDS] {
        &mut self.0.as_chunks_mut().0[row]
    }
}

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

/// Evaluates `$pass` in a function of its own that has the vector instructions: several small
/// functions compile much sooner than one large one.
macro_rules! apart {
    ($simd:expr, $pass:expr) => {
        super::lanes::call(
            $simd,
            #[inline(always)]
            || $pass,
        )
    };
}
pub(super) use apart;

#[inline(never)]
pub fn call<S: Simd, R>(simd: S, pass: impl FnOnce() -> R) -> R {
    simd.vectorize(pass)
}

/// Fills 64 slices from each column.
pub fn to_slices<S: Simd>(simd: S, columns: &[Column], slices: &mut [Slice]) {
    for (column, slices) in columns.iter().zip(slices.as_chunks_mut::<64>().0) {
        let source = |row: usize| &column.0.as_chunks().0[row];
        apart!(simd, transpose(simd, source, slices, |slices, row| &mut slices[row].0));
    }
}

/// Fills each column from 64 slices.
pub fn to_columns<S: Simd>(simd: S, slices: &[Slice], columns: &mut [Column]) {
    for (column, slices) in columns.iter_mut().zip(slices.as_chunks::<64>().0) {
        apart!(simd, transpose(simd, |row| &slices[row].0, column, Column::row));
    }
}

/// Transposes 64x64 matrices of bits whose rows lie side by side: first as matrices of bytes, and
/// then within those.
#[inline(always)]
fn transpose<'a, S: Simd, T>(
    simd: S,
    source: impl Fn(usize) -> &'a [u64; SLICE_WORDS],
    target: &mut T,
    row_of: impl Fn(&mut T, usize) -> &mut [u64; SLICE_WORDS],
) {
    let width = S::u64s::LEN;
    let places =
        (0..8 * SLICE_WORDS / width).map(|n| (n * width / SLICE_WORDS, n * width % SLICE_WORDS));
    let mut rows = [S::u64s::splat(simd, 0); 8];
    for (group, at) in places.clone() {
        for (index, row) in rows.iter_mut().enumerate() {
            *row = S::u64s::from_slice(simd, &source(group + 8 * index)[at..at + width]);
        }
        exchange::<S, 8>(&mut rows);
        for (index, row) in rows.iter().enumerate() {
            row.store_slice(&mut row_of(target, group + 8 * index)[at..at + width]);
        }
    }
    for (group, at) in places {
        for (index, row) in rows.iter_mut().enumerate() {
            *row = S::u64s::from_slice(simd, &row_of(target, 8 * group + index)[at..at + width]);
        }
        exchange::<S, 1>(&mut rows);
        for (index, row) in rows.iter().enumerate() {
            row.store_slice(&mut row_of(target, 8 * group + index)[at..at + width]);
        }
    }
}

/// Transposes 8x8 matrices whose elements have `BITS` bits.
#[inline(always)]
fn exchange<S: Simd, const BITS: u32>(rows: &mut [S::u64s; 8]) {
    for (distance, lows) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = BITS * distance as u32;
        let lower_halves = u64::MAX / ((1 << shift) + 1);
        for low in lows {
            let change = ((rows[low] >> shift) ^ rows[low + distance]) & lower_halves;
            rows[low + distance] ^= change;
            rows[low] ^= change << shift;
        }
    }
}

/// The lanes in which at least one, and at least two, of the `chosen` slices are set.
#[inline(always)]
pub fn once_and_twice<S: Simd>(simd: S, slices: &[Slice], chosen: &[u32]) -> (Mask<S>, Mask<S>) {
    let (mut once, mut twice) = (Mask::splat(simd, 0), Mask::splat(simd, 0));
    for &index in chosen {
        let slice = slices[index as usize].get(simd);
        twice |= once & slice;
        once |= slice;
    }
    (once, twice)
}

/// The lanes in which any of the `chosen` slices is set.
#[inline(always)]
pub fn union<S: Simd>(simd: S, slices: &[Slice], chosen: &[u32]) -> Mask<S> {
    once_and_twice(simd, slices, chosen).0
}

/// A number in each lane, as binary digits from the lowest.
pub struct Number<S: Simd> {
    digits: [Mask<S>; MAX_DIGITS],
    len: usize,
}

impl<S: Simd> Number<S> {
    /// A number that can hold `most`, with every digit set.
    #[inline(always)]
    pub fn greatest(simd: S, most: usize) -> Self {
        let len = ((usize::BITS - most.leading_zeros()) as usize).clamp(LOW_DIGITS, MAX_DIGITS);
        Self { digits: [Mask::splat(simd, u64::MAX); _], len }
    }

    #[inline(always)]
    pub fn digits(&self) -> &[Mask<S>] {
        &self.digits[..self.len]
    }

    /// Becomes the number of the `chosen` slices that are set.
    #[inline(always)]
    pub fn count(&mut self, slices: &[Slice], chosen: &[u32]) {
        let simd = self.digits[0].simd;
        let zero = Mask::splat(simd, 0);
        let [mut ones, mut twos, mut fours, mut eights] = [zero; LOW_DIGITS];
        let high = &mut self.digits[LOW_DIGITS..self.len];
        high.fill(zero);
        // The low digits overflow at most once in a block.
        for block in chosen.chunks(1 << LOW_DIGITS) {
            let mut sixteens = zero;
            let (quartets, rest) = block.as_chunks();
            for &[a, b, c, d] in quartets {
                let first =
                    add(&mut ones, slices[a as usize].get(simd), slices[b as usize].get(simd));
                let second =
                    add(&mut ones, slices[c as usize].get(simd), slices[d as usize].get(simd));
                let carry = add(&mut twos, first, second);
                sixteens |= add(&mut eights, add(&mut fours, carry, zero), zero);
            }
            for &index in rest {
                let carry =
                    add(&mut twos, add(&mut ones, slices[index as usize].get(simd), zero), zero);
                sixteens |= add(&mut eights, add(&mut fours, carry, zero), zero);
            }
            for digit in &mut *high {
                sixteens = add(digit, sixteens, zero);
            }
        }
        self.digits[..LOW_DIGITS].copy_from_slice(&[ones, twos, fours, eights]);
    }

    /// Adds `amount`, wrapping round. If it is negative, returns the lanes that do not wrap.
    #[inline(always)]
    pub fn offset(&mut self, amount: i32) -> Mask<S> {
        let simd = self.digits[0].simd;
        let mut carry = Mask::splat(simd, 0);
        for (place, digit) in self.digits[..self.len].iter_mut().enumerate() {
            let bit = u64::from(amount >> place & 1 == 1);
            carry = add(digit, Mask::splat(simd, bit.wrapping_neg()), carry);
        }
        carry
    }

    /// The lanes that hold `least` or more. It must fit in the digits.
    #[inline(always)]
    pub fn at_least(&self, least: u32) -> Mask<S> {
        let mut enough = Mask::splat(self.digits[0].simd, u64::MAX);
        for (place, &digit) in self.digits().iter().enumerate() {
            enough = if least >> place & 1 == 1 { enough & digit } else { enough | digit };
        }
        enough
    }

    /// Takes the value of `other` in those of `lanes` where it is less, and returns them.
    #[inline(always)]
    pub fn lower_to(&mut self, other: &Self, lanes: Mask<S>) -> Mask<S> {
        let mut less = Mask::splat(lanes.simd, 0);
        for (&own, &other) in self.digits().iter().zip(&other.digits) {
            less ^= (less ^ own) & (own ^ other);
        }
        less &= lanes;
        for (own, &other) in self.digits[..self.len].iter_mut().zip(&other.digits) {
            *own ^= (*own ^ other) & less;
        }
        less
    }
}

/// Adds two bits to `digit` and returns the carry.
#[inline(always)]
fn add<S: Simd>(digit: &mut Mask<S>, a: Mask<S>, b: Mask<S>) -> Mask<S> {
    let either = a ^ b;
    let carry = (a & b) | (*digit & either);
    *digit ^= either;
    carry
}
