//! Algorithm X on bitsets, hundreds of states at a time.
//!
//! A step deals children of the stack's top states into a batch, examines them all with one pass
//! of vector instructions, and pushes those that branch. Nothing is ever undone. When a batch has
//! few options left between its states, it moves to a smaller table, on the next level.

mod batch;
mod cost;
mod deal;
mod forecast;
mod groups;
mod lanes;
mod parts;
mod repack;
mod row;
mod stack;
mod table;

use std::hint::select_unpredictable;

use batch::Batch;
pub use cost::Size;
use deal::Deal;
use fearless_simd::dispatch;
use forecast::{Forecast, Odometer};
use groups::Workshop;
use lanes::LANES;
use stack::{Fork, Stack};
use table::Table;

use super::history::{History, NO_ITEM};
use super::residual::Residual;
use super::step::{Effort, Step};
use crate::cover::tally::Tally;
use crate::cover::tuning::WORK_PER_STEP;
use crate::cover::tuning::bitset::*;

/// Shares stop shrinking here, since some processors are slow with smaller floats.
const LEAST_SHARE: f32 = 1e-30;

/// A table, and the states that are in its terms.
#[derive(Debug, Default)]
struct Level {
    table: Table,
    stack: Stack,
    /// The branches, best first: the items, and last of all [`Table::any_option`].
    order: Vec<u32>,
    /// The same, as the problem numbers its items.
    causes: Vec<u32>,
    /// For each bit of a row, the same bit in the level before.
    sources: Vec<u32>,
    /// The states with which this level began, in terms of the level before, keeping only the
    /// taken options that this table lacks. Of each fork only the seed matters.
    seeds: Stack,
    /// The steps taken on this level, and the engine's count when it began.
    steps: u64,
    began: Odometer,
}

impl Level {
    /// Puts the items that fail most first.
    fn sort_items(&mut self, history: &History) {
        let items = &self.table.groups.items;
        self.order[..items.len()].sort_by_key(|&item| {
            let item = items[item as usize];
            (history.ease()[item.index()].to_bits(), item)
        });
        let cause = |&branch: &u32| items.get(branch as usize).map_or(NO_ITEM, |item| item.0);
        self.causes.clear();
        self.causes.extend(self.order.iter().map(cause));
    }
}

/// The engine. While it has states, they all lie within one [`Residual`] problem.
#[derive(Debug)]
pub struct Bitset {
    simd: fearless_simd::Level,
    /// The first `depth` are in use; the rest are kept for their memory.
    levels: Vec<Level>,
    depth: usize,
    batch: Batch,
    /// Has a length while the batch's branching states have yet to be pushed.
    deal: Deal,
    /// The solutions in the batch that have yet to be reported.
    unreported: u64,
    /// Their lanes, last first, once someone has asked.
    solved: Vec<u16>,
    /// The step from which sweeps are made.
    sweep_from: u64,
    /// The sweeps of the latest step.
    sweeps: u32,
    forecast: Forecast,
    workshop: Workshop,
    odometer: Odometer,
    /// Since the last pause.
    effort: Effort,
    /// The work that links take for a node.
    links_pace: u64,
    /// How much more than links this engine has lately taken.
    lag: u64,
    /// The part of the whole tree that is not yet reported as done.
    unfinished: f64,
    /// The work since progress was last reported.
    work_unreported: u64,
}

impl Bitset {
    pub fn new(simd: fearless_simd::Level) -> Self {
        Self {
            simd,
            levels: vec![Level::default()],
            depth: 0,
            batch: Batch::default(),
            deal: Deal::default(),
            solved: Vec::with_capacity(LANES),
            unreported: 0,
            sweep_from: 0,
            sweeps: 0,
            forecast: Forecast::default(),
            workshop: Workshop::default(),
            odometer: Odometer::default(),
            effort: Effort::default(),
            links_pace: 0,
            lag: 0,
            unfinished: 0.0,
            work_unreported: 0,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.depth > 0
    }

    /// Searches until `tally` has `target` solutions, no state is left or it is time to pause.
    pub fn advance(
        &mut self,
        residual: &impl Residual,
        history: &mut History,
        tally: &mut Tally,
        target: u64,
    ) -> Step {
        loop {
            let counted = self.unreported.min(target - tally.solutions);
            self.unreported -= counted;
            tally.solutions += counted;
            if tally.solutions == target {
                return Step::Found;
            }
            if self.deal.len > 0 {
                self.push_batch(residual, history, tally);
            }
            while self.is_busy() && self.levels[self.depth - 1].stack.forks.is_empty() {
                self.leave_level();
            }
            if !self.is_busy() || self.effort.work >= WORK_PER_STEP {
                self.report_progress(tally);
                return if self.is_busy() { Step::Paused } else { Step::Done };
            }
            self.examine_batch(history, tally);
        }
    }

    /// What has been spent since this was last called. Call it at each pause.
    pub fn take_effort(&mut self) -> Effort {
        std::mem::take(&mut self.effort)
    }

    /// Whether batches have been so thin that links would have been faster, by more than it costs
    /// to come back.
    pub fn lags(&self) -> bool {
        self.lag > 2 * Size::of(&self.levels[0].table).start()
    }

    /// Adds up the waiting states, if that costs little beside the work done since the last time.
    fn report_progress(&mut self, tally: &mut Tally) {
        let stacks = self.levels[..self.depth].iter().map(|level| &level.stack.forks);
        self.work_unreported += self.effort.work;
        if self.work_unreported
            >= WORK_PER_STATE_ADDED * stacks.clone().map(Vec::len).sum::<usize>() as u64
        {
            let waiting = stacks.flatten().map(Fork::total_share).sum::<f64>().min(self.unfinished);
            tally.done += self.unfinished - waiting;
            (self.unfinished, self.work_unreported) = (waiting, 0);
        }
    }

    /// Deals a batch from the deepest level, and finds out what each of its states comes to.
    fn examine_batch(&mut self, history: &History, tally: &mut Tally) {
        let held = |level: &Level| level.stack.forks.len() * level.table.words;
        let held = self.levels[..self.depth].iter().map(held).sum();
        let (level, steps) = (&mut self.levels[self.depth - 1], self.odometer.steps);
        if level.steps.is_multiple_of(interval(steps, MOST_STEPS_PER_SORT)) {
            level.sort_items(history);
        }
        level.steps += 1;
        let Level { table, stack, order, .. } = level;
        let batch = &mut self.batch;
        stack.deal(table, cost::width(held, table.words), &mut self.deal, &mut batch.columns);

        let (dealt, size) = (self.deal.len, Size::of(table));
        let worthwhile = size.moves_worth_a_sweep(dealt);
        let sweeping = (steps >= self.sweep_from).then_some(worthwhile * NEXT_SWEEP_MARGIN);
        let sweeps =
            dispatch!(self.simd, simd => batch.examine(simd, table, order, dealt, sweeping));
        if sweeps.count > 0 && sweeps.first_moves < worthwhile {
            self.sweep_from = steps + STEPS_PER_TRIAL;
        }
        self.sweeps = sweeps.count;
        self.unreported = batch.solved_count().into();
        self.solved.clear();

        let work = size.swept_step(dealt, sweeps.count);
        let nodes = (dealt as f32 * (1.0 + sweeps.moves)) as u64;
        self.effort += Effort { work, nodes };
        self.lag = (self.lag + work).saturating_sub(nodes * self.links_pace);
        self.odometer = Odometer { steps: steps + 1, states: self.odometer.states + dealt as u64 };
        tally.nodes += dealt as u64;
    }

    /// Tells `history` how some of the `dealt` lanes turned out.
    fn teach(&self, history: &mut History, dealt: usize) {
        let stride = interval(self.odometer.steps, MOST_LANES_PER_LESSON) as usize;
        for lane in (self.odometer.steps as usize % stride..dealt).step_by(stride) {
            let verdict = self.batch.verdict(lane);
            let failed = !verdict.is_branching() && !verdict.is_solved();
            if !verdict.is_branching() || verdict.ways() > 1 {
                history.record(self.deal.parent(lane).cause, failed);
            }
            if verdict.ways() == 0 {
                history.blame(self.levels[self.depth - 1].causes[verdict.rank()]);
            }
        }
    }

    /// Pushes the branching states of the batch, on whichever level suits them.
    fn push_batch(&mut self, residual: &impl Residual, history: &mut History, tally: &mut Tally) {
        let (dealt, batch, deal) = (std::mem::take(&mut self.deal.len), &self.batch, &self.deal);
        self.teach(history, dealt);
        let mut lanes = [0; LANES];
        let count = select(&mut lanes, dealt, |lane| batch.verdict(lane).is_branching());
        let lanes = &lanes[..count];
        let Level { stack, order, causes, .. } = &mut self.levels[self.depth - 1];
        let (order, causes) = (&order[..], &causes[..order.len()]);
        stack.forks.extend(lanes.iter().map(|&lane| {
            let (verdict, parent) = (batch.verdict(lane.into()), deal.parent(lane.into()));
            let (rank, ways) = (verdict.rank(), verdict.ways());
            Fork {
                branch: order[rank],
                ways,
                share: (parent.share / ways as i32 as f32).max(LEAST_SHARE),
                cause: select_unpredictable(ways > 1, causes[rank], parent.cause),
                seed: parent.seed,
            }
        }));
        tally.guesses += u64::from(batch.guessing.count());

        if count > 0 {
            self.change_level(residual, dealt, lanes);
        }
        let Level { table, stack, .. } = &mut self.levels[self.depth - 1];
        stack.collect(table, &self.batch.columns, lanes);
    }
}

/// An interval that grows from 1 to `most` with the `steps` taken.
fn interval(steps: u64, most: u64) -> u64 {
    (steps / STEPS_PER_NOTCH).clamp(1, most)
}

/// Lists those of the first `dealt` lanes that are `wanted`, last first, and returns how many.
#[inline]
fn select(lanes: &mut [u16], dealt: usize, wanted: impl Fn(usize) -> bool) -> usize {
    let (lanes, mut count) = (&mut lanes[..LANES], 0);
    for lane in (0..dealt.min(LANES)).rev() {
        lanes[count % LANES] = lane as u16;
        count += usize::from(wanted(lane));
    }
    count
}
