//! The MPS format of integer-programming solvers.

mod fit;
mod model;
mod parse;
mod write;

pub use fit::fit;
pub use parse::{is_mps, parse};
pub use write::write;
