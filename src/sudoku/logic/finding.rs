//! What a technique hands back: a move and, only if asked, the reason for it.

use super::board::Board;
use super::geometry::{Candidates, House, name};
use super::{Candidate, Link, Rating, Step, Technique, wording};
use crate::sudoku::listing;

/// How much a technique is to say about what it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// The move alone, which allocates nothing.
    Move,
    /// The move and its [`Reason`].
    Reason,
}

/// A move that a technique has proved.
pub(super) struct Finding {
    pub technique: Technique,
    pub rating: Rating,
    pub placement: Option<(usize, u8)>,
    pub removals: Candidates,
    reason: Option<Box<Reason>>,
}

/// Why a move is right.
#[derive(Default)]
pub(super) struct Reason {
    /// Where to look, if naming the houses, or else the pattern's cells, would not do.
    pub focus: Option<String>,
    pub text: String,
    pub houses: Vec<House>,
    /// The candidates that the argument is about. Any that are off the board are ignored.
    pub pattern: Candidates,
    pub links: Vec<Link>,
    /// The argument may fail if any of these that is off the board comes back, and not otherwise.
    pub premises: Candidates,
}

impl Finding {
    pub fn placing(technique: Technique, cell: usize, digit: u8) -> Self {
        Self { placement: Some((cell, digit)), ..Self::new(technique, Candidates::default()) }
    }

    /// The removal of `removals`, if there are any.
    pub fn removing(technique: Technique, removals: Candidates) -> Option<Self> {
        (!removals.is_empty()).then(|| Self::new(technique, removals))
    }

    fn new(technique: Technique, removals: Candidates) -> Self {
        Self { technique, rating: technique.rating(), placement: None, removals, reason: None }
    }

    /// Rates the move `tenths` above what it was.
    pub fn harder_by(self, tenths: usize) -> Self {
        Self { rating: self.rating.plus(tenths), ..self }
    }

    pub fn because(self, detail: Detail, reason: impl FnOnce() -> Reason) -> Self {
        Self { reason: (detail == Detail::Reason).then(|| Box::new(reason())), ..self }
    }

    pub fn apply(&self, board: &mut Board) {
        match self.placement {
            Some((cell, digit)) => board.place(cell, digit),
            None => board.remove(&self.removals),
        }
    }

    /// Whether this finding's argument uses what `earlier` removed.
    pub fn relies_on(&self, earlier: &Self) -> bool {
        !(self.reason().premises & earlier.removals).is_empty()
    }

    /// The finding as a player is shown it, on the `board` that it is about to change.
    pub fn to_step(&self, board: &Board, with_candidates: bool) -> Step {
        let reason = self.reason();
        let pattern = reason.pattern & board.candidates();
        let focus = reason.focus.clone().unwrap_or_else(|| match reason.houses[..] {
            [] => wording::cells(pattern.cells()),
            _ => listing(&reason.houses),
        });
        let placement = self.placement.map(|(cell, digit)| Candidate { cell: name(cell), digit });
        Step {
            technique: self.technique,
            rating: self.rating,
            look: format!("Look at {focus}."),
            reason: reason.text.clone(),
            action: placement.map_or_else(|| wording::removal(&self.removals), wording::placement),
            units: reason.houses.iter().map(|house| house.name()).collect(),
            cells: pattern.cells().iter().map(name).collect(),
            digits: pattern.digits(),
            pattern: pattern.list(),
            links: reason.links.clone(),
            placements: placement.into_iter().collect(),
            eliminations: self.removals.list(),
            candidates: with_candidates.then(|| board.marks()),
        }
    }

    fn reason(&self) -> &Reason {
        self.reason.as_ref().expect("only findings made with their reasons are shown")
    }
}
