//! A position with its pencil marks.

use std::cell::OnceCell;

use super::Error;
use super::geometry::{Candidates, Cells, House, NINE, name};
use crate::sudoku::{Digits, Puzzle};

/// The digits placed and the candidates left.
pub(super) struct Board {
    /// For each digit, the cells that hold it or still may.
    homes: [Cells; 9],
    empty: Cells,
    /// Most steps need only the bit sets, so this is made on demand and dropped by any change.
    tables: OnceCell<Tables>,
}

/// The candidates again, by cell and by house.
struct Tables {
    digits: [Digits; 81],
    slots: [[Digits; 9]; 27],
}

impl Board {
    /// The starting position of `puzzle`, which must be classic.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        super::admit(puzzle)?;
        let mut given = [Cells::NONE; 10];
        let mut seen = [Cells::NONE; 10];
        for (cell, &value) in puzzle.givens().values().iter().enumerate() {
            given[usize::from(value)] |= Cells::only(cell);
            seen[usize::from(value)] |= Cells::peers(cell);
        }
        let empty = given[0];
        let homes = std::array::from_fn(|index| given[index + 1] | (empty - seen[index + 1]));
        let mut board = Self { homes, empty, tables: OnceCell::new() };
        if puzzle.marks().is_some() {
            for cell in empty.iter() {
                board.remove(&Candidates::of(Cells::only(cell), NINE - puzzle.allowed(name(cell))));
            }
        }
        Ok(board)
    }

    /// A copy to try things out on.
    pub fn fork(&self) -> Self {
        Self { homes: self.homes, empty: self.empty, tables: OnceCell::new() }
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        let only = Cells::only(cell);
        for homes in &mut self.homes {
            *homes -= only;
        }
        let homes = &mut self.homes[usize::from(digit - 1)];
        *homes = (*homes - Cells::peers(cell)) | only;
        self.empty -= only;
        self.tables = OnceCell::new();
    }

    pub fn remove(&mut self, candidates: &Candidates) {
        for (homes, cells) in self.homes.iter_mut().zip(candidates.0) {
            *homes -= cells;
        }
        self.tables = OnceCell::new();
    }

    pub fn empty(&self) -> Cells {
        self.empty
    }

    pub fn is_full(&self) -> bool {
        self.empty.is_empty()
    }

    /// The cells that hold `digit` or still may.
    pub fn homes(&self, digit: u8) -> Cells {
        self.homes[usize::from(digit - 1)]
    }

    /// The empty cells that may take `digit`.
    pub fn places(&self, digit: u8) -> Cells {
        self.homes(digit) & self.empty
    }

    pub fn candidates(&self) -> Candidates {
        Candidates(self.homes.map(|homes| homes & self.empty))
    }

    /// The candidates for `digits` in `cells`.
    pub fn among(&self, cells: Cells, digits: Digits) -> Candidates {
        self.candidates() & Candidates::of(cells, digits)
    }

    /// At index `n`, the empty cells with exactly `n` candidates.
    pub fn by_count<const N: usize>(&self) -> [Cells; N] {
        let mut cells = [Cells::NONE; N];
        cells[0] = self.empty;
        for homes in self.homes {
            for count in (1..N).rev() {
                cells[count] = (cells[count] - homes) | (cells[count - 1] & homes);
            }
            cells[0] -= homes;
        }
        cells
    }

    /// The candidates of `cell`; none if it is filled.
    pub fn digits(&self, cell: usize) -> Digits {
        self.tables().digits[cell]
    }

    /// The candidates of any of `cells`.
    pub fn digits_in(&self, cells: Cells) -> Digits {
        NINE.iter().filter(|&digit| !(self.places(digit) & cells).is_empty()).collect()
    }

    /// For each slot of `house`, its candidates.
    pub fn digits_by_slot(&self, house: House) -> [Digits; 9] {
        let digits = &self.tables().digits;
        std::array::from_fn(|index| digits[house.cell(index as u8 + 1)])
    }

    /// The slots of `house` that may take `digit`.
    pub fn slots(&self, house: House, digit: u8) -> Digits {
        self.slots_by_digit(house)[usize::from(digit - 1)]
    }

    /// For each digit, the slots of `house` that may take it.
    pub fn slots_by_digit(&self, house: House) -> &[Digits; 9] {
        &self.tables().slots[house.index()]
    }

    /// The number of empty cells in `house`.
    pub fn vacancies(&self, house: House) -> usize {
        (self.empty & house.cells()).len()
    }

    /// Each cell's candidates, in reading order.
    pub fn marks(&self) -> Vec<Digits> {
        self.tables().digits.to_vec()
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| {
            let mut tables = Tables { digits: [Digits::NONE; 81], slots: [[Digits::NONE; 9]; 27] };
            for (index, digit) in NINE.iter().enumerate() {
                for cell in self.places(digit).iter() {
                    tables.digits[cell] |= Digits::only(digit);
                    for (house, slot) in House::seats(cell) {
                        tables.slots[house.index()][index] |= Digits::only(slot);
                    }
                }
            }
            tables
        })
    }
}
