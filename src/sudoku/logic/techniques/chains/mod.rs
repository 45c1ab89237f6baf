//! Chains: assume that a candidate is true or false, and follow what that forces.
//!
//! A chain's *length* is its number of facts, and the lengths of a step's chains add up.

pub(super) mod branching;
mod cycle;
pub(super) mod dynamic;
mod forcing;
pub(super) mod linear;
mod reach;
mod story;
mod trail;
mod web;

/// The tenths that the scale adds for a step of this length.
fn surcharge(length: usize) -> usize {
    let thresholds = (1..).flat_map(|power| [2 << power, 3 << power]);
    thresholds.take_while(|threshold| length > threshold + 2).count()
}

#[cfg(test)]
mod tests {
    #[test]
    fn length_costs_a_tenth_at_each_threshold() {
        let lengths = [4, 6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27, 194, 195];
        assert_eq!(lengths.map(super::surcharge), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 11, 12]);
    }
}
