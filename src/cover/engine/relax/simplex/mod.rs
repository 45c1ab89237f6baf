//! The dual simplex method, in floating point, for the relaxation of a [`Program`].
//!
//! The variables are the program's columns, from 0 to 1, and then a slack for each row, which
//! equals the row's sum and has its range. As all have two bounds, any basis is dual feasible once
//! each other variable stands at the bound that its reduced cost favours. So there is no first
//! phase, and the method can go on from any basis after any change.
//!
//! Nothing here is trusted: it proposes duals, and [`certificate`](super::certificate) judges them.

mod eliminate;
mod factor;
mod pivot;
mod ratio;

use std::sync::Arc;

use super::domain::Domain;
use super::program::Program;
use crate::cover::tally::Work;
use eliminate::Elimination;
use factor::{Change, Factor};
use ratio::{DUAL_TOLERANCE, RatioTest};

/// Why the method stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Optimal,
    /// The objective passed the cutoff.
    CutOff,
    /// The objective rises for ever along [`Workspace::ray`].
    Infeasible,
    /// The work ran out.
    Paused,
}

/// A member of a basis, with its steepest-edge weight.
pub type Member = (u32, f64);

/// What stands in a slot of the basis.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    value: f64,
    lower: f64,
    upper: f64,
    /// The squared length of its row of the basis's inverse (Forrest and Goldfarb, 1992).
    weight: f64,
}

impl Basic {
    const VACANT: Self =
        Self { variable: u32::MAX, value: 0.0, lower: 0.0, upper: 0.0, weight: 1.0 };

    fn is_vacant(&self) -> bool {
        self.variable == Self::VACANT.variable
    }
}

/// Memory that the method needs only while it runs, and a count of its work.
#[derive(Default)]
pub struct Workspace {
    pub work: Work,
    elimination: Elimination,
    ratio_test: RatioTest,
    change: Change,
    /// The leaving variable's row of the basis's inverse, by slot and then as a list by row.
    by_slot: Vec<f64>,
    inverse_row: Vec<(u32, f64)>,
    /// The pivot row by column, which is all 0 between uses, and then as a list by variable.
    sums: Vec<f64>,
    pivot_row: Vec<(u32, f64)>,
    pairs: Vec<[f64; 2]>,
    /// The change in the rows' sums that the basic variables have yet to make up for, by slot.
    shifts: Vec<[f64; 1]>,
}

impl Workspace {
    /// After [`Status::Infeasible`], multipliers of rows whose sum nothing can satisfy.
    pub fn ray(&self, program: &Program) -> Vec<f64> {
        let mut ray = vec![0.0; program.row_count()];
        self.inverse_row.iter().for_each(|&(row, value)| ray[row as usize] = value);
        ray
    }
}

/// A basis and its solution. A copy is cheap, and goes its own way.
#[derive(Clone)]
pub struct Simplex {
    costs: Arc<[f64]>,
    factor: Factor,
    basics: Vec<Basic>,
    /// For each variable, the way that it can move: 1 from its lower bound, -1 from its upper
    /// bound, and 0 if it is basic or fixed.
    directions: Vec<i8>,
    /// For each variable that can move, its reduced cost times its direction.
    margins: Vec<f64>,
    objective: f64,
    /// The work that a new factorisation takes, less what the lack of one has cost.
    credit: i64,
}

impl Simplex {
    /// Starts from as much of `basis` as is independent. Where a reduced cost favours neither
    /// bound, a variable stands at the upper one if `is_high`.
    pub fn new(
        (program, domain): (&Program, &Domain),
        costs: Arc<[f64]>,
        basis: &[Member],
        is_high: impl Fn(usize) -> bool,
        space: &mut Workspace,
    ) -> Self {
        let count = program.column_count() + program.row_count();
        let mut simplex = Self {
            costs,
            factor: Factor::default(),
            basics: Vec::new(),
            directions: (0..count).map(|variable| if is_high(variable) { -1 } else { 1 }).collect(),
            margins: vec![0.0; count],
            objective: 0.0,
            credit: 0,
        };
        simplex.factorise(program, domain, basis, space);
        simplex.price(program, domain, space);
        simplex
    }

    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// The least that taking `column` would add to the objective.
    pub fn margin(&self, column: u32) -> f64 {
        if self.directions[column as usize] > 0 { self.margins[column as usize] } else { 0.0 }
    }

    pub fn is_high(&self, variable: usize) -> bool {
        self.directions[variable] < 0
    }

    pub fn basis(&self) -> impl Iterator<Item = Member> {
        let present = self.basics.iter().filter(|basic| !basic.is_vacant());
        present.map(|basic| (basic.variable, basic.weight))
    }

    /// About how much memory a copy takes.
    pub fn bytes(&self) -> usize {
        9 * self.margins.len() + 100 * self.basics.len() + 32 * self.factor.term_count()
    }

    /// The free columns whose values are not 0, with those values.
    pub fn support(&self, program: &Program, domain: &Domain) -> Vec<(u32, f64)> {
        let columns = program.column_count();
        let is_free = |variable: u32| (variable as usize) < columns && domain.is_free(variable);
        let basic =
            self.basics.iter().filter(|basic| is_free(basic.variable) && basic.value > 1e-6);
        let high = (0..columns as u32).filter(|&column| self.is_high(column as usize));
        basic.map(|basic| (basic.variable, basic.value)).chain(high.map(|at| (at, 1.0))).collect()
    }

    /// The dual value of each row.
    pub fn duals(&self, space: &mut Workspace) -> Vec<f64> {
        let cost = |basic: &Basic| self.costs.get(basic.variable as usize).copied().unwrap_or(0.0);
        space.by_slot.clear();
        space.by_slot.extend(self.basics.iter().map(cost));
        self.factor.solve_transposed(&mut space.by_slot, 0, &mut space.change);
        space.work += self.solve_work();
        self.factor.slot_of_row().iter().map(|&slot| space.by_slot[slot as usize]).collect()
    }

    /// Takes note that `domain` has fixed the columns `fixed`.
    pub fn fix(
        &mut self,
        program: &Program,
        domain: &Domain,
        fixed: &[u32],
        space: &mut Workspace,
    ) {
        space.shifts.clear();
        for &column in fixed {
            let (variable, direction) = (column as usize, self.directions[column as usize]);
            if direction != 0 && domain.is_taken(column) == (direction > 0) {
                self.objective += self.margins[variable];
                self.shift(program, variable, direction.into(), &mut space.shifts);
            }
            self.directions[variable] = 0;
        }
        for basic in self.basics.iter_mut().filter(|basic| !basic.is_vacant()) {
            (basic.lower, basic.upper) = bounds(program, domain, basic.variable as usize);
        }
        space.work += (fixed.len() + self.basics.len()) as Work / 2;
        self.absorb_shifts(space);
    }

    /// Pivots until the objective passes `cutoff`, or the workspace's work reaches `until`.
    pub fn run(
        &mut self,
        (program, domain): (&Program, &Domain),
        cutoff: f64,
        until: Work,
        space: &mut Workspace,
    ) -> Status {
        loop {
            if self.objective > cutoff {
                return Status::CutOff;
            }
            let Some(slot) = self.leaving_slot() else { return Status::Optimal };
            if space.work >= until {
                return Status::Paused;
            }
            if self.credit < 0 {
                let basis: Vec<_> = self.basis().collect();
                match self.factorise(program, domain, &basis, space) {
                    true => self.evaluate(program, domain, space),
                    false => self.price(program, domain, space),
                }
            } else if !self.pivot(program, domain, slot, space) {
                return Status::Infeasible;
            }
        }
    }

    /// Makes new factors. Returns false if the basis had to be mended.
    fn factorise(
        &mut self,
        program: &Program,
        domain: &Domain,
        basis: &[Member],
        space: &mut Workspace,
    ) -> bool {
        let (rows, columns) = (program.row_count(), program.column_count());
        let members = basis.iter().map(|&(variable, _)| terms(program, variable as usize));
        let triangles = space.elimination.run(rows, members);
        let occupants;
        (self.factor, occupants) = Factor::new(&triangles, rows, basis.len());
        let basic = |occupant: &Result<u32, u32>| {
            let (variable, weight) = match *occupant {
                Ok(member) => basis[member as usize],
                Err(row) => (columns as u32 + row, 1.0),
            };
            let (lower, upper) = bounds(program, domain, variable as usize);
            Basic { variable, value: 0.0, lower, upper, weight }
        };
        self.basics = occupants.iter().map(basic).collect();
        let work = (2 * triangles.steps + 20 * rows + 100) as Work;
        (space.work, self.credit) = (space.work + work, work as i64);
        triangles.pivots.len() == rows
    }

    /// Works out the reduced costs afresh, and puts each variable at the bound that they favour.
    fn price(&mut self, program: &Program, domain: &Domain, space: &mut Workspace) {
        let duals = self.duals(space);
        for variable in 0..self.margins.len() {
            let (lower, upper) = bounds(program, domain, variable);
            let cost = self.costs.get(variable).copied().unwrap_or(0.0);
            let reduced = terms(program, variable)
                .fold(cost, |cost, (row, value)| cost - value * duals[row as usize]);
            let tie = if self.is_high(variable) { DUAL_TOLERANCE } else { -DUAL_TOLERANCE };
            let direction = if reduced < 10.0 * tie { -1 } else { 1 };
            self.directions[variable] = if lower == upper { 0 } else { direction };
            self.margins[variable] = reduced * f64::from(direction);
        }
        self.basics.iter().for_each(|basic| self.directions[basic.variable as usize] = 0);
        space.work += (program.columns.total() / 4 + self.margins.len()) as Work;
        self.evaluate(program, domain, space);
    }

    /// Works out the basic variables and the objective afresh.
    fn evaluate(&mut self, program: &Program, domain: &Domain, space: &mut Workspace) {
        space.shifts.clear();
        self.objective = 0.0;
        let mut stands_aside = vec![true; self.margins.len()];
        self.basics.iter().for_each(|basic| stands_aside[basic.variable as usize] = false);
        for variable in (0..self.margins.len()).filter(|&variable| stands_aside[variable]) {
            let (lower, upper) = bounds(program, domain, variable);
            let value = if self.is_high(variable) { upper } else { lower };
            if value != 0.0 {
                self.objective += self.costs.get(variable).map_or(0.0, |cost| cost * value);
                self.shift(program, variable, value, &mut space.shifts);
            }
        }
        self.absorb_shifts(space);
        let cost = |basic: &Basic| Some(self.costs.get(basic.variable as usize)? * basic.value);
        self.objective += self.basics.iter().filter_map(cost).sum::<f64>();
        space.work += self.margins.len() as Work / 2;
    }

    /// Records that a variable outside the basis has risen by `rise`.
    fn shift(&self, program: &Program, variable: usize, rise: f64, shifts: &mut Vec<[f64; 1]>) {
        shifts.resize(self.basics.len(), [0.0]);
        let slots = self.factor.slot_of_row();
        for (row, value) in terms(program, variable) {
            shifts[slots[row as usize] as usize][0] += value * rise;
        }
    }

    fn absorb_shifts(&mut self, space: &mut Workspace) {
        if !space.shifts.is_empty() {
            self.factor.solve(&mut space.shifts, &mut space.change);
            for (basic, [shift]) in self.basics.iter_mut().zip(space.shifts.drain(..)) {
                basic.value -= shift;
            }
            space.work += self.solve_work();
        }
    }

    /// About the work of one pivot.
    pub fn pivot_work(&self, program: &Program) -> Work {
        3 * self.solve_work() + (program.columns.total() / 10 + program.column_count() / 2) as Work
    }

    fn solve_work(&self) -> Work {
        (self.factor.term_count() / 4 + self.basics.len() / 2 + 10) as Work
    }
}

#[inline]
fn bounds(program: &Program, domain: &Domain, variable: usize) -> (f64, f64) {
    match variable.checked_sub(program.column_count()) {
        Some(row) => (program.ranges[row].lower as f64, program.ranges[row].upper as f64),
        None if domain.is_free(variable as u32) => (0.0, 1.0),
        None if domain.is_taken(variable as u32) => (1.0, 1.0),
        None => (0.0, 0.0),
    }
}

/// A variable's column of the constraints, in which a row's sum less its slack is 0.
#[inline]
fn terms(program: &Program, variable: usize) -> impl Iterator<Item = (u32, f64)> {
    let slack = variable.checked_sub(program.column_count());
    let column = if slack.is_some() { &[] } else { program.columns.get(variable) };
    let terms = column.iter().map(|&(row, value)| (row, f64::from(value)));
    terms.chain(slack.map(|row| (row as u32, -1.0)))
}
