//! Input and output files: nothing is lost, and nothing is left half written.

use std::fs;

use tempfile::TempDir;

use crate::*;

/// A folder with `in.txt`, which holds one puzzle, and `out.txt`, which holds old results.
pub fn folder() -> (TempDir, String, String) {
    let folder = TempDir::new().unwrap();
    let [input, output] =
        ["in.txt", "out.txt"].map(|n| folder.path().join(n).display().to_string());
    fs::write(&input, UNIQUE).unwrap();
    fs::write(&output, "old").unwrap();
    (folder, input, output)
}

pub fn text(path: &str) -> String {
    fs::read_to_string(path).unwrap().trim_end().into()
}

#[test]
fn output_replaces_the_file_and_leaves_nothing_else() {
    let (folder, input, output) = folder();
    let ran = pavane(&["solve", "-f", "line", &input, "-o", &output]);
    assert_eq!((ran.code, &*ran.out, &*text(&output)), (0, "", SOLUTION));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn output_never_overwrites_an_input() {
    let (folder, input, _) = folder();
    let link = folder.path().join("link.txt").display().to_string();
    fs::hard_link(&input, &link).unwrap();
    for output in [&input, &link] {
        let ran = pavane(&["solve", &input, "-o", output]);
        assert_eq!((ran.code, &*text(&input)), (2, UNIQUE));
        assert!(ran.err.contains("it is also an input"), "{}", ran.err);
    }
}

#[test]
fn a_missing_input_spares_the_other_inputs_and_the_old_output() {
    let (_folder, input, output) = folder();
    let ran = pavane(&["solve", "-f", "line", "missing.txt", &input, "-o", &output]);
    assert_eq!((ran.code, &*text(&output)), (2, "old"));
    assert_eq!(text(&format!("{output}.partial")), SOLUTION);
    assert!(ran.err.contains("cannot read missing.txt"), "{}", ran.err);
}

#[test]
fn a_folder_or_an_empty_file_is_an_error() {
    assert!(pavane(&["solve", "tests"]).err.contains("it is a folder"));
    let ran = piped(&["solve"], &[]);
    assert_eq!((ran.code, ran.err.contains("no puzzle")), (2, true));
}

#[test]
fn records_of_several_files_name_their_file() {
    let (_folder, input, _) = folder();
    let other = "tests/data/reports/12_swappable_rectangle.txt";
    let objects = pavane(&["solve", "-f", "jsonl", &input, other]).objects();
    assert_eq!([&objects[0]["file"], &objects[1]["file"]], [&*input, other]);
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    let run = |threads| pavane(&["solve", "-f", "line", "-j", threads, "puzzles/easy.txt"]).out;
    assert_eq!(run("1").lines().count(), text("puzzles/easy.txt").lines().count());
    assert_eq!(run("1"), run("7"));
}
