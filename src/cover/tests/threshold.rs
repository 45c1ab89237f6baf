//! Seeded problems near the threshold of solvability, where there is most to learn and get wrong.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use super::naive;
use crate::cover::{Builder, Colour, Entry, OptionId, Problem};

const MOST_OPTIONS: usize = 400;
const MOST_STEPS: usize = 6000;

pub struct Case {
    pub problem: Problem,
    pub solutions: Vec<Vec<OptionId>>,
    pub seed: u64,
}

impl Case {
    pub fn rng(&self) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(!self.seed)
    }
}

/// For each seed, as options are added: the last problem with no solution, and the next two.
pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for seed in 0..64 {
        let sizes = std::iter::successors(Some(24), |options| Some(options * 9 / 8));
        let grown = sizes.take_while(|&options| options <= MOST_OPTIONS).map_while(|options| {
            let problem = random_problem(seed, options);
            Some(Case { solutions: naive::solutions(&problem, MOST_STEPS)?, problem, seed })
        });
        let mut grown = grown.peekable();
        cases.extend(std::iter::from_fn(|| grown.next_if(|it| it.solutions.is_empty())).last());
        cases.extend(grown.take(2));
    }
    cases
});

/// The bits of `seed` choose secondary items, colours, multiplicities, and options of one length.
fn random_problem(seed: u64, options: usize) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let [has_secondary, has_colours, has_bounds, is_uniform] =
        [1, 2, 4, 8].map(|bit| seed & bit != 0);
    let primary = rng.random_range(if has_bounds { 12..20 } else { 18..34 });
    let secondary = if has_secondary || has_colours { rng.random_range(4..primary) } else { 0 };
    let mut builder = Builder::new(primary, secondary).unwrap();
    for item in 0..primary {
        if has_bounds && rng.random_bool(0.4) {
            let lower = rng.random_range(u32::from(is_uniform)..=3);
            let slack = rng.random_range(0..=u32::from(!is_uniform));
            builder.set_bounds(item, lower..=(lower + slack).max(1)).unwrap();
        }
    }
    let shortest = rng.random_range(3..=4);
    for _ in 0..options {
        let length = shortest + if is_uniform { 0 } else { rng.random_range(0..=2) };
        let mut entries = Vec::from_iter(sample(&mut rng, primary, length).iter().map(Entry::from));
        let length = rng.random_range(0..=secondary.min(3));
        for item in sample(&mut rng, secondary, length) {
            entries.push(match has_colours && (!has_secondary || rng.random_bool(0.8)) {
                true => Entry::coloured(primary + item, Colour::new(rng.random_range(0..3))),
                false => Entry::from(primary + item),
            });
        }
        // Items that are in every option of another give the simplifier and the supports a part.
        if has_colours && entries.iter().any(|entry| entry.item.index() < 3) {
            entries.retain(|entry| entry.item.index() != primary);
            entries.push(Entry::coloured(primary, Colour::new(rng.random_range(0..2))));
        }
        builder.add_option(entries).unwrap();
    }
    builder.build()
}

#[test]
fn the_cases_are_large_and_on_both_sides_of_the_threshold() {
    let count = |holds: fn(&Case) -> bool| CASES.iter().filter(|case| holds(case)).count();
    assert!(count(|case| case.solutions.is_empty()) > 50);
    assert!(count(|case| case.solutions.len() > 1) > 30);
    assert!(count(|case| case.problem.option_count() > 100) > 60);
}
