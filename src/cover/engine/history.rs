//! How often branching on each item has led straight to a dead end. Both engines learn from it.

use crate::cover::tuning::history::*;

/// Stands for the item of a state that no item's branch led to.
pub const NO_ITEM: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Record {
    tries: f32,
    failure_rate: f32,
}

const UNTRIED: Record = Record { tries: PRIOR_TRIES, failure_rate: PRIOR_RATE };

/// A record for each primary item.
#[derive(Clone, Debug)]
pub struct History {
    records: Vec<Record>,
    /// Follows from the rates. It is kept because it is read far more often than written.
    ease: Vec<f32>,
}

impl History {
    pub fn new(items: usize) -> Self {
        Self { records: vec![UNTRIED; items], ease: vec![UNTRIED.ease(); items] }
    }

    pub fn forget(&mut self) {
        self.records.fill(UNTRIED);
        self.ease.fill(UNTRIED.ease());
    }

    /// Notes whether a branch of `item` failed before the next guess. Ignores [`NO_ITEM`].
    #[inline]
    pub fn record(&mut self, item: u32, failed: bool) {
        let Some(record) = self.records.get_mut(item as usize) else { return };
        record.tries += f32::from(record.tries < MEMORY);
        let result = if failed { 1.0 } else { LEAST_RATE };
        record.failure_rate += (result - record.failure_rate) / record.tries;
        self.ease[item as usize] = record.ease();
    }

    /// Notes that `item` ran out of options. Branching on it sooner might have shown that.
    #[inline]
    pub fn blame(&mut self, item: u32) {
        self.record(item, true);
    }

    /// For each item, a factor on the number of its branches: the least product is the best choice.
    #[inline]
    pub fn ease(&self) -> &[f32] {
        &self.ease
    }
}

impl Record {
    #[inline]
    fn ease(self) -> f32 {
        self.failure_rate.sqrt().recip()
    }
}
