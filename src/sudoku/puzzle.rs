//! A puzzle: givens, rules and pencil marks that fit each other.

use super::{BoxShape, Cage, Cell, Digits, Grid, Rules};

/// Why some values are not a grid, a set of rules or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Invalid {
    #[error("{0} cells do not make a square grid from 4x4 to 25x25")]
    CellCount(usize),
    #[error("a grid has 4 to 25 rows, not {0}")]
    Size(usize),
    #[error("{cell} holds {value}, but a {size}x{size} grid has the digits 1 to {size}")]
    Value { cell: Cell, value: u8, size: usize },
    #[error("{cell} is outside a {size}x{size} grid")]
    Outside { cell: Cell, size: usize },
    #[error("a {0}x{0} grid cannot be cut into boxes; it needs a map of regions")]
    NoBoxes(usize),
    #[error("a box is at least 2x2 and has at most 25 cells, so it cannot be {0}")]
    Boxes(BoxShape),
    #[error("windoku needs a 4x4, 9x9, 16x16 or 25x25 grid, not {0}x{0}")]
    NoWindows(usize),
    #[error("the region at {cell} has {cells} cells, expected {size}")]
    Region { cell: Cell, cells: usize, size: usize },
    #[error("cage {index} has {cells} cells, expected 1 to {size}")]
    CageSize { index: usize, cells: usize, size: usize },
    #[error("cage {0} can be filled with over {limit} sets of digits", limit = Cage::MOST_SETS)]
    LooseCage(usize),
    #[error("{0} is in two cages")]
    CagedTwice(Cell),
    #[error("the grid is {grid}x{grid}, but the rules are for {rules}x{rules}")]
    Mismatch { grid: usize, rules: usize },
}

/// A grid to fill in, with its rules. The givens may clash: that is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    rules: Rules,
    marks: Option<Box<[Digits]>>,
}

impl Puzzle {
    /// The puzzle with these givens and the [usual rules](Rules::for_size) for their size.
    #[inline]
    pub fn new(givens: Grid) -> Result<Self, Invalid> {
        let rules = match givens.size() {
            9 => Rules::CLASSIC,
            size => Rules::for_size(size)?,
        };
        Ok(Self { givens, rules, marks: None })
    }

    /// The puzzle with these rules and no givens.
    pub fn empty(rules: Rules) -> Self {
        let givens = Grid::empty(rules.size()).expect("rules have the size of some grid");
        Self { givens, rules, marks: None }
    }

    /// The puzzle with these givens and rules.
    #[inline]
    pub fn with_rules(givens: Grid, rules: Rules) -> Result<Self, Invalid> {
        if givens.size() != rules.size() {
            return Err(Invalid::Mismatch { grid: givens.size(), rules: rules.size() });
        }
        Ok(Self { givens, rules, marks: None })
    }

    /// The puzzle in which each cell, in reading order, may take only its `marks`.
    /// A cell with one mark is a given.
    pub fn from_marks(marks: Vec<Digits>, rules: Rules) -> Result<Self, Invalid> {
        let mut puzzle = Self::with_rules(Grid::new(&vec![0; marks.len()])?, rules)?;
        let size = puzzle.size();
        for (cell, &digits) in Cell::all(size).zip(&marks) {
            if let Some(value) = (digits - Digits::all(size)).pop() {
                return Err(Invalid::Value { cell, value, size });
            }
            if digits.len() == 1 {
                puzzle.givens.set(cell, digits.iter().sum());
            }
        }
        let restricts = |&digits: &Digits| digits.len() != 1 && digits != Digits::all(size);
        puzzle.marks = marks.iter().any(restricts).then(|| marks.into());
        Ok(puzzle)
    }

    /// The number of rows.
    #[inline]
    pub fn size(&self) -> usize {
        self.rules.size()
    }

    /// The digits that the puzzle starts with.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The puzzle's size and variant.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each cell's pencil marks in reading order, if they say more than the givens do.
    #[inline]
    pub fn marks(&self) -> Option<&[Digits]> {
        self.marks.as_deref()
    }

    /// What `cell` may hold, before any rule is applied: its given, its marks, or any digit.
    pub fn allowed(&self, cell: Cell) -> Digits {
        match (self.givens.get(cell), &self.marks) {
            (0, Some(marks)) => marks[cell.index(self.size())],
            (0, None) => Digits::all(self.size()),
            (given, _) => Digits::only(given),
        }
    }

    /// Makes `value` the given in `cell`; 0 frees the cell to take any digit.
    ///
    /// # Panics
    ///
    /// If the cell or the value does not fit the grid.
    pub fn set(&mut self, cell: Cell, value: u8) {
        self.givens.set(cell, value);
        let size = self.size();
        if let Some(marks) = &mut self.marks {
            marks[cell.index(size)] =
                if value == 0 { Digits::all(size) } else { Digits::only(value) };
        }
    }
}
