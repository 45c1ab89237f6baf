//! How often branching on each item has led straight to a dead end. Both engines learn from it.

/// Stands for the item of a state that no item's branch led to.
pub const NO_ITEM: u32 = u32::MAX;

/// A new item counts as this many tries, half of them failures, so one result moves it little.
const PRIOR_TRIES: f32 = 16.0;
/// Old results fade once there are this many, since the search has moved on.
const MEMORY: f32 = 4096.0;
/// No item is taken to fail less often than this.
const LEAST_RATE: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug)]
struct Record {
    tries: f32,
    failure_rate: f32,
    /// Follows from the rate. It is kept because it is read far more often than written.
    ease: f32,
}

const UNTRIED: Record =
    Record { tries: PRIOR_TRIES, failure_rate: 0.5, ease: std::f32::consts::SQRT_2 };

/// A record for each primary item.
#[derive(Clone, Debug)]
pub struct History(Vec<Record>);

impl History {
    pub fn new(items: usize) -> Self {
        Self(vec![UNTRIED; items])
    }

    pub fn forget(&mut self) {
        self.0.fill(UNTRIED);
    }

    /// Notes whether a branch of `item` failed before the next guess. Ignores [`NO_ITEM`].
    #[inline]
    pub fn record(&mut self, item: u32, failed: bool) {
        let Some(record) = self.0.get_mut(item as usize) else { return };
        record.tries += f32::from(record.tries < MEMORY);
        let result = if failed { 1.0 } else { LEAST_RATE };
        record.failure_rate += (result - record.failure_rate) / record.tries;
        record.ease = record.failure_rate.sqrt().recip();
    }

    /// Notes that `item` ran out of options. Branching on it sooner might have shown that.
    #[inline]
    pub fn blame(&mut self, item: u32) {
        self.record(item, true);
    }

    /// A positive factor on the number of an item's branches: the least product is the best choice.
    #[inline]
    pub fn ease(&self, item: u32) -> f32 {
        self.0[item as usize].ease
    }
}
