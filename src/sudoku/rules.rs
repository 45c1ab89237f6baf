//! The rules of a puzzle, as data: which cells must differ, and which must add up.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::{Cell, Digits, Grid, Invalid};

/// The rows and columns of one box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxShape {
    /// The box's height.
    pub rows: u8,
    /// The box's width.
    pub columns: u8,
}

impl BoxShape {
    /// The usual boxes of a grid with `size` rows: as square as can be, and wider than tall.
    /// A prime size has none.
    pub fn usual(size: usize) -> Option<Self> {
        let rows = (2..=size.isqrt()).rev().find(|&rows| size.is_multiple_of(rows))?;
        Some(Self { rows: rows.try_into().ok()?, columns: (size / rows).try_into().ok()? })
    }

    /// The number of cells in a box, which is the number of rows in the grid.
    pub const fn size(self) -> usize {
        self.rows as usize * self.columns as usize
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// The families of cells in which no digit may repeat, in the order in which they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum UnitKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A rectangular box.
    Box,
    /// A jigsaw region, which takes the place of a box.
    Region,
    /// One of the two long diagonals.
    Diagonal,
    /// One of windoku's extra boxes.
    Window,
    /// A killer cage.
    Cage,
}

impl fmt::Display for UnitKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Cells in which no digit may repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The unit's family.
    pub kind: UnitKind,
    /// The unit's number in its family, from 1.
    pub index: usize,
    /// The unit's cells.
    pub cells: Vec<Cell>,
}

/// A killer cage: cells whose digits differ and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Cage {
    /// What the digits add up to.
    pub sum: u16,
    /// The cage's cells.
    pub cells: Vec<Cell>,
}

impl Cage {
    /// The most sets of digits that may have a cage's sum, since the search lists them all.
    /// Only a cage of seven or more cells, in a grid above 16x16, can have more.
    pub const MOST_SETS: usize = 10_000;
}

/// The size and variant of a puzzle. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// One row high for a jigsaw, which has regions instead.
    boxes: BoxShape,
    diagonals: bool,
    windows: bool,
    drawn: Option<Arc<Drawn>>,
}

/// The rules that differ from one puzzle to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Drawn {
    regions: Option<Vec<u8>>,
    cages: Vec<Cage>,
}

impl Rules {
    /// Rows, columns and 3x3 boxes.
    pub const CLASSIC: Self = Self::plain(BoxShape { rows: 3, columns: 3 });

    const fn plain(boxes: BoxShape) -> Self {
        Self { boxes, diagonals: false, windows: false, drawn: None }
    }

    /// Rows, columns and the [usual](BoxShape::usual) boxes for `size` rows.
    pub fn for_size(size: usize) -> Result<Self, Invalid> {
        if !Grid::SIZES.contains(&size) {
            return Err(Invalid::Size(size));
        }
        BoxShape::usual(size).map(Self::plain).ok_or(Invalid::NoBoxes(size))
    }

    /// Rows, columns and boxes of this shape.
    pub fn with_boxes(boxes: BoxShape) -> Result<Self, Invalid> {
        if boxes.rows < 2 || boxes.columns < 2 || !Grid::SIZES.contains(&boxes.size()) {
            return Err(Invalid::Boxes(boxes));
        }
        Ok(Self::plain(boxes))
    }

    /// Rows, columns and regions. `map` has a label for each cell, in reading order.
    pub fn jigsaw<L: PartialEq>(map: &[L]) -> Result<Self, Invalid> {
        let size = Grid::new(&vec![0; map.len()])?.size();
        let mut labels = Vec::new();
        let mut regions = Vec::with_capacity(map.len());
        for (cell, label) in Cell::all(size).zip(map) {
            if !labels.contains(&label) {
                let cells = map.iter().filter(|&other| other == label).count();
                if cells != size {
                    return Err(Invalid::Region { cell, cells, size });
                }
                labels.push(label);
            }
            regions.push(labels.iter().take_while(|&&other| other != label).count() as u8);
        }
        let drawn = Drawn { regions: Some(regions), cages: Vec::new() };
        let strips = BoxShape { rows: 1, columns: size as u8 };
        Ok(Self { drawn: Some(Arc::new(drawn)), ..Self::plain(strips) })
    }

    /// Adds the two long diagonals.
    pub fn with_diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// Adds windoku's extra boxes, which need a size that is a square number.
    pub fn with_windows(self) -> Result<Self, Invalid> {
        if self.size().isqrt().pow(2) != self.size() {
            return Err(Invalid::NoWindows(self.size()));
        }
        Ok(Self { windows: true, ..self })
    }

    /// Sets the killer cages. They need not cover the grid, but may not overlap.
    pub fn with_cages(mut self, cages: Vec<Cage>) -> Result<Self, Invalid> {
        let size = self.size();
        let mut caged = vec![false; size * size];
        for (index, cage) in (1..).zip(&cages) {
            if !(1..=size).contains(&cage.cells.len()) {
                return Err(Invalid::CageSize { index, cells: cage.cells.len(), size });
            }
            let sets = || Digits::all(size).subsets(cage.cells.len(), cage.sum);
            if size > 16 && sets().nth(Cage::MOST_SETS).is_some() {
                return Err(Invalid::LooseCage(index));
            }
            for &cell in &cage.cells {
                if usize::from(cell.row.max(cell.column)) >= size {
                    return Err(Invalid::Outside { cell, size });
                }
                if std::mem::replace(&mut caged[cell.index(size)], true) {
                    return Err(Invalid::CagedTwice(cell));
                }
            }
        }
        Arc::make_mut(self.drawn.get_or_insert_default()).cages = cages;
        self.drawn.take_if(|drawn| **drawn == Drawn::default());
        Ok(self)
    }

    /// The number of rows.
    #[inline]
    pub fn size(&self) -> usize {
        self.boxes.size()
    }

    /// Whether these are the [classic](Self::CLASSIC) rules.
    #[inline]
    pub fn is_classic(&self) -> bool {
        let Self { boxes, diagonals, windows, drawn } = self;
        (*boxes == Self::CLASSIC.boxes) & !diagonals & !windows & drawn.is_none()
    }

    /// Whether puzzles with these rules take microseconds, and many share the same rules.
    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.size() <= 9 && self.drawn.is_none()
    }

    /// The shape of the boxes, unless this is a jigsaw.
    pub fn boxes(&self) -> Option<BoxShape> {
        self.regions().is_none().then_some(self.boxes)
    }

    /// For a jigsaw, each cell's region, numbered from 0 in reading order.
    pub fn regions(&self) -> Option<&[u8]> {
        self.drawn.as_ref()?.regions.as_deref()
    }

    /// The killer cages, if any.
    pub fn cages(&self) -> &[Cage] {
        self.drawn.as_ref().map_or(&[], |drawn| &drawn.cages)
    }

    /// Whether the long diagonals are units.
    pub fn has_diagonals(&self) -> bool {
        self.diagonals
    }

    /// Whether windoku's extra boxes are units.
    pub fn has_windows(&self) -> bool {
        self.windows
    }

    /// The box or region that holds `cell`, numbered from 0 in reading order.
    pub fn block_of(&self, cell: Cell) -> usize {
        let BoxShape { rows, columns } = self.boxes;
        match self.regions() {
            Some(regions) => regions[cell.index(self.size())].into(),
            None => (cell.row / rows * rows + cell.column / columns).into(),
        }
    }

    /// Every unit, in the order of [`UnitKind`]. All but the cages hold every digit.
    pub fn units(&self) -> Vec<Unit> {
        let size = self.size();
        let mut units = Vec::new();
        let mut add = |kind, count, holds: &dyn Fn(usize, Cell) -> bool| {
            units.extend((0..count).map(|number| Unit {
                kind,
                index: number + 1,
                cells: Cell::all(size).filter(|&cell| holds(number, cell)).collect(),
            }));
        };
        add(UnitKind::Row, size, &|row, cell| usize::from(cell.row) == row);
        add(UnitKind::Column, size, &|column, cell| usize::from(cell.column) == column);
        let blocks = if self.regions().is_some() { UnitKind::Region } else { UnitKind::Box };
        add(blocks, size, &|block, cell| self.block_of(cell) == block);
        if self.diagonals {
            add(UnitKind::Diagonal, 2, &|diagonal, Cell { row, column }| match diagonal {
                0 => row == column,
                _ => usize::from(row + column) == size - 1,
            });
        }
        if self.windows {
            // Windows are as large as boxes, with a gap of one cell before each.
            let (period, across) = (size.isqrt() + 1, size.isqrt() - 1);
            let window_of = |line: u8| {
                (!usize::from(line).is_multiple_of(period)).then(|| usize::from(line) / period)
            };
            add(UnitKind::Window, across * across, &|window, cell| {
                (window_of(cell.row), window_of(cell.column))
                    == (Some(window / across), Some(window % across))
            });
        }
        units.extend((1..).zip(self.cages()).map(|(index, cage)| Unit {
            kind: UnitKind::Cage,
            index,
            cells: cage.cells.clone(),
        }));
        units
    }
}
