//! The dual ratio test: chooses the variable that enters the basis.
//!
//! Every variable has two bounds, so one whose reduced cost changes sign can move to its other
//! bound and stay outside the basis. The step is as long as such flips keep the objective rising.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A smaller pivot is not trusted.
const LEAST_PIVOT: f64 = 1e-7;
/// A reduced cost may have the wrong sign by this much, for the sake of a larger pivot.
pub const DUAL_TOLERANCE: f64 = 1e-10;

/// A step of the duals.
pub struct Step {
    pub entering: usize,
    /// The rate at which its margin falls.
    pub rate: f64,
    pub length: f64,
    /// What the objective gains.
    pub gain: f64,
}

/// Kept between uses for its memory.
#[derive(Default)]
pub struct RatioTest {
    /// The step at which a margin reaches 0, as bits, and its place in the pivot row.
    breakpoints: Vec<Reverse<(u64, u32)>>,
    /// The variables that the last step takes to their other bounds.
    pub flips: Vec<u32>,
}

impl RatioTest {
    /// `row` has the rate at which each variable's margin falls, and `slope` is the objective's at
    /// first. Returns nothing if the objective rises for ever.
    pub fn run(
        &mut self,
        row: &[(u32, f64)],
        margins: &[f64],
        width: impl Fn(usize) -> f64,
        mut slope: f64,
    ) -> Option<Step> {
        self.flips.clear();
        self.breakpoints.clear();
        // No step passes a variable that would use up the slope alone.
        let mut longest = f64::MAX;
        for (place, &(variable, rate)) in row.iter().enumerate() {
            let margin = margins[variable as usize];
            if (rate > LEAST_PIVOT) & (margin <= longest * rate) {
                let margin = if margin > 0.0 { margin } else { 0.0 };
                self.breakpoints.push(Reverse(((margin / rate).to_bits(), place as u32)));
                if rate >= slope {
                    longest = longest.min((margin + DUAL_TOLERANCE) / rate);
                }
            }
        }
        self.breakpoints.retain(|Reverse((length, _))| f64::from_bits(*length) <= longest);
        let mut heap = BinaryHeap::from(std::mem::take(&mut self.breakpoints));
        let (mut step, mut reached, mut gain) = (None::<Step>, 0.0, 0.0);
        while let Some(Reverse((length, place))) = heap.pop() {
            let (length, (variable, rate)) = (f64::from_bits(length), row[place as usize]);
            if length > longest {
                break;
            }
            if step.is_none() {
                (gain, reached) = (gain + slope * (length - reached), length);
                slope -= rate * width(variable as usize);
                if slope > LEAST_PIVOT {
                    self.flips.push(variable);
                    continue;
                }
            }
            // Of the variables that tie within the tolerance, the largest pivot is the safest.
            longest = longest.min(length + DUAL_TOLERANCE / rate);
            if step.as_ref().is_none_or(|step| rate > step.rate) {
                step = Some(Step { entering: variable as usize, rate, length, gain });
            }
        }
        self.breakpoints = heap.into_vec();
        step
    }
}
