//! Every exact-cover engine and thread count, against brute force and published counts.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::LazyLock;
use std::time::Duration;

use pavane::budget::{Budget, Cancel, Ending, Stop};
use pavane::cover::{
    Builder, Colour, Engine, Entry, OptionId, Problem, Progress, Search, Subproblem,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Dlx, Engine::Bitset, Engine::Learn];

type Solution = Vec<OptionId>;

/// A problem of `options` options, which by turns has secondary items, colours and multiplicities.
fn random_problem(seed: u64, primary: usize, options: usize) -> Problem {
    random_problem_with(seed, primary, options, 1..=3 + (seed & 1) as usize)
}

fn random_problem_with(
    seed: u64,
    primary: usize,
    options: usize,
    lengths: RangeInclusive<usize>,
) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let secondary = if seed & 1 == 0 { 0 } else { rng.random_range(1..=primary.max(2)) };
    let mut builder = Builder::new(primary, secondary).unwrap();
    for item in 0..primary {
        if seed & 4 != 0 && rng.random_bool(0.4) {
            let lower = rng.random_range(0..=2);
            builder.set_bounds(item, lower..=rng.random_range(lower.max(1)..=3)).unwrap();
        }
    }
    let mut items: Vec<usize> = (0..primary + secondary).collect();
    for _ in 0..options {
        items.shuffle(&mut rng);
        let length = rng.random_range(lengths.clone()).min(items.len());
        let entries = items[..length].iter().map(|&item| {
            if item >= primary && seed & 2 != 0 && rng.random_bool(0.8) {
                Entry::coloured(item, Colour::new(rng.random_range(0..3)))
            } else {
                item.into()
            }
        });
        builder.add_option(entries).unwrap();
    }
    builder.build()
}

/// The subsets of the options that the checker accepts, sorted.
fn brute_force(problem: &Problem) -> Vec<Solution> {
    let options = problem.option_count() as u32;
    let subset = |bits: u32| (0..options).filter(|o| bits >> o & 1 == 1).map(OptionId).collect();
    let mut all: Vec<Solution> =
        (0..1 << options).map(subset).filter(|s: &Solution| problem.check(s).is_ok()).collect();
    all.sort();
    all
}

fn visit_all(search: Search) -> Vec<Solution> {
    let mut all = Vec::new();
    let outcome = search.visit(|solution| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!((outcome.solutions, outcome.ending), (all.len() as u64, Ending::Finished));
    all
}

fn sorted(mut solutions: Vec<Solution>) -> Vec<Solution> {
    solutions.sort();
    solutions
}

fn problem_of(
    primary: usize,
    secondary: usize,
    options: impl Iterator<Item = Vec<usize>>,
) -> Problem {
    let mut builder = Builder::new(primary, secondary).unwrap();
    for option in options {
        builder.add_option(option).unwrap();
    }
    builder.build()
}

fn queens(n: usize) -> Problem {
    let square = |r: usize, c: usize| vec![r, n + c, 2 * n + r + c, 5 * n + r - c - 1];
    problem_of(2 * n, 4 * n, (0..n * n).map(|cell| square(cell / n, cell % n)))
}

/// A budget that stops a search at its first pause.
fn spent() -> Budget {
    Budget::timeout(Duration::ZERO)
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..600 {
        let problem = random_problem(seed, seed as usize % 7, seed as usize % 13);
        let expected = brute_force(&problem);
        solvable += usize::from(expected.len() > 1);
        for engine in ENGINES {
            let search = Search::new(&problem).engine(engine);
            assert_eq!(sorted(visit_all(search.clone())), expected, "seed {seed}, {engine:?}");
            assert_eq!(search.clone().count().solutions, expected.len() as u64);
            assert_eq!(search.first().unwrap().is_some(), !expected.is_empty());
        }
    }
    assert!(solvable > 100, "only {solvable} problems had several solutions");
}

#[test]
fn a_subproblem_has_just_the_solutions_that_fit_it() {
    for seed in 0..300 {
        let problem = random_problem(seed, 4, 11);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        // Some of the options named are repeated, and one does not exist.
        let mut some =
            || (0..rng.random_range(0..3)).map(|_| OptionId(rng.random_range(0..12))).collect();
        let parts = [(); 3].map(|()| Subproblem { taken: some(), excluded: some() });
        let all = brute_force(&problem);
        let fitting = |part: &Subproblem| -> Vec<Solution> {
            let fits = |solution: &&Solution| {
                part.taken.iter().all(|option| solution.contains(option))
                    && !part.excluded.iter().any(|option| solution.contains(option))
            };
            all.iter().filter(fits).cloned().collect()
        };
        for engine in ENGINES {
            let search = Search::new(&problem).engine(engine);
            assert_eq!(sorted(visit_all(search.clone().within(&parts[0]))), fitting(&parts[0]));
            let expected = sorted(parts.iter().flat_map(fitting).collect());
            assert_eq!(sorted(visit_all(search.resume(parts.clone()))), expected, "seed {seed}");
        }
    }
}

/// Problems of every kind, with their counts, that are large enough for searches to pause, hand
/// over, change tables and use threads. Their rows of bits are short, middling and long.
static LARGER: LazyLock<Vec<(Problem, u64)>> = LazyLock::new(|| {
    let counted = |problem| {
        let count = Search::new(&problem).engine(Engine::Dlx).count().solutions;
        (problem, count)
    };
    let grow = |seed, primary, lengths: RangeInclusive<usize>| {
        let sizes = std::iter::successors(Some(20), |options| Some(options * 9 / 8));
        let problems =
            sizes.map(|options| random_problem_with(seed, primary, options, lengths.clone()));

        problems.map(counted).find(|&(_, count)| count > 1500).unwrap()
    };
    let short = (0..12).map(|seed| grow(seed, 16, 1..=4));
    let middling = [0, 3, 4, 7].map(|seed| grow(seed, 18, 3..=6));
    let long = [(0, 4200), (3, 1500), (12, 2100)]
        .map(|(seed, options)| counted(random_problem_with(seed, 17, options, 7..=10)));
    assert!(long.iter().all(|&(_, count)| count > 0));
    short.chain(middling).chain(long).collect()
});

#[test]
fn engines_and_threads_find_the_same_solutions() {
    for &(ref problem, count) in &*LARGER {
        let expected = sorted(visit_all(Search::new(problem).engine(Engine::Dlx)));
        assert!(expected.is_sorted_by(|a, b| a < b), "a solution was found twice");
        assert!(expected.iter().all(|solution| problem.check(solution).is_ok()));
        for (engine, threads) in ENGINES.into_iter().zip([1, 2, 3]) {
            let search = Search::new(problem).engine(engine);
            assert_eq!(search.clone().threads(4 - threads).count().solutions, count);
            assert!(sorted(visit_all(search.threads(threads))) == expected, "{engine:?}");
        }
    }
}

#[test]
fn a_stopped_count_resumes_exactly() {
    let mut stops = 0;
    for (round, (problem, count)) in LARGER.iter().enumerate() {
        let (mut total, mut rest) = (0, vec![Subproblem::default()]);
        for turn in round.. {
            // The time allowed grows, so that a slow machine gets there too.
            let budget = Budget::timeout(Duration::from_micros(100 * (turn - round).pow(2) as u64));
            let search = Search::new(problem).engine(ENGINES[turn % 3]).threads(1 + turn % 4);
            let outcome;
            (outcome, rest) = search.budget(budget).resume(rest).count_resumable();
            total += outcome.solutions;
            if outcome.is_exact() {
                break;
            }
            stops += 1;
        }
        assert_eq!((total, rest.len()), (*count, 0));
    }
    assert!(stops > 10);
}

#[test]
fn queens_have_their_published_counts() {
    for (n, count) in [(1, 1), (2, 0), (6, 4), (8, 92), (12, 14_200)] {
        for engine in ENGINES {
            assert_eq!(Search::new(&queens(n)).engine(engine).threads(2).count().solutions, count);
        }
    }
}

#[test]
fn one_thread_keeps_its_order_and_the_iterator_shares_it() {
    let problem = queens(10);
    for engine in ENGINES {
        let search = Search::new(&problem).engine(engine);
        let visited = visit_all(search.clone());
        let mut solutions = search.clone().solutions();
        assert_eq!(solutions.outcome(), None);
        assert_eq!(solutions.by_ref().collect::<Vec<_>>(), visited);
        assert_eq!(solutions.outcome(), Some(search.clone().count()));
        assert_eq!(search.limit(5).solutions().collect::<Vec<_>>(), visited[..5]);
    }
}

#[test]
fn the_iterator_is_lazy_and_outlives_its_problem() {
    let solutions = Search::new(&queens(40)).solutions();
    let some = std::thread::spawn(|| solutions.take(3).collect::<Vec<_>>()).join().unwrap();
    assert_eq!(some.iter().filter(|solution| queens(40).check(solution).is_ok()).count(), 3);
}

#[test]
fn a_first_solution_is_not_held_up_by_an_early_mistake() {
    // Taking the options in order, a search backtracks on this board for a very long time.
    let (problem, corner) = (queens(100), OptionId(0));
    for threads in [1, 2] {
        let search = Search::new(&problem).threads(threads).without([corner]).given([OptionId(1)]);
        let solution = search.first().unwrap().unwrap();
        assert_eq!((problem.check(&solution), solution[0]), (Ok(()), OptionId(1)));
    }
}

#[test]
fn a_limit_is_met_exactly() {
    let problem = queens(11);
    for (engine, threads) in ENGINES.into_iter().flat_map(|engine| [(engine, 1), (engine, 3)]) {
        let search = Search::new(&problem).engine(engine).threads(threads);
        for limit in [0, 1, 2000, 2680] {
            let mut visited = 0;
            let visit = search.clone().limit(limit).visit(|_| {
                visited += 1;
                ControlFlow::Continue(())
            });
            assert_eq!(visited, limit);
            for outcome in [visit, search.clone().limit(limit).count()] {
                assert_eq!((outcome.solutions, outcome.ending), (limit, Ending::Limit));
            }
        }
        let mut visited = 0;
        let outcome = search.clone().visit(|_| {
            visited += 1;
            if visited == 1500 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((visited, outcome.solutions, outcome.ending), (1500, 1500, Ending::Limit));
        assert!(search.limit(2681).count().is_exact());
    }
}

#[test]
fn a_search_can_be_watched_and_cancelled() {
    let problem = queens(24);
    for threads in [1, 2] {
        let (cancel, progress) = (Cancel::default(), Progress::default());
        let budget = Budget { cancel: Some(cancel.clone()), timeout: None };
        let search = Search::new(&problem).threads(threads).budget(budget).progress(&progress);
        let outcome = std::thread::scope(|scope| {
            let counting = scope.spawn(|| search.count());
            while progress.solutions() < 1000 {
                std::thread::yield_now();
            }
            cancel.raise();
            counting.join().unwrap()
        });
        assert_eq!(outcome.ending, Ending::Stopped(Stop::Cancelled));
        assert_eq!((progress.solutions(), progress.nodes()), (outcome.solutions, outcome.nodes));
        assert!(progress.fraction() > 0.0 && progress.fraction() < 0.01);
    }
}

#[test]
fn a_cancelled_visit_ends_within_a_few_solutions() {
    for threads in [1, 3] {
        let cancel = Cancel::default();
        let budget = Budget { cancel: Some(cancel.clone()), timeout: None };
        let mut visited = 0;
        let outcome = Search::new(&queens(14)).threads(threads).budget(budget).visit(|_| {
            visited += 1;
            if visited == 5000 {
                cancel.raise();
            }
            ControlFlow::Continue(())
        });
        assert_eq!(
            (outcome.solutions, outcome.ending),
            (visited, Ending::Stopped(Stop::Cancelled))
        );
        assert!(visited < 5050, "{visited} solutions were visited");
    }
}

#[test]
fn progress_ends_at_one() {
    for (problem, _) in LARGER.iter().step_by(2) {
        for engine in ENGINES {
            let progress = Progress::default();
            let _ = Search::new(problem).engine(engine).progress(&progress).count();
            assert!(progress.fraction() > 0.999, "{engine:?} ended at {}", progress.fraction());
        }
    }
}

#[test]
fn a_timeout_is_not_mistaken_for_no_solution() {
    let pigeons = problem_of(20, 19, (0..20 * 19).map(|o| vec![o / 19, 20 + o % 19]));
    assert_eq!(Search::new(&pigeons).budget(spent()).first(), Err(Stop::TimedOut));
}

#[test]
fn a_panic_in_the_visitor_reaches_the_caller() {
    let visit = || {
        let mut visited = 0;
        Search::new(&queens(20)).threads(3).visit(|_| {
            visited += 1;
            assert!(visited < 3000);
            ControlFlow::Continue(())
        })
    };
    assert!(std::panic::catch_unwind(visit).is_err());
}

#[test]
fn a_few_very_long_options_do_not_take_quadratic_memory() {
    // Once the short options are gone, their average length says nothing about those left.
    const N: usize = 300_000;
    let short = (0..2 * N).map(|_| vec![0]);
    let long = (0..3).map(|_| Vec::from_iter(1..=N));
    let problem = problem_of(1 + N, 0, short.chain(long));
    let search = Search::new(&problem).given([OptionId(0)]).engine(Engine::Bitset);
    assert_eq!(search.count().solutions, 3);
}

#[test]
fn huge_shallow_and_deep_problems_are_solved() {
    const N: usize = 100_000;
    let chain = problem_of(2 * N, 0, (0..2 * N - 1).map(|item| vec![item, item + 1]));
    let wide = problem_of(1, 0, (0..N).map(|_| vec![0]));
    let deep = problem_of(N / 10, 0, (0..3 * N / 10).map(|option| vec![option / 3]));
    assert_eq!(Search::new(&chain).count().solutions, 1);
    assert_eq!(Search::new(&wide).threads(2).count().solutions, N as u64);
    assert_eq!(Search::new(&deep).threads(2).first().unwrap().unwrap().len(), N / 10);
}

// Each of the next three would take hours if its strategy were missing or its cost quadratic.

#[test]
fn a_few_of_very_many_solutions_are_found() {
    let problem = queens(150);
    let found: Vec<_> = Search::new(&problem).limit(3).solutions().collect();
    assert!(found.iter().all(|solution| problem.check(solution).is_ok()));
    assert!(found.len() == 3 && sorted(found).is_sorted_by(|a, b| a < b));
}

#[test]
fn an_item_with_many_optional_options_lists_each_once() {
    let mut builder = Builder::new(1, 0).unwrap();
    builder.set_bounds(0, 0..=1).unwrap();
    for _ in 0..500_000 {
        builder.add_option([0]).unwrap();
    }
    let found = sorted(visit_all(Search::new(&builder.build()).engine(Engine::Dlx)));
    let each = (0..500_000).map(|option| vec![OptionId(option)]);
    assert!(found.into_iter().eq([Vec::new()].into_iter().chain(each)));
}

#[test]
fn counting_arguments_serve_every_query() {
    let too_few_slots = problem_of(30, 29, (0..30 * 29).map(|it| vec![it / 29, 30 + it % 29]));
    let pairs = (0..41).flat_map(|a| (0..a).map(move |b| vec![a, b]));
    for problem in [too_few_slots, problem_of(41, 0, pairs)] {
        assert_eq!(Search::new(&problem).first(), Ok(None));
        assert_eq!(Search::new(&problem).threads(2).count().solutions, 0);
    }
}
