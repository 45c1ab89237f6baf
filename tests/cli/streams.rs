//! Pipes and signals.

use std::io::{BufRead, BufReader};

use crate::files::{folder, text};
use crate::*;

fn send(child: &mut Child, line: &str) {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
}

fn next_line(source: impl std::io::Read) -> String {
    BufReader::new(source).lines().next().unwrap().unwrap()
}

fn interrupt(mut child: Child) -> Ran {
    let _still_open = child.stdin.take();
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    finish(child)
}

#[test]
fn a_line_is_answered_without_waiting_for_the_next() {
    let mut child = spawn(&["solve", "-f", "line"]);
    for (puzzle, answer) in [(UNIQUE, SOLUTION), (MULTIPLE, "multiple"), (UNIQUE, SOLUTION)] {
        send(&mut child, puzzle);
        assert_eq!(next_line(child.stdout.as_mut().unwrap()), answer);
    }
    assert_eq!(interrupt(child).code, 130);
}

#[test]
fn an_interruption_keeps_the_finished_records_and_the_old_output() {
    let (_folder, _, output) = folder();
    let mut child = spawn(&["solve", "-f", "line", "-e", "backtrack", "-o", &output]);
    [UNIQUE, CLASH, ENDLESS, UNIQUE].iter().for_each(|puzzle| send(&mut child, puzzle));
    // The remark on the clash shows that the first two records are written.
    assert!(next_line(child.stderr.as_mut().unwrap()).contains("line 2"));
    assert_eq!(interrupt(child).code, 130);
    assert_eq!(text(&output), "old");
    assert_eq!(text(&format!("{output}.partial")), format!("{SOLUTION}\nnone"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["solve"]);
    drop(child.stdout.take());
    send(&mut child, UNIQUE);
    let ran = finish(child);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}
