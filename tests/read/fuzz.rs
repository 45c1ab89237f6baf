//! Seeded property tests: nothing panics, and what is written reads back.

use pavane::sudoku::read::{unwritten_rules, write_grid, write_line};
use pavane::sudoku::{BoxShape, Cage, Cell, Digits, Grid, Puzzle, Rules};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::{PUZZLE, Reading, file, forms};

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(81);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn random_rules(size: usize, random: &mut Xoshiro256PlusPlus) -> Rules {
    let heights: Vec<usize> = (2..size).filter(|&rows| size.is_multiple_of(rows)).collect();
    let mut rules = match heights.choose(random).filter(|_| random.random_bool(0.7)) {
        Some(&rows) => {
            Rules::with_boxes(BoxShape { rows: rows as u8, columns: (size / rows) as u8 })
        }
        None => {
            let mut map: Vec<usize> = (0..size * size).map(|index| index / size).collect();
            let shuffled = random.random_range(0..map.len());
            map[..shuffled].shuffle(random);
            Rules::jigsaw(&map)
        }
    }
    .unwrap();
    if random.random_bool(0.2) {
        rules = rules.with_diagonals();
    }
    if random.random_bool(0.2) {
        rules = rules.clone().with_windows().unwrap_or(rules);
    }
    let mut cells: Vec<Cell> = Cell::all(size).collect();
    cells.shuffle(random);
    cells.truncate(*[0, 0, 0, 1, size, size * size].choose(random).unwrap());
    let cage = |cells: &[Cell]| Cage { sum: random.random_range(1..300), cells: cells.into() };
    rules.with_cages(cells.chunks(3).map(cage).collect()).unwrap()
}

/// Any size and variant. The givens may clash, but are not so alike as to look like a map.
fn random_puzzle(seed: u64) -> Puzzle {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let any_size = random.random_range(Grid::SIZES);
    let size = *[4, 6, 9, 9, 16, any_size, any_size].choose(random).unwrap();
    let rules = random_rules(size, random);
    if random.random_bool(0.15) {
        let marks = |_| Digits::from_bits(random.random()) & Digits::all(size);
        return Puzzle::from_marks(Cell::all(size).map(marks).collect(), rules).unwrap();
    }
    let density = *[0.0, 0.02, 0.4, 0.4, 1.0].choose(random).unwrap();
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    let mut values = Vec::new();
    for _ in 0..size {
        digits.shuffle(random);
        values.extend(digits.iter().map(|&digit| digit * u8::from(random.random_bool(density))));
    }
    Puzzle::with_rules(Grid::new(&values).unwrap(), rules).unwrap()
}

fn written(write: fn(&Puzzle, &mut Vec<u8>), puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    write(puzzle, &mut text);
    String::from_utf8(text).unwrap()
}

/// What damage leaves behind, and what steers the readers.
const SCRAPS: [&str; 24] = [
    "",
    "\n",
    "\r",
    "\n\n",
    " ",
    "\t",
    ",",
    "\"",
    "#",
    "-",
    "|",
    "0",
    "9",
    "16",
    "X",
    "é",
    "\u{1b}[2J",
    "[",
    "]",
    "{",
    "null",
    "=r1c1",
    "\n,,,,,,,,\n",
    "\n---------\n",
];

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn what_is_written_reads_back(seeds: [u64; 2]) {
        let puzzles = seeds.map(random_puzzle);
        let rules = |puzzle| unwritten_rules(puzzle).unwrap_or_default();
        let line = |puzzle| written(write_line, puzzle);
        let texts = [
            puzzles.iter().map(|puzzle| written(write_grid, puzzle) + "\n").collect::<String>(),
            puzzles.iter().map(|p| format!("# rules: {}\n{}\n", rules(p), line(p))).collect(),
            puzzles.iter().fold("line,puzzle,solution,rules\n".into(), |text, puzzle| {
                text + &format!("1,{},,{}\n", line(puzzle), rules(puzzle))
            }),
            puzzles.iter().map(|puzzle| {
                let (line, rules) = (line(puzzle), unwritten_rules(puzzle));
                format!("{}\n", serde_json::json!({"puzzle": line, "solution": null, "rules": rules}))
            }).collect(),
        ];
        for text in texts {
            let reading = Reading::of(&text);
            let read: Vec<_> = reading.records.iter().map(|record| record.puzzle.as_ref()).collect();
            prop_assert!(read == [Ok(&puzzles[0]), Ok(&puzzles[1])], "{}\n{:?}", text, reading.lines());
        }
    }

    #[test]
    fn columns_are_those_that_the_csv_crate_wrote(notes in ["[a-c,;\"\n]{0,8}", "[a-c,;\"\n]{0,8}"]) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let row = [notes[0].as_str(), PUZZLE, notes[1].as_str()];
        for row in [["a", "puzzle", "b"], ["", PUZZLE, ""], row, row] {
            writer.write_record(row).unwrap();
        }
        let reading = Reading::of(writer.into_inner().unwrap());
        prop_assert_eq!(reading.lines(), [PUZZLE; 3]);
        prop_assert_eq!(reading.fields(2), [format!("a={}", notes[0]), format!("b={}", notes[1])]);
    }
}

#[test]
fn damage_never_panics_and_messages_hold_no_escapes() {
    let files: Vec<Vec<u8>> = forms().iter().map(|(name, _)| file(name)).collect();
    let edit = (any::<Index>(), 0..12_usize, prop::sample::select(&SCRAPS[..]));
    proptest!(config(6000), |(picks: [Index; 2], edits in prop::collection::vec(edit, 1..8))| {
        let mut bytes = picks.map(|pick| pick.get(&files).as_slice()).concat();
        for (at, length, scrap) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..(start + length).min(bytes.len()), scrap.bytes());
        }
        let reading = Reading::of(&bytes);
        prop_assert!(!reading.lines().is_empty());
        prop_assert!(!(reading.lines().concat() + &reading.notes.concat()).contains(char::is_control));
        prop_assert!(reading.records.is_sorted_by_key(|record| record.line));
        for (index, _) in reading.records.iter().enumerate() {
            prop_assert!(reading.fields(index).iter().all(|field| !field.starts_with('=')));
            prop_assert!(!reading.solution(index).unwrap_or_default().contains(char::is_control));
        }
    });
}

#[test]
fn scraps_in_any_order_never_panic() {
    let pieces = [&SCRAPS[..], &["1234", ".", "puzzle", "3x3::k:", PUZZLE, "123456789\n"]].concat();
    proptest!(config(6000), |(pieces in prop::collection::vec(prop::sample::select(pieces), 0..60))| {
        prop_assert!(!Reading::of(pieces.concat()).lines().is_empty());
    });
}
