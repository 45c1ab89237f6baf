//! A unique puzzle that is being dug, and the removals that need no search.

use rand::seq::SliceRandom;

use super::Random;
use super::layout::{Cells, Layout};
use crate::sudoku::{Digits, Grid, Puzzle};

/// What a unit holds.
#[derive(Clone, Copy, Default)]
struct Holding {
    /// The digits that are clues.
    given: Digits,
    /// The cell of each digit in the solution, 1 being first.
    homes: [u8; 16],
}

/// # Invariant
///
/// `solution` is the puzzle's only one, except between [`ask`](Self::ask) and its answer.
#[derive(Clone)]
pub struct Draft<'a> {
    layout: &'a Layout,
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub clue_count: usize,
    clues: Cells,
    units: Vec<Holding>,
    /// No dig leaves fewer clues than this.
    floor: usize,
    /// The orbits still to try, the next one last.
    untried: Vec<&'a [u8]>,
    /// The orbits that have gone, in that order.
    removed: Vec<&'a [u8]>,
}

impl<'a> Draft<'a> {
    /// Prepares to dig `puzzle` down to `floor` clues, in a random order.
    pub fn new(
        layout: &'a Layout,
        puzzle: Puzzle,
        solution: Grid,
        floor: usize,
        random: &mut Random,
    ) -> Self {
        let givens = puzzle.givens().values();
        let mut units = vec![Holding::default(); layout.units.len()];
        for (holding, cells) in units.iter_mut().zip(&layout.units) {
            for &cell in cells {
                holding.homes[usize::from(solution.values()[usize::from(cell)] - 1)] = cell;
                holding.given |= Digits::only(givens[usize::from(cell)]);
            }
        }
        let mut untried = Vec::with_capacity(layout.orbits.len());
        untried.extend(layout.orbits().filter(|orbit| givens[usize::from(orbit[0])] != 0));
        let (mut clues, mut clue_count) = (Cells::default(), 0);
        for &cell in untried.iter().copied().flatten() {
            clues.toggle(cell);
            clue_count += 1;
        }
        untried.shuffle(random);
        let removed = Vec::with_capacity(untried.len());
        Self { layout, puzzle, solution, clue_count, clues, units, floor, untried, removed }
    }

    /// Digs until only a search can tell whether the puzzle is still unique, and returns true;
    /// or until the dig is over. If it is not unique, call [`put_back`](Self::put_back).
    pub fn ask(&mut self) -> bool {
        while let Some(orbit) = self.untried.pop() {
            if self.clue_count - orbit.len() < self.floor {
                continue;
            }
            self.removed.push(orbit);
            let mut is_unique = true;
            for &cell in orbit {
                self.toggle(cell);
                is_unique = is_unique && self.is_single(cell);
            }
            if is_unique {
                continue;
            } else if !orbit.iter().any(|&cell| self.has_exchange(cell)) {
                return true;
            }
            self.put_back();
        }
        false
    }

    /// The number of clues that [`put_back`](Self::put_back) would leave, if any have gone.
    pub fn clues_if_put_back(&self) -> Option<usize> {
        self.removed.last().map(|orbit| self.clue_count + orbit.len())
    }

    /// Restores the orbit that went last.
    pub fn put_back(&mut self) {
        self.removed.pop().into_iter().flatten().for_each(|&cell| self.toggle(cell));
    }

    pub fn is_clue(&self, cell: u8) -> bool {
        self.clues.contains(cell)
    }

    /// Blanks a clue, or gives a blank its digit.
    pub fn toggle(&mut self, cell: u8) {
        let (digit, was_clue) = (self.digit(cell), self.is_clue(cell));
        self.clues.toggle(cell);
        self.clue_count = if was_clue { self.clue_count - 1 } else { self.clue_count + 1 };
        self.puzzle.set(self.layout.cells[usize::from(cell)], if was_clue { 0 } else { digit });
        for unit in self.layout.units_of(cell) {
            let given = &mut self.units[unit].given;
            *given = Digits::from_bits(given.bits() ^ Digits::only(digit).bits());
        }
    }

    /// The digits that no clue keeps out of a blank.
    pub fn candidates(&self, cell: u8) -> Digits {
        let all = Digits::all(self.layout.size);
        self.layout.units_of(cell).fold(all, |left, unit| left - self.units[unit].given)
    }

    fn digit(&self, cell: u8) -> u8 {
        self.solution.values()[usize::from(cell)]
    }

    fn home(&self, unit: usize, digit: u8) -> u8 {
        self.units[unit].homes[usize::from(digit - 1) % 16]
    }

    /// Whether a blank is a naked or a hidden single, so that its clue told nothing new.
    fn is_single(&self, cell: u8) -> bool {
        let digit = self.digit(cell);
        if self.candidates(cell) == Digits::only(digit) {
            return true;
        }
        let mut closed = self.clues;
        closed.toggle(cell);
        for home in (0..self.layout.size).map(|row| self.home(row, digit)) {
            closed = closed | self.layout.peers[usize::from(home)].only_if(self.is_clue(home));
        }
        self.layout.units_of(cell).any(|unit| self.layout.unit_sets[unit].is_within(closed))
    }

    /// Whether a blank's digit can change places with another among the blanks, which makes a
    /// second solution.
    fn has_exchange(&self, cell: u8) -> bool {
        let others = self.candidates(cell) - Digits::only(self.digit(cell));
        others.iter().any(|other| {
            let mut changed = Cells::default();
            changed.toggle(cell);
            self.can_exchange(cell, other, &mut changed)
        })
    }

    /// Whether `cell` can take the digit `other` if the cells that it ousts take its own, and so on.
    /// Recurses at most once for each cell of the two digits.
    fn can_exchange(&self, cell: u8, other: u8, changed: &mut Cells) -> bool {
        self.candidates(cell).contains(other)
            && self.layout.units_of(cell).map(|unit| self.home(unit, other)).all(|ousted| {
                changed.contains(ousted) || {
                    changed.toggle(ousted);
                    self.can_exchange(ousted, self.digit(cell), changed)
                }
            })
    }
}
