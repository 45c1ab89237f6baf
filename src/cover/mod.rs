//! Exact cover, with colours, multiplicities and costs.

mod builder;
mod check;
mod format;
mod named;
mod problem;
pub mod search;

pub use builder::{Builder, Invalid};
pub use check::Violation;
pub use format::{MAX_INPUT_BYTES, ReadError, read_dlx, write_dlx};
pub use named::{Named, NamedBuilder};
pub use problem::{Bounds, Colour, Entry, ItemId, OptionId, Problem};
#[allow(unused_imports, reason = "the engines' public items belong in this module")]
pub use search::*;
