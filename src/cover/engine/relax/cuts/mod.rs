//! Finds rows that no solution breaks but a node's relaxation does.

pub mod cardinality;
mod clique;
mod point;
mod zero_half;

use super::node::Node;
use super::program::Cut;
use crate::cover::tally::Work;
use crate::cover::tuning::relax::cuts::*;
use point::Point;

/// The deepest cuts, as many as will not slow the pivots much.
pub fn separate(node: &Node, work: &mut Work) -> Vec<Cut> {
    let point = Point::new(node, &node.support());
    let wanted = (point.fractional.len() as f64 * CUTS_PER_FRACTION) as usize + LEAST_CUTS;
    let mut found = zero_half::separate(&point, 2 * wanted, work);
    found.extend(clique::separate(&point, wanted, work));
    let mut rated: Vec<_> = found.into_iter().map(|cut| (point.efficacy(&cut), cut)).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.dedup_by(|a, b| a.1.terms == b.1.terms);
    let mut room = (node.program.columns.total() as f64 * TERMS_PER_TERM) as usize + LEAST_TERMS;
    let fits = |cut: &Cut| room.checked_sub(cut.terms.len()).map(|left| room = left).is_some();
    let deep = rated.into_iter().filter(|(efficacy, _)| *efficacy > LEAST_EFFICACY);
    deep.map(|(_, cut)| cut).filter(fits).take(wanted).collect()
}
