//! Draws uniform solutions from a finished sweep, by unranking (Nijenhuis and Wilf, 1978).
//!
//! The ways to reach a state are numbered in the order of the moves into it. So a random number
//! below the total names one last move, and one way to reach the state that it came from. No move
//! is stored: all samples walk back together, through one more pass over the states.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

use super::plan::{Bits, Plan};
use super::stage::Layer;
use super::table::to_number;
use crate::budget::{Meter, Stop};
use crate::cover::OptionId;

/// A request for solutions. Clones share the outcome.
#[derive(Clone, Debug)]
pub struct Draw {
    pub count: usize,
    pub seed: u64,
    /// That many, or no solutions if there are none; or `None` once the memo has given up.
    pub outcome: Arc<OnceLock<Option<Vec<Vec<OptionId>>>>>,
}

/// The samples that have come back to one state.
#[derive(Default)]
struct Party {
    /// Each one's rank among the ways to reach the state, and its index; the lowest rank last.
    walkers: Vec<(BigUint, usize)>,
    /// The ways that come by the moves seen so far.
    passed: BigUint,
}

pub fn solutions<const WORDS: usize>(
    plan: &Plan<WORDS>,
    history: &[Layer<WORDS>],
    total: &BigUint,
    draw: &Draw,
    mut meter: Meter,
) -> Result<Vec<Vec<OptionId>>, Stop> {
    if *total == BigUint::ZERO {
        return Ok(Vec::new());
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(draw.seed);
    let mut samples = vec![Vec::new(); draw.count];
    let mut parties = FxHashMap::<(usize, Bits<WORDS>), Party>::default();
    let walkers = (0..draw.count).map(|index| (random_below(total, &mut rng), index));
    parties.insert((plan.steps.len(), [0; WORDS]), Party::new(walkers.collect()));

    for Layer { step, rows } in history.iter().rev().filter(|it| it.step < plan.steps.len()) {
        for (state, ways) in (0..rows.len()).map(|row| rows.get(row)) {
            let mut walkers = Vec::new();
            plan.each_move(*step, state, |index, landing, next| {
                let Some(party) = parties.get_mut(&(landing, next)) else { return };
                let passed = &party.passed + to_number(ways);
                while let Some((rank, sample)) = party.walkers.pop_if(|it| it.0 < passed) {
                    samples[sample].extend(plan.options[index]);
                    walkers.push((rank - &party.passed, sample));
                }
                party.passed = passed;
                if party.walkers.is_empty() {
                    parties.remove(&(landing, next));
                }
            });
            meter.spend(1 + walkers.len())?;
            if !walkers.is_empty() {
                parties.insert((*step, *state), Party::new(walkers));
            }
        }
    }
    Ok(samples)
}

impl Party {
    fn new(mut walkers: Vec<(BigUint, usize)>) -> Self {
        walkers.sort_by(|a, b| b.0.cmp(&a.0));
        Self { walkers, passed: BigUint::ZERO }
    }
}

fn random_below(bound: &BigUint, rng: &mut Xoshiro256PlusPlus) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    let mut numbers = std::iter::repeat_with(|| {
        BigUint::new((0..digits).map(|_| rng.random()).collect()) >> (32 * digits - bound.bits())
    });
    numbers.find(|number| number < bound).expect("the numbers never end")
}
