//! A count that has been put aside, to be taken up again.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use super::{Fingerprint, StoredError, decimal};
use crate::cover::query::Position;
use crate::cover::subproblem::Part;
use crate::cover::{Problem, Subproblem};

const KIND: &str = "checkpoint";

/// What a count has found and what it has yet to search. It suits any engine and any number of
/// threads. See [`Counter::count_saving`](crate::cover::Counter::count_saving).
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// The fingerprint of what is being counted.
    problem: String,
    pub(in crate::cover) position: Position,
}

/// Version 1. The fields are those of [`Position`].
#[derive(Serialize, Deserialize)]
struct Stored {
    problem: String,
    factored: bool,
    factors_done: usize,
    product: String,
    solutions: String,
    /// Each with its share of the factor's work, which serves only to show progress.
    remaining: Option<Vec<(f64, Subproblem)>>,
}

impl Checkpoint {
    pub(in crate::cover) fn new(
        problem: &Problem,
        within: &[Subproblem],
        position: Position,
    ) -> Self {
        Self { problem: Fingerprint::of(problem).subproblems(within).to_string(), position }
    }

    /// `other`, provided that it is a checkpoint of the same count.
    pub(in crate::cover) fn replace_with(self, other: Self) -> Result<Self, StoredError> {
        if other.problem == self.problem { Ok(other) } else { Err(StoredError::OtherProblem) }
    }

    /// Reads a checkpoint that this or an earlier release wrote.
    pub fn read(mut input: impl Read) -> Result<Self, StoredError> {
        let stored: Stored = super::read(KIND, &mut input)?;
        let part = |(share, subproblem)| Part { subproblem, share };
        let position = Position {
            factored: stored.factored,
            factors_done: stored.factors_done,
            product: decimal(&stored.product)?,
            solutions: decimal(&stored.solutions)?,
            remaining: stored.remaining.map(|parts| parts.into_iter().map(part).collect()),
        };
        Ok(Self { problem: stored.problem, position })
    }

    /// Writes the checkpoint. To survive a crash, write a new file and rename it over the old.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let position = &self.position;
        let pair = |part: &Part| (part.share, part.subproblem.clone());
        let stored = Stored {
            problem: self.problem.clone(),
            factored: position.factored,
            factors_done: position.factors_done,
            product: position.product.to_string(),
            solutions: position.solutions.to_string(),
            remaining: position.remaining.as_ref().map(|parts| parts.iter().map(pair).collect()),
        };
        super::write(KIND, &stored, &mut out)
    }
}
