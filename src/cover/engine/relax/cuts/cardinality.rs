//! Rounds the number of options that a bound on the cost calls for.
//!
//! Where each option has a large fixed charge, as in "the fewest crews, and then the least time",
//! the relaxation saves a fraction of that charge, and no branching on single options wins it back.

use crate::cover::engine::relax::node::Node;
use crate::cover::engine::relax::program::{Cut, is_option};
use crate::cover::{OptionId, Problem};

/// A count that is out by less than this is taken for a rounding error.
const LEAST_EXCESS: f64 = 1e-3;

/// A cut for `root`, whose program must be the whole of `problem`, if its solution breaks one.
pub fn separate(root: &Node, problem: &Problem) -> Option<Cut> {
    let cost = |column: u32| match root.program.labels[column as usize] {
        label if is_option(label) => problem.scaled_cost(OptionId(label)),
        _ => 0,
    };
    let costs = (0..root.program.column_count() as u32).map(cost);
    // With costs of one tick the bound is rounded anyway.
    let charge = costs.filter(|&cost| cost != 0).max().filter(|it| it.abs() > root.scale.tick)?;
    // No solution costs more than this charge for each of its options that has the same sign.
    let (sign, size) = (charge.signum() as i32, charge.abs());
    let counts = |&column: &u32| cost(column).signum() == charge.signum();
    let taken = root.domain.taken().filter(counts).count() as i64;
    let upper = i64::try_from((-root.bound).div_euclid(size)).ok()? + i64::from(sign) * taken;
    let count: f64 = root.support().iter().filter(|term| counts(&term.0)).map(|term| term.1).sum();
    let terms = root.domain.free().filter(counts).map(|column| (column, -sign));
    let is_broken = -f64::from(sign) * count > upper as f64 + LEAST_EXCESS;
    is_broken.then(|| Cut { terms: terms.collect(), upper })
}
