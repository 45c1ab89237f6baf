//! Files as other programs write them, and the options that say how to read one.

use crate::*;

#[test]
fn files_of_other_programs_are_read_or_refused_with_the_cause() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/forms/wild");
    for row in std::fs::read_to_string(format!("{folder}/index.tsv")).unwrap().lines().skip(1) {
        let [name, command, expected] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let ran = pavane(&[command, "-f", "line", &format!("{folder}/{name}")]);
        match expected.strip_prefix("refused: ") {
            Some(cause) => assert!(ran.code == 2 && ran.err.contains(cause), "{name}: {}", ran.err),
            None => assert_eq!(ran.lines().join("|"), expected, "{name}"),
        }
    }
}

#[test]
fn options_choose_the_format_and_the_columns() {
    let table = ["a,b", &format!("{MULTIPLE},{UNIQUE}")];
    let run = |args: &[&str]| piped(&[args, &["-f", "line"]].concat(), &table);
    assert!(run(&["solve"]).err.contains("--puzzle-column"));
    assert_eq!(run(&["solve", "--puzzle-column", "b"]).lines(), [SOLUTION]);
    assert_eq!(run(&["check", "--solution-column", "1"]).lines(), ["invalid"]);
    assert_eq!(run(&["solve", "--input-format", "lines"]).lines(), ["error", "multiple"]);
}

#[test]
fn solve_warns_once_of_stored_solutions_that_disagree() {
    let right = format!("{UNIQUE},{SOLUTION}");
    let wrong = format!("{UNIQUE},{}", SOLUTION.replacen("35", "53", 1));
    assert!(
        !piped(&["solve"], &[&right, &format!("{MULTIPLE},{SOLUTION}")]).err.contains("stored")
    );
    let ran = piped(&["solve", "-f", "line"], &[&right, &wrong, &wrong]);
    assert_eq!((ran.code, ran.lines()), (0, vec![SOLUTION; 3]));
    assert_eq!(ran.err.matches("stored solution").count(), 1);
    assert!(ran.err.contains("line 2: the stored solution disagrees"), "{}", ran.err);
}
