//! Refutes a problem by a colouring argument, as the stripes do for L-tetrominoes on a 10x10 board.
//!
//! Give each item that must be covered an exact number of times a weight. If every option weighs a
//! multiple of some modulus, so does any solution; so if the items as a whole do not, there is
//! none. This finds every such *invariant* weighting, by elimination on one option after another.

use crate::cover::engine::integers::gcd;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::congruence::*;
use crate::cover::{ItemId, OptionId, Problem};

/// An argument in any modulus that divides this one is found too.
const MODULUS: u32 = 64 * 27 * 5 * 7;

pub struct Congruence {
    problem: Problem,
    /// For each primary item, its weight in each of the invariants of the options so far. An item
    /// whose bounds differ has no weights.
    weights: Vec<Vec<u16>>,
    invariants: usize,
    /// The first option that has not been taken into account.
    next: usize,
}

impl Congruence {
    /// About the work of [`new`](Self::new), unless the weights would outgrow the problem.
    pub fn setup(problem: &Problem) -> Option<Work> {
        let weights = exact_items(problem).count().pow(2);
        let most = (WEIGHTS_PER_ENTRY * problem.entry_count()).min(MOST_WEIGHTS);
        (weights <= most).then_some((problem.entry_count() + weights / WEIGHTS_PER_WORK) as Work)
    }

    pub fn new(problem: &Problem) -> Self {
        let invariants = Self::setup(problem).map_or(0, |_| exact_items(problem).count());
        let mut weights = vec![Vec::new(); problem.primary_count()];
        for (own, item) in exact_items(problem).enumerate().take(invariants) {
            weights[item] = vec![0; invariants];
            weights[item][own] = 1;
        }
        Self { problem: problem.clone(), weights, invariants, next: 0 }
    }

    /// The weight, in each invariant, of some items that each count so many times.
    fn weigh(&self, items: impl Iterator<Item = (ItemId, u32)>) -> Vec<u16> {
        let mut sums = vec![0; self.invariants];
        for (item, times) in items {
            let weights = self.weights.get(item.index()).map_or(&[][..], Vec::as_slice);
            add_multiple(&mut sums, weights, (times % MODULUS) as u16);
        }
        sums
    }

    /// Keeps the combinations of the invariants in which `option` weighs nothing, by Euclid's
    /// algorithm on its weights. Returns the weights that this touched.
    fn eliminate(&mut self, option: OptionId) -> usize {
        let entries = self.problem.option(option);
        let mut sums = self.weigh(entries.iter().map(|entry| (entry.item, 1)));
        let mut touched = (entries.len() + 1) * (self.invariants + WEIGHTS_PER_WORK);
        let least =
            |sums: &[u16]| (0..sums.len()).filter(|&it| sums[it] > 0).min_by_key(|&it| sums[it]);
        while let Some(pivot) = least(&sums) {
            let divisor = sums[pivot];
            let is_alone = sums.iter().filter(|&&sum| sum > 0).count() == 1;
            let negated = |sum: &u16| ((MODULUS - u32::from(sum / divisor)) % MODULUS) as u16;
            let mut multiples: Vec<_> = sums.iter().map(negated).collect();
            // The last one is multiplied by as little as makes it invariant.
            let factor =
                if is_alone { MODULUS / gcd(divisor.into(), MODULUS.into()) as u32 } else { 1 };
            multiples[pivot] = (factor - 1) as u16;
            let rows = self.weights.iter_mut().filter(|row| !row.is_empty());
            for row in rows.chain([&mut sums]) {
                let weight = row[pivot];
                if factor == MODULUS {
                    row.swap_remove(pivot);
                } else if weight > 0 {
                    add_multiple(row, &multiples, weight);
                    touched += row.len();
                }
                touched += WEIGHTS_PER_WORK;
            }
            self.invariants = sums.len();
            touched += 4 * self.invariants;
        }
        touched
    }

    /// Whether some invariant, checked afresh against every option, is one that the items break.
    fn refutes(&self) -> bool {
        let needs = self.problem.bounds().iter().enumerate().map(|(i, it)| (i.into(), it.lower));
        self.weigh(needs).iter().position(|&sum| sum > 0).is_some_and(|broken| {
            let weight =
                |item: ItemId| Some(u64::from(*self.weights.get(item.index())?.get(broken)?));
            self.problem.options().all(|(_, entries)| {
                let sum: u64 = entries.iter().filter_map(|entry| weight(entry.item)).sum();
                sum.is_multiple_of(MODULUS.into())
            })
        })
    }
}

impl Strategy for Congruence {
    fn advance(&mut self, work: Work, _: &Findings) -> Report {
        let mut spent = 0;
        while self.next < self.problem.option_count() && self.invariants > 0 {
            if spent >= work {
                return Report::working(spent);
            }
            spent += (self.eliminate(OptionId(self.next as u32)) / WEIGHTS_PER_WORK) as Work;
            self.next += 1;
        }
        Report { spent, state: if self.refutes() { State::Finished } else { State::Retired } }
    }
}

fn exact_items(problem: &Problem) -> impl Iterator<Item = usize> {
    let bounds = problem.bounds();
    (0..bounds.len()).filter(|&item| bounds[item].lower == bounds[item].upper)
}

fn add_multiple(sums: &mut [u16], terms: &[u16], times: u16) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum = ((u32::from(*sum) + u32::from(term) * u32::from(times)) % MODULUS) as u16;
    }
}
