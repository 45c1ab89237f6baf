//! How much of the work each strategy deserves, against the tree search's 1, as a query goes on.

use crate::cover::findings::Standing;
use crate::cover::tally::Work;
use crate::cover::tuning::shares::*;

/// For one that cannot take the search to its end.
pub fn aide(fading: Fading, standing: &Standing, spent: Work) -> f64 {
    faded(fading, standing, spent) * doubt(AIDE_DOUBT, standing, spent)
}

/// For one that can only show that there is no solution.
pub fn refuter(fading: Fading, standing: &Standing, spent: Work) -> f64 {
    if standing.is_solvable { 0.0 } else { aide(fading, standing, spent) }
}

/// For one that can only find solutions.
pub fn finder(fading: Fading, standing: &Standing, spent: Work) -> f64 {
    aide(fading, standing, spent) * dearth(standing) * need(standing)
}

/// A counting argument tends to hold where the tree is vast, and may then take many pivots.
pub fn relaxation(standing: &Standing, spent: Work) -> f64 {
    let is_hopeless = need(standing) == 1.0;
    refuter(RELAXATION, standing, spent) * if is_hopeless { HOPELESS_RELAXATION } else { 1.0 }
}

pub fn learner(standing: &Standing, spent: Work) -> f64 {
    let wait = (LEARNER_WAIT_PER_ENTRY * standing.entries as Work).max(LEAST_LEARNER_WAIT);
    let share = if standing.tree_work < wait { EARLY_LEARNER } else { 1.0 };
    share * dearth(standing) * doubt(LEARNER_DOUBT, standing, spent)
}

/// The memo costs little where it is useless, and has nearly all where visiting is hopeless.
pub fn memo(standing: &Standing, spent: Work, limit: u64) -> f64 {
    let visits = standing.predicted_solutions.min(limit as f64);
    if (spent as f64) < MEMO * visits * WORK_PER_VISIT { FAVOURITE } else { MEMO }
}

/// For one that looks for the cheapest solutions by bounds on their cost.
pub fn bounds(standing: &Standing, spent: Work) -> f64 {
    if standing.tree_work_left() < LISTING_LEFT * spent as f64 {
        1.0
    } else if standing.is_solvable {
        BOUNDS
    } else {
        faded(BOUNDS_UNSOLVED, standing, spent)
    }
}

pub fn improver(standing: &Standing, spent: Work) -> f64 {
    IMPROVER * bounds(standing, spent)
}

fn faded(fading: Fading, standing: &Standing, spent: Work) -> f64 {
    let allowance = fading.work_per_entry * standing.entries as f64 + LEAST_ALLOWANCE;
    let left = (allowance / spent as f64).min(1.0);
    (fading.first * left * left).max(fading.last)
}

/// Below 1 unless the tree search is hopelessly far from its end.
fn need(standing: &Standing) -> f64 {
    let multiple_left = (1.0 / standing.tally.done) as u64;
    (f64::from(multiple_left.max(1).ilog2()) / HOPELESS_DOUBLINGS).clamp(LEAST_NEED, 1.0)
}

/// Below 1 if the tree search comes to solutions faster than any other strategy could.
fn dearth(standing: &Standing) -> f64 {
    let others = standing.tally.solutions as f64 * standing.entries as f64 * SOLUTION_PER_ENTRY;
    if others > 0.0 { (standing.tree_work as f64 / others).min(1.0) } else { 1.0 }
}

/// Below 1 if the tree search is likely to finish before a strategy that has `spent` so much does.
fn doubt(doubt: Doubt, standing: &Standing, spent: Work) -> f64 {
    let doubt = if standing.is_solvable && standing.wants_all { VISITING_DOUBT } else { doubt };
    let predicted = standing.tree_work as f64 / standing.tally.done;
    let factor = if spent as f64 > predicted * doubt.head_start { doubt.factor } else { 1.0 };
    if standing.wants_all { factor * BESIDE_VISITING } else { factor }
}
