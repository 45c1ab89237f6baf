//! Rating: the hardest step on the way to the solution.

use std::fmt;

use serde::Serialize;

use super::board::Board;
use super::finding::{Detail, Finding};
use super::techniques::{self, Search, singles, trial};
use super::{Error, Level, Rating, Technique};
use crate::budget::{Budget, Meter, Stop};
use crate::sudoku::{Puzzle, Solver, Status};

/// How hard a puzzle with one solution is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Grade {
    /// The rating of the hardest step: 0.0 for a full grid, and none for an extreme puzzle.
    pub rating: Option<Rating>,
    /// The rating's band.
    pub level: Level,
    /// The technique of the first of the hardest steps.
    pub technique: Option<Technique>,
}

impl Grade {
    pub(super) const NO_STEPS: Self =
        Self { rating: Some(Rating::from_tenths(0)), level: Level::Easy, technique: None };
    pub(super) const EXTREME: Self = Self { rating: None, level: Level::Extreme, technique: None };

    /// Takes one more step into account.
    pub(super) fn include(&mut self, &Finding { rating, technique, .. }: &Finding) {
        if Some(rating) > self.rating {
            *self =
                Self { rating: Some(rating), level: rating.level(), technique: Some(technique) };
        }
    }
}

/// A puzzle's status and, if that is [`Status::Unique`], the fields of its [`Grade`].
/// It displays as, for example, `4.2 hard (XY-wing)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rated {
    /// [`Status::Unknown`] if the budget ran out, in the search or in the rating.
    pub status: Status,
    /// See [`Grade::rating`].
    pub rating: Option<Rating>,
    /// See [`Grade::level`].
    pub level: Option<Level>,
    /// See [`Grade::technique`].
    pub technique: Option<Technique>,
}

impl Rated {
    pub(super) const fn ungraded(status: Status) -> Self {
        Self { status, rating: None, level: None, technique: None }
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rating.zip(self.level), self.technique, self.status) {
            (Some((rating, level)), Some(technique), _) => {
                write!(f, "{rating} {level} ({technique})")
            }
            (Some((rating, level)), None, _) => write!(f, "{rating} {level} (already solved)"),
            (_, _, Status::Unique) => f.write_str("extreme (beyond dynamic forcing chains)"),
            (_, _, Status::Multiple) => {
                f.write_str("multiple: more than one solution, so no rating")
            }
            (_, _, Status::None) => f.write_str("none: no solution, so no rating"),
            (_, _, status) => write!(f, "{status}: stopped before it had a rating"),
        }
    }
}

impl From<Grade> for Rated {
    fn from(Grade { rating, level, technique }: Grade) -> Self {
        Self { status: Status::Unique, rating, level: Some(level), technique }
    }
}

/// Checks that `puzzle` has exactly one solution, and rates it.
pub fn rate(puzzle: &Puzzle, budget: &Budget) -> Result<Rated, Error> {
    let rater = Rater::new(puzzle)?.with_budget(budget);
    Ok(rater.rate(Solver::default().with_budget(budget.clone()).solve(puzzle).status()))
}

/// Rates a puzzle whose solutions have already been counted. If the puzzle is taken to be unique
/// and is not, the answer means nothing.
pub struct Rater {
    board: Board,
    meter: Meter,
}

impl Rater {
    /// A rater for `puzzle`, with no time limit. It is cheap to make.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self { board: Board::new(puzzle)?, meter: Budget::default().start() })
    }

    /// Limits how long the rating may take, counted from now.
    pub fn with_budget(self, budget: &Budget) -> Self {
        Self { meter: budget.start(), ..self }
    }

    /// What [`rate`] returns, given the `status` that a solver found.
    pub fn rate(self, status: Status) -> Rated {
        match status {
            Status::Unique => self.grade().map_or(Rated::ungraded(Status::Unknown), Rated::from),
            _ => Rated::ungraded(status),
        }
    }

    /// The grade of a unique puzzle.
    pub fn grade(self) -> Result<Grade, Stop> {
        Ok(self.grade_up_to(Rating::MAX)?.unwrap_or(Grade::EXTREME))
    }

    /// The grade of a unique puzzle, unless it is rated above `ceiling` or is extreme.
    /// No harder technique is tried, so a low ceiling is quick.
    pub fn grade_up_to(mut self, ceiling: Rating) -> Result<Option<Grade>, Stop> {
        self.climb(ceiling)
    }

    /// The level of a unique puzzle. For a diabolical one this is far quicker than its grade.
    pub fn level(mut self) -> Result<Level, Stop> {
        if let Some(grade) = self.climb(top_of(Level::Hard))? {
            Ok(grade.level)
        } else if trial::solves(self.board.fork()) || self.climb(Rating::MAX)?.is_some() {
            Ok(Level::Diabolical)
        } else {
            Ok(Level::Extreme)
        }
    }

    /// Whether a unique puzzle is of `level`, with no more work than it takes to tell.
    pub fn is_level(mut self, level: Level) -> Result<bool, Stop> {
        if level >= Level::Diabolical {
            return Ok(self.level()? == level);
        }
        Ok(self.climb(top_of(level))?.is_some_and(|grade| grade.level == level))
    }

    /// Takes steps until the board is full or the next one would be above `ceiling`.
    fn climb(&mut self, ceiling: Rating) -> Result<Option<Grade>, Stop> {
        let mut grade = Grade::NO_STEPS;
        let mut search = Search { detail: Detail::Move, paid: Rating::default(), ceiling };
        while !self.board.is_full() {
            let Some(finding) = techniques::easiest(&self.board, search, &self.meter)? else {
                return Ok(None);
            };
            grade.include(&finding);
            search.paid = search.paid.max(finding.rating);
            finding.apply(&mut self.board);
            singles::fill(&mut self.board, search.paid);
        }
        Ok(Some(grade))
    }
}

fn top_of(level: Level) -> Rating {
    level.ratings().map_or(Rating::MAX, |band| *band.end())
}
