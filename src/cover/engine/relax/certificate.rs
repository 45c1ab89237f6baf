//! Turns any multipliers of the rows into a lower bound, in exact integers.
//!
//! Call a column's cost less its rows' multipliers its *reduced cost*. A solution costs its rows'
//! sums times their multipliers, plus its reduced costs. So it costs at least the least that the
//! rows' ranges allow, plus every negative reduced cost. That holds for all multipliers: poor ones
//! give a weak bound, and never a false one. If it is above 0 when nothing has a cost, there is no
//! solution (Farkas's lemma).

use super::domain::Domain;
use super::program::Program;

/// No sum of terms times multipliers has more bits, so that hundreds of them can be added up.
const MOST_BITS: i32 = 116;

/// Row `i` is multiplied by `mantissas[i] << exponent`.
pub struct Multipliers {
    mantissas: Vec<i64>,
    exponent: u32,
}

impl Multipliers {
    /// Rounds `values` times `unit`, so coarsely that a column's sum fits in 64 bits.
    pub fn round(program: &Program, values: &[f64], unit: f64) -> Self {
        let bits = 61 - (program.heaviest_column + 1).ilog2() as i32;
        let largest = values.iter().fold(0.0, |most, value| value.abs().max(most)) * unit;
        let needed = (largest as u128).checked_ilog2().map_or(0, |log| log as i32 + 1);
        let terms = program.heaviest_column * program.column_count() as i64;
        let allowed = MOST_BITS - (terms + 1).ilog2() as i32;
        let exponent = (needed.min(allowed) - bits).max(0) as u32;
        let (times, most) = (unit / (1u128 << exponent) as f64, 1 << bits);
        let round = |value: &f64| ((value * times) as i64).clamp(-most, most);
        Self { mantissas: values.iter().map(round).collect(), exponent }
    }

    pub fn get(&self, row: usize) -> i128 {
        i128::from(self.mantissas[row]) << self.exponent
    }

    /// Sets the multipliers of the rows that are not `wanted` to 0.
    pub fn retain(&mut self, wanted: impl Fn(usize) -> bool) {
        let rows = self.mantissas.iter_mut().enumerate();
        rows.filter(|&(row, _)| !wanted(row)).for_each(|(_, mantissa)| *mantissa = 0);
    }

    /// The sum of a column's terms times their multipliers.
    #[inline]
    pub fn price(&self, program: &Program, column: u32) -> i128 {
        let terms = program.columns.get(column as usize).iter();
        let sum: i64 = terms.map(|&(row, by)| self.mantissas[row as usize] * i64::from(by)).sum();
        i128::from(sum) << self.exponent
    }

    /// The least that the rows' sums times their multipliers can come to.
    pub fn least_total(&self, program: &Program) -> i128 {
        let least = self.mantissas.iter().zip(&program.ranges).map(|(&mantissa, range)| {
            i128::from(mantissa) * i128::from(if mantissa > 0 { range.lower } else { range.upper })
        });
        least.sum::<i128>() << self.exponent
    }

    /// A bound on the sum of `cost` over a solution's columns. Shows `visit` the reduced cost of
    /// each free column.
    pub fn bound(
        &self,
        (program, domain): (&Program, &Domain),
        cost: impl Fn(u32) -> i128,
        mut visit: impl FnMut(u32, i128),
    ) -> i128 {
        let reduced = |column| cost(column) - self.price(program, column);
        let mut bound = self.least_total(program) + domain.taken().map(reduced).sum::<i128>();
        for column in domain.free() {
            let reduced = reduced(column);
            bound += reduced.min(0);
            visit(column, reduced);
        }
        bound
    }
}

/// Whether `ray` proves that there is no solution.
pub fn refutes(program: &Program, domain: &Domain, ray: &[f64]) -> bool {
    let multipliers = Multipliers::round(program, ray, (1u64 << 50) as f64);
    multipliers.bound((program, domain), |_| 0, |_, _| ()) > 0
}
