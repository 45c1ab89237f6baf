//! Writes a problem for another solver.

use std::io::{self, Write};

use super::program::Program;
use super::{cnf, dlx, mps};
use crate::cover::Named;

/// A format in which problems are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// Knuth's DLX format. A base cost becomes a last option, which every solution has.
    Dlx,
    /// An integer program that minimises the cost, in which column `oN` is option N.
    Mps,
    /// DIMACS CNF, in which variable N is option N. It has no costs.
    Cnf,
}

/// Writes any problem so that it has the same solutions, and options keep their numbers. A name
/// that the format cannot hold is changed. It writes small pieces, so `out` should have a buffer.
///
/// ```
/// use pavane::cover::{Export, export, read_dlx, read_mps};
///
/// let menu = read_dlx("tea 2|cake\ntea cake |2.5\ncake\n".as_bytes())?;
/// let mut mps = Vec::new();
/// export(&menu, Export::Mps, &mut mps)?;
/// assert_eq!(read_mps(&mps[..])?, menu);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
pub fn export(named: &Named, to: Export, mut out: impl Write) -> io::Result<()> {
    match to {
        Export::Dlx => dlx::write_dlx(&dlx::mend(named).map_err(io::Error::other)?, out),
        Export::Mps => mps::write(&Program::new(named), &mut out),
        Export::Cnf => cnf::write(&Program::new(named), &mut out),
    }
}
