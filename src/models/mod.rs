//! Problems ready to solve: queens, Langford pairs and tilings.
//!
//! ```
//! use pavane::cover::Search;
//!
//! let queens = pavane::models::queens(8)?;
//! assert_eq!(Search::new(queens.problem()).count().solutions, 92);
//! # Ok::<(), pavane::models::OutOfRange>(())
//! ```

mod langford;
mod queens;
pub mod tiling;

pub use langford::{langford, langford_up_to_reversal};
pub use queens::queens;

/// The largest `n` of a model. Such a model has about `n * n` options.
pub const LARGEST_ORDER: usize = 2000;

/// A model's `n` is 0, or more than [`LARGEST_ORDER`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size must be from 1 to {LARGEST_ORDER}, not {0}")]
pub struct OutOfRange(usize);

fn check_order(n: usize) -> Result<(), OutOfRange> {
    if (1..=LARGEST_ORDER).contains(&n) { Ok(()) } else { Err(OutOfRange(n)) }
}

/// Why a model's builder cannot fail.
const VALID: &str = "a model declares each item once, and stays within a problem's limits";

/// The name of an item that is known by a letter and a number.
fn lettered((letter, number): (char, usize)) -> String {
    format!("{letter}{number}")
}
