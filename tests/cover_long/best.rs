//! Cheapest covers.

use std::num::NonZeroUsize;

use pavane::budget::{Budget, Cancel};
use pavane::cover::{Cheapest, Cost, Search, read_dlx};

use crate::problems::{data, dominoes, random};

#[test]
fn the_cheapest_are_those_that_sorting_finds() {
    let mut large = 0;
    for seed in 0..400 {
        let primary = if seed & 4 == 0 { 10 + seed as usize % 13 } else { 4 + seed as usize % 7 };
        let problem = random(seed, primary, primary * 4);
        let all = Search::new(&problem).limit(30_000).solutions();
        let mut costs: Vec<_> = all.map(|solution| problem.total_cost(&solution)).collect();
        if costs.len() == 30_000 {
            continue;
        }
        // With only a few solutions, plain enumeration ends before any bound is tried.
        large += usize::from(costs.len() > 3000);
        costs.sort_unstable();
        for keep in [1, 7] {
            let ranking = Cheapest::new(&problem).keep(NonZeroUsize::new(keep).unwrap()).find();
            let found: Vec<_> = ranking.solutions.iter().map(|solution| solution.cost).collect();
            assert_eq!(found, costs[..keep.min(costs.len())], "seed {seed}");
            assert!(ranking.is_proved() && ranking.solutions.is_sorted_by(|a, b| a < b));
            for solution in ranking.solutions {
                assert_eq!(problem.check(&solution.options), Ok(()));
                assert_eq!(problem.total_cost(&solution.options), solution.cost);
            }
        }
    }
    assert!(large > 40, "only {large} problems were large");
}

#[test]
fn bounds_prove_what_could_never_be_listed() {
    // Confirmed by Knuth's dlx5, and by integer programming.
    let queens = read_dlx(&data("cost-queens.dlx")[..]).unwrap();
    let ranking = Cheapest::new(queens.problem()).find();
    assert_eq!([ranking.solutions[0].cost, ranking.lower_bound], [2577, 2577]);
    assert!(Cheapest::new(&dominoes(20, &[])).find().is_proved());
}

#[test]
fn a_stopped_search_gives_its_best_as_unproved() {
    let queens = read_dlx(&data("cost-queens.dlx")[..]).unwrap();
    let cancel = Cancel::default();
    let stop_when_fair = |cost: Cost| {
        if cost < 4000 {
            cancel.raise()
        }
    };
    let budget = Budget { timeout: None, cancel: Some(cancel.clone()) };
    let ranking = Cheapest::new(queens.problem()).budget(budget).watch(&stop_when_fair).find();
    assert!(!ranking.is_proved());
    let (bound, cost) = (ranking.lower_bound, ranking.solutions[0].cost);
    assert!((Cost::from(1000)..=2577.into()).contains(&bound), "{bound}");
    assert!((Cost::from(2577)..4000.into()).contains(&cost), "{cost}");
}
