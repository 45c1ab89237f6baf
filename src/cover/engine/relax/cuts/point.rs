//! The solution of a node's relaxation, laid out for cutting off.

use crate::cover::engine::relax::node::{Node, is_fractional};
use crate::cover::engine::relax::program::Cut;
use crate::cover::engine::relax::sparse::{Sparse, transpose};

pub struct Point<'a> {
    pub node: &'a Node,
    /// By column.
    pub values: Vec<f64>,
    /// The columns whose values are not whole, with the largest first.
    pub fractional: Vec<(u32, f64)>,
    /// The rows, with only those columns, by their places there.
    pub rows: Sparse<i32>,
    /// Each row's sum, and its sum if each value were rounded.
    pub sums: Vec<f64>,
    pub rounded_sums: Vec<i64>,
}

impl<'a> Point<'a> {
    pub fn new(node: &'a Node, support: &[(u32, f64)]) -> Self {
        let program = &*node.program;
        let mut values = vec![0.0; program.column_count()];
        let (mut sums, mut rounded_sums) =
            (vec![0.0; program.row_count()], vec![0; program.row_count()]);
        for (column, value) in
            node.domain.taken().map(|column| (column, 1.0)).chain(support.iter().copied())
        {
            values[column as usize] = value;
            for &(row, times) in program.columns.get(column as usize) {
                sums[row as usize] += value * f64::from(times);
                rounded_sums[row as usize] += i64::from(value > 0.5) * i64::from(times);
            }
        }
        let mut fractional: Vec<_> =
            support.iter().copied().filter(|term| is_fractional(term.1)).collect();
        fractional.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut columns = Sparse::default();
        for &(column, _) in &fractional {
            columns.push(program.columns.get(column as usize).iter().copied());
        }
        Self {
            node,
            values,
            fractional,
            rows: transpose(&columns, program.row_count()),
            sums,
            rounded_sums,
        }
    }

    /// The distance by which `cut` cuts the point off.
    pub fn efficacy(&self, cut: &Cut) -> f64 {
        let terms = cut.terms.iter().map(|&(column, times)| (column as usize, f64::from(times)));
        let (sum, norm) = terms.fold((0.0, 0.0), |(sum, norm), (column, times)| {
            (sum + self.values[column] * times, norm + times * times)
        });
        (sum - cut.upper as f64) / f64::sqrt(norm).max(1.0)
    }
}
