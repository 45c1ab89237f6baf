//! Counting by every method, and predicting a count.

use std::time::Duration;

use pavane::budget::{Budget, Ending, Stop};
use pavane::cover::{
    BigUint, Builder, Count, Counter, Engine, Method, OptionId, Search, Subproblem, read_dlx,
};

use crate::problems::{cancelled, data, dominoes, queens, random};

const METHODS: [Method; 3] = [Method::Auto, Method::Memo, Method::Visit(Engine::Auto)];

#[test]
fn every_method_agrees_with_the_search() {
    let (mut solvable, mut explained) = (0, 0);
    for seed in 0..1500 {
        let problem = random(seed, 1 + seed as usize % 11, seed as usize % 23);
        let part =
            Subproblem { taken: vec![OptionId(seed as u32 % 5)], excluded: vec![OptionId(5)] };
        let expected = Search::new(&problem).count().solutions;
        let expected_part = Search::new(&problem).within(&part).count().solutions;
        for method in METHODS {
            let counter = Counter::new(&problem).method(method);
            assert_eq!(
                counter.count().to_string(),
                expected.to_string(),
                "seed {seed}, {method:?}"
            );
            let ending = if expected >= 3 { Ending::Limit } else { Ending::Finished };
            assert_eq!(
                counter.clone().limit(3).count(),
                Count { solutions: expected.min(3).into(), ending }
            );
            let twice = counter.within([part.clone(), part.clone()]).count();
            assert_eq!(
                twice.to_string(),
                (2 * expected_part).to_string(),
                "seed {seed}, {method:?}"
            );
        }
        assert!(expected == 0 || problem.obstacle().is_none(), "seed {seed}");
        solvable += usize::from(expected > 3);
        explained += usize::from(problem.obstacle().is_some());
    }
    assert!(solvable > 200 && explained > 200, "{solvable} and {explained}");
}

#[test]
fn counts_pass_64_bits() {
    let doublings = read_dlx(&data("reports/x3_count_past_64_bits.dlx")[..]).unwrap();
    let count = Counter::new(doublings.problem()).count();
    assert_eq!(
        serde_json::to_string(&count).unwrap(),
        r#"{"count":"18446744073709551616","exact":true}"#
    );
    // OEIS A004003.
    let count = Counter::new(&dominoes(16, &[])).threads(2).count();
    assert_eq!(count.to_string(), "2444888770250892795802079170816");
}

#[test]
fn the_memo_shows_that_a_mutilated_board_has_no_tiling() {
    assert_eq!(Counter::new(&dominoes(14, &[0, 195])).count().to_string(), "0");
}

#[test]
fn the_memo_stays_right_at_its_cap() {
    let count = Counter::new(&dominoes(14, &[])).method(Method::Memo).memory(0).count();
    assert_eq!(count.to_string(), "112202208776036178000000");
    let count = Counter::new(queens(&[11]).problem()).method(Method::Memo).memory(0).count();
    assert_eq!(count.to_string(), "2680");
}

#[test]
fn the_memo_takes_wide_frontiers_and_steps_aside_from_wider() {
    for width in [60, 100, 200, 400, 600] {
        let mut builder = Builder::new(width + 1, 0).unwrap();
        for option in [0..width, 1..width + 1, 0..1, width..width + 1, 1..width] {
            builder.add_option(option).unwrap();
        }
        assert_eq!(Counter::new(&builder.build()).method(Method::Memo).count().to_string(), "3");
    }
}

#[test]
fn independent_parts_multiply() {
    let count = Counter::new(queens(&[10, 8, 10, 9, 10, 10, 10, 10]).problem()).count();
    assert_eq!(count.solutions, BigUint::from(724u32).pow(6) * 92u32 * 352u32);
    assert_eq!(Counter::new(queens(&[30, 3]).problem()).count().to_string(), "0");
    // Of the 2,680 ways to place 11 queens, 96 have one in a given corner.
    let (boards, corner) = (queens(&[11; 20]), Subproblem::default().taking(OptionId(0)));
    let count = Counter::new(boards.problem()).within([corner]).memory(0).count();
    assert_eq!(count.solutions, BigUint::from(2680u32).pow(19) * 96u32);
    let count = Counter::new(queens(&[30, 30]).problem()).limit(1000).count();
    assert_eq!(count.to_string(), "at least 1000");
}

#[test]
fn a_stopped_count_never_looks_exact() {
    for method in METHODS {
        let count =
            Counter::new(queens(&[14, 14]).problem()).method(method).budget(cancelled()).count();
        assert_eq!(count.ending, Ending::Stopped(Stop::Cancelled));
        assert!(count.to_string().starts_with("at least "));
        assert!(count.solutions < BigUint::from(365_596u32).pow(2));
    }
}

#[test]
fn an_estimate_is_near_the_truth() {
    let estimate = |problem, milliseconds| {
        let budget = Budget::timeout(Duration::from_millis(milliseconds));
        Counter::new(problem).method(Method::Visit(Engine::Auto)).budget(budget).estimate()
    };
    // A slow machine gets fewer samples, and so is given longer.
    let board = dominoes(10, &[]);
    let mut estimates = (0..8).map(|doublings| estimate(&board, 200 << doublings));
    let firm = estimates.find(|estimate| estimate.probes >= 30).unwrap();
    let (truth, solutions) = (258_584_046_368.0, firm.solutions);
    assert!((truth / 4.0..truth * 4.0).contains(&solutions.mean), "{firm:?}");
    assert!(solutions.low < solutions.mean && Some(solutions.mean) < solutions.high);
    assert!(firm.known.is_none() && firm.nodes.mean > 1e9 && firm.seconds.mean > 10.0);

    let small = queens(&[6]);
    assert_eq!(estimate(small.problem(), 500).known.unwrap().to_string(), "4");
}

#[test]
fn the_memo_counts_alike_on_any_threads_and_under_any_cap() {
    let board = dominoes(18, &[]);
    for (threads, memory) in [(2, 1 << 30), (5, 1 << 30), (3, 6 << 20)] {
        let counter = Counter::new(&board).method(Method::Memo).threads(threads).memory(memory);
        assert_eq!(counter.count().to_string(), "548943583215388338077567813208427340288");
    }
}
