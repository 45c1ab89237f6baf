//! Sudoku on the exact-cover engines.

use std::ops::ControlFlow;

use super::Answer;
use crate::budget::Budget;
use crate::cover::{Dlx, OptionId, Outcome, Search};
use crate::sudoku::{Digits, Encoding, Grid, Puzzle, Rules};

/// The Dancing Links of an empty grid, used again for every puzzle that has the same rules.
pub(super) struct Arena {
    rules: Rules,
    encoding: Encoding,
    dlx: Dlx,
    cover: Vec<OptionId>,
}

impl Arena {
    pub(super) fn new(rules: &Rules) -> Self {
        let encoding = Encoding::new(&Puzzle::empty(rules.clone()));
        let dlx = Dlx::new(encoding.problem());
        Self { rules: rules.clone(), encoding, dlx, cover: Vec::new() }
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn search(&mut self, puzzle: &Puzzle, limit: u64, budget: &Budget) -> Answer {
        // An empty grid has every digit of every cell as an option, in order.
        let size = puzzle.size();
        let option = |cell: usize, digit: u8| OptionId((cell * size) as u32 + u32::from(digit) - 1);
        let givens = puzzle.givens().values().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        if !self.dlx.restart(givens.map(|(cell, &digit)| option(cell, digit))) {
            return Answer::NONE;
        }
        for (cell, &marks) in puzzle.marks().unwrap_or_default().iter().enumerate() {
            for digit in (Digits::all(size) - marks).iter() {
                self.dlx.exclude(option(cell, digit));
            }
        }
        let outcome = self.dlx.count(limit, budget, &mut self.cover);
        answer(&outcome, (outcome.solutions > 0).then(|| self.encoding.decode(&self.cover)))
    }
}

/// Searches the puzzle's own cover, with whichever cover engine suits it.
pub(super) fn search_cover(puzzle: &Puzzle, limit: u64, budget: &Budget) -> Answer {
    let encoding = Encoding::new(puzzle);
    let mut first = None;
    let search = Search::new(encoding.problem()).limit(limit).budget(budget.clone());
    let outcome = search.visit(|cover| {
        first.get_or_insert_with(|| encoding.decode(cover));
        ControlFlow::Continue(())
    });
    answer(&outcome, first)
}

fn answer(outcome: &Outcome, solution: Option<Grid>) -> Answer {
    let &Outcome { solutions: count, ending, nodes, guesses, .. } = outcome;
    Answer { solution, count, ending, guesses, nodes, ..Answer::NONE }
}
