//! One iteration of the dual simplex method.

use super::factor::gather;
use super::{Basic, Simplex, Workspace, bounds, terms};
use crate::cover::engine::relax::domain::Domain;
use crate::cover::engine::relax::program::Program;
use crate::cover::tally::Work;

/// A value may be outside its bounds by this much.
const PRIMAL_TOLERANCE: f64 = 1e-6;
/// The pivot is found twice, by row and by column. If the two differ by more than this part, the
/// factors have lost their accuracy.
const DISAGREEMENT: f64 = 1e-7;
/// Rounding must not take a steepest-edge weight to 0.
const LEAST_WEIGHT: f64 = 1e-4;

impl Simplex {
    /// The basic variable that is furthest outside its bounds, for the length of its edge.
    pub(super) fn leaving_slot(&self) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        for (slot, basic) in self.basics.iter().enumerate() {
            let (below, above) = (basic.lower - basic.value, basic.value - basic.upper);
            let excess = if below > above { below } else { above };
            if (excess > PRIMAL_TOLERANCE) & (excess * excess > steepest * basic.weight) {
                (best, steepest) = (Some(slot), excess * excess / basic.weight);
            }
        }
        best
    }

    /// Takes the variable in `slot` out of the basis. Returns false if none can replace it.
    pub(super) fn pivot(
        &mut self,
        program: &Program,
        domain: &Domain,
        slot: usize,
        space: &mut Workspace,
    ) -> bool {
        let leaving = self.basics[slot];
        let (sign, bound) = if leaving.value > leaving.upper {
            (1.0, leaving.upper)
        } else {
            (-1.0, leaving.lower)
        };
        space.by_slot.clear();
        space.by_slot.resize(self.basics.len(), 0.0);
        space.by_slot[slot] = sign;
        self.factor.solve_transposed(&mut space.by_slot, slot, &mut space.change);
        let slots = self.factor.slot_of_row();
        gather(&mut space.inverse_row, slots.iter().map(|&slot| space.by_slot[slot as usize]));
        self.find_pivot_row(program, space);
        space.work += 3 * self.solve_work();

        let width = |variable| {
            let (lower, upper) = bounds(program, domain, variable);
            upper - lower
        };
        let slope = (leaving.value - bound).abs();
        let Some(step) = space.ratio_test.run(&space.pivot_row, &self.margins, width, slope) else {
            return false;
        };
        for &(variable, rate) in &space.pivot_row {
            self.margins[variable as usize] -= step.length * rate;
        }
        self.objective += step.gain;
        for &variable in &space.ratio_test.flips {
            let variable = variable as usize;
            let rise = f64::from(self.directions[variable]) * width(variable);
            self.shift(program, variable, rise, &mut space.shifts);
            self.directions[variable] *= -1;
            self.margins[variable] *= -1.0;
        }
        self.absorb_shifts(space);

        let weight = self.solve_entering(program, step.entering, space);
        let direction = f64::from(std::mem::take(&mut self.directions[step.entering]));
        let (pivot, by_row) = (space.pairs[slot][0], sign * direction * step.rate);
        let is_accurate = (pivot - by_row).abs() <= DISAGREEMENT * step.rate;
        let pivot = if is_accurate { pivot } else { by_row };
        let rise = (self.basics[slot].value - bound) / pivot;
        let (own_weight, cross) = (weight / (pivot * pivot), 2.0 * sign / pivot);
        for (basic, &[rate, product]) in self.basics.iter_mut().zip(&space.pairs) {
            basic.value -= rise * rate;
            let weight = basic.weight + rate * (rate * own_weight - cross * product);
            basic.weight = if weight > LEAST_WEIGHT { weight } else { LEAST_WEIGHT };
        }

        let (lower, upper) = bounds(program, domain, step.entering);
        let value = rise + if direction > 0.0 { lower } else { upper };
        self.basics[slot] = Basic::VACANT;
        let variable = step.entering as u32;
        self.basics.push(Basic { variable, value, lower, upper, weight: own_weight });
        if leaving.lower < leaving.upper {
            self.directions[leaving.variable as usize] = -sign as i8;
            self.margins[leaving.variable as usize] = step.length;
        }
        self.factor.replace(slot, sign * pivot, &space.change);
        let waste = self.factor.growth() / 2 + 4 * self.factor.changes();
        self.credit = if is_accurate { self.credit - waste as i64 } else { -1 };
        true
    }

    /// Lists the rate at which a step along the inverse's row uses up each variable's margin.
    fn find_pivot_row(&self, program: &Program, space: &mut Workspace) {
        let columns = program.column_count();
        space.sums.resize(space.sums.len().max(columns), 0.0);
        let (sums, mut visited) = (&mut space.sums[..columns], 0);
        for &(row, times) in &space.inverse_row {
            let line = program.rows.get(row as usize);
            for &(column, value) in line {
                sums[column as usize] += times * f64::from(value);
            }
            visited += line.len();
        }
        if 3 * visited > columns {
            let rates = sums.iter().zip(&self.directions).map(|(sum, &way)| sum * f64::from(way));
            gather(&mut space.pivot_row, rates);
            sums.fill(0.0);
        } else {
            space.pivot_row.clear();
            for &(row, _) in &space.inverse_row {
                for &(column, _) in program.rows.get(row as usize) {
                    let sum = std::mem::take(&mut sums[column as usize]);
                    let rate = sum * f64::from(self.directions[column as usize]);
                    if rate != 0.0 {
                        space.pivot_row.push((column, rate));
                    }
                }
            }
        }
        for &(row, times) in &space.inverse_row {
            let direction = self.directions[columns + row as usize];
            if direction != 0 {
                space.pivot_row.push((columns as u32 + row, -times * f64::from(direction)));
            }
        }
        space.work +=
            (visited / 5 + columns.min(3 * visited) / 4 + space.pivot_row.len() / 2) as Work;
    }

    /// Solves for the entering column, and for the inverse's row, which the weights need. Returns
    /// the squared length of that row.
    fn solve_entering(&self, program: &Program, entering: usize, space: &mut Workspace) -> f64 {
        let slots = self.factor.slot_of_row();
        space.pairs.clear();
        space.pairs.resize(self.basics.len(), [0.0; 2]);
        for (row, value) in terms(program, entering) {
            space.pairs[slots[row as usize] as usize][0] = value;
        }
        for &(row, value) in &space.inverse_row {
            space.pairs[slots[row as usize] as usize][1] = value;
        }
        self.factor.solve(&mut space.pairs, &mut space.change);
        space.inverse_row.iter().map(|(_, value)| value * value).sum()
    }
}
