//! A puzzle and a player's entries, as they travel to and from the page.

use pavane::sudoku::{Cage, Cell, Digits, Grid, Invalid, Puzzle, UnitKind, read};
use serde::{Deserialize, Serialize};

use super::refusal::Refusal;

/// What the page sends. The server keeps nothing between requests.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// One puzzle, in any form.
    puzzle: String,
    /// The player's digit for each cell in reading order, or 0.
    entries: Option<Vec<u8>>,
}

impl Game {
    /// The puzzle as it was set, and the entries.
    pub fn parts(&self) -> Result<(Puzzle, Grid), Refusal> {
        let puzzle: Puzzle = self.puzzle.parse()?;
        let size = puzzle.size();
        let entries = self.entries.as_deref().map_or_else(|| Grid::empty(size), Grid::new)?;
        if entries.size() != size {
            return Err(Invalid::Mismatch { grid: entries.size(), rules: size }.into());
        }
        let changes =
            |&(cell, digit): &(Cell, u8)| ![0, digit].contains(&puzzle.givens().get(cell));
        if let Some((cell, digit)) = entries.filled().find(changes) {
            let why = format!("{cell} is given, so {digit} cannot be entered there");
            return Err(Refusal::unprocessable(why));
        }
        Ok((puzzle, entries))
    }

    /// The puzzle with the entries among its givens.
    pub fn position(&self) -> Result<Puzzle, Refusal> {
        self.parts().map(|(puzzle, entries)| fill(puzzle, &entries))
    }
}

pub fn fill(mut puzzle: Puzzle, entries: &Grid) -> Puzzle {
    entries.filled().for_each(|(cell, digit)| puzzle.set(cell, digit));
    puzzle
}

/// All that the page needs to draw a puzzle, so that it need know no rules.
#[derive(Serialize)]
pub struct Sheet {
    /// A text that reads back as the same puzzle.
    puzzle: String,
    size: usize,
    givens: Vec<u8>,
    marks: Option<Vec<Digits>>,
    units: Vec<Unit>,
    cages: Vec<Cage>,
    /// What the reader had to guess or leave out.
    notes: Vec<String>,
}

/// A unit, named as a conflict names it.
#[derive(Serialize)]
struct Unit {
    unit: UnitKind,
    index: usize,
    cells: Vec<Cell>,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle, notes: Vec<String>) -> Self {
        let units = puzzle.rules().units().into_iter();
        Self {
            puzzle: spell(puzzle),
            size: puzzle.size(),
            givens: puzzle.givens().values().into(),
            marks: puzzle.marks().map(Vec::from),
            units: units
                .map(|unit| Unit { unit: unit.kind, index: unit.index, cells: unit.cells })
                .collect(),
            cages: puzzle.rules().cages().into(),
            notes,
        }
    }
}

fn spell(puzzle: &Puzzle) -> String {
    let rules = read::unwritten_rules(puzzle).map(|rules| format!("Rules: {rules}\n"));
    let mut text = rules.unwrap_or_default().into_bytes();
    read::write_line(puzzle, &mut text);
    String::from_utf8_lossy(&text).into()
}
