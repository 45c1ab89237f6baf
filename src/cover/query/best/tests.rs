//! Cheapest covers against dynamic programming, under settings that the public interface lacks.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use fearless_simd::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, index};
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

use super::{Cheapest, Gap};
use crate::cover::{Builder, Colour, Cost, Entry, OptionId, Problem};

/// A problem whose options keep to nearby items. So it may be far too large to list, and still be
/// easy for [`least_costs`].
fn banded(random: &mut Xoshiro256PlusPlus) -> Problem {
    let (kinds, widest): (&[_], _) = match random.random_range(0..8) {
        0 => (&[(1, 1), (1, 1), (0, 1), (2, 2), (1, 2), (0, 2), (2, 99)], 6),
        1 => (&[(2, 2)], 5),
        2 => (&[(1, 99)], 8),
        3 => (&[(0, 1)], 8),
        4 => (&[(1, 1), (1, 1), (0, 1)], 8),
        _ => (&[(1, 1)], 9),
    };
    // The fifth kind differs by less than floating point can see, so bounds are of little use.
    let &(low, high, decimals, most_items) = [
        (0, 1000, 0, 90),
        (100, 120, 0, 50),
        (1, 1, 0, 60),
        (0, 2, 0, 60),
        (1 << 80, (1 << 80) + 50, 9, 16),
        (-999, 300, 2, 90),
        (-1020, -1000, 0, 40),
        (-1 << 90, 1 << 90, 9, 90),
    ]
    .choose(random)
    .unwrap();
    let items = random.random_range(most_items / 3..most_items);
    let mut builder = Builder::new(items, items).unwrap();
    for item in 0..items {
        let &(lower, upper) = kinds.choose(random).unwrap();
        builder.set_bounds(item, lower..=upper).unwrap();
    }
    let colours = *[0u32, 0, 0, 1, 3].choose(random).unwrap();
    let (window, density) = (widest - usize::from(colours > 0), random.random_range(2..8));
    for first in (0..items * density).map(|option| option / density) {
        let window = window.min(items - first);
        let length = random.random_range(2..=4).min(window) - usize::from(random.random_bool(0.05));
        let near = index::sample(random, window, length).into_iter();
        let mut entries: Vec<_> = near.map(|offset| Entry::from(first + offset)).collect();
        if colours > 0 && random.random_bool(0.4) {
            let colour = random.random_range(0..=colours).checked_sub(1).map(Colour::new);
            entries.push(Entry { item: (items + first / 4).into(), colour });
        }
        // A rare, very dear option spoils the scale that suits the others.
        let penalty = if random.random_bool(0.002) { 1 << 50 } else { 0 };
        let cost = Cost::new(random.random_range(low..=high) + penalty, decimals);
        builder.add_option_with_cost(entries, cost).unwrap();
    }
    builder.build()
}

/// Takes or leaves each option in turn, and keeps the `keep` least costs of each state. A state has
/// four bits for each item that is in use: a count, or a colour.
fn least_costs(
    problem: &Problem,
    keep: usize,
    given: &[OptionId],
    without: &[OptionId],
) -> Vec<Cost> {
    const UNSHARED: u128 = 15;
    let shift = |item: usize| 4 * (item % 16 + if item < problem.primary_count() { 0 } else { 16 });
    let take = |state: u128, entry: &Entry| {
        let shift = shift(entry.item.index());
        let old = (state >> shift) & 15;
        let new = match (problem.bounds().get(entry.item.index()), entry.colour) {
            (Some(bounds), _) if bounds.upper == 99 => (old + 1).min(bounds.lower.into()),
            (Some(bounds), _) => Some(old + 1).filter(|&new| new <= bounds.upper.into())?,
            (None, None) => (old == 0).then_some(UNSHARED)?,
            (None, _) => Some(entry.colour_code().into()).filter(|&new| old == 0 || old == new)?,
        };
        Some(state + ((new - old) << shift))
    };
    let lower = |item: usize| problem.bounds().get(item).map_or(0, |bounds| bounds.lower.into());
    let mut last_use = vec![None; problem.item_count()];
    for (option, entries) in problem.options() {
        entries.iter().for_each(|entry| last_use[entry.item.index()] = Some(option));
    }
    let is_possible = (0..last_use.len()).all(|item| last_use[item].is_some() || lower(item) == 0);

    let mut states = FxHashMap::from_iter(is_possible.then_some((0, vec![0])));
    for (option, entries) in problem.options() {
        let items = entries.iter().map(|entry| entry.item.index());
        let ending: Vec<_> = items.filter(|&item| last_use[item] == Some(option)).collect();
        let end = |state: u128, &item: &usize| {
            ((state >> shift(item)) & 15 >= lower(item)).then_some(state & !(15 << shift(item)))
        };
        let may_take = problem.is_choosable(option) && !without.contains(&option);
        for (state, costs) in std::mem::take(&mut states) {
            let left = Some(state).filter(|_| !given.contains(&option));
            let taken = entries.iter().try_fold(state, take).filter(|_| may_take);
            for (state, added) in [(left, 0), (taken, problem.scaled_cost(option))] {
                if let Some(state) = state.and_then(|state| ending.iter().try_fold(state, end)) {
                    let least: &mut Vec<i128> = states.entry(state).or_default();
                    least.extend(costs.iter().map(|cost| cost + added));
                    least.sort_unstable();
                    least.truncate(keep);
                }
            }
        }
    }
    states.into_values().flatten().map(|sum| problem.total_from_scaled(sum)).collect()
}

/// Returns whether the problem has a solution.
fn compare(seed: u64) -> bool {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let problem = banded(&mut random);
    let keep = *[1, 1, 2, 12].choose(&mut random).unwrap();
    let [given, without] = [1, 9].map(|most| {
        let count = if seed.is_multiple_of(4) { most } else { 0 };
        let options = index::sample(&mut random, problem.option_count(), count).into_iter();
        options.map(|option| OptionId(option as u32)).collect::<Vec<_>>()
    });
    let expected = least_costs(&problem, keep, &given, &without);

    let gaps = RefCell::new(Vec::new());
    let note = |gap: Gap| gaps.borrow_mut().push(gap);
    let mut search = Cheapest::new(&problem)
        .keep(NonZeroUsize::new(keep).unwrap())
        .given(given.clone())
        .without(without.clone())
        .threads(*[1, 1, 3].choose(&mut random).unwrap())
        .watch_gap(&note);
    search.lineup.memory = *[0, 1 << 30].choose(&mut random).unwrap();
    search.lineup.longest_turn = *[300, 1 << 19].choose(&mut random).unwrap();
    search.lineup.simd = *[Level::new(), Level::fallback()].choose(&mut random).unwrap();
    let ranking = search.find();

    let found: Vec<_> = ranking.solutions.iter().map(|solution| solution.cost).collect();
    assert_eq!(found, expected, "seed {seed}");
    assert!(ranking.is_proved() && ranking.solutions.is_sorted_by(|a, b| a < b), "seed {seed}");
    for solution in &ranking.solutions {
        assert_eq!(problem.check(&solution.options), Ok(()), "seed {seed}");
        assert_eq!(problem.total_cost(&solution.options), solution.cost, "seed {seed}");
        assert!(given.iter().all(|option| solution.options.contains(option)), "seed {seed}");
        assert!(!without.iter().any(|option| solution.options.contains(option)), "seed {seed}");
    }
    if let Some(&least) = expected.first() {
        let gaps = gaps.take();
        assert!(gaps.is_sorted_by_key(|gap| gap.lower_bound), "seed {seed}");
        assert_eq!(gaps.last(), Some(&Gap { lower_bound: least, least_cost: Some(least) }));
    }
    !expected.is_empty()
}

#[test]
fn the_cheapest_are_those_of_dynamic_programming() {
    let solvable = (0..300).filter(|&seed| compare(seed)).count();
    assert!((150..290).contains(&solvable), "{solvable} were solvable");
}

#[test]
fn one_thread_chooses_the_same_among_equals_at_every_run() {
    for seed in 0..10 {
        let problem = banded(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        let search = Cheapest::new(&problem).keep(NonZeroUsize::new(3).unwrap());
        assert_eq!(search.find(), search.find(), "seed {seed}");
    }
}
