//! What the caller can tell a reader.

use crate::sudoku::{BoxShape, Invalid, Rules};

/// What an input cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The number of rows of every puzzle.
    pub size: Option<usize>,
    /// The shape of the boxes, which also fixes the size.
    pub boxes: Option<BoxShape>,
    /// Whether the two long diagonals are units.
    pub diagonals: bool,
    /// Whether windoku's extra boxes are units.
    pub windows: bool,
}

impl Options {
    /// The rules of a grid that says nothing for itself: 9x9, unless these options say otherwise.
    pub fn rules(self) -> Result<Rules, Invalid> {
        let usual = || Rules::for_size(self.size.unwrap_or(9));
        let rules = self.boxes.map_or_else(usual, Rules::with_boxes)?;
        if let Some(grid) = self.size.filter(|&size| size != rules.size()) {
            return Err(Invalid::Mismatch { grid, rules: rules.size() });
        }
        let rules = if self.diagonals { rules.with_diagonals() } else { rules };
        if self.windows { rules.with_windows() } else { Ok(rules) }
    }

    /// The number of rows, if either the size or the boxes fix it.
    pub(super) fn rows(self) -> Option<usize> {
        self.size.or(self.boxes.map(BoxShape::size))
    }
}

/// A family of forms. Any of them may be gzipped, and the last four need the feature `containers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Lines, grids and programs' arrays, among titles and comments.
    Text,
    /// A puzzle on every line that is not a comment.
    Lines,
    /// A table, with commas, semicolons, tabs or bars between its columns.
    Csv,
    /// JSON or JSON Lines, which includes ipuz and f-puzzles.
    Json,
    /// XML, such as OpenSudoku's.
    Xml,
    /// A NumPy array.
    Npy,
    /// A Parquet table.
    Parquet,
    /// An Excel workbook.
    Xlsx,
    /// A zip archive of one file.
    Zip,
}

/// The settings of a reader that are not about the rules.
#[derive(Default)]
pub(super) struct Choices {
    pub puzzle: Option<String>,
    pub solution: Option<String>,
    pub is_typed: bool,
}
