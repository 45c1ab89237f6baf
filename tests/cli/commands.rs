//! What each command answers, and its exit status.

use crate::*;

#[test]
fn solve_gives_one_line_for_each_record_on_every_engine() {
    for engine in ["auto", "lanes", "dlx", "backtrack"] {
        let ran = piped(&["solve", "-f", "line", "-e", engine], &[UNIQUE, MULTIPLE, CLASH]);
        assert_eq!((ran.code, ran.lines()), (1, vec![SOLUTION, "multiple", "none"]));
        assert!(ran.err.contains("line 3: Row 1 has a problem."), "{}", ran.err);
        assert!(ran.err.contains("1 unique, 1 multiple, 1 none"), "{}", ran.err);
    }
}

#[test]
fn a_short_line_keeps_its_place_and_spares_the_next() {
    let ran = pavane(&["solve", "-f", "line", "tests/data/reports/x2_short_line_eats_next.txt"]);
    let solution =
        "863571492597248631421396578286134759914725863375689124132857946659412387748963215";
    assert_eq!((ran.code, ran.lines()), (2, vec!["error", solution]));
    assert!(ran.err.contains("line 1: ") && ran.err.contains("80 cells"), "{}", ran.err);
}

#[test]
fn first_skips_the_proof() {
    let ran = pavane(&["solve", "--first", "-f", "jsonl", MULTIPLE]);
    assert_eq!((ran.code, ran.objects()[0]["status"].as_str()), (0, Some("solved")));
}

#[test]
fn a_single_puzzle_is_drawn_and_the_drawing_reads_back() {
    let drawn = pavane(&["solve", UNIQUE]);
    assert_eq!((drawn.code, drawn.err.as_str()), (0, ""));
    assert!(drawn.lines().len() > 9);
    assert_eq!(piped(&["solve", "-f", "line"], &drawn.lines()).lines(), [SOLUTION]);
}

#[test]
fn a_broken_puzzle_is_explained_alone_or_on_request() {
    assert!(pavane(&["solve", MULTIPLE]).out.contains("Two solutions differ at r"));
    assert!(pavane(&["solve", ENDLESS]).out.contains("These givens cannot stand together: r"));
    let ran = piped(&["solve", "--why", "-f", "jsonl"], &[MULTIPLE, ENDLESS, CLASH, UNIQUE]);
    let kinds: Vec<_> = ran.objects().iter().map(|row| row["why"]["kind"].to_string()).collect();
    assert_eq!(kinds, ["\"ambiguity\"", "\"contradiction\"", "\"clash\"", "null"]);
}

#[test]
fn a_timeout_is_unknown() {
    let ran = pavane(&["solve", "-f", "line", "-e", "backtrack", "--timeout", "5ms", ENDLESS]);
    assert_eq!((ran.code, ran.lines()), (1, vec!["unknown"]));
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let empty = ".".repeat(81);
    let ran = piped(&["count", "-f", "line"], &[MULTIPLE, CLASH, &empty]);
    assert_eq!((ran.code, ran.lines()), (0, vec!["26", "0", "10000+"]));
    assert!(pavane(&["count", "--limit", "5", MULTIPLE]).out.starts_with("at least 5 solutions"));
}

#[test]
fn check_judges_grids() {
    let ran = pavane(&["check", "-f", "line", "tests/data/four-games.txt"]);
    assert_eq!((ran.code, ran.lines()), (1, vec!["invalid", "solved", "invalid", "invalid"]));
    let ran = pavane(&["check", SOLUTION]);
    assert_eq!((ran.code, ran.lines()), (0, vec!["Congratulations! You won the game."]));
    let ran = pavane(&["check", "-f", "line", UNIQUE]);
    assert_eq!((ran.code, ran.lines()), (0, vec!["incomplete"]));
}

#[test]
fn check_audits_a_solution_column() {
    let relabelled = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let rows = [(UNIQUE, SOLUTION), (MULTIPLE, SOLUTION), (UNIQUE, &relabelled)];
    let rows = rows.map(|(puzzle, solution)| format!("{puzzle},{solution}"));
    let ran = piped(&["check", "-f", "jsonl"], &["puzzle,solution", &rows.join("\n")]);
    let audits: Vec<_> = ran.objects().iter().map(|row| row["audit"].clone()).collect();
    assert_eq!(audits, ["correct", "not_unique", "contradicts_givens"]);
    assert_eq!(ran.code, 1);
}

#[test]
fn compare_shows_where_backtracking_was_cut_off() {
    let ran = piped(&["compare", "--timeout", "300ms"], &[UNIQUE, ENDLESS]);
    assert_eq!(ran.code, 0);
    let starts: Vec<_> = ran.lines().iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(starts, ["Line", "engine", "backtrack", "dlx", "lanes"]);
    assert_eq!(ran.lines()[0], "Line 2: backtrack cut off");
    assert!(ran.lines()[2].ends_with("cut off on 1 puzzle") && ran.lines()[4].contains("> "));
}

#[test]
fn rules_come_from_the_options() {
    let count =
        |args: &[&str]| pavane(&[&["count", "-f", "line", "................"], args].concat());
    assert_eq!(count(&[]).lines(), ["288"]);
    assert_eq!(count(&["--rules", "diagonal"]).lines(), ["48"]);
    let refused = count(&["--engine", "lanes"]);
    assert_eq!((refused.code, refused.lines()), (2, vec!["error"]));
}

#[test]
fn a_wrong_call_is_status_2() {
    for option in ["--threads=0", "--timeout=5", "--limit=0", "--size=30", "--box=1x9", "--rules=x"]
    {
        let ran = pavane(&["count", option, UNIQUE]);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{option}");
    }
}

#[test]
fn completions_name_the_commands() {
    assert!(pavane(&["completions", "bash"]).out.contains("solve count check compare"));
}
