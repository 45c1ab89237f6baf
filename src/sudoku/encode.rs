//! A puzzle as an exact-cover problem, and a cover as a grid.
//!
//! | Item | Name | Covered by |
//! |---|---|---|
//! | A cell | `r1c2` | Each digit that the cell may hold |
//! | A digit in a unit | `r1=5`, `c2=5`, `b1=5`, `d1=5`, `w1=5` | Each place for the digit |
//! | A cage | `k1` | Each set of digits that has the cage's sum |
//! | A digit in a cage | `k1=5` | Each place for the digit, and each set that lacks it |
//!
//! So the classic grid has 81 + 27 x 9 = 324 items, and 729 options when it is empty.

use super::{Cage, Cell, Digits, Grid, Puzzle, Unit, UnitKind, candidates, killer};
use crate::cover::{Builder, Named, OptionId, Problem};

/// The exact-cover problem of a puzzle. Its covers and the puzzle's solutions match one to one.
pub struct Encoding {
    problem: Problem,
    size: usize,
    /// The units that hold every digit.
    units: Vec<Unit>,
    cage_count: usize,
    /// What each option puts where. The options after these choose the digits of the cages.
    placements: Vec<(Cell, u8)>,
}

impl Encoding {
    /// Encodes `puzzle`, leaving out the placements that its givens rule out at a glance.
    pub fn new(puzzle: &Puzzle) -> Self {
        const FITS: &str = "a grid's items are distinct, and far fewer than the limit";
        let size = puzzle.size();
        let mut units = puzzle.rules().units();
        units.retain(|unit| unit.kind != UnitKind::Cage);
        let cages =
            [puzzle.rules().cages(), &killer::implied_cages(puzzle.rules(), &units)].concat();

        // A group is a unit or a cage: it has an item for each digit, after those of the cells.
        let item = |group: usize, digit: u8| (size + group) * size + usize::from(digit) - 1;
        let groups = units.iter().map(|unit| &unit.cells).chain(cages.iter().map(|c| &c.cells));
        let mut groups_of = vec![Vec::new(); size * size];
        for (group, cells) in groups.enumerate() {
            cells.iter().for_each(|cell| groups_of[cell.index(size)].push(group));
        }
        let first_cage_item = item(units.len() + cages.len(), 1);
        let mut builder = Builder::new(first_cage_item + cages.len(), 0).expect(FITS);

        let candidates = candidates(puzzle);
        let mut placements = Vec::new();
        for (index, digits) in candidates.iter().enumerate() {
            for digit in digits.iter() {
                let seen = groups_of[index].iter().map(|&group| item(group, digit));
                builder.add_option([index].into_iter().chain(seen)).expect(FITS);
                placements.push((Cell::at(index, size), digit));
            }
        }
        for (number, Cage { sum, cells }) in cages.iter().enumerate() {
            let within = cells.iter().flat_map(|cell| candidates[cell.index(size)].iter());
            for set in within.collect::<Digits>().subsets(cells.len(), *sum) {
                let lacking = (Digits::all(size) - set).iter();
                let lacking = lacking.map(|digit| item(units.len() + number, digit));
                let items = [first_cage_item + number].into_iter().chain(lacking);
                builder.add_option(items).expect(FITS);
            }
        }
        Self { problem: builder.build(), size, units, cage_count: cages.len(), placements }
    }

    /// The problem, to search.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The grid that a cover stands for.
    pub fn decode(&self, cover: &[OptionId]) -> Grid {
        let mut values = vec![0; self.size * self.size];
        for &(cell, digit) in cover.iter().filter_map(|option| self.placements.get(option.index()))
        {
            values[cell.index(self.size)] = digit;
        }
        Grid::new(&values).expect("the placements fit the grid that they were made for")
    }

    /// The problem with names for its items, all short enough for Knuth's programs.
    pub fn into_named(self) -> Named {
        let cages = || (1..=self.cage_count).map(|number| format!("k{number}"));
        let units = self.units.iter().map(|unit| format!("{}{}", initial(unit.kind), unit.index));
        let digits = |group| (1..=self.size).map(move |digit| format!("{group}={digit}"));
        let cells = Cell::all(self.size).map(|cell| cell.to_string());
        let names: Vec<_> =
            cells.chain(units.chain(cages()).flat_map(digits)).chain(cages()).collect();
        Named::numbered(self.problem).rename(|number| names[number - 1].clone(), |_| String::new())
    }
}

fn initial(kind: UnitKind) -> char {
    match kind {
        UnitKind::Row => 'r',
        UnitKind::Column => 'c',
        UnitKind::Box | UnitKind::Region => 'b',
        UnitKind::Diagonal => 'd',
        UnitKind::Window => 'w',
        UnitKind::Cage => 'k',
    }
}
