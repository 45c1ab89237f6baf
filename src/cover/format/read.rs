//! Chooses the reader of an input.

use std::io::Read;

use super::error::ReadError;
use super::lines::Lines;
use super::source::Source;
use super::{dlx, matrix, mps};
use crate::cover::Named;

/// A format in which problems are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// See [`read_dlx`].
    Dlx,
    /// See [`read_matrix`].
    Matrix,
    /// See [`read_mps`].
    Mps,
}

impl Format {
    /// The format that the ending of a file's name stands for, before any `.gz`.
    pub fn of_name(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().trim_end_matches(".gz").rsplit_once('.')?.1 {
            "matrix" | "csv" | "npy" => Some(Self::Matrix),
            "mps" => Some(Self::Mps),
            _ => None,
        }
    }
}

/// A problem that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The problem.
    pub named: Named,
    /// Whether the file asks for the greatest total, so that the costs are its values negated.
    pub is_negated: bool,
}

impl Source<'_> {
    /// Reads a problem in `format`. Without one, it is DLX unless it starts as MPS or `.npy` does.
    pub fn read_problem(self, format: Option<Format>) -> Result<Reading, ReadError> {
        let named = match format {
            None | Some(Format::Matrix) if matrix::is_npy(self.start()) => matrix::read_npy(self),
            Some(Format::Matrix) => matrix::read_text(Lines::new(self)),
            None if !mps::is_mps(self.start()) => read_unless_json(self),
            Some(Format::Dlx) => dlx::read(Lines::new(self)),
            None | Some(Format::Mps) => {
                let model = mps::parse(Lines::new(self))?;
                return Ok(Reading { is_negated: model.maximises, named: mps::fit(model)? });
            }
        };
        Ok(Reading { named: named?, is_negated: false })
    }
}

/// JSON on one line can pass for the items of a problem that has no options.
fn read_unless_json(source: Source) -> Result<Named, ReadError> {
    let mut marks = source.start().iter().filter(|byte| !byte.is_ascii_whitespace());
    let is_json =
        matches!([marks.next(), marks.next()], [Some(b'{' | b'['), Some(b'"' | b'[' | b'{')]);
    let named = dlx::read(Lines::new(source));
    if is_json && !named.as_ref().is_ok_and(|named| named.problem().option_count() > 0) {
        return Err(ReadError::unfit(
            "this is JSON or a nested list, which is read only as a 0/1 matrix; write sets in DLX \
             format, as a line of all the items and then a line for each set",
        ));
    }
    named
}

/// Reads a problem in Knuth's DLX format, with colours, multiplicities and costs. Like every
/// reader here, it unpacks gzip.
///
/// ```
/// let text = "tea 1:2|cake | cup\ntea cup:B\ncake cup:B |3\ntea cake\n";
/// let menu = pavane::cover::read_dlx(text.as_bytes())?;
/// assert_eq!(menu.items(), ["tea", "cake", "cup"]);
/// assert_eq!(menu.problem().option_count(), 3);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
pub fn read_dlx(input: impl Read) -> Result<Named, ReadError> {
    Ok(Source::new(input)?.read_problem(Some(Format::Dlx))?.named)
}

/// Reads a 0/1 matrix: each column is a primary item, and each row an option.
///
/// It is text, CSV, a nested list or, with the feature `containers`, a NumPy `.npy` file. The
/// first row may name the columns, which are otherwise named by their numbers, and the first
/// column may label the rows. The column of an error counts cells.
///
/// ```
/// let matrix = pavane::cover::read_matrix("tea,cake\n1,0\n1,1\n".as_bytes())?;
/// assert_eq!(matrix.items(), ["tea", "cake"]);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
pub fn read_matrix(input: impl Read) -> Result<Named, ReadError> {
    Ok(Source::new(input)?.read_problem(Some(Format::Matrix))?.named)
}

/// Reads an MPS model of set partitioning, packing or covering: each row is an item, and each
/// column an option. If it maximises, the costs are the objective negated.
///
/// Any other model is refused, with the first row or column that does not fit.
pub fn read_mps(input: impl Read) -> Result<Named, ReadError> {
    Ok(Source::new(input)?.read_problem(Some(Format::Mps))?.named)
}
