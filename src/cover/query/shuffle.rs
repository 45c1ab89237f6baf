//! Makes a search come to other solutions for each seed, by giving it the options in random order.

use std::borrow::Cow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::excerpt::{Excerpt, Numbering};
use crate::cover::findings::Batch;
use crate::cover::{OptionId, Problem, Subproblem};

pub struct Shuffle {
    numbering: Numbering,
    rng: Xoshiro256PlusPlus,
    /// Whether any one solution of the whole problem is all that is wanted.
    wants_any: bool,
}

impl Shuffle {
    /// Renumbers the options of `problem` and of `subproblems`, for a search up to `limit`.
    pub fn new(
        seed: u64,
        problem: &mut Cow<Problem>,
        subproblems: &mut [Subproblem],
        limit: u64,
    ) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut order: Vec<_> = problem.options().map(|(option, _)| option).collect();
        order.shuffle(&mut rng);
        let (shuffled, numbering) = Excerpt::reordered(problem, &order);
        *problem = Cow::Owned(shuffled);

        let mut places = order.clone();
        order.iter().zip(0..).for_each(|(option, place)| places[option.index()] = OptionId(place));
        for Subproblem { taken, excluded } in subproblems.iter_mut() {
            for option in taken.iter_mut().chain(excluded) {
                *option = places.get(option.index()).copied().unwrap_or(*option);
            }
        }
        Self { numbering, rng, wants_any: limit == 1 && *subproblems == [Subproblem::default()] }
    }

    /// `batch`, which holds solutions of the shuffled `problem`, with the caller's numbers.
    pub fn restore(&mut self, batch: &Batch, problem: &Problem) -> Batch {
        let mut restored = Batch::default();
        for mut solution in batch.iter().map(<[_]>::to_vec) {
            if self.wants_any {
                self.thin(&mut solution, problem);
            }
            restored.push(self.numbering.restore(&solution));
        }
        restored
    }

    /// Drops about half of the options that are not needed. A search takes every option that fits,
    /// so where all fit, it would give the same solution in any order.
    fn thin(&mut self, solution: &mut Vec<OptionId>, problem: &Problem) {
        let primaries = |option: OptionId| {
            let items = problem.option(option).iter().map(|entry| entry.item);
            items.filter(|&item| problem.is_primary(item)).map(|item| item.index())
        };
        let mut surplus = Vec::from_iter(problem.bounds().iter().map(|it| -i64::from(it.lower)));
        solution.iter().flat_map(|&option| primaries(option)).for_each(|item| surplus[item] += 1);
        solution.retain(|&option| {
            let is_dropped = primaries(option).all(|item| surplus[item] > 0) && self.rng.random();
            primaries(option).for_each(|item| surplus[item] -= i64::from(is_dropped));
            !is_dropped
        });
    }
}
