//! Sets of cubes, and the ways to turn them.

/// A row, a column and a layer, each from 0. A flat board has only layer 0.
pub type Cell = [i32; 3];

/// One of the 48 ways to turn or reflect a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Motion {
    /// The axis that each coordinate is taken from.
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Motion {
    pub const IDENTITY: Self = Self { axes: [0, 1, 2], signs: [1; 3] };
    /// Swaps left and right.
    pub const MIRROR: Self = Self { axes: [0, 1, 2], signs: [1, -1, 1] };

    /// The motions in space, or if `flat` the eight in the plane. The identity is first.
    pub fn all(flat: bool) -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let signs = |bits: i32| [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
        let all = orders
            .into_iter()
            .flat_map(move |axes| (0..8).map(move |bits| Self { axes, signs: signs(bits) }));
        all.filter(move |motion| !flat || (motion.axes[2], motion.signs[2]) == (2, 1))
    }

    /// Whether it turns a left hand into a right one.
    pub fn reflects(self) -> bool {
        let swaps_axes = (self.axes[0] + 1) % 3 != self.axes[1];
        swaps_axes != (self.signs.iter().product::<i32>() < 0)
    }

    /// This motion and then `next`.
    pub fn then(self, next: Self) -> Self {
        let signs = [0, 1, 2].map(|to| next.signs[to] * self.signs[next.axes[to]]);
        Self { axes: next.axes.map(|from| self.axes[from]), signs }
    }

    /// Where `cell` goes when a box of size `extent` is moved and set back at the origin.
    pub fn apply(self, cell: Cell, extent: [i32; 3]) -> Cell {
        [0, 1, 2].map(|to| {
            let from = self.axes[to];
            if self.signs[to] > 0 { cell[from] } else { extent[from] - 1 - cell[from] }
        })
    }
}

/// Some cells, wherever they are.
///
/// # Invariant
///
/// The cells are sorted, and on each axis the least coordinate is 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    cells: Vec<Cell>,
    extent: [i32; 3],
}

impl Shape {
    pub fn new(mut cells: Vec<Cell>) -> Self {
        let mut extent = [0; 3];
        for axis in 0..3 {
            let least = cells.iter().map(|cell| cell[axis]).min().unwrap_or(0);
            cells.iter_mut().for_each(|cell| cell[axis] -= least);
            extent[axis] = cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0);
        }
        cells.sort_unstable();
        Self { cells, extent }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rows, columns and layers of the smallest box around it.
    pub fn extent(&self) -> [i32; 3] {
        self.extent
    }

    pub fn is_flat(&self) -> bool {
        self.extent[2] == 1
    }

    pub fn moved(&self, motion: Motion) -> Self {
        Self::new(self.cells.iter().map(|&cell| motion.apply(cell, self.extent)).collect())
    }

    /// The different shapes that `motions` make of it, in order.
    pub fn orientations(&self, motions: impl Iterator<Item = Motion>) -> Vec<Self> {
        let mut shapes: Vec<_> = motions.map(|motion| self.moved(motion)).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }
}

/// Every cell of a box, in order.
pub(super) fn block([rows, columns, layers]: [i32; 3]) -> impl Iterator<Item = Cell> {
    let line = move |row| {
        (0..columns).flat_map(move |column| (0..layers).map(move |layer| [row, column, layer]))
    };
    (0..rows).flat_map(line)
}

/// The number of cells in a box; 0 if a side is not positive.
pub(super) fn volume(extent: [i32; 3]) -> usize {
    extent.iter().fold(1, |volume, &side| volume.saturating_mul(side.max(0) as usize))
}

/// The cells of a board, numbered across its narrow sides first. A search that fills them in this
/// order keeps a short frontier, so it meets dead ends early and the same subproblems often.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub shape: Shape,
    /// The cell with each number.
    pub cells: Vec<Cell>,
    /// The number of each cell of the box around the board, in order.
    numbers: Vec<Option<u32>>,
}

impl Board {
    pub fn new(shape: Shape) -> Self {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| -shape.extent[axis]);
        let mut cells = shape.cells.clone();
        cells.sort_unstable_by_key(|cell| axes.map(|axis| cell[axis]));
        let mut numbers = vec![None; volume(shape.extent)];
        for (number, &cell) in (0..).zip(&cells) {
            numbers[place(cell, shape.extent)] = Some(number);
        }
        Self { shape, cells, numbers }
    }

    /// The number of `cell`, which is in the box around the board, unless it is a hole.
    pub fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers[place(cell, self.shape.extent)]
    }
}

/// The position of `cell` in the [`block`] of size `extent`.
pub(super) fn place([row, column, layer]: Cell, [_, columns, layers]: [i32; 3]) -> usize {
    ((row * columns + column) * layers + layer) as usize
}
