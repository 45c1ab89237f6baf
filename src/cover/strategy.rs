//! A way to get on with a query, in slices of counted work.

use super::findings::Findings;
use super::tally::Work;

/// Strategies own their data, and meet only in the [`Findings`].
pub trait Strategy: Send + Sync {
    /// Goes on for about this much work, and can be called again, on any thread.
    fn advance(&mut self, work: Work, findings: &Findings) -> Report;

    /// Gives back to the findings any parts that it has claimed, so that they can be saved.
    fn suspend(&mut self, _findings: &Findings) {}
}

/// How a strategy's turn went.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub spent: Work,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// It has more to do. `promise` scales its share of the work: 1 says nothing either way.
    Working { promise: f64 },
    /// It has nothing to do until another strategy adds to the findings.
    Waiting,
    /// It has nothing more to add.
    Retired,
    /// The findings now hold the whole answer.
    Finished,
}

impl State {
    pub const WORKING: Self = Self::Working { promise: 1.0 };
}

impl Report {
    pub fn working(spent: Work) -> Self {
        Self { spent, state: State::WORKING }
    }
}
