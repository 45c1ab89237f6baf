//! Langford pairs.

use super::{OutOfRange, VALID, check_order, lettered};
use crate::cover::{Named, NamedBuilder};

/// The ways to line up two each of the numbers 1 to `n`, with `k` others between the two `k`s.
///
/// The items are the numbers `n1…` and the places `p1…`.
pub fn langford(n: usize) -> Result<Named, OutOfRange> {
    pairs(n, None)
}

/// Like [`langford`], with only one of each sequence and its reverse.
pub fn langford_up_to_reversal(n: usize) -> Result<Named, OutOfRange> {
    // A pair with an odd gap cannot sit in the very middle, so reversal changes its side.
    pairs(n, (1..=n).rfind(|number| number % 2 == 1))
}

/// The pair of `leftward` may lie only to the left of the middle.
fn pairs(n: usize, leftward: Option<usize>) -> Result<Named, OutOfRange> {
    check_order(n)?;
    let numbers = (1..=n).map(|number| ('n', number));
    let places = (1..=2 * n).map(|place| ('p', place));
    let mut line = NamedBuilder::new(numbers.chain(places), []).expect(VALID);
    for number in 1..=n {
        for (first, second) in (1..).zip(number + 2..=2 * n) {
            if leftward != Some(number) || first + second <= 2 * n {
                line.add_option([('n', number), ('p', first), ('p', second)]).expect(VALID);
            }
        }
    }
    Ok(line.build().rename(lettered, lettered))
}
