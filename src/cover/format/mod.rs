//! Problems as files: Knuth's DLX text, 0/1 matrices, MPS and CNF.

mod cnf;
mod dlx;
mod error;
mod export;
mod lines;
mod matrix;
mod mps;
mod program;
mod read;
mod source;
mod spelling;

pub use dlx::write_dlx;
pub use error::ReadError;
pub use export::{Export, export};
pub use read::{Format, Reading, read_dlx, read_matrix, read_mps};
pub(super) use source::read_bytes;
pub use source::{MAX_INPUT_BYTES, Source};
