//! Which cells of a set are alone in a house, for all 27 houses at once.

use crate::sudoku::logic::geometry::{Cells, House};

/// Those of `cells` that have no other in their box, in their row, and in their column.
#[inline]
pub(super) fn alone(cells: Cells) -> [Cells; 3] {
    let each = Tally { some: cells.0, several: 0 };
    let across = each.gather(1);
    let (first_row, first_column) = (House::row(1).cells().0, House::column(1).cells().0);
    let first_box = 0b111 * (1 | 1 << 9 | 1 << 18);
    let box_corners = 0b1_001_001 * (1 | 1 << 27 | 1 << 54);
    // Multiplying by a house's shape spreads a flag from its first cell over all nine.
    [
        (across.gather(9).one() & box_corners) * first_box,
        (across.gather(3).one() & first_column) * first_row,
        (each.gather(9).gather(27).one() & first_row) * first_column,
    ]
    .map(|houses| cells & Cells(houses))
}

/// In each bit, a count that stops at two.
#[derive(Clone, Copy)]
struct Tally {
    some: u128,
    several: u128,
}

impl Tally {
    /// Adds to each count those that are one and two strides further on.
    #[inline]
    fn gather(self, stride: u32) -> Self {
        let [a, b, c] = [self.some, self.some >> stride, self.some >> (2 * stride)];
        let several = self.several | self.several >> stride | self.several >> (2 * stride);
        Self { some: a | b | c, several: several | (a & b) | ((a | b) & c) }
    }

    fn one(self) -> u128 {
        self.some & !self.several
    }
}
