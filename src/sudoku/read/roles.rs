//! Decides which of a data set's columns or keys hold the puzzle, its solution and its rules.

use std::borrow::Cow;

use super::draft::Draft;
use super::line::{Parts, read_cells, read_field};
use super::row::Row;
use super::token::is_digits;
use super::{quick, variant};
use crate::sudoku::Grid;

/// What a name promises.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Name {
    Puzzle,
    /// A name that as often heads a count or an id as a puzzle.
    Weak,
    Solution,
    Regions,
    Cages,
    Rules,
    Other,
}

impl Name {
    pub fn of(name: &str) -> Self {
        let mut plain = name.to_ascii_lowercase();
        plain.retain(|character| character.is_ascii_alphanumeric());
        let stem = ["string", "grid", "board"].iter().find_map(|suffix| plain.strip_suffix(suffix));
        let stem = stem.filter(|stem| !stem.is_empty()).unwrap_or(&plain);
        match stem.strip_suffix('s').unwrap_or(stem) {
            "puzzle" | "quiz" | "quizze" | "question" | "sudoku" | "grid" | "board"
            | "unsolved" | "initial" => Self::Puzzle,
            "given" | "clue" | "problem" | "mission" | "input" | "task" | "game" => Self::Weak,
            "solution" | "solved" | "answer" | "puzzlesolution" => Self::Solution,
            "region" | "jigsaw" | "regionmap" => Self::Regions,
            "cage" => Self::Cages,
            "rule" | "variant" => Self::Rules,
            _ => Self::Other,
        }
    }
}

/// What a value looks like.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    /// A grid with blanks, whole or damaged.
    Puzzle,
    Full,
    Map,
    /// A count, a flag or an id.
    Scalar,
    Other,
}

impl Look {
    pub fn of(text: &str) -> Self {
        let grid = |has_blanks| if has_blanks { Self::Puzzle } else { Self::Full };
        if (is_digits(text) && text.len() < 15) || matches!(text, "true" | "false") {
            return Self::Scalar;
        }
        if text.len() < 11 {
            return Self::Other;
        }
        if let Some(givens) = quick::whole(text)
            && !text.as_bytes().first_chunk().is_some_and(quick::could_be_map)
        {
            return grid(!givens.is_full());
        }
        let row = Row::split(text);
        let (cells, size) = (row.cells.len(), row.cells.len().isqrt());
        let is_map = |labels: Vec<u32>| size * size == cells && variant::is_map(&labels, size);
        if size >= 4 && variant::labels(&row.cells).is_some_and(is_map) {
            Self::Map
        } else if let Some(parts) = Parts::find(text) {
            grid(parts.has_blanks())
        } else if variant::program_line(text).is_some() {
            Self::Puzzle
        } else if size >= 4
            && !row.ragged
            && row.cells.iter().all(|cell| cell.is_within(size + 3))
            && !row.could_be_title(text)
        {
            grid(row.cells.iter().any(|cell| cell.is_blank()))
        } else {
            Self::Other
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Puzzle | Self::Full)
    }
}

/// The places of the values that are more than text.
#[derive(Debug)]
pub(super) struct Roles {
    pub puzzle: usize,
    solution: Option<usize>,
    regions: Option<usize>,
    cages: Option<usize>,
    rules: Option<usize>,
}

impl Roles {
    /// Goes by the names where the values bear them out, and otherwise by the values.
    pub fn assign(columns: &[(Name, Look)]) -> Option<Self> {
        let find = |test: &dyn Fn(Name, Look) -> bool| {
            columns.iter().position(|&(name, look)| test(name, look))
        };
        let is_free = |name| matches!(name, Name::Weak | Name::Other);
        let puzzle = find(&|name, look| name == Name::Puzzle && look.is_grid())
            .or_else(|| find(&|name, look| is_free(name) && look == Look::Puzzle))
            .or_else(|| find(&|name, look| name == Name::Puzzle && look != Look::Scalar))
            .or_else(|| find(&|name, look| is_free(name) && look == Look::Full))
            .or_else(|| find(&|name, _| name == Name::Puzzle))?;
        let other = |test: &dyn Fn(Name, Look) -> bool| {
            (0..columns.len()).find(|&at| at != puzzle && test(columns[at].0, columns[at].1))
        };
        let named = |wanted| other(&|name, look| name == wanted && look != Look::Scalar);
        Some(Self {
            puzzle,
            solution: named(Name::Solution)
                .or_else(|| other(&|name, look| name != Name::Regions && look == Look::Full)),
            regions: other(&|name, look| {
                look == Look::Map || (name == Name::Regions && look.is_grid())
            }),
            cages: named(Name::Cages),
            rules: named(Name::Rules),
        })
    }

    /// Whether the puzzle's own value says all that there is to say.
    pub fn is_plain(&self) -> bool {
        self.regions.or(self.cages).or(self.rules).is_none()
    }

    /// Whether the value at `index` is only text.
    pub fn is_text(&self, index: usize) -> bool {
        ![Some(self.puzzle), self.solution, self.regions, self.cages, self.rules]
            .contains(&Some(index))
    }

    /// The puzzle, or the index of the value at fault and the cause.
    pub fn draft(&self, values: &[Cow<str>]) -> Result<Draft, (usize, String)> {
        let at = |index| move |cause| (index, cause);
        let Some((_, text)) = filled(values, Some(self.puzzle)) else {
            return Err((self.puzzle, "no puzzle".into()));
        };
        let mut draft = read_field(text)
            .map_err(|cause| cause + self.padding_hint(text, values))
            .map_err(at(self.puzzle))?;
        if let Some((index, text)) = filled(values, self.regions) {
            let labels = variant::labels(&Row::split(text).cells);
            draft.regions = Some(labels.ok_or((index, "not a map of regions".into()))?);
        }
        if let Some((index, text)) = filled(values, self.cages) {
            draft.cages = variant::cages(text).map_err(at(index))?;
        }
        if let Some((index, text)) = filled(values, self.rules) {
            draft.stated = draft.stated.with_words(text).map_err(at(index))?;
        }
        Ok(draft)
    }

    fn padding_hint(&self, text: &str, values: &[Cow<str>]) -> &'static str {
        let padded = quick::whole(&format!("{text:0>81}")).filter(|_| is_digits(text));
        match (padded, self.solution(values)) {
            (Some(padded), Some(Ok(solution))) if super::line::solves(&solution, &padded) => {
                " (padding it with zeros agrees with the solution column)"
            }
            _ => "",
        }
    }

    pub fn solution(&self, values: &[Cow<str>]) -> Option<Result<Grid, String>> {
        let (_, text) = filled(values, self.solution)?;
        let grid = read_cells(text.trim_start_matches('=')).map(|draft| draft.givens);
        Some(grid.map_err(|cause| format!("the stored solution: {cause}")))
    }
}

fn filled<'a>(values: &'a [Cow<str>], index: Option<usize>) -> Option<(usize, &'a str)> {
    let text = values.get(index?)?.trim();
    (!text.is_empty()).then_some((index?, text))
}
