//! Seeded random puzzles with no solution, one or many.

use pavane::sudoku::{Cage, Cell, Grid, Puzzle, Rules, Solver, Standing, candidates, check};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

pub struct Random(pub Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A full grid that obeys `rules`.
    pub fn solution(&mut self, rules: &Rules) -> Grid {
        loop {
            let mut puzzle = Puzzle::empty(rules.clone());
            (0..rules.size()).for_each(|_| self.add_clue(&mut puzzle));
            if let Some(solution) = Solver::default().count(&puzzle, 1).solution {
                return solution;
            }
        }
    }

    /// Adds a given that clashes with no other, though it may leave no solution.
    pub fn add_clue(&mut self, puzzle: &mut Puzzle) {
        let index = self.0.random_range(0..puzzle.size().pow(2));
        if let Some(digit) = candidates(puzzle)[index].iter().choose(&mut self.0) {
            puzzle.set(Cell::at(index, puzzle.size()), digit);
        }
    }

    /// Keeps each digit of `solution` with probability `kept`.
    pub fn dig(&mut self, solution: &Grid, rules: &Rules, kept: f64) -> Puzzle {
        let mut puzzle = Puzzle::empty(rules.clone());
        for (cell, digit) in solution.filled() {
            puzzle.set(cell, if self.0.random_bool(kept) { digit } else { 0 });
        }
        puzzle
    }

    /// A dug grid, to which a stray given is added one time in three.
    pub fn puzzle(&mut self, rules: &Rules, kept: f64) -> Puzzle {
        let solution = self.solution(rules);
        let mut puzzle = self.dig(&solution, rules, kept);
        if self.0.random_bool(0.33) {
            (0..3).for_each(|_| self.add_clue(&mut puzzle));
        }
        puzzle
    }

    /// Cuts `solution` into cages of up to `longest` neighbouring cells.
    pub fn cages(&mut self, solution: &Grid, longest: usize) -> Vec<Cage> {
        let mut free: Vec<Cell> = Cell::all(solution.size()).collect();
        free.shuffle(&mut self.0);
        let mut cages = Vec::new();
        while let Some(first) = free.pop() {
            let mut cells = vec![first];
            for _ in 1..self.0.random_range(2..=longest) {
                let fits = |&new: &Cell| {
                    let gap =
                        |old: &Cell| old.row.abs_diff(new.row) + old.column.abs_diff(new.column);
                    cells.iter().any(|old| gap(old) == 1)
                        && cells.iter().all(|&old| solution.get(old) != solution.get(new))
                };
                let next = free.iter().position(fits);
                cells.extend(next.map(|index| free.remove(index)));
            }
            cages
                .push(Cage { sum: cells.iter().map(|&c| u16::from(solution.get(c))).sum(), cells });
        }
        cages
    }
}

pub fn assert_solves(solution: &Grid, puzzle: &Puzzle) {
    let filled = Puzzle::with_rules(solution.clone(), puzzle.rules().clone()).unwrap();
    assert_eq!(check(&filled).status, Standing::Solved, "{solution}");
    assert!(solution.filled().all(|(cell, digit)| puzzle.allowed(cell).contains(digit)));
}
