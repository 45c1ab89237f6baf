//! The classic grid as bit sets: cells, houses, and candidates.
//!
//! A cell is its index in reading order. A house is a box, a row or a column. Its nine slots are
//! numbered from 1, so that [`Digits`] can hold a set of slots as well as a set of digits.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Candidate, UnitName};
use crate::sudoku::{Cell, Digits, UnitKind};

/// The digits from 1 to 9, or every slot of a house.
pub(super) const NINE: Digits = Digits::all(9);

/// A set of cells. Bit 0 is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cells(pub u128);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << 81) - 1);

    pub const fn only(cell: usize) -> Self {
        Self(1 << cell)
    }

    /// The twenty cells that share a house with `cell`.
    pub fn peers(cell: usize) -> Self {
        PEERS[cell]
    }

    /// The cells that see every one of these.
    pub fn common_peers(self) -> Self {
        self.iter().map(Self::peers).fold(Self::ALL, BitAnd::bitand)
    }

    /// The houses that hold every one of these cells.
    pub fn common_houses(self) -> impl Iterator<Item = House> {
        let houses = self.first().into_iter().flat_map(House::of);
        houses.filter(move |house| (self - house.cells()).is_empty())
    }

    pub const fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// The cell, if there is exactly one.
    pub fn single(self) -> Option<usize> {
        if self.has_several() { None } else { self.first() }
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Cells {
    fn sub_assign(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }
}

/// A box, a row or a column, numbered in that order from 0 to 26.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct House(u8);

impl House {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    pub const fn row(number: u8) -> Self {
        Self(8 + number)
    }

    pub const fn column(number: u8) -> Self {
        Self(17 + number)
    }

    /// The box, the row and the column of `cell`.
    pub fn of(cell: usize) -> [Self; 3] {
        SEATS[cell].map(|(house, _)| house)
    }

    /// The box, the row and the column of `cell`, each with the cell's slot in it.
    pub fn seats(cell: usize) -> [(Self, u8); 3] {
        SEATS[cell]
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_box(self) -> bool {
        self.0 < 9
    }

    pub const fn cells(self) -> Cells {
        HOUSES[self.index()]
    }

    pub fn cell(self, slot: u8) -> usize {
        MEMBERS[self.index()][usize::from(slot - 1)].into()
    }

    pub fn cells_at(self, slots: Digits) -> Cells {
        slots.iter().map(|slot| self.cell(slot)).collect()
    }

    pub fn name(self) -> UnitName {
        let unit = [UnitKind::Box, UnitKind::Row, UnitKind::Column][self.index() / 9];
        UnitName { unit, index: self.index() % 9 + 1 }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

static SEATS: [[(House, u8); 3]; 81] = {
    let mut seats = [[(House(0), 0); 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        seats[cell as usize] = [
            (House(row / 3 * 3 + column / 3), row % 3 * 3 + column % 3 + 1),
            (House::row(row + 1), column + 1),
            (House::column(column + 1), row + 1),
        ];
        cell += 1;
    }
    seats
};

static MEMBERS: [[u8; 9]; 27] = {
    let mut members = [[0; 9]; 27];
    let mut seat = 0;
    while seat < 81 * 3 {
        let (house, slot) = SEATS[seat / 3][seat % 3];
        members[house.index()][slot as usize - 1] = (seat / 3) as u8;
        seat += 1;
    }
    members
};

static HOUSES: [Cells; 27] = {
    let mut houses = [Cells::NONE; 27];
    let mut seat = 0;
    while seat < 81 * 3 {
        houses[SEATS[seat / 3][seat % 3].0.index()].0 |= 1 << (seat / 3);
        seat += 1;
    }
    houses
};

static PEERS: [Cells; 81] = {
    let mut peers = [Cells::NONE; 81];
    let mut seat = 0;
    while seat < 81 * 3 {
        peers[seat / 3].0 |= SEATS[seat / 3][seat % 3].0.cells().0 & !(1 << (seat / 3));
        seat += 1;
    }
    peers
};

/// The name of `cell`, such as `r1c1`.
pub(super) const fn name(cell: usize) -> Cell {
    Cell::at(cell, 9)
}

/// A set of candidates: for each digit, some cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidates(pub [Cells; 9]);

impl Candidates {
    /// Each of `digits` in each of `cells`.
    pub fn of(cells: Cells, digits: Digits) -> Self {
        let holds = |index: usize| digits.contains(index as u8 + 1);
        Self(std::array::from_fn(|index| if holds(index) { cells } else { Cells::NONE }))
    }

    /// `digit` in each of `cells`.
    pub fn of_digit(cells: Cells, digit: u8) -> Self {
        Self::of(cells, Digits::only(digit))
    }

    pub fn places(&self, digit: u8) -> Cells {
        self.0[usize::from(digit - 1)]
    }

    pub fn add(&mut self, cells: Cells, digit: u8) {
        self.0[usize::from(digit - 1)] |= cells;
    }

    pub fn cells(&self) -> Cells {
        self.0.into_iter().fold(Cells::NONE, BitOr::bitor)
    }

    pub fn digits(&self) -> Digits {
        NINE.iter().filter(|&digit| !self.places(digit).is_empty()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The candidates in reading order.
    pub fn list(&self) -> Vec<Candidate> {
        let in_cell = |cell| {
            let digits = NINE.iter().filter(move |&digit| self.places(digit).contains(cell));
            digits.map(move |digit| Candidate { cell: name(cell), digit })
        };
        self.cells().iter().flat_map(in_cell).collect()
    }
}

impl BitAnd for Candidates {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl BitOr for Candidates {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}
