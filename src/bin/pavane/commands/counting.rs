//! What `solve` and `count` share: a search up to a limit, and the report of its cost.

use pavane::budget::{Budget, Ending};
use pavane::sudoku::{Answer, Engine, Puzzle, Solver, batch};

use crate::exit::Exit;
use crate::output::{Row, Text, Time};
use crate::pipeline::Verdict;

pub const COST_COLUMNS: [&str; 2] = ["time_ns", "guesses"];

pub struct Counting {
    pub engine: Engine,
    pub limit: u64,
    pub budget: Budget,
}

impl Counting {
    pub fn solver(&self) -> Solver {
        Solver::new(self.engine).with_budget(self.budget.clone())
    }

    #[inline]
    pub fn share(&self, puzzle: &Puzzle) -> usize {
        batch::share(puzzle, self.engine, self.limit)
    }

    #[inline]
    pub fn refuse(&self, puzzle: &Puzzle) -> Option<String> {
        (self.engine == Engine::Lanes && !puzzle.rules().is_classic())
            .then(|| "the lane engine takes only classic 9x9 puzzles; use --engine auto".into())
    }

    pub fn run(&self, solver: &mut Solver, puzzles: &[&Puzzle]) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(puzzles.len());
        solver.count_each(puzzles, self.limit, &mut answers);
        answers
    }
}

/// The verdict on an answer, whose exit status is `exit` unless the search was stopped.
#[inline]
pub fn verdict(answer: &Answer, exit: Exit) -> Verdict {
    let exit = if let Ending::Stopped(stop) = answer.ending { stop.into() } else { exit };
    Verdict { status: answer.status().name(), exit, time: Some(answer.time) }
}

#[inline]
pub fn write_cost_fields(answer: &Answer, row: &mut Row) {
    row.number("time_ns", answer.time.as_nanos() as u64);
    row.number("guesses", answer.guesses);
}

/// Ends a line of text with ` (1.25 µs, 3 guesses)`.
#[inline]
pub fn write_cost(answer: &Answer, out: &mut Vec<u8>) {
    out.text(" (");
    Time(answer.time).write(out);
    out.text(", ");
    out.number(answer.guesses);
    out.text(if answer.guesses == 1 { " guess)\n" } else { " guesses)\n" });
}
