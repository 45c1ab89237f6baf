//! Knuth's DLX format.

mod read;
mod write;

pub use read::read;
pub use write::{mend, write_dlx};
