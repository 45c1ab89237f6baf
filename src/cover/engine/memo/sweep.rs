//! Carries every state through the steps of a plan, merging the states that meet.

use num_bigint::BigUint;

use super::plan::{Bits, Plan};
use super::table::{Rows, Table};
use crate::cover::tally::Work;
use crate::cover::tuning::memo::*;

/// A count that is made a little at a time, so that it can share a thread and be abandoned.
pub trait Sweeping: Send + Sync {
    /// Makes a burst of moves and returns their work, or `None` if the count is complete.
    fn advance(&mut self) -> Option<Work>;
    /// The solutions counted so far. Most are counted at the very end.
    fn total(&self) -> &BigUint;
    /// How the count is going.
    fn outlook(&self) -> Outlook;
}

/// How a sweep is going.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The share of the steps that lie behind the current states.
    pub passed: f64,
    /// It is at its memory cap, and so merges less.
    pub cramped: bool,
    /// Its many states have hardly merged, so it is only a slow way to visit every solution.
    pub futile: bool,
}

/// States that wait at `step`, of which those before `next` have been dealt with.
#[derive(Default)]
struct Batch<const WORDS: usize> {
    step: usize,
    rows: Rows<WORDS>,
    next: usize,
}

/// A state on its way to the table of `step`, from row `source` of the current batch.
struct Arrival<const WORDS: usize> {
    state: Bits<WORDS>,
    step: usize,
    source: usize,
}

/// A count under way.
///
/// # Invariant
///
/// The answer is `total`, plus each waiting state's count times its number of completions. So
/// states may be dealt with in any order. Going step by step merges the most; when that needs too
/// much memory, all are shelved and then taken up a few at a time, the furthest first.
pub struct Sweep<const WORDS: usize> {
    plan: Plan<WORDS>,
    current: Batch<WORDS>,
    /// By step. Those up to the current step, and those past `furthest`, are empty.
    tables: Vec<Table<WORDS>>,
    furthest: usize,
    arrivals: Vec<Arrival<WORDS>>,
    shelf: Vec<Batch<WORDS>>,
    /// What is left of the memory cap beside the shelf.
    spare_bytes: isize,
    total: BigUint,
    futile: bool,
}

impl<const WORDS: usize> Sweep<WORDS> {
    pub fn new(plan: Plan<WORDS>, memory: usize) -> Self {
        let mut tables: Vec<Table<WORDS>> = Vec::new();
        tables.resize_with(plan.steps.len() + 1, Table::default);
        tables[0].add(&plan.steps.first().map_or([0; WORDS], |step| step.preset), &[1]);
        let rows = std::mem::take(&mut tables[0]).into_rows();
        Self {
            plan,
            current: Batch { step: 0, rows, next: 0 },
            tables,
            furthest: 0,
            arrivals: Vec::new(),
            shelf: Vec::new(),
            spare_bytes: memory.min(Table::<WORDS>::MAX_ROWS * 32) as isize,
            total: BigUint::ZERO,
            futile: false,
        }
    }

    /// The memory for the tables: half of what is spare, since a table grows by leaps.
    fn room(&self) -> usize {
        (self.spare_bytes / 2).max(LEAST_ROOM as isize) as usize
    }

    /// Makes every move from some of the current states, and returns the work done.
    fn burst(&mut self) -> usize {
        let Self { plan, current, arrivals, .. } = self;
        let Some(step) = plan.steps.get(current.step) else {
            let ways = current.rows.get(current.next).1.iter().flat_map(|limb| limb.to_le_bytes());
            self.total += BigUint::from_bytes_le(&ways.collect::<Vec<_>>());
            current.next += 1;
            return 1;
        };
        let (blockers, effects) =
            (&plan.blockers[step.moves.clone()], &plan.effects[step.moves.clone()]);
        let (mut work, mut furthest, rows) = (0, self.furthest, current.rows.len());
        while work < BURST && arrivals.len() < ARRIVALS && current.next < rows {
            let source = current.next;
            let (state, ways) = current.rows.get(source);
            current.next += 1;
            work += blockers.len() / 8 + 1;
            for (blockers, effects) in blockers.chunks(64).zip(effects.chunks(64)) {
                // Gathered first, since a branch on each move would be unpredictable.
                let mut fitting = blockers.iter().rev().fold(0u64, |fitting, blockers| {
                    fitting << 1 | u64::from(disjoint(state, blockers))
                });
                while fitting != 0 {
                    let effect = &effects[fitting.trailing_zeros() as usize];
                    fitting &= fitting - 1;
                    work += ways.len();
                    let mut next =
                        std::array::from_fn(|w| (state[w] + effect.add[w]) | effect.set[w]);
                    if let Some(landing) = plan.next_decision(current.step, &mut next) {
                        furthest = furthest.max(landing);
                        arrivals.push(Arrival { state: next, step: landing, source });
                    }
                }
            }
        }
        self.furthest = furthest;
        self.deliver();
        work
    }

    /// Puts the arrivals in their tables.
    fn deliver(&mut self) {
        // Large tables miss the cache. Loads that nothing waits for can all miss at once.
        if self.current.rows.len() >= UNCACHED_ROWS {
            for peek in [Table::peek_slot, Table::peek_row] {
                let peeks = self.arrivals.iter().map(|it| peek(&self.tables[it.step], &it.state));
                std::hint::black_box(peeks.fold(0, |all, word| all ^ word));
            }
        }
        for Arrival { state, step, source } in self.arrivals.drain(..) {
            self.tables[step].add(&state, self.current.rows.get(source).1);
        }
    }

    /// Makes the nearest waiting states current, or fails if there are none.
    fn take_next_batch(&mut self) -> bool {
        let ahead = self.current.step + 1..=self.furthest;
        if let Some(step) = ahead.into_iter().find(|&step| !self.tables[step].is_empty()) {
            let rows = std::mem::take(&mut self.tables[step]).into_rows();
            self.futile |= rows.len() >= TELLING_ROWS && rows.merged_less_than(2);
            self.current = Batch { step, rows, next: 0 };
        } else if let Some(mut batch) = self.shelf.pop() {
            self.spare_bytes += batch.rows.bytes() as isize;
            // A small share of the room, to leave the states some in which to multiply.
            let share = (batch.rows.len() * (self.room() / 16) / batch.rows.bytes()).max(1);
            let rows = batch.rows.split_off(batch.rows.len().saturating_sub(share));
            self.current = Batch { step: batch.step, rows, next: 0 };
            self.furthest = batch.step;
            self.shelve(batch.step, batch.rows);
        } else {
            return false;
        }
        true
    }

    fn shelve(&mut self, step: usize, mut rows: Rows<WORDS>) {
        if rows.len() > 0 {
            rows.split_off(rows.len());
            self.spare_bytes -= rows.bytes() as isize;
            self.shelf.push(Batch { step, rows, next: 0 });
        }
    }

    fn keep_within_memory(&mut self) {
        let ahead = self.current.step + 1..self.furthest + 1;
        let tables: usize = self.tables[ahead.clone()].iter().map(Table::bytes).sum();
        if tables + self.current.rows.bytes() > self.room() {
            let rest = self.current.rows.split_off(self.current.next);
            self.shelve(self.current.step, rest);
            for step in ahead {
                let rows = std::mem::take(&mut self.tables[step]).into_rows();
                self.shelve(step, rows);
            }
        }
    }
}

impl<const WORDS: usize> Sweeping for Sweep<WORDS> {
    fn advance(&mut self) -> Option<Work> {
        let mut work = 0;
        while work < BURST {
            if self.current.next == self.current.rows.len() && !self.take_next_batch() {
                return None;
            }
            work += self.burst() + 16;
        }
        self.keep_within_memory();
        Some(work as Work * WORK_PER_MOVE)
    }

    fn total(&self) -> &BigUint {
        &self.total
    }

    fn outlook(&self) -> Outlook {
        Outlook {
            passed: self.current.step as f64 / self.plan.steps.len().max(1) as f64,
            cramped: !self.shelf.is_empty(),
            futile: self.futile,
        }
    }
}

impl<const WORDS: usize> Plan<WORDS> {
    /// Moves `state` out of step `from`, and on past every item that is full. Returns the step at
    /// which it stops, or `None` if it has left an item short.
    #[inline]
    fn next_decision(&self, from: usize, state: &mut Bits<WORDS>) -> Option<usize> {
        let mut step = &self.steps[from];
        if state[step.word % WORDS] & step.field < step.floor {
            return None;
        }
        for (next, index) in self.steps[from + 1..].iter().zip(from + 1..) {
            *state = std::array::from_fn(|word| state[word] & step.keep[word] | next.preset[word]);
            if state[next.word % WORDS] & next.full == 0 {
                return (!next.moves.is_empty()).then_some(index);
            }
            step = next;
        }
        *state = [0; WORDS];
        Some(self.steps.len())
    }
}

#[inline]
fn disjoint<const WORDS: usize>(a: &Bits<WORDS>, b: &Bits<WORDS>) -> bool {
    a.iter().zip(b).fold(0, |common, (a, b)| common | a & b) == 0
}
