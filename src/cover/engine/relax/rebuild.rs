//! Moves a node to a program of its own, so that its pivots pay nothing for what is settled.

use super::certificate::Multipliers;
use super::domain::Conflict;
use super::node::Node;
use super::program::{Cut, Program, Range};
use super::simplex::Workspace;
use super::sparse::{Sparse, transpose};
use crate::cover::tally::Work;

impl Node {
    /// The same node in a program with `cuts` added, and without the fixed columns, the rows that can no
    /// longer be broken and the cuts that do not bind.
    pub fn rebuilt(&self, cuts: &[Cut], space: &mut Workspace) -> Result<Self, Conflict> {
        const GONE: u32 = u32::MAX;
        let (old, domain) = (&*self.program, &self.domain);
        let first_slack = old.column_count();
        let mut is_basic = vec![false; first_slack + old.row_count()];
        self.simplex.basis().for_each(|(variable, _)| is_basic[variable as usize] = true);
        let stays = |&row: &usize| {
            let may_bind = row < old.first_cut || !is_basic[first_slack + row];
            may_bind && !old.ranges[row].contains(domain.reach(row))
        };
        let rows: Vec<_> = (0..old.row_count()).filter(stays).collect();
        let free: Vec<_> = domain.free().collect();
        let mut new_rows = vec![GONE; old.row_count()];
        rows.iter().zip(0..).for_each(|(&row, new)| new_rows[row] = new);

        // An equation can be taken from the costs without changing any solution's. So the basic
        // columns cost nothing, and whichever slacks replace the fixed ones, the duals stand.
        let mut duals = Multipliers::round(old, &self.simplex.duals(space), self.scale.unit);
        duals.retain(|row| old.ranges[row].is_single() && new_rows[row] != GONE);
        let reduced = |column: u32| old.costs[column as usize] - duals.price(old, column);

        let mut ranges = old.ranges.clone();
        for &(row, value) in domain.taken().flat_map(|column| old.columns.get(column as usize)) {
            ranges[row as usize].lower -= i64::from(value);
            ranges[row as usize].upper -= i64::from(value);
        }
        let ranges = rows.iter().map(|&row| ranges[row]);
        let cut_ranges = cuts.iter().map(|cut| Range { lower: i64::MIN, upper: cut.upper });
        let mut cut_rows = Sparse::default();
        cuts.iter().for_each(|cut| cut_rows.push(cut.terms.iter().copied()));
        let cut_columns = transpose(&cut_rows, old.column_count());
        let mut columns = Sparse::default();
        for &column in &free {
            let terms = old.columns.get(column as usize).iter();
            let terms = terms.map(|&(row, value)| (new_rows[row as usize], value));
            let cut_terms = cut_columns.get(column as usize).iter();
            let cut_terms = cut_terms.map(|&(cut, value)| (rows.len() as u32 + cut, value));
            columns.push(terms.filter(|&(row, _)| row != GONE).chain(cut_terms));
        }
        let label = |column: u32| old.labels[column as usize];
        let program = Program {
            offset: old.offset + duals.least_total(old) + domain.taken().map(reduced).sum::<i128>(),
            first_cut: rows.partition_point(|&row| row < old.first_cut),
            taken: old.taken.iter().copied().chain(domain.taken().map(label)).collect(),
            ..Program::assemble(
                columns,
                ranges.chain(cut_ranges).collect(),
                free.iter().copied().map(reduced).collect(),
                free.iter().copied().map(label).collect(),
            )
        };

        let columns = free.iter().map(|&column| column as usize);
        let old_variables: Vec<_> =
            columns.chain(rows.iter().map(|row| first_slack + row)).collect();
        let renumber = |(variable, weight): (u32, f64)| {
            Some((old_variables.binary_search(&(variable as usize)).ok()? as u32, weight))
        };
        let cut_slacks = (old_variables.len() as u32..).take(cuts.len()).map(|slack| (slack, 1.0));
        let basis: Vec<_> = self.simplex.basis().filter_map(renumber).chain(cut_slacks).collect();
        let is_high = |new| old_variables.get(new).is_some_and(|&old| self.simplex.is_high(old));
        space.work +=
            (2 * program.columns.total() + old.column_count() + 4 * old.row_count()) as Work;
        Self::new(program, self.scale, self.bound, (&basis, is_high), space)
    }
}
