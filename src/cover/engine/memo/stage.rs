//! The states of a sweep: those at its step, those ahead, and those shelved for want of memory.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::plan::Plan;
use super::table::{Rows, Table, to_number};
use crate::cover::tally::lock;
use crate::cover::tuning::memo::*;

/// What a sweep may use, and what it is for.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The cap on the tables, in bytes.
    pub memory: usize,
    /// The copies of the strategy that may work at once.
    pub hands: usize,
    /// Whether to keep every state, so that solutions can be drawn.
    pub keeps_history: bool,
}

/// States that wait at `step`.
pub struct Layer<const WORDS: usize> {
    pub step: usize,
    pub rows: Rows<WORDS>,
}

/// A share of the states ahead: a table for each step after the current one, as far as any go.
pub type Shard<const WORDS: usize> = VecDeque<Table<WORDS>>;

/// # Invariant
///
/// The answer is `total`, plus each waiting state's count times its number of completions. So
/// states may be dealt with in any order. Going step by step merges the most; when that needs too
/// much memory, all are shelved and then taken up a few at a time, the furthest first.
pub struct Stage<const WORDS: usize> {
    terms: Terms,
    pub step: usize,
    /// The states at `step`, and the portions of them that are dealt with at once.
    pub sources: Vec<Rows<WORDS>>,
    portions: Vec<(usize, Range<usize>)>,
    /// The portions that no hand has claimed. Each has a run of its own to start on, so that hands
    /// seldom want the same shard.
    unclaimed: Vec<Mutex<Range<usize>>>,
    /// One while the states are few, and then many. Their number is a power of two.
    pub shards: Vec<Mutex<Shard<WORDS>>>,
    /// The size of the sources and of the shards.
    pub bytes: AtomicUsize,
    shelf: Vec<Layer<WORDS>>,
    pub history: Vec<Layer<WORDS>>,
    /// What is left of the memory cap beside the shelf and the history.
    spare_bytes: isize,
    /// The room that the tables have whatever the cap, so that there is progress.
    least_room: usize,
    pub total: BigUint,
    /// Its many states have hardly merged, so it is only a slow way to visit every solution.
    pub is_futile: bool,
}

/// Why a stage has no more states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Close {
    Counted,
    /// The history has outgrown the memory.
    Overflowed,
}

impl<const WORDS: usize> Stage<WORDS> {
    pub fn new(plan: &Plan<WORDS>, terms: Terms) -> Self {
        let mut start = Table::default();
        start.add(&plan.start(), &[1]);
        let mut stage = Self {
            terms,
            step: 0,
            sources: vec![start.into_rows()],
            portions: Vec::new(),
            unclaimed: (0..terms.hands).map(|_| Mutex::default()).collect(),
            shards: vec![Mutex::default()],
            bytes: AtomicUsize::new(0),
            shelf: Vec::new(),
            history: Vec::new(),
            spare_bytes: terms.memory.min(Table::<WORDS>::MAX_ROWS * 32) as isize,
            least_room: LEAST_ROOM,
            total: BigUint::ZERO,
            is_futile: false,
        };
        stage.open(plan);
        stage
    }

    /// Some states for `hand` to deal with, as a source and its rows, unless it is time to move on.
    pub fn claim(&self, hand: usize) -> Option<(usize, Range<usize>)> {
        if self.is_full() {
            return None;
        }
        let (others, own) = self.unclaimed.split_at(hand);
        let mut others = own[1..].iter().chain(others);
        let next = lock(&own[0]).next();
        let portion = next.or_else(|| others.find_map(|run| lock(run).next_back()))?;
        Some(self.portions[portion].clone())
    }

    /// Whether some states are shelved, so that fewer merge.
    pub fn is_cramped(&self) -> bool {
        !self.shelf.is_empty()
    }

    /// Makes other states current, unless another hand has done so. No claim may be outstanding.
    pub fn move_on(&mut self, plan: &Plan<WORDS>) -> Result<(), Close> {
        if self.is_full() && self.terms.keeps_history {
            return Err(Close::Overflowed);
        } else if self.is_full() {
            self.shelve_all();
        } else if self.unclaimed.iter().any(|run| !lock(run).is_empty()) {
            return Ok(());
        }
        for mut rows in self.sources.drain(..) {
            *self.bytes.get_mut() -= rows.bytes();
            if self.terms.keeps_history {
                rows.shrink();
                self.spare_bytes -= rows.bytes() as isize;
                self.history.push(Layer { step: self.step, rows });
            }
        }
        while self.sources.is_empty() {
            let next = self.pop_step().or_else(|| Some(vec![self.unshelve()?]));
            self.sources = next.ok_or(Close::Counted)?;
        }
        self.open(plan);
        Ok(())
    }

    /// The memory for the tables: half of what is spare, since a table grows by leaps.
    fn room(&self) -> usize {
        (self.spare_bytes / 2).max(self.least_room as isize) as usize
    }

    fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) > self.room()
            || self.terms.keeps_history && self.spare_bytes < -(LEAST_ROOM as isize)
    }

    /// Deals out the sources, which are new.
    fn open(&mut self, plan: &Plan<WORDS>) {
        *self.bytes.get_mut() += self.sources.iter().map(Rows::bytes).sum::<usize>();
        self.portions.clear();
        if let Some(step) = plan.steps.get(self.step) {
            let length = (BURST / step.moves.len().max(1)).max(1);
            for (source, end) in self.sources.iter().map(Rows::len).enumerate() {
                let starts = (0..end).step_by(length);
                self.portions.extend(starts.map(|start| (source, start..end.min(start + length))));
            }
        } else {
            // Only the empty state comes to the end.
            self.total += self.sources.iter().map(|it| to_number(it.get(0).1)).sum::<BigUint>();
        }
        let (portions, hands) = (self.portions.len(), self.terms.hands);
        for (hand, run) in self.unclaimed.iter().enumerate() {
            *lock(run) = (portions * hand).div_ceil(hands)..(portions * (hand + 1)).div_ceil(hands);
        }

        let is_telling = self.sources.iter().map(Rows::len).sum::<usize>() >= TELLING_ROWS;
        let largest = self.sources.iter().max_by_key(|rows| rows.len()).filter(|_| is_telling);
        self.is_futile |= largest.is_some_and(|rows| rows.merged_less_than(2));
        // A state that is now put in a second shard merges a step later, which would spoil a history.
        let may_spread = self.shards.len() == 1 && !self.terms.keeps_history;
        if may_spread && *self.bytes.get_mut() > SHARED_BYTES {
            let shards = (SHARDS_PER_HAND * hands).next_power_of_two().min(MOST_SHARDS);
            self.shards.resize_with(shards, Mutex::default);
        }
    }

    /// Passes to the next step and takes its states, unless there are none ahead.
    fn pop_step(&mut self) -> Option<Vec<Rows<WORDS>>> {
        let mut tables = self.shards.iter().filter_map(|shard| lock(shard).pop_front()).peekable();
        tables.peek()?;
        self.step += 1;
        let bytes = self.bytes.get_mut();
        let tables = tables.inspect(|table| *bytes -= table.bytes());
        Some(tables.filter(|table| !table.is_empty()).map(Table::into_rows).collect())
    }

    fn shelve_all(&mut self) {
        let mut rest = Rows::default();
        let mut sources = std::mem::take(&mut self.sources);
        // From the last, so that each source can be freed as it is copied.
        for run in self.unclaimed.iter().rev() {
            for portion in std::mem::take(&mut *lock(run)).rev() {
                let (source, rows) = self.portions[portion].clone();
                sources.truncate(source + 1);
                rest.append(&sources[source], rows);
            }
        }
        drop(sources);
        self.shelve(rest);
        while let Some(parts) = self.pop_step() {
            let whole = parts.into_iter().reduce(|mut whole, part| {
                whole.append(&part, 0..part.len());
                whole
            });
            self.shelve(whole.unwrap_or_default());
        }
        *self.bytes.get_mut() = 0;
    }

    fn shelve(&mut self, mut rows: Rows<WORDS>) {
        if rows.len() > 0 {
            rows.shrink();
            self.spare_bytes -= rows.bytes() as isize;
            self.shelf.push(Layer { step: self.step, rows });
        }
    }

    /// Goes back to some of the furthest shelved states. None may be ahead.
    fn unshelve(&mut self) -> Option<Rows<WORDS>> {
        let Layer { step, mut rows } = self.shelf.pop()?;
        self.step = step;
        self.spare_bytes += rows.bytes() as isize;
        // A small share of the room, to leave the states some in which to multiply.
        let share = (rows.len() * (self.room() / 16) / rows.bytes()).max(1);
        let taken = rows.split_off(rows.len().saturating_sub(share));
        self.least_room = self.least_room.max(taken.bytes());
        self.shelve(rows);
        Some(taken)
    }
}
