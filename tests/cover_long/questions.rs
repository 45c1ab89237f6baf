//! Seeds, samples, surveys and cores, against trying every set of options.

use std::collections::{BTreeMap, BTreeSet};

use pavane::budget::{Ending, Stop};
use pavane::cover::{
    Builder, Engine, ItemId, NoSample, OptionId, Problem, Search, Subproblem, Usage, read_dlx,
};

use crate::problems::{cancelled, dominoes, queens, random};

type Solution = Vec<OptionId>;

const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Dlx, Engine::Learn];

/// Small problems, every third of them with an option given and one forbidden.
fn cases() -> impl Iterator<Item = (u64, Problem, Subproblem)> {
    (0..600).map(|seed| {
        let problem = random(seed, 2 + seed as usize % 7, 5 + seed as usize % 11);
        let [taken, excluded] = [seed % 5, seed % 4].map(|index| vec![OptionId(index as u32)]);
        let given = if seed % 3 == 0 { Subproblem { taken, excluded } } else { Default::default() };
        (seed, problem, given)
    })
}

/// Every set of options within `given` that does not clash, whether or not it covers enough.
fn packings(problem: &Problem, given: &Subproblem) -> Vec<Solution> {
    let mut sets = vec![Vec::new()];
    for (option, _) in problem.options().filter(|(option, _)| !given.excluded.contains(option)) {
        let larger = sets.iter().map(|set| [&set[..], &[option]].concat());
        sets.extend(larger.filter(|set| problem.check_partial(set).is_ok()).collect::<Vec<_>>());
    }
    sets.retain(|set| given.taken.iter().all(|option| set.contains(option)));
    sets
}

fn solutions(problem: &Problem, given: &Subproblem) -> BTreeSet<Solution> {
    packings(problem, given).into_iter().filter(|set| problem.check(set).is_ok()).collect()
}

fn usages(problem: &Problem, solutions: &BTreeSet<Solution>) -> Vec<Usage> {
    let usage = |option| match solutions.iter().filter(|it| it.contains(&option)).count() {
        0 => Usage::Never,
        all if all == solutions.len() => Usage::Always,
        _ => Usage::Sometimes,
    };
    problem.options().map(|(option, _)| usage(option)).collect()
}

/// Pearson's statistic must be within five deviations of what uniform samples give.
#[track_caller]
fn assert_uniform<T: Ord>(samples: impl IntoIterator<Item = T>, kinds: usize) {
    let mut counts = BTreeMap::<T, f64>::new();
    samples.into_iter().for_each(|sample| *counts.entry(sample).or_default() += 1.0);
    assert_eq!(counts.len(), kinds);
    let (expected, freedom) = (counts.values().sum::<f64>() / kinds as f64, kinds as f64 - 1.0);
    let statistic: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert!((statistic - freedom).abs() <= 5.0 * (2.0 * freedom).sqrt() + 10.0, "{statistic}");
}

#[test]
fn a_seed_changes_only_the_order_of_the_solutions() {
    for (seed, problem, given) in cases() {
        let expected = solutions(&problem, &given);
        let search = Search::new(&problem).seed(seed);
        let halves = [given.taking(OptionId(4)), given.excluding(OptionId(4))];
        for search in [search.clone().within(&given), search.resume(halves)] {
            let mut found: Vec<_> = search.clone().solutions().collect();
            found.sort();
            assert!(found.iter().eq(&expected), "seed {seed}");
            let first = search.first().unwrap();
            assert!(first.map_or(expected.is_empty(), |it| expected.contains(&it)), "seed {seed}");
        }
    }
}

#[test]
fn seeds_give_different_solutions_of_easy_problems() {
    let covering = read_dlx(format!("1:99|a\n{}", "a\n".repeat(20)).as_bytes()).unwrap();
    for problem in [&dominoes(8, &[]), queens(&[10]).problem(), covering.problem()] {
        let first = |seed| Search::new(problem).seed(seed).first().unwrap().unwrap();
        assert!((0..20).map(first).collect::<BTreeSet<_>>().len() >= 18);
        assert_eq!(first(3), first(3));
    }
}

#[test]
fn samples_of_small_problems_are_uniform() {
    let mut tested = 0;
    for (seed, problem, given) in cases() {
        let expected = solutions(&problem, &given);
        let mut sampler = Search::new(&problem).within(&given).seed(seed).sampler();
        match sampler.draw(40 * expected.len().clamp(1, 50)) {
            Err(why) => assert!(why == NoSample::Unsolvable && expected.is_empty(), "seed {seed}"),
            Ok(samples) => {
                assert!(samples.iter().all(|sample| expected.contains(sample)), "seed {seed}");
                if (2..=50).contains(&expected.len()) {
                    assert_uniform(samples, expected.len());
                    tested += 1;
                }
            }
        }
    }
    assert!(tested > 50, "{tested}");
}

#[test]
fn visiting_draws_uniform_and_independent_samples() {
    let boards = queens(&[8, 6]);
    let samples = Search::new(boards.problem()).sampler().draw(20_000).unwrap();
    assert_uniform(&samples, 92 * 4);
    let board = queens(&[6]);
    let mut sampler = Search::new(board.problem()).sampler();
    assert_uniform((0..1000).map(|_| sampler.draw(2).unwrap()), 16);
}

#[test]
fn the_memo_draws_uniform_samples() {
    // Dominoes tile a strip of 2 by n in Fibonacci's number of ways, F(n + 1): far too many to visit.
    let length = 120;
    let mut strip = Builder::new(2 * length, 0).unwrap();
    for cell in 0..2 * length {
        let others = [(cell % 2 == 0).then_some(cell + 1), Some(cell + 2)].into_iter().flatten();
        for other in others.filter(|&other| other < 2 * length) {
            strip.add_option([cell, other]).unwrap();
        }
    }
    let strip = strip.build();
    let samples = Search::new(&strip).seed(1).sampler().draw(6000).unwrap();
    samples.iter().take(100).for_each(|sample| strip.check(sample).unwrap());
    // Between two upright dominoes six columns apart, each of the 8 tilings is as likely.
    for column in [0, 57, length as u32 - 8] {
        let [first, last] = [column, column + 6].map(|column| OptionId(3 * column));
        let framed = samples.iter().filter(|it| it.contains(&first) && it.contains(&last));
        let between = |sample: &Solution| {
            Vec::from_iter(sample.iter().copied().filter(|it| (first..last).contains(it)))
        };
        assert_uniform(framed.map(between), 8);
    }
    // F(n) of the F(n + 1) start with an upright domino.
    let upright = samples.iter().filter(|sample| sample[0] == OptionId(0)).count();
    assert!((upright as f64 / 6000.0 - 0.618).abs() < 0.025, "{upright}");
}

#[test]
fn a_sampler_gives_up_rather_than_be_biased() {
    let board = dominoes(16, &[]);
    assert_eq!(Search::new(&board).memory(0).sampler().draw(1), Err(NoSample::OutOfReach));
    let stopped = Search::new(&board).budget(cancelled()).sampler().draw(1);
    assert_eq!(stopped, Err(NoSample::Stopped(Stop::Cancelled)));
    assert_eq!(Search::new(&dominoes(14, &[0, 195])).sampler().draw(1), Err(NoSample::Unsolvable));
}

#[test]
fn a_survey_agrees_with_every_solution() {
    for (seed, problem, given) in cases() {
        let expected = solutions(&problem, &given);
        let survey = Search::new(&problem).within(&given).survey();
        assert_eq!(survey.options, usages(&problem, &expected), "seed {seed}");
        assert_eq!((survey.is_solvable, survey.ending), (!expected.is_empty(), Ending::Finished));
    }
}

/// `problem`, and beside it so many free choices that its solutions cannot all be listed.
fn multiplied(problem: &Problem) -> Problem {
    const CHOICES: usize = 40;
    let secondary = problem.item_count() - problem.primary_count();
    let mut builder = Builder::new(CHOICES + problem.primary_count(), secondary).unwrap();
    for (item, bounds) in problem.bounds().iter().enumerate() {
        builder.set_bounds(CHOICES + item, bounds.lower..=bounds.upper).unwrap();
    }
    for (_, entries) in problem.options() {
        let mut entries = entries.to_vec();
        entries.iter_mut().for_each(|entry| entry.item.0 += CHOICES as u32);
        builder.add_option(entries).unwrap();
    }
    (0..2 * CHOICES).for_each(|choice| drop(builder.add_option([choice / 2])));
    builder.build()
}

#[test]
fn a_survey_needs_no_list_of_the_solutions() {
    let mut kinds = BTreeSet::new();
    for (seed, problem, given) in cases() {
        let mut expected = usages(&problem, &solutions(&problem, &given));
        let (problem, engine) = (multiplied(&problem), ENGINES[seed as usize / 3 % 3]);
        if expected.iter().all(|&usage| usage == Usage::Never) {
            continue;
        }
        expected.resize(problem.option_count(), Usage::Sometimes);
        let search = Search::new(&problem).within(&given).engine(engine);
        let survey = search.threads(1 + seed as usize % 2).survey();
        assert_eq!(survey.options, expected, "seed {seed}");
        kinds.extend(expected.iter().map(|usage| usage.name()));
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_stopped_survey_does_not_guess() {
    let survey = Search::new(&dominoes(30, &[])).budget(cancelled()).survey();
    assert_eq!(survey.ending, Ending::Stopped(Stop::Cancelled));
    assert!(survey.options.contains(&Usage::Unknown));
    assert!(survey.options.iter().all(|it| matches!(it, Usage::Unknown | Usage::Sometimes)));
}

#[test]
fn a_core_cannot_be_covered_but_all_of_it_less_any_item_can() {
    let mut large = 0;
    for (seed, problem, given) in cases() {
        let sets = packings(&problem, &given);
        let covers = |set: &Solution, item: ItemId| {
            let entries = set.iter().flat_map(|&option| problem.option(option));
            let uses = entries.filter(|entry| entry.item == item).count();
            uses >= problem.bounds()[item.index()].lower as usize
        };
        let can_cover =
            |items: &[ItemId]| sets.iter().any(|set| items.iter().all(|&item| covers(set, item)));
        let search = Search::new(&problem).within(&given).engine(ENGINES[seed as usize / 3 % 3]);
        let Some(core) = search.why().unwrap() else {
            assert!(!solutions(&problem, &given).is_empty(), "seed {seed}");
            continue;
        };
        assert!(core.is_minimal() && !can_cover(&core.items), "seed {seed}");
        for place in 0..core.items.len() {
            let rest = [&core.items[..place], &core.items[place + 1..]].concat();
            assert!(can_cover(&rest), "seed {seed}");
        }
        large += usize::from(core.items.len() > 1);
    }
    assert!(large > 30, "{large}");
}

#[test]
fn the_core_of_a_long_chain_is_all_of_it() {
    // Each person may take either of two seats, and there is one seat too few.
    let people = 3000;
    let mut row = Builder::new(people + 1, people - 1).unwrap();
    for seat in 0..people - 1 {
        row.add_option([seat, people + 1 + seat]).unwrap();
        row.add_option([seat + 1, people + 1 + seat]).unwrap();
    }
    row.add_option([people]).unwrap();
    let row = row.build();
    let core = Search::new(&row).why().unwrap().unwrap();
    assert_eq!(core.items, Vec::from_iter((0..people).map(ItemId::from)));
}

#[test]
fn a_stopped_core_says_that_it_may_be_too_large() {
    let named = read_dlx("a b c | s\na s\nb s\nc\n".as_bytes()).unwrap();
    let core = Search::new(named.problem()).budget(cancelled()).why().unwrap().unwrap();
    assert_eq!(core.ending, Ending::Stopped(Stop::Cancelled));
    assert!(!core.is_minimal() && core.items.starts_with(&[ItemId(0), ItemId(1)]));
}
