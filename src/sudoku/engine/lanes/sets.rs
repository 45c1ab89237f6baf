//! Sets of lanes, as the bits of a `u64`.

use fearless_simd::prelude::*;

/// The searches that run side by side, in as many vectors as that takes.
pub const LANES: usize = 64;

/// The set of the first `count` lanes, which is at least 1.
pub const fn first_lanes(count: usize) -> u64 {
    u64::MAX >> LANES.saturating_sub(count)
}

/// The members of `lanes`.
#[inline(always)]
pub fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // The remainder spares every caller a bounds check.
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// The first lane of each vector that has one of `lanes`.
#[inline(always)]
pub fn vectors<S: Simd>(lanes: u64) -> impl Iterator<Item = usize> {
    let firsts = (0..LANES / S::u32s::LEN).map(|vector| vector * S::u32s::LEN);
    firsts.filter(move |first| lanes >> first & first_lanes(S::u32s::LEN) != 0)
}
