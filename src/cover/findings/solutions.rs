//! The solutions found, each counted or listed once although several strategies may find it.

use std::collections::VecDeque;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::cover::OptionId;
use crate::cover::lists::Lists;
use crate::cover::tally::lock;
use crate::cover::tuning::ledger::*;

/// Some solutions, each with its options in increasing order.
pub type Batch = Lists<OptionId>;

/// What a query wants of its solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Count,
    /// To list those of several strategies, leaving out repeats.
    List,
    /// To list those of the one strategy that finds any.
    ListOfOne,
}

pub struct Ledger {
    goal: Goal,
    limit: u64,
    book: Mutex<Book>,
}

#[derive(Default)]
struct Book {
    /// There are known to be this many different solutions. When listing, all have been queued.
    found: u64,
    /// Those that the tree search has come to.
    visited: u64,
    /// The exact number, from a strategy that does not find them one by one.
    total: Option<BigUint>,
    /// Solutions that may be found again, and whether the tree search has come to each.
    seen: FxHashMap<Box<[OptionId]>, bool>,
    seen_options: usize,
    /// Solutions are so many that only the tree search, which needs no memory of them, goes on.
    is_closed: bool,
    queue: VecDeque<Batch>,
}

impl Ledger {
    pub fn new(goal: Goal, limit: u64) -> Self {
        Self { goal, limit, book: Mutex::default() }
    }

    pub fn is_listing(&self) -> bool {
        self.goal != Goal::Count
    }

    /// The number of different solutions so far, up to the limit.
    pub fn found(&self) -> u64 {
        lock(&self.book).found.min(self.limit)
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn is_at_limit(&self) -> bool {
        self.found() == self.limit
    }

    /// The most solutions that the tree search need visit before it reports again.
    pub fn wanted(&self) -> u64 {
        let book = lock(&self.book);
        self.limit.saturating_sub(if self.is_listing() { book.found } else { book.visited })
    }

    /// Adds `count` solutions of the tree search. When listing, they are in `batch`.
    pub(super) fn add_visited(&self, count: u64, mut batch: Batch) {
        let book = &mut *lock(&self.book);
        book.visited += count;
        book.close_if_full(self.goal);
        if self.goal == Goal::Count {
            book.found = book.found.max(book.visited);
            return;
        }
        if self.goal == Goal::List && !(book.is_closed && book.seen.is_empty()) {
            let mut new = Batch::default();
            for solution in batch.iter().filter(|solution| book.is_new_to_tree(solution)) {
                new.push(solution.iter().copied());
            }
            batch = new;
        }
        book.enqueue(batch);
    }

    /// Adds a solution from any other strategy, its options in increasing order. Returns false,
    /// and leaves it out, if only the tree search may add any more.
    #[must_use]
    pub fn add(&self, solution: &[OptionId]) -> bool {
        let book = &mut *lock(&self.book);
        book.close_if_full(self.goal);
        if book.is_closed {
            return false;
        }
        let is_new = self.goal == Goal::ListOfOne || book.remember(solution, false);
        if self.goal == Goal::Count {
            book.found = book.found.max(book.seen.len() as u64);
        } else if is_new {
            let mut batch = Batch::default();
            batch.push(solution.iter().copied());
            book.enqueue(batch);
        }
        true
    }

    /// Notes, when counting, that a strategy has come to `count` different solutions.
    pub fn raise_to(&self, count: u64) {
        let mut book = lock(&self.book);
        book.found = book.found.max(count);
    }

    pub fn set_total(&self, total: BigUint) {
        lock(&self.book).total = Some(total);
    }

    pub fn take_total(&self) -> Option<BigUint> {
        lock(&self.book).total.take()
    }

    /// The oldest solutions that are yet to be listed. They may run past the limit.
    pub fn next_batch(&self) -> Option<Batch> {
        lock(&self.book).queue.pop_front()
    }

    /// The number of batches that are yet to be listed.
    pub fn backlog(&self) -> usize {
        lock(&self.book).queue.len()
    }
}

impl Book {
    fn enqueue(&mut self, batch: Batch) {
        self.found += batch.len() as u64;
        self.queue.extend((batch.len() > 0).then_some(batch));
    }

    /// Returns whether `solution` is new.
    fn remember(&mut self, solution: &[OptionId], is_visited: bool) -> bool {
        if let Some(was_visited) = self.seen.get_mut(solution) {
            *was_visited |= is_visited;
            return false;
        }
        self.seen.insert(solution.into(), is_visited);
        self.seen_options += solution.len() + OPTIONS_PER_ENTRY;
        true
    }

    fn is_new_to_tree(&mut self, solution: &[OptionId]) -> bool {
        match self.is_closed {
            true => self.seen.remove(solution).is_none(),
            false => self.remember(solution, true),
        }
    }

    fn close_if_full(&mut self, goal: Goal) {
        let is_flooded = goal == Goal::List && self.visited > MOST_VISITS_REMEMBERED;
        if !self.is_closed && (is_flooded || self.seen_options > MOST_OPTIONS_REMEMBERED) {
            self.is_closed = true;
            self.seen.retain(|_, is_visited| !*is_visited);
        }
    }
}
