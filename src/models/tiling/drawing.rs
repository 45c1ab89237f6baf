//! Turns rows of text into a shape.

use super::geometry::{Cell, Shape, volume};
use super::{Error, MAX_CELLS};

const HOLES: [char; 5] = ['.', '-', '_', '0', '·'];

/// A drawing that is being read. Its cells are all one mark, which may be any but a hole's.
#[derive(Default)]
pub(super) struct Drawing {
    cells: Vec<Cell>,
    mark: Option<char>,
    row: i32,
    layer: i32,
    /// Whether anything but white space stands in an even column, and in an odd one.
    parities: [bool; 2],
    /// The tabs that start every row.
    tabs: Option<usize>,
    has_gap: bool,
}

impl Drawing {
    pub fn add_row(&mut self, text: &str) -> Result<(), String> {
        let row = text.trim_start_matches('\t');
        let tabs = text.len() - row.len();
        if row.contains('\t') || *self.tabs.get_or_insert(tabs) != tabs {
            return Err("a tab hides how the cells line up; write . for each empty cell".into());
        }
        for (column, c) in (0..).zip(row.chars()).filter(|(_, c)| !c.is_whitespace()) {
            self.parities[column as usize % 2] = true;
            if HOLES.contains(&c) {
                continue;
            }
            let mark = *self.mark.get_or_insert(c);
            if !c.eq_ignore_ascii_case(&mark) {
                return Err(format!(
                    "{c:?} in a drawing of {mark:?}; a drawing has one mark for cells and . for \
                     holes, and a comment starts with //"
                ));
            }
            self.cells.push([self.row, column, self.layer]);
        }
        if self.has_gap {
            return Err(
                "a blank line splits this drawing; remove it, or put `piece NAME` or `layer` here"
                    .into(),
            );
        }
        self.row += 1;
        Ok(())
    }

    pub fn add_blank_line(&mut self) {
        self.has_gap = self.row > 0;
    }

    pub fn start_layer(&mut self) {
        self.layer += i32::from(self.row > 0);
        (self.row, self.has_gap) = (0, false);
    }

    /// The shape whose heading is on `line`.
    pub fn finish(mut self, line: usize) -> Result<Shape, Error> {
        if self.cells.is_empty() {
            return Err(Error::at(line, "expected a size such as 2x3 here, or a drawing below"));
        }
        // With every other column blank, the spaces only set the cells apart.
        if self.parities != [true, true] {
            self.cells.iter_mut().for_each(|[_, column, _]| *column /= 2);
        }
        let shape = Shape::new(self.cells);
        check_extent(shape.extent()).map_err(|why| Error::at(line, why))?;
        Ok(shape)
    }
}

pub(super) fn check_extent(extent: [i32; 3]) -> Result<(), String> {
    match volume(extent) {
        1..=MAX_CELLS => Ok(()),
        _ => Err(format!("a board or piece must span 1 to {MAX_CELLS} cells")),
    }
}
