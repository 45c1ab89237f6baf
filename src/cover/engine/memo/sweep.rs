//! Carries every state through the steps of a plan, merging the states that meet.
//!
//! Several hands may sweep at once. Each claims a portion of the current states, and delivers
//! those that they lead to in parcels, so that it seldom holds a shard's lock.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

use num_bigint::BigUint;

use super::draw::{self, Draw};
use super::plan::{Bits, Plan};
use super::stage::{Close, Shard, Stage, Terms};
use super::table::{Table, shard_of};
use crate::budget::{Meter, Stop};
use crate::cover::OptionId;
use crate::cover::tally::{Work, lock};
use crate::cover::tuning::memo::*;

/// A count that is made a little at a time, so that it can share a thread and be abandoned.
pub trait Sweeping: Send + Sync {
    /// Does about this much work as `hand`. Returns how much, and why it ended if it has.
    fn advance(&self, hand: usize, work: Work) -> (Work, Option<Close>);
    /// The solutions counted so far. Most are counted at the very end.
    fn total(&self) -> BigUint;
    /// How the count is going.
    fn outlook(&self) -> Outlook;
    /// Uniform solutions, if there are any, from a sweep that has kept its history to the end.
    fn draw(&self, draw: &Draw, meter: &Meter) -> Result<Vec<Vec<OptionId>>, Stop>;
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
    /// It has states enough for several hands.
    pub wide: bool,
}

pub struct Sweep<const WORDS: usize> {
    plan: Plan<WORDS>,
    /// Hands share it within a step, and one has it alone between steps.
    stage: RwLock<Stage<WORDS>>,
    /// How often the stage has been moved on.
    changes: AtomicUsize,
    /// For each step, the bits that decide the shard of a state.
    keys: OnceLock<Vec<Bits<WORDS>>>,
}

/// A state on its way to the table that is `ahead` places on.
struct Arrival<'a, const WORDS: usize> {
    state: Bits<WORDS>,
    ahead: usize,
    ways: &'a [u64],
}

impl<const WORDS: usize> Sweep<WORDS> {
    pub fn new(plan: Plan<WORDS>, terms: Terms) -> Self {
        let (changes, keys) = Default::default();
        Self { stage: Stage::new(&plan, terms).into(), plan, changes, keys }
    }

    fn stage(&self) -> RwLockReadGuard<'_, Stage<WORDS>> {
        self.stage.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the stage on once the other hands are done with it, unless one of them does so first.
    /// A hand that slept on the lock would wake too late, and so wait through the next step too.
    fn move_on(&self, changes: usize) -> Result<(), Close> {
        while self.changes.load(Relaxed) == changes && !self.stage.is_poisoned() {
            if let Ok(mut stage) = self.stage.try_write() {
                self.changes.fetch_add(1, Relaxed);
                return stage.move_on(&self.plan);
            }
            std::thread::yield_now();
        }
        Ok(())
    }

    /// Makes about `wanted` moves from the current states, or fewer if it is time to move on.
    fn make_moves(&self, stage: &Stage<WORDS>, hand: usize, wanted: usize) -> usize {
        let (step, shards) = (stage.step, stage.shards.len());
        let keys = (shards > 1).then(|| &self.keys.get_or_init(|| self.plan.lasting_bits())[..]);
        let mut parcels: Vec<_> = stage.shards.iter().map(|_| Vec::new()).collect();
        let mut moves = 0;
        while moves < wanted
            && let Some((source, rows)) = stage.claim(hand)
        {
            moves += rows.len() * (self.plan.steps[step].moves.len() / 8 + 1);
            for (state, ways) in rows.map(|row| stage.sources[source].get(row)) {
                self.plan.each_move(step, state, |_, landing, state| {
                    moves += ways.len();
                    let shard = keys.map_or(0, |keys| shard_of(&state, &keys[landing], shards));
                    let parcel = &mut parcels[shard];
                    parcel.push(Arrival { state, ahead: landing - step - 1, ways });
                    // If another hand has the shard, the parcel grows a while longer.
                    if parcel.len().is_multiple_of(ARRIVALS)
                        && let Ok(mut shard) = stage.shards[shard].try_lock()
                    {
                        deliver(parcel, &mut shard, stage);
                    }
                });
            }
        }
        for (parcel, shard) in parcels.iter_mut().zip(&stage.shards) {
            if !parcel.is_empty() {
                deliver(parcel, &mut lock(shard), stage);
            }
        }
        moves
    }
}

#[inline(never)]
fn deliver<const WORDS: usize>(
    parcel: &mut Vec<Arrival<WORDS>>,
    shard: &mut Shard<WORDS>,
    stage: &Stage<WORDS>,
) {
    let furthest = parcel.iter().map(|arrival| arrival.ahead).max().unwrap_or(0);
    if furthest >= shard.len() {
        shard.resize_with(furthest + 1, Table::default);
    }
    // Large tables miss the cache. Loads that nothing waits for can all miss at once.
    if stage.bytes.load(Relaxed) >= UNCACHED_BYTES {
        for peek in [Table::peek_slot, Table::peek_row] {
            let peeks = parcel.iter().map(|it| peek(&shard[it.ahead], &it.state));
            std::hint::black_box(peeks.fold(0, |all, word| all ^ word));
        }
    }
    let mut grown = 0;
    for Arrival { state, ahead, ways } in parcel.drain(..) {
        let table = &mut shard[ahead];
        let before = table.bytes();
        table.add(&state, ways);
        grown += table.bytes() - before;
    }
    if grown > 0 {
        stage.bytes.fetch_add(grown, Relaxed);
    }
}

impl<const WORDS: usize> Sweeping for Sweep<WORDS> {
    fn advance(&self, hand: usize, work: Work) -> (Work, Option<Close>) {
        let (wanted, mut moves) = (work.div_ceil(WORK_PER_MOVE) as usize, 0);
        let close = loop {
            let changes = self.changes.load(Relaxed);
            moves += self.make_moves(&self.stage(), hand, wanted - moves);
            if moves >= wanted {
                break None;
            }
            moves += MOVES_PER_STEP;
            let close = self.move_on(changes).err();
            if close.is_some() || moves >= wanted {
                break close;
            }
        };
        (moves as Work * WORK_PER_MOVE, close)
    }

    fn total(&self) -> BigUint {
        self.stage().total.clone()
    }

    fn outlook(&self) -> Outlook {
        let stage = self.stage();
        Outlook {
            passed: stage.step as f64 / self.plan.steps.len().max(1) as f64,
            cramped: stage.is_cramped(),
            futile: stage.is_futile,
            wide: stage.shards.len() > 1 && stage.bytes.load(Relaxed) > SHARED_BYTES / 2,
        }
    }

    fn draw(&self, draw: &Draw, meter: &Meter) -> Result<Vec<Vec<OptionId>>, Stop> {
        let stage = self.stage();
        draw::solutions(&self.plan, &stage.history, &stage.total, draw, meter.clone())
    }
}
