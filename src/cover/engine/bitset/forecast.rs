//! Whether a smaller table would repay its cost, going by how long others of its size were used.

use super::Size;
use super::lanes::LANES;

/// The steps and states since the engine was made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odometer {
    pub steps: u64,
    pub states: u64,
}

/// How long a table is used: its steps, and the full batches that their states would make.
#[derive(Clone, Copy, Debug)]
struct Lifetime {
    steps: f32,
    batches: f32,
}

impl Lifetime {
    /// What is expected of a size that has not been tried.
    const HOPE: Self = Self { steps: 32.0, batches: 30.0 };

    fn approach(&mut self, target: Self, rate: f32) {
        self.steps += (target.steps - self.steps) * rate;
        self.batches += (target.batches - self.batches) * rate;
    }
}

/// The lifetimes of recent tables, by half-octaves of their options.
#[derive(Debug)]
pub struct Forecast([Lifetime; 40]);

impl Default for Forecast {
    fn default() -> Self {
        Self([Lifetime::HOPE; _])
    }
}

impl Forecast {
    fn lifetime(&mut self, options: usize) -> &mut Lifetime {
        &mut self.0[(options as u64 + 1).pow(2).ilog2() as usize]
    }

    /// Notes that a table of `options` options was used between two times.
    pub fn record(&mut self, options: usize, began: Odometer, ended: Odometer) {
        let steps = (ended.steps - began.steps) as f32;
        let batches = (ended.states - began.states) as f32 / LANES as f32;
        self.lifetime(options).approach(Lifetime { steps, batches }, 1.0 / 4.0);
    }

    /// Whether a table of only `options` of the options is likely to repay its cost.
    pub fn pays(&mut self, size: Size, options: usize, sweeps: u32) -> bool {
        // A table that is nearly as large saves too little to be measured.
        if 5 * options >= 4 * size.options {
            return false;
        }
        let smaller = size.scaled(options);
        let lifetime = self.lifetime(options);
        let work = |size: Size, steps: f32| {
            steps * size.swept_step(0, sweeps) as f32
                + lifetime.batches * (size.step(LANES) - size.step(0)) as f32
        };
        let saving = work(size, lifetime.batches) - work(smaller, lifetime.steps);
        let pays = saving > (smaller.build() + size.step(0)) as f32;
        if !pays {
            // The size is tried again in the end, since the search moves on.
            lifetime.approach(Lifetime::HOPE, 1.0 / 1024.0);
        }
        pays
    }
}
