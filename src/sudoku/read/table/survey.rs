//! Gives a table's columns their roles, from their names or else from a sample of rows.

use crate::sudoku::read::error::Error;
use crate::sudoku::read::notation::{Look, Role, unnamed};
use crate::sudoku::read::options::Choices;
use crate::sudoku::words::listing;

/// A sample ends after so many rows with a grid, or so many bytes of any rows.
const SAMPLE_ROWS: usize = 256;
const SAMPLE_BYTES: usize = 1 << 20;

/// What the sample shows of one column.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// The weight of its grids with blanks: their cells squared, so that long ids count little.
    puzzles: usize,
    /// The weight of its full grids.
    full: usize,
    /// The cells in its largest grid.
    largest: usize,
    /// Whether it has a count, a flag or a short word.
    has_short: bool,
}

/// The names of some columns, and what has been seen in them.
#[derive(Default)]
pub struct Survey {
    /// Whether it waits to learn that an unfamiliar column holds the solutions. If not, each row
    /// must show that for itself.
    pub is_patient: bool,
    pub names: Vec<String>,
    /// What each name promises.
    promised: Vec<Role>,
    tallies: Vec<Tally>,
    rows: usize,
    bytes: usize,
}

impl Survey {
    /// Adds a column, which has no name if the table has no header, and returns its index.
    pub fn add_column(&mut self, name: Option<&str>) -> usize {
        self.names.push(name.unwrap_or_default().into());
        self.promised.push(name.map_or(Role::Open, Role::of));
        self.tallies.push(Tally::default());
        self.names.len() - 1
    }

    /// Adds a row: the index and the text of each value.
    pub fn add_row(&mut self, values: impl Iterator<Item = (usize, impl AsRef<str>)>) {
        let mut has_grid = false;
        for (index, text) in values {
            let text = text.as_ref();
            self.bytes += text.len() + 1;
            let Some(tally) = self.tallies.get_mut(index) else { continue };
            let least = if self.promised[index] == Role::Text { 81 } else { 0 };
            let (sum, cells) = match Look::of(text) {
                Look::Puzzle(cells) if cells >= least => (&mut tally.puzzles, cells),
                Look::Full(cells) if cells >= least => (&mut tally.full, cells),
                _ => {
                    tally.has_short |= (1..15).contains(&text.len());
                    continue;
                }
            };
            (*sum, tally.largest, has_grid) =
                (*sum + cells * cells, tally.largest.max(cells), true);
        }
        self.rows += usize::from(has_grid);
    }

    pub fn has_grids(&self) -> bool {
        self.rows > 0
    }

    /// Whether more rows are not worth waiting for: the names have been borne out, or the sample
    /// is full.
    pub fn is_settled(&self, choices: &Choices) -> bool {
        let named = |role| (0..self.names.len()).filter(move |&at| self.promised[at] == role);
        let has_puzzles = |at: usize| self.tallies[at].puzzles > 0;
        let knows_puzzle = choices.puzzle.is_some()
            || named(Role::Puzzle).any(has_puzzles)
            || (!self.is_patient && self.tallies.iter().any(|tally| tally.puzzles >= 81 * 81));
        let knows_solution = choices.solution.is_some()
            || match named(Role::Solution).next() {
                Some(at) => self.tallies[at].largest > 0 || self.is_solution_by_name(at),
                None => !self.is_patient || named(Role::Open).next().is_none(),
            };
        (knows_puzzle && knows_solution) || self.rows >= SAMPLE_ROWS || self.bytes >= SAMPLE_BYTES
    }

    /// The other names for it may as well head a count or a flag.
    fn is_solution_by_name(&self, at: usize) -> bool {
        self.names[at].eq_ignore_ascii_case("solution")
    }

    /// The role of each column. At most one has the puzzle, and one the solution.
    pub fn roles(&self, choices: &Choices) -> Result<Vec<Role>, Error> {
        let chosen_solution = self.chosen(&choices.solution, "--solution-column")?;
        let puzzle = match self.chosen(&choices.puzzle, "--puzzle-column")? {
            None => self.puzzle(chosen_solution)?,
            chosen => chosen,
        };
        let solution = chosen_solution.or_else(|| self.solution(puzzle?));
        let role = |(at, &promised)| match promised {
            _ if Some(at) == puzzle => Role::Puzzle,
            _ if Some(at) == solution => Role::Solution,
            Role::Puzzle | Role::Solution => Role::Open,
            promised => promised,
        };
        Ok(self.promised.iter().enumerate().map(role).collect())
    }

    fn chosen(&self, choice: &Option<String>, option: &str) -> Result<Option<usize>, Error> {
        let Some(choice) = choice else { return Ok(None) };
        let position = || choice.parse::<usize>().ok()?.checked_sub(1);
        (self.names.iter().position(|name| name == choice))
            .or_else(|| self.names.iter().position(|name| name.eq_ignore_ascii_case(choice)))
            .or_else(|| position().filter(|&at| at < self.names.len()))
            .map(Some)
            .ok_or_else(|| {
                let names = self.listing(0..self.names.len());
                Error::Columns(format!("{option} {choice}: no such column among {names}"))
            })
    }

    fn puzzle(&self, taken: Option<usize>) -> Result<Option<usize>, Error> {
        let columns = || (0..self.names.len()).filter(|&at| Some(at) != taken);
        let named = || columns().filter(|&at| self.promised[at] == Role::Puzzle);
        let free = || columns().filter(|&at| matches!(self.promised[at], Role::Open | Role::Text));
        let tally = |at: usize| self.tallies[at];
        let has_puzzles = |&at: &usize| tally(at).puzzles > tally(at).full;
        if let Some(at) = named().find(has_puzzles).or(named().find(|&at| tally(at).puzzles > 0)) {
            return Ok(Some(at));
        }
        let most = free().filter(has_puzzles).map(|at| tally(at).puzzles).max().unwrap_or(0);
        let likely = free().filter(has_puzzles).filter(|&at| 2 * tally(at).puzzles > most);
        let likely: Vec<usize> = likely.collect();
        if likely.len() > 1 {
            let names = self.listing(likely.into_iter());
            let cause = format!("{names} each look like puzzles; choose one with --puzzle-column");
            return Err(Error::Columns(cause));
        }
        let has_grids = |&at: &usize| tally(at).largest > 0;
        let is_not_id = |&at: &usize| !tally(at).has_short;
        Ok((likely.first().copied().or(named().find(has_grids)).or(named().find(is_not_id)))
            .or(free().find(|&at| tally(at).puzzles > 0))
            .or(named().next())
            .or(free().find(has_grids)))
    }

    fn solution(&self, puzzle: usize) -> Option<usize> {
        let columns = || self.tallies.iter().enumerate().filter(|&(at, _)| at != puzzle);
        let named = || columns().filter(|&(at, _)| self.promised[at] == Role::Solution);
        let is_alike = |&(at, tally): &(usize, &Tally)| {
            let is_free = matches!(self.promised[at], Role::Open | Role::Text | Role::Puzzle);
            is_free && tally.full > 0 && tally.largest >= self.tallies[puzzle].largest * 3 / 5
        };
        (named().find(|(_, tally)| tally.largest > 0))
            .or(columns().find(is_alike).filter(|_| self.is_patient))
            .or(named().find(|&(at, tally)| !tally.has_short || self.is_solution_by_name(at)))
            .map(|(at, _)| at)
    }

    fn listing(&self, columns: impl Iterator<Item = usize>) -> String {
        listing(columns.take(12).map(|at| match &*self.names[at] {
            "" => unnamed(at),
            name => format!("{:?}", format!("{name:.40}")),
        }))
    }
}
