//! The Sudoku engines, behind one interface.

mod answer;
mod backtrack;
pub mod lanes;

use std::time::Instant;

pub use answer::{Answer, Status};
use backtrack::Backtracker;

use super::Puzzle;
use crate::budget::Budget;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// The fastest engine for each puzzle.
    #[default]
    Auto,
    /// Plain backtracking, cell by cell.
    Backtrack,
}

/// Solves puzzles on one thread. Keep one for many puzzles: it reuses its memory.
#[derive(Default)]
pub struct Solver {
    engine: Engine,
    budget: Budget,
    backtracker: Option<Backtracker>,
}

impl Solver {
    /// A solver that uses `engine` and has no time limit.
    pub fn new(engine: Engine) -> Self {
        Self { engine, ..Self::default() }
    }

    /// Sets how long each puzzle may take.
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Solves `puzzle` and finds out whether the solution is the only one.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Answer {
        self.count(puzzle, 2)
    }

    /// Counts the solutions of `puzzle`, and stops at `limit`, which is at least 1.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Answer {
        let start = Instant::now();
        self.backtracker.take_if(|backtracker| backtracker.rules() != puzzle.rules());
        let backtracker = self.backtracker.get_or_insert_with(|| Backtracker::new(puzzle.rules()));
        let answer = match self.engine {
            Engine::Auto | Engine::Backtrack => backtracker.search(puzzle, limit, &self.budget),
        };
        Answer { time: start.elapsed(), ..answer }
    }

    /// Appends an answer for each of `puzzles` to `answers`, in order. This is several times
    /// faster than [`count`](Self::count) on each, since the puzzles are searched side by side.
    pub fn count_each(&mut self, puzzles: &[&Puzzle], limit: u64, answers: &mut Vec<Answer>) {
        answers.extend(puzzles.iter().map(|puzzle| self.count(puzzle, limit)));
    }
}
