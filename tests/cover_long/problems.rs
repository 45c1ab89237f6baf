//! Problems to test with.

use pavane::budget::{Budget, Cancel};
use pavane::cover::{Builder, Colour, Entry, Named, Problem, read_dlx};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng};

pub fn data(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/cover/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn named(problem: Problem) -> Named {
    Named::numbered(problem).rename(|item| item.to_string(), |colour| colour.to_string())
}

pub fn cancelled() -> Budget {
    let cancel = Cancel::default();
    cancel.raise();
    Budget { timeout: None, cancel: Some(cancel) }
}

/// A random problem whose options keep to nearby items. The seed's low bits switch on secondary
/// items, colours and multiplicities; the rest of it picks the scale of the costs.
pub fn random(seed: u64, primary: usize, options: usize) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut builder = Builder::new(primary, primary).unwrap();
    for item in (0..primary).filter(|_| seed & 4 != 0) {
        let bounds =
            [1..=1, 1..=1, 1..=1, 1..=1, 0..=1, 0..=2, 1..=2, 2..=2, 2..=3, 0..=99, 1..=99, 2..=99];
        builder.set_bounds(item, bounds[rng.random_range(0..bounds.len())].clone()).unwrap();
    }
    let (base, spread) =
        [(0, 1000), (0, 2), (1 << 63, 50), (0, u64::MAX), (7, 1)][seed as usize / 8 % 5];
    for option in 0..options {
        let (first, window) = (option % primary, primary.min(5));
        let length = rng.random_range(0..=window.min(3));
        let near = index::sample(&mut rng, window, length).into_iter();
        let mut entries: Vec<_> =
            near.map(|offset| Entry::from((first + offset) % primary)).collect();
        if seed & 3 != 0 && rng.random_bool(0.5) {
            let item = primary + (first + rng.random_range(0..2)) % primary;
            let colour = (seed & 2 != 0 && rng.random_bool(0.8))
                .then(|| Colour::new(rng.random_range(0..5)));
            entries.push(Entry { item: item.into(), colour });
        }
        builder.add_option_with_cost(entries, base + rng.random_range(0..spread)).unwrap();
    }
    builder.build()
}

/// Dominoes on a square board less some `holes`, with the items and options shuffled.
pub fn dominoes(side: usize, holes: &[usize]) -> Problem {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut cells: Vec<_> = (0..side * side).filter(|cell| !holes.contains(cell)).collect();
    cells.shuffle(&mut rng);
    let item = |cell| cells.iter().position(|&other| other == cell);
    let mut builder = Builder::new(cells.len(), 0).unwrap();
    for (first, &cell) in cells.iter().enumerate() {
        let right = item(cell + 1).filter(|_| (cell + 1) % side != 0);
        for second in right.into_iter().chain(item(cell + side)) {
            builder.add_option([first, second]).unwrap();
        }
    }
    builder.build()
}

/// The queens problem on each of some boards, which share nothing.
pub fn queens(sides: &[usize]) -> Named {
    let (mut primary, mut secondary, mut options) = (String::new(), String::new(), String::new());
    for (board, &n) in sides.iter().enumerate() {
        primary.extend((0..n).map(|i| format!("{board}r{i} {board}c{i} ")));
        secondary.extend((0..2 * n).map(|i| format!(" {board}a{i} {board}b{i}")));
        options.extend((0..n * n).map(|cell| (cell / n, cell % n)).map(|(r, c)| {
            format!("{board}r{r} {board}c{c} {board}a{} {board}b{}\n", r + c, n + r - c)
        }));
    }
    read_dlx(format!("{primary}|{secondary}\n{options}").as_bytes()).unwrap()
}
