//! Arithmetic on words that hold three cells each, one from every band.

use fearless_simd::prelude::*;

/// The bits of a field: nine candidates, and above them a guard that catches carries.
pub const FIELD: u32 = 10;
/// The guard's place in its field.
pub const GUARD: u32 = 9;
/// The candidates of the lowest field.
pub const DIGITS: u32 = (1 << GUARD) - 1;
/// The lowest bit of each field.
pub const ONES: u32 = 1 | 1 << FIELD | 1 << (2 * FIELD);
/// Every candidate. Adding it subtracts 1 from each field, and sets the guard unless that was 0.
pub const ALL: u32 = ONES * DIGITS;

/// The guards of the fields that are not empty.
#[inline(always)]
pub fn has_any<S: Simd>(fields: S::u32s) -> S::u32s {
    (fields + ALL) & (ONES << GUARD)
}

/// Every candidate of the fields that are empty, and none of the others. The guards are dirty.
#[inline(always)]
pub fn if_empty<S: Simd>(fields: S::u32s) -> S::u32s {
    (has_any::<S>(fields) >> GUARD) + ALL
}

/// Each field without its lowest candidate.
#[inline(always)]
pub fn past_lowest<S: Simd>(fields: S::u32s) -> S::u32s {
    fields & (fields + ALL)
}

/// In each field, that of the next band and that of the one before. The top two bits are dirty.
#[inline(always)]
pub fn other_bands<S: Simd>(fields: S::u32s) -> (S::u32s, S::u32s) {
    (fields >> FIELD | fields << (2 * FIELD), fields << FIELD | fields >> (2 * FIELD))
}
