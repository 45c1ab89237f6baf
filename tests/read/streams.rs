//! Inputs that arrive slowly, never end, or are not text.

use std::io::{self, Read};

use pavane::sudoku::read::{Options, Reader};

use crate::{OTHER, PUZZLE, Reading, SOLUTION, grid};

/// Stands for a terminal at which nothing more has been typed.
struct Waiting;

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more input while it had a record to give")
    }
}

#[test]
fn a_whole_puzzle_is_given_without_waiting_for_more() {
    for text in [
        format!("{PUZZLE}\n"),
        format!("{PUZZLE}\r"),
        format!("Title\n{PUZZLE} 7.2\r\n"),
        format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n"),
        format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"),
        format!("{PUZZLE}\n{}", &OTHER[..40]),
        format!("id,puzzle,rating\n1,{PUZZLE},2.5\n"),
        format!("{{\"request\": 1, \"text\": \"{PUZZLE}\"}}\n"),
        format!("7,{PUZZLE}\n"),
        format!("[{}]\n", grid(PUZZLE, ",", "0").trim().replace('\n', ",")),
        "..3..4...1.32...\n".into(),
    ] {
        let mut records = Vec::new();
        let mut reader = Reader::new(text.as_bytes().chain(Waiting), Options::default());
        reader.read_into(&mut records, 100).unwrap();
        assert!(records.len() == 1 && records[0].puzzle.is_ok(), "{text}");
    }
}

#[test]
fn batches_keep_to_their_size_and_rows_to_their_fields() {
    let rows: String = (0..3000).map(|id| format!("{id},{PUZZLE},{SOLUTION}\n")).collect();
    let text = format!("id,puzzle,solution\n{rows}");
    let mut reader = Reader::new(text.as_bytes(), Options::default());
    let mut records = Vec::new();
    loop {
        let before = records.len();
        reader.read_into(&mut records, 200).unwrap();
        assert!(records.len() - before <= 200);
        if records.len() == before {
            break;
        }
    }
    assert_eq!(records.len(), 3000);
    for (id, record) in (0..).zip(&records) {
        assert_eq!(
            (record.line, record.fields()),
            (id + 2, vec![("id".into(), id.to_string().into())])
        );
    }
}

#[test]
fn endless_and_binary_inputs_are_refused_after_the_records_before_them() {
    let line = format!("{PUZZLE}\n");
    for (start, byte, cause) in [
        ("", b'1', "line 2: over 1 MiB"),
        ("", 0, "line 2: this is a binary file"),
        ("[\"", b'a', "line 2: over"),
    ] {
        let source = line.as_bytes().chain(start.as_bytes()).chain(io::repeat(byte));
        let lines = Reading::with(source, Options::default()).lines();
        assert!(lines.len() == 2 && lines[0] == PUZZLE && lines[1].starts_with(cause), "{lines:?}");
    }
}

#[test]
fn an_input_without_a_puzzle_is_an_error() {
    for text in ["", "\n\n", "# nothing yet\n", "quizzes,solutions\n", "Dear diary,\nit rained.\n"]
    {
        assert_eq!(Reading::of(text).lines(), ["no puzzle found"], "{text:?}");
    }
}
