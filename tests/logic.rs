//! Ratings, hints and explanations: against known ratings, and against the true solution.

use std::collections::BTreeSet;
use std::time::Duration;

use pavane::budget::{Budget, Cancel, Stop};
use pavane::sudoku::logic::{
    self, Candidate, Error, Explanation, Hint, HintKind, Level, Rated, Rater, Rating, Step,
    Technique,
};
use pavane::sudoku::{Cell, Digits, Grid, Puzzle, Rules, Solver, Status};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

const GAME: &str =
    ".......498..19.2.3....4376.4.3..1....1.56.....8....9.4.5....62....32.......4...91";
/// Arto Inkala's puzzle of 2012.
const EXTREME: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn puzzle(line: &str) -> Puzzle {
    line.parse().unwrap()
}

fn known_ratings() -> Vec<(Puzzle, Rating, &'static str)> {
    let lines = include_str!("data/ratings.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (puzzle(&line[..81]), line[82..85].parse().unwrap(), &line[86..])).collect()
}

fn solution(puzzle: &Puzzle) -> Grid {
    Solver::default().solve(puzzle).solution.unwrap()
}

fn rate(puzzle: &Puzzle) -> Rated {
    logic::rate(puzzle, &Budget::default()).unwrap()
}

fn explain(puzzle: &Puzzle) -> Explanation {
    logic::explain(puzzle, true, &Budget::default()).unwrap()
}

fn hint(puzzle: &Puzzle, position: &Grid) -> Hint {
    logic::hint(puzzle, position, &Budget::default()).unwrap()
}

fn is_unique(puzzle: &Puzzle) -> bool {
    Solver::default().solve(puzzle).status() == Status::Unique
}

/// A puzzle with the solution `grid`, from which no clue can go.
fn dig(grid: &Grid, rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    let mut puzzle = Puzzle::new(grid.clone()).unwrap();
    let mut cells: Vec<_> = grid.filled().collect();
    cells.shuffle(rng);
    for (cell, digit) in cells {
        puzzle.set(cell, 0);
        if !is_unique(&puzzle) {
            puzzle.set(cell, digit);
        }
    }
    puzzle
}

/// A puzzle with the solution `grid`, given as some 300 pencil marks.
fn scatter_marks(grid: &Grid, rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    loop {
        let mut marks = |&digit| (0..4).map(|_| rng.random_range(1..=9)).chain([digit]).collect();
        let marks = grid.values().iter().map(&mut marks).collect();
        let puzzle = Puzzle::from_marks(marks, Rules::CLASSIC).unwrap();
        if is_unique(&puzzle) {
            return puzzle;
        }
    }
}

/// The cell of `candidate`, and its digit in each of its units: one of each set is true.
fn groups(Candidate { cell, digit }: Candidate, marks: &[Digits]) -> [BTreeSet<Candidate>; 4] {
    let block = |cell: Cell| (cell.row / 3, cell.column / 3);
    let unit = |inside: &dyn Fn(Cell) -> bool| {
        let cells =
            Cell::all(9).filter(|&cell| inside(cell) && marks[cell.index(9)].contains(digit));
        cells.map(|cell| Candidate { cell, digit }).collect()
    };
    [
        marks[cell.index(9)].iter().map(|digit| Candidate { cell, digit }).collect(),
        unit(&|other| other.row == cell.row),
        unit(&|other| other.column == cell.column),
        unit(&|other| block(other) == block(cell)),
    ]
}

/// Checks the step's moves against the solution, and its argument against the marks it shows.
fn assert_sound(step: &Step, solution: &Grid) {
    let marks = step.candidates.as_ref().unwrap();
    assert_ne!(step.placements.is_empty(), step.eliminations.is_empty(), "{step}");
    assert!(step.placements.iter().all(|it| solution.get(it.cell) == it.digit), "{step}");
    assert!(step.eliminations.iter().all(|it| solution.get(it.cell) != it.digit), "{step}");
    for shown in step.pattern.iter().chain(&step.placements).chain(&step.eliminations) {
        assert!(marks[shown.cell.index(9)].contains(shown.digit), "{step}");
    }
    for link in &step.links {
        let into =
            step.links.iter().filter(|it| it.strong && (it.to, it.chain) == (link.to, link.chain));
        let covered: BTreeSet<_> = into.map(|it| it.from).chain([link.to]).collect();
        let holds = |group: &BTreeSet<_>| {
            group.contains(&link.from) && (!link.strong || group.is_subset(&covered))
        };
        assert!(groups(link.to, marks).iter().any(holds), "{link:?} in {step}");
    }
    match step.technique {
        Technique::HiddenSingle | Technique::NakedSingle => {
            assert!(groups(step.placements[0], marks).iter().any(|it| it.len() == 1), "{step}");
        }
        Technique::NakedPair | Technique::NakedTriple | Technique::NakedQuad => {
            let fits = |cell: &Cell| (marks[cell.index(9)] - step.digits).is_empty();
            assert!(step.cells.iter().all(fits) && step.cells.len() == step.digits.len(), "{step}");
        }
        _ => {}
    }
}

/// Checks every step, and that each way to ask gives the same answer.
fn assert_consistent(puzzle: &Puzzle) -> Vec<Step> {
    let (Explanation { rated, steps, reached }, solution) = (explain(puzzle), solution(puzzle));
    steps.iter().for_each(|step| assert_sound(step, &solution));
    assert_eq!(rate(puzzle), rated, "{puzzle:?}");
    let rater = || Rater::new(puzzle).unwrap();
    assert_eq!(rater().level().ok(), rated.level, "{puzzle:?}");
    for level in Level::ALL {
        assert_eq!(rater().is_level(level), Ok(rated.level == Some(level)), "{puzzle:?}");
    }
    assert_eq!(reached == solution, rated.rating.is_some());
    if let Some(rating) = rated.rating {
        assert_eq!(steps.iter().map(|step| step.rating).max(), Some(rating));
        assert_eq!(rater().grade_up_to(rating).unwrap().map(Rated::from), Some(rated));
        assert_eq!(rater().grade_up_to(Rating::from_tenths(rating.tenths() - 1)), Ok(None));
    }
    steps
}

#[test]
fn ratings_equal_sudoku_explainers() {
    for (puzzle, rating, technique) in known_ratings() {
        let rated = rate(&puzzle);
        let found = (rated.rating, rated.technique.map(Technique::name));
        assert_eq!(found, (Some(rating), Some(technique)), "{}", puzzle.givens());
    }
}

#[test]
fn every_technique_gives_sound_steps() {
    let steps = known_ratings().into_iter().flat_map(|(puzzle, ..)| assert_consistent(&puzzle));
    let used: BTreeSet<_> = steps.map(|step| step.technique).collect();
    let unused = Technique::ALL.iter().filter(|technique| !used.contains(technique));
    // Wherever direct claiming applies, so does direct pointing, which is easier.
    assert_eq!(Vec::from_iter(unused), [&Technique::DirectClaiming]);
}

#[test]
fn no_step_removes_a_digit_of_the_solution() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for (index, (known, ..)) in known_ratings().iter().enumerate() {
        let grid = solution(known);
        assert_consistent(&dig(&grid, &mut rng));
        if index % 16 == 0 {
            assert_consistent(&scatter_marks(&grid, &mut rng));
        }
    }
}

#[test]
fn hints_alone_finish_a_puzzle() {
    for (puzzle, ..) in known_ratings().into_iter().step_by(3) {
        let (mut position, solution) = (puzzle.givens().clone(), solution(&puzzle));
        while !position.is_full() {
            let Hint { kind, steps, placement, .. } = hint(&puzzle, &position);
            assert_eq!(kind, HintKind::Steps);
            steps.iter().for_each(|step| assert_sound(step, &solution));
            let Candidate { cell, digit } = placement.unwrap();
            assert_eq!(steps.last().unwrap().placements, [Candidate { cell, digit }]);
            assert_eq!(position.get(cell), 0);
            position.set(cell, digit);
        }
        assert_eq!(hint(&puzzle, &position).kind, HintKind::Solved);
    }
}

#[test]
fn a_hint_names_a_wrong_entry_that_breaks_no_rule() {
    let progress =
        "7....8.4984.19.2.3..1.4376.4.39.1..6.1.562....8....9.4.5....62....32.......4...91";
    let hint = hint(&puzzle(GAME), &progress.parse().unwrap());
    assert_eq!(
        json!(hint),
        json!({
            "status": "unique", "kind": "wrong", "text": "The 2 in r5c6 is wrong. Erase it first.",
            "wrong": [{"cell": "r5c6", "digit": 2}], "steps": [], "placement": null,
        })
    );
}

#[test]
fn a_position_may_leave_out_the_givens_but_not_change_them() {
    let (game, mut position) = (puzzle(GAME), Grid::empty(9).unwrap());
    assert_eq!(hint(&game, &position).text, "In box 3, only r1c7 can take 1. Put 1 in r1c7.");
    let cell = Cell { row: 0, column: 8 };
    position.set(cell, 8);
    let error = |position| logic::hint(&game, position, &Budget::default()).unwrap_err();
    assert_eq!(error(&position), Error::ChangedGiven { cell, given: 9, entry: 8 });
    assert_eq!(error(&Grid::empty(4).unwrap()), Error::PositionSize(4));
}

#[test]
fn fewer_clues_need_not_be_harder() {
    let [sparse, dense] = [
        ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...",
        "36..248..1..8..7.6...76.2.97915...6.5.6..9.8.2.3...59.8...9.....34....7...24..653",
    ]
    .map(|line| rate(&puzzle(line)));
    assert_eq!(sparse.to_string(), "1.5 medium (hidden single)");
    assert_eq!(
        json!(dense),
        json!({"status": "unique", "rating": 7.2, "level": "diabolical", "technique": "forcing chain"})
    );
}

#[test]
fn an_extreme_puzzle_has_no_number_and_still_gets_a_hint() {
    let puzzle = puzzle(EXTREME);
    assert_consistent(&puzzle);
    let Explanation { rated, reached, .. } = explain(&puzzle);
    assert_eq!((rated.rating, rated.level), (None, Some(Level::Extreme)));
    let Hint { kind, placement, .. } = hint(&puzzle, &reached);
    let Candidate { cell, digit } = placement.unwrap();
    assert_eq!((kind, reached.get(cell)), (HintKind::Reveal, 0));
    assert_eq!(solution(&puzzle).get(cell), digit);
}

#[test]
fn a_full_grid_is_rated_zero() {
    let full = Puzzle::new(solution(&puzzle(GAME))).unwrap();
    assert_eq!(rate(&full).to_string(), "0.0 easy (already solved)");
}

#[test]
fn a_puzzle_without_one_solution_gets_only_its_status() {
    let broken = [
        (".".repeat(81), Status::Multiple),
        (GAME.replace(['4', '9'], "."), Status::Multiple),
        (GAME.replacen('.', "1", 1), Status::None),
        (GAME.replacen('.', "9", 1), Status::None),
    ];
    for (line, status) in broken {
        let puzzle = puzzle(&line);
        assert_eq!(rate(&puzzle), Rated { status, rating: None, level: None, technique: None });
        assert_eq!(explain(&puzzle).steps, []);
        let hint = hint(&puzzle, puzzle.givens());
        assert_eq!((hint.status, hint.kind), (status, HintKind::Unavailable));
        // The answer means nothing, but a caller who is wrong about uniqueness still gets one.
        assert!(Rater::new(&puzzle).unwrap().grade().is_ok());
    }
}

#[test]
fn only_classic_puzzles_are_taken() {
    let diagonal = Puzzle::with_rules(GAME.parse().unwrap(), Rules::CLASSIC.with_diagonals());
    let small = Puzzle::new(Grid::empty(6).unwrap());
    assert_eq!(logic::rate(&diagonal.unwrap(), &Budget::default()), Err(Error::Variant));
    assert_eq!(logic::rate(&small.unwrap(), &Budget::default()), Err(Error::Size(6)));
}

#[test]
fn a_budget_stops_a_rating() {
    let cancel = Cancel::default();
    cancel.raise();
    let cancelled = Budget { timeout: None, cancel: Some(cancel) };
    let (puzzle, spent) = (puzzle(EXTREME), Budget::timeout(Duration::ZERO));
    let rater = |budget| Rater::new(&puzzle).unwrap().with_budget(budget);
    assert_eq!(rater(&cancelled).grade(), Err(Stop::Cancelled));
    assert_eq!(rater(&spent).level(), Err(Stop::TimedOut));
    assert_eq!(logic::rate(&puzzle, &spent).unwrap().status, Status::Unknown);
    assert_eq!(logic::explain(&puzzle, false, &spent).unwrap().rated.status, Status::Unknown);
    assert_eq!(logic::hint(&puzzle, puzzle.givens(), &spent).unwrap().status, Status::Unknown);
}

#[test]
fn ratings_and_levels_read_back() {
    for rating in (0..=u8::MAX).map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
        assert_eq!(json!(rating).to_string(), rating.to_string());
    }
    for text in ["", "hard", "-1", "4.25", "26", "NaN", "inf"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
    let edges = ["1.4", "1.5", "2.4", "2.5", "4.9", "5"];
    let levels = edges.map(|text| text.parse::<Rating>().unwrap().level().name());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
    assert_eq!(Level::ALL.map(|level| level.name().parse::<Level>().unwrap()), Level::ALL);
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_print_a_line_for_each_puzzle() {
    let run = |args: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pavane"));
        let output = command.args(args).args(["--format", "line"]).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
    };
    let wrong = GAME.replacen('.', "1", 1);
    assert_eq!(run(&["rate", GAME, EXTREME]), ("1.5\nextreme\n".into(), 0));
    assert_eq!(run(&["rate", &wrong]), ("none\n".into(), 1));
    assert_eq!(run(&["rate", GAME, "--rules", "diagonal"]), ("error\n".into(), 2));
    assert_eq!(run(&["hint", GAME]), ("r1c7=1\n".into(), 0));
    assert_eq!(run(&["hint", GAME, "--position", &wrong]), ("wrong r1c1=1\n".into(), 0));
    assert_eq!(run(&["explain", GAME]).0.matches('=').count(), GAME.matches('.').count());
}
