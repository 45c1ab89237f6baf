//! The three units of cost: the problem's, the certificate's and the simplex method's.

use std::sync::Arc;

use super::program::{Label, Program};
use crate::cover::engine::integers::gcd;

/// A tick is split into up to 2 to this power, so that rounding the duals loses next to nothing.
const FRACTION_BITS: u32 = 30;
/// Ticks are split no further than keeps each cost within this many bits.
const COST_BITS: u32 = 80;
/// The least and the greatest perturbation, for a typical cost of 1.
const PERTURBATION: (f64, f64) = (1e-8, 1e-4);
/// The part of a tick that perturbation may add to the cost of a solution.
const DISTORTION: f64 = 0.02;
/// The unit changes only if the typical cost has fallen by this factor.
const WORTHWHILE_REFIT: f64 = 1000.0;

#[derive(Clone, Copy)]
pub struct Scale {
    /// The greatest common divisor of the scaled costs. Solutions differ by whole ticks.
    pub tick: i128,
    /// No solution costs more.
    pub dearest: i128,
    /// A program counts a tick as 2 to this power.
    shift: u32,
    /// What the simplex method counts as 1, in a program's units: a typical cost.
    pub unit: f64,
    /// The simplex method sees each cost raised by up to this much, so that it meets few ties.
    perturbation: f64,
}

impl Scale {
    /// The scale of a problem's `costs`, yet to be [fitted](Self::fitted).
    pub fn new(costs: impl Iterator<Item = i128> + Clone) -> Self {
        let sizes = costs.clone().map(i128::abs);
        let tick = sizes.clone().fold(0, gcd).max(1);
        let bits = (sizes.max().unwrap_or(0) / tick + 1).ilog2();
        let shift = COST_BITS.saturating_sub(bits).min(FRACTION_BITS);
        let dearest = costs.map(|cost| cost.max(0)).sum();
        Self { tick, dearest, shift, unit: f64::INFINITY, perturbation: 0.0 }
    }

    /// Suits the simplex method's unit to `program`, unless it can already tell ticks apart.
    pub fn fitted(self, program: &Program) -> Self {
        if self.perturbation > PERTURBATION.0 {
            return self;
        }
        let sample = program.costs.iter().step_by(program.column_count() / 100 + 1);
        let mut sizes: Vec<_> = sample.map(|cost| cost.abs()).filter(|&size| size > 0).collect();
        sizes.sort_unstable();
        let tick = (1u64 << self.shift) as f64;
        let unit = sizes.get(sizes.len() / 2).map_or(tick, |&median| tick.max(median as f64));
        // Another perturbation has another optimum, which takes pivots to reach.
        if unit * WORTHWHILE_REFIT > self.unit {
            return self;
        }
        let allowed = DISTORTION * tick / unit / (program.row_count() + 1) as f64;
        Self { unit, perturbation: allowed.clamp(PERTURBATION.0, PERTURBATION.1), ..self }
    }

    /// The most that a program may count for a solution that costs no more than `cost`.
    pub fn fixed(self, cost: i128) -> i128 {
        let ticks = if self.tick == 1 { cost } else { cost.div_euclid(self.tick) };
        ticks.saturating_mul(1 << self.shift)
    }

    /// The least cost of a solution for which a program counts at least `bound`.
    pub fn whole(self, bound: i128) -> i128 {
        (-(-bound >> self.shift)).saturating_mul(self.tick)
    }

    /// A program's cost as the problem counts it, roughly.
    pub fn guess(self, cost: f64) -> f64 {
        cost * self.tick as f64 / (1u64 << self.shift) as f64
    }

    /// An objective above which the certificate should find `program`'s bound above `most`.
    pub fn cutoff(self, program: &Program, most: i128) -> f64 {
        let error = self.perturbation * (program.row_count() + 1) as f64;
        most.saturating_sub(program.offset) as f64 / self.unit + 2.0 * error
    }

    /// The costs for the simplex method.
    pub fn floats(self, program: &Program) -> Arc<[f64]> {
        let float = |(&cost, &label): (&i128, &Label)| {
            // Conversion from 64 bits is a single instruction.
            let cost = i64::try_from(cost).map_or_else(|_| wide(cost), |cost| cost as f64);
            cost / self.unit + self.perturbation * noise(label)
        };
        program.costs.iter().zip(&program.labels).map(float).collect()
    }
}

/// Kept apart, or the compiler would make this slow conversion of every cost.
#[cold]
#[inline(never)]
fn wide(cost: i128) -> f64 {
    cost as f64
}

/// From 0 to 1, and the same for a column in every program.
fn noise(label: Label) -> f64 {
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    f64::from((mix(mix(u64::from(label) + 1)) >> 32) as u32) / f64::from(u32::MAX)
}
