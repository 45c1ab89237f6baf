//! Logarithms that are linear between the powers of two. Unlike the true ones, they are the same on
//! every machine.

const ONE: f32 = 1f32.to_bits() as f32;
const DOUBLING: f32 = (1 << 23) as f32;

#[inline]
pub fn log2(number: f32) -> f32 {
    (number.to_bits() as f32 - ONE) / DOUBLING
}

/// The inverse of [`log2`].
#[inline]
pub fn exp2(power: f32) -> f32 {
    f32::from_bits((power * DOUBLING + ONE) as u32)
}
