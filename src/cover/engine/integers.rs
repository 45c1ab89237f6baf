//! Routines on integers that several engines need.

/// The positions of the bits that are set.
pub fn ones(row: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    row.enumerate().flat_map(|(word, bits)| {
        let nonzero = |bits: u64| (bits != 0).then_some(bits);
        std::iter::successors(nonzero(bits), move |&bits| nonzero(bits & (bits - 1)))
            .map(move |bits| word * 64 + bits.trailing_zeros() as usize)
    })
}

/// The greatest common divisor of two numbers that are not negative.
pub fn gcd(a: i128, b: i128) -> i128 {
    if a == 1 || b == 0 { a } else { gcd(b, a % b) }
}
