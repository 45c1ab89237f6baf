//! Where each lane's work lies in the order of a search by one lane alone.

use super::sets::LANES;

/// A place for each lane. Only the places of lanes that share a puzzle mean anything.
///
/// # Invariant
///
/// The places are a permutation of the lanes.
pub struct Order([u8; LANES]);

impl Default for Order {
    fn default() -> Self {
        Self(std::array::from_fn(|lane| lane as u8))
    }
}

impl Order {
    /// Moves `thief` to just after `donor`, which would have come to its oldest branch last.
    #[inline(always)]
    pub fn put_after(&mut self, thief: usize, donor: usize) {
        let vacated = self.0[thief];
        let closed_up = |place: u8| place - u8::from(place > vacated);
        let before = closed_up(self.0[donor]);
        for place in &mut self.0 {
            *place = closed_up(*place) + u8::from(closed_up(*place) > before);
        }
        self.0[thief] = before + 1;
    }

    #[inline(always)]
    pub fn is_before(&self, lane: usize, other: usize) -> bool {
        self.0[lane] < self.0[other]
    }
}
