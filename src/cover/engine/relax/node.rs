//! A node of the search: a program, the columns fixed in it, and its relaxation.

use std::sync::Arc;

use super::certificate::{Multipliers, refutes};
use super::domain::{Conflict, Domain};
use super::program::{Label, Program, Range, is_option};
use super::scale::Scale;
use super::simplex::{Member, Simplex, Status, Workspace};
use crate::cover::tally::Work;
use crate::cover::tuning::relax::{SETUP_PER_ENTRY, SETUP_PER_ITEM};
use crate::cover::{OptionId, Problem};

/// A column, and whether it is taken.
pub type Fixing = (Label, bool);

/// Whether a column's value in the relaxation is neither 0 nor 1.
pub fn is_fractional(value: f64) -> bool {
    1e-5 < value && value < 1.0 - 1e-5
}

/// What a node's duals prove, in its program's units.
pub struct Prices {
    pub multipliers: Multipliers,
    pub bound: i128,
    /// Of the columns that were free.
    pub reduced_costs: Vec<(u32, i128)>,
}

#[derive(Clone)]
pub struct Node {
    pub program: Arc<Program>,
    pub domain: Domain,
    pub simplex: Simplex,
    pub scale: Scale,
    /// No solution here costs less. It is certified, and in the problem's scaled costs.
    pub bound: i128,
}

impl Node {
    /// About the work of [`root`](Self::root).
    pub fn root_work(problem: &Problem) -> Work {
        SETUP_PER_ENTRY * problem.entry_count() as Work
            + SETUP_PER_ITEM * problem.item_count() as Work
    }

    /// The whole of `problem`, with these costs.
    pub fn root(
        problem: &Problem,
        cost: impl Fn(OptionId) -> i128,
        space: &mut Workspace,
    ) -> Result<Self, Conflict> {
        let scale = Scale::new(problem.options().map(|(option, _)| cost(option)));
        let mut program = Program::new(problem, |option| scale.fixed(cost(option)));
        let bound = scale.whole(program.costs.iter().map(|&cost| cost.min(0)).sum());
        share_out_costs(&mut program);
        Self::new(program, scale, bound, (&[], |_| false), space)
    }

    /// A node with every column free, and the start that [`Simplex::new`] takes.
    pub fn new(
        program: Program,
        scale: Scale,
        bound: i128,
        (basis, is_high): (&[Member], impl Fn(usize) -> bool),
        space: &mut Workspace,
    ) -> Result<Self, Conflict> {
        let (scale, domain) = (scale.fitted(&program), Domain::new(&program));
        let simplex =
            Simplex::new((&program, &domain), scale.floats(&program), basis, is_high, space);
        let mut node = Self { program: Arc::new(program), domain, simplex, scale, bound };
        node.propagate(space).map(|()| node)
    }

    /// About the work of one pivot.
    pub fn pivot_work(&self) -> Work {
        self.simplex.pivot_work(&self.program)
    }

    pub fn bytes(&self) -> usize {
        self.simplex.bytes() + self.program.column_count() + 17 * self.program.row_count()
    }

    /// A copy with `fixings` made, as far as their columns are still in the program.
    pub fn child(&self, fixings: &[Fixing], space: &mut Workspace) -> Result<Self, Conflict> {
        let mut child = self.clone();
        space.work += (self.bytes() / 256 + 4 * fixings.len() + 100) as Work;
        for &(label, taken) in fixings {
            match self.program.column(label) {
                Some(column) if child.domain.is_free(column) => {
                    child.domain.fix(&self.program, column, taken);
                }
                Some(column) if child.domain.is_taken(column) != taken => return Err(Conflict),
                _ => {}
            }
        }
        child.propagate(space).map(|()| child)
    }

    fn propagate(&mut self, space: &mut Workspace) -> Result<(), Conflict> {
        self.domain.propagate(&self.program, &mut space.work)?;
        if !self.domain.fixed.is_empty() {
            self.simplex.fix(&self.program, &self.domain, &self.domain.fixed, space);
            self.domain.fixed.clear();
        }
        Ok(())
    }

    /// The relaxation's objective in the problem's scaled costs. It is only a guide.
    pub fn estimate(&self) -> f64 {
        self.scale.guess(self.program.offset as f64 + self.simplex.objective() * self.scale.unit)
    }

    /// Pivots towards the relaxation's optimum, unless that seems to cost more than `most`.
    pub fn pivot(&mut self, most: i128, until: Work, space: &mut Workspace) -> Status {
        let cutoff = self.scale.cutoff(&self.program, self.scale.fixed(most));
        self.simplex.run((&self.program, &self.domain), cutoff, until, space)
    }

    /// Solves the relaxation, and returns whether it got to the end. A conflict is a proof that no
    /// solution costs `most` or less.
    pub fn solve(
        &mut self,
        most: i128,
        until: Work,
        space: &mut Workspace,
    ) -> Result<bool, Conflict> {
        let mut cutoff = most;
        loop {
            match self.pivot(cutoff, until, space) {
                Status::Paused => return Ok(false),
                Status::Infeasible => {
                    space.work += self.program.columns.total() as Work / 4;
                    let ray = space.ray(&self.program);
                    let is_refuted = refutes(&self.program, &self.domain, &ray);
                    return if is_refuted { Err(Conflict) } else { Ok(true) };
                }
                Status::CutOff => {
                    self.certify(most, space)?;
                    cutoff = i128::MAX;
                }
                Status::Optimal if self.certify(most, space)? => {}
                Status::Optimal => return Ok(true),
            }
        }
    }

    pub fn prices(&self, space: &mut Workspace) -> Prices {
        let program = &*self.program;
        let multipliers = Multipliers::round(program, &self.simplex.duals(space), self.scale.unit);
        let mut reduced_costs = Vec::with_capacity(self.domain.free_count());
        let cost = |column| program.costs[column as usize];
        let keep = |column, reduced| reduced_costs.push((column, reduced));
        let bound = program.offset + multipliers.bound((program, &self.domain), cost, keep);
        space.work += (program.columns.total() / 4 + program.column_count()) as Work;
        Prices { multipliers, bound, reduced_costs }
    }

    /// Raises the bound by the present duals, and fixes each column whose other value would take
    /// the bound past `most` (reduced-cost fixing). Returns whether that forced any others.
    pub fn certify(&mut self, most: i128, space: &mut Workspace) -> Result<bool, Conflict> {
        let Prices { bound, reduced_costs, .. } = self.prices(space);
        self.bound = self.bound.max(self.scale.whole(bound));
        if self.bound > most {
            return Err(Conflict);
        }
        let slack = self.scale.fixed(most).saturating_sub(bound);
        for (column, reduced) in reduced_costs.into_iter().filter(|(_, cost)| cost.abs() > slack) {
            self.domain.fix(&self.program, column, reduced < 0);
        }
        let expected = self.domain.free_count();
        self.propagate(space)?;
        Ok(self.domain.free_count() < expected)
    }

    /// Whether `row` has room for just one more column, whichever that is.
    pub fn is_packing(&self, row: usize) -> bool {
        self.program.reaches[row].lower == 0
            && self.program.ranges[row].upper - self.domain.reach(row).lower == 1
    }

    /// The free columns whose values in the relaxation are not 0.
    pub fn support(&self) -> Vec<(u32, f64)> {
        self.simplex.support(&self.program, &self.domain)
    }

    /// The options of the solution that takes `support` and no other free column, if it is one.
    pub fn solution(
        &self,
        support: impl Iterator<Item = u32> + Clone,
        work: &mut Work,
    ) -> Option<Vec<OptionId>> {
        let program = &*self.program;
        *work += (program.column_count() / 4 + 2 * program.row_count() + 2 * program.taken.len())
            as Work;
        let columns = || self.domain.taken().chain(support.clone());
        let mut sums = vec![0; program.row_count()];
        for &(row, value) in columns().flat_map(|column| program.columns.get(column as usize)) {
            sums[row as usize] += i64::from(value);
        }
        let fits = |(sum, range): (&i64, &Range)| (range.lower..=range.upper).contains(sum);
        let labels = columns().map(|column| program.labels[column as usize]);
        let is_solution = sums.iter().zip(&program.ranges).all(fits);
        let options = labels.chain(program.taken.iter().copied()).filter(|&label| is_option(label));
        is_solution.then(|| options.map(OptionId).collect())
    }
}

/// Takes from the costs the least share that each equation has of any. That gives the simplex
/// method a start, and removes whatever large part all solutions have in common.
fn share_out_costs(program: &mut Program) {
    let mut shares = vec![i128::MAX; program.row_count()];
    let is_equation = |row: &usize| program.ranges[*row].is_single();
    let equations = |column| {
        let terms = program.columns.get(column).iter();
        terms.map(|&(row, _)| row as usize).filter(is_equation)
    };
    for (column, &cost) in program.costs.iter().enumerate() {
        let share = cost / equations(column).count().max(1) as i128;
        equations(column).for_each(|row| shares[row] = shares[row].min(share));
    }
    for (column, cost) in program.costs.iter_mut().enumerate() {
        *cost -= equations(column).map(|row| shares[row]).sum::<i128>();
    }
    let used = shares.iter().zip(&program.ranges).filter(|(share, _)| **share != i128::MAX);
    program.offset += used.map(|(share, range)| share * i128::from(range.lower)).sum::<i128>();
}
