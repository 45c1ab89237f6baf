//! What the strategies of one query have found. It is the only place where they meet.

mod exchange;
mod incumbents;
mod solutions;

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard};

pub use exchange::{Claim, Exchange, Seat};
pub use incumbents::Incumbents;
pub use solutions::{Batch, Goal, Ledger};

use super::subproblem::Part;
use super::tally::{Tally, Work, lock};
use super::{OptionId, Problem};

pub struct Findings<'a> {
    /// The simplest form of the problem so far, and how many came before it.
    problem: Mutex<(Arc<Cow<'a, Problem>>, usize)>,
    /// Options that are in no solution, as they became known.
    useless: Mutex<Vec<OptionId>>,
    /// Options that may be close to a solution, until a strategy takes them up.
    hint: Mutex<Option<Vec<OptionId>>>,
    /// What the tree search has yet to visit.
    pub parts: Exchange<Part>,
    pub solutions: Ledger,
    pub incumbents: Incumbents,
    standing: Mutex<Standing>,
}

/// How a query is going, for the portfolio to deal out work by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    /// The size of the simplest form of the problem.
    pub entries: usize,
    /// The tree search's solutions and share done, and the nodes and guesses of every strategy.
    pub tally: Tally,
    pub tree_work: Work,
    /// Whether any strategy has found a solution.
    pub is_solvable: bool,
    /// Whether the query has no limit.
    pub wants_all: bool,
    /// The share of the tree that was done before the query was resumed.
    pub done_before: f64,
    /// The number of solutions that random probes predict.
    pub predicted_solutions: f64,
    /// The share of its steps that the memo has passed.
    pub swept: f64,
}

impl Standing {
    /// A guess at the work that the tree search has yet to do.
    pub fn tree_work_left(&self) -> f64 {
        self.tree_work as f64 * (1.0 / self.tally.done - 1.0)
    }

    /// A guess at the share of the query that is done.
    pub fn fraction(&self) -> f64 {
        (self.done_before + self.tally.done).max(self.swept).clamp(0.0, 1.0)
    }
}

impl<'a> Findings<'a> {
    /// The findings of a query on `parts` of `problem`, of which the last is to be searched first.
    pub fn new(problem: Cow<'a, Problem>, parts: Vec<Part>, solutions: Ledger) -> Self {
        let standing = Standing {
            entries: problem.entry_count(),
            wants_all: solutions.limit() == u64::MAX,
            ..Standing::default()
        };
        Self {
            problem: Mutex::new((Arc::new(problem), 0)),
            useless: Mutex::default(),
            hint: Mutex::default(),
            parts: Exchange::new(parts),
            solutions,
            incumbents: Incumbents::new(NonZeroUsize::MIN, i128::MIN),
            standing: standing.into(),
        }
    }

    /// The simplest form of the problem so far. Every form has the same solutions and costs, with
    /// the same option numbers; the items differ.
    pub fn problem(&self) -> Arc<Cow<'a, Problem>> {
        lock(&self.problem).0.clone()
    }

    /// Changes whenever the problem gets a simpler form.
    pub fn version(&self) -> usize {
        lock(&self.problem).1
    }

    pub fn simplify_to(&self, simpler: Problem) {
        self.standing().entries = simpler.entry_count();
        let mut problem = lock(&self.problem);
        *problem = (Arc::new(Cow::Owned(simpler)), problem.1 + 1);
    }

    /// Notes options that are in no solution.
    pub fn rule_out(&self, options: impl IntoIterator<Item = OptionId>) {
        lock(&self.useless).extend(options);
    }

    /// The options ruled out since the caller last asked. `read` keeps its place.
    pub fn ruled_out(&self, read: &mut usize) -> Vec<OptionId> {
        let useless = lock(&self.useless);
        useless[std::mem::replace(read, useless.len())..].to_vec()
    }

    pub fn suggest(&self, options: Vec<OptionId>) {
        *lock(&self.hint) = Some(options);
    }

    pub fn take_hint(&self) -> Option<Vec<OptionId>> {
        lock(&self.hint).take()
    }

    /// Notes a turn of the tree search. If solutions are being listed, they are in `batch`.
    pub fn add_visited(&self, tally: Tally, work: Work, batch: Batch) {
        self.solutions.add_visited(tally.solutions, batch);
        let mut standing = self.standing();
        standing.tally.add(tally);
        standing.tree_work += work;
    }

    pub fn standing(&self) -> MutexGuard<'_, Standing> {
        let mut standing = lock(&self.standing);
        standing.is_solvable = self.solutions.found() > 0 || !self.incumbents.is_empty();
        standing
    }
}
