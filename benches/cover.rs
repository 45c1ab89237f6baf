//! The exact-cover engines on dense, sparse, coloured and counted problems: visiting, finding,
//! refuting, the cheapest, and threads.

use criterion::{Criterion, criterion_group, criterion_main};
use pavane::cover::{Builder, Cheapest, Colour, Engine, Entry, Problem, Search};
use pavane::models::{langford, queens};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const VISITORS: &[Engine] = &[Engine::Auto, Engine::Dlx, Engine::Bitset];
const EVERY_ENGINE: &[Engine] = &[Engine::Auto, Engine::Dlx, Engine::Bitset, Engine::Learn];

/// The Latin squares of order `n` whose first `fixed` rows are cyclic: many forced moves.
fn latin_squares(n: usize, fixed: usize) -> Problem {
    let mut builder = Builder::new(3 * n * n, 0).unwrap();
    for (cell, digit) in (0..n * n * n).map(|option| (option / n, option % n)) {
        let (row, column) = (cell / n, cell % n);
        if row >= fixed || digit == (row + column) % n {
            builder
                .add_option([cell, (n + row) * n + digit, (2 * n + column) * n + digit])
                .unwrap();
        }
    }
    builder.build()
}

/// The 4-colourings of a random graph: where to branch decides the time.
fn colourings(vertices: usize, edges: usize) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut builder = Builder::new(edges, vertices).unwrap();
    for edge in 0..edges {
        let from = rng.random_range(0..vertices);
        let to = (from + rng.random_range(1..vertices)) % vertices;
        for (a, b) in (0..16).map(|pair| (pair / 4, pair % 4)).filter(|(a, b)| a != b) {
            let end = |vertex: usize, colour| Entry::coloured(edges + vertex, Colour::new(colour));
            builder.add_option([edge.into(), end(from, a), end(to, b)]).unwrap();
        }
    }
    builder.build()
}

/// The square matrices of bits that have `ones` in every row and column.
fn matrices(n: usize, ones: u32) -> Problem {
    let mut builder = Builder::new(2 * n, 0).unwrap();
    for line in 0..2 * n {
        builder.set_bounds(line, ones..=ones).unwrap();
    }
    for cell in 0..n * n {
        builder.add_option([cell / n, n + cell % n]).unwrap();
    }
    builder.build()
}

/// The partitions of a set of `n`: many options to few items.
fn partitions(n: usize) -> Problem {
    let mut builder = Builder::new(n, 0).unwrap();
    for subset in 1_usize..1 << n {
        builder.add_option((0..n).filter(|item| subset >> item & 1 == 1)).unwrap();
    }
    builder.build()
}

/// Dominoes on a board of `n` by `n` that lacks two opposite corners: a counting argument refutes it.
fn mutilated_board(n: usize) -> Problem {
    let cells = 1..n * n - 1;
    let mut builder = Builder::new(cells.len(), 0).unwrap();
    for cell in cells.clone() {
        let neighbours = [(cell % n < n - 1).then_some(cell + 1), Some(cell + n)];
        for other in neighbours.into_iter().flatten().filter(|other| cells.contains(other)) {
            builder.add_option([cell - 1, other - 1]).unwrap();
        }
    }
    builder.build()
}

fn compare(
    criterion: &mut Criterion,
    name: &str,
    problem: &Problem,
    engines: &[Engine],
    limit: u64,
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10);
    for &engine in engines {
        let search = || Search::new(problem).engine(engine).limit(limit);
        let name = format!("{engine:?}").to_lowercase();
        group.bench_function(name, |bencher| bencher.iter(|| search().count()));
    }
}

fn count(criterion: &mut Criterion) {
    for (name, problem) in [
        ("queens", queens(12).unwrap().into_problem()),
        ("langford", langford(11).unwrap().into_problem()),
        ("latin squares", latin_squares(6, 2)),
        ("colourings", colourings(40, 160)),
        ("matrices", matrices(6, 3)),
        ("partitions", partitions(10)),
    ] {
        compare(criterion, &format!("count {name}"), &problem, VISITORS, u64::MAX);
    }
}

fn find(criterion: &mut Criterion) {
    for (name, problem) in [
        ("queens", queens(50).unwrap().into_problem()),
        ("langford", langford(24).unwrap().into_problem()),
        ("latin squares", latin_squares(20, 1)),
        ("colourings", colourings(100, 380)),
    ] {
        assert!(Search::new(&problem).first().unwrap().is_some(), "{name}");
        compare(criterion, &format!("find {name}"), &problem, EVERY_ENGINE, 1);
    }
}

fn refute(criterion: &mut Criterion) {
    for (name, problem) in [
        ("langford", langford(9).unwrap().into_problem()),
        ("mutilated board", mutilated_board(8)),
        ("colourings", colourings(60, 300)),
    ] {
        assert!(Search::new(&problem).first().unwrap().is_none(), "{name}");
        compare(criterion, &format!("refute {name}"), &problem, EVERY_ENGINE, 1);
    }
}

/// `problem` with a random cost for each option.
fn priced(problem: &Problem) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let primary = problem.primary_count();
    let mut builder = Builder::new(primary, problem.item_count() - primary).unwrap();
    for (item, bounds) in problem.bounds().iter().enumerate() {
        builder.set_bounds(item, bounds.lower..=bounds.upper).unwrap();
    }
    for (_, entries) in problem.options() {
        builder.add_option_with_cost(entries.iter().copied(), rng.random_range(1..1000)).unwrap();
    }
    builder.build()
}

fn cheapest(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("cheapest");
    group.sample_size(10);
    for (name, problem) in [
        ("queens", queens(24).unwrap().into_problem()),
        ("langford", langford(24).unwrap().into_problem()),
        ("latin squares", latin_squares(9, 1)),
        ("colourings", colourings(20, 40)),
        ("matrices", matrices(60, 5)),
        ("partitions", partitions(14)),
    ] {
        let problem = priced(&problem);
        group.bench_function(name, |bencher| bencher.iter(|| Cheapest::new(&problem).find()));
    }
}

fn threads(criterion: &mut Criterion) {
    let problem = queens(14).unwrap().into_problem();
    let mut group = criterion.benchmark_group("threads");
    group.sample_size(10);
    for (name, threads) in [("one", 1), ("all", 0)] {
        let search = || Search::new(&problem).threads(threads);
        group.bench_function(name, |bencher| bencher.iter(|| search().count()));
    }
}

criterion_group!(benches, count, find, refute, cheapest, threads);
criterion_main!(benches);
