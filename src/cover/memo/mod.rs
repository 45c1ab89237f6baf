//! Counts solutions without visiting them, by remembering subproblems.
//!
//! The primary items are decided in a fixed order. Two partial solutions that have reached the
//! same item, and have used the items still to come in the same way, have the same completions.
//! So only that *state* is kept, with the number of ways to reach it. The items that have been
//! touched but not passed are the *frontier*; while it is narrow, there are few states.

mod order;
mod plan;
mod sweep;
mod table;

use num_bigint::BigUint;

use super::incidence::Incidence;
use super::{ItemId, Problem};
use crate::budget::Meter;
use order::{Neighbours, Tie};
use plan::{Items, Layout, MAX_WORDS};
use sweep::Sweep;

/// A count that is made a little at a time, so that it can share a thread and be abandoned.
pub trait Sweeping: Send + Sync {
    /// Works for about a tenth of a millisecond, and returns whether the count is complete.
    fn advance(&mut self) -> bool;
    /// The solutions counted so far. Most are counted at the very end.
    fn total(&self) -> &BigUint;
    /// How the count is going.
    fn standing(&self) -> Standing;
}

/// How a sweep is going.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The share of the steps that lie behind the current states.
    pub passed: f64,
    /// It is at its memory cap, and so merges less.
    pub cramped: bool,
    /// Its many states have hardly merged, so it is only a slow way to visit every solution.
    pub futile: bool,
}

/// Starts a count whose tables keep within `memory` bytes, unless the frontier is too wide or
/// the time runs out.
pub fn start(problem: &Problem, memory: usize, meter: &Meter) -> Option<Box<dyn Sweeping>> {
    let incidence = Incidence::new(problem);
    let items = Items::new(problem, &incidence);
    let layout = best_layout(problem, &incidence, &items, meter)?;
    Some(match layout.words {
        1 => Box::new(Sweep::<1>::new(items.compile(&layout), memory)),
        2 => Box::new(Sweep::<2>::new(items.compile(&layout), memory)),
        3..=4 => Box::new(Sweep::<4>::new(items.compile(&layout), memory)),
        _ => Box::new(Sweep::<MAX_WORDS>::new(items.compile(&layout), memory)),
    })
}

/// About how many seconds [`start`] takes.
pub fn planning_time(problem: &Problem) -> f64 {
    let pairs: f64 =
        problem.options().map(|(_, entries)| (entries.len() as f64 + 2.0).powi(2)).sum();
    let cache_misses = (problem.entry_count() as f64 / 1e5).clamp(1.0, 4.0);
    pairs * cache_misses * 1e-8
}

fn best_layout(
    problem: &Problem,
    incidence: &Incidence,
    items: &Items,
    meter: &Meter,
) -> Option<Layout> {
    if problem.choosable_options().any(|(_, entries)| entries.len() > MAX_WORDS * 64) {
        return None;
    }
    let mut neighbours = Neighbours::new(problem, incidence, meter.clone());
    let degrees = neighbours.degrees().ok()?;
    let given = (0..problem.primary_count()).map(ItemId::from).collect();
    let greedy = [Tie::Oldest, Tie::Newest].map(|tie| neighbours.greedy_order(&degrees, tie).ok());
    let layouts =
        [Some(given)].into_iter().chain(greedy).filter_map(|order| items.lay_out(&order?));
    layouts.min_by(|a, b| a.weight.total_cmp(&b.weight))
}
