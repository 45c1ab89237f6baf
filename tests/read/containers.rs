//! Binary files, as pandas, polars, pyarrow and NumPy write them.
#![cfg(feature = "containers")]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::{OTHER, PUZZLE, Reading, SOLUTION, file};

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn error(bytes: Vec<u8>) -> String {
    Reading::of(bytes).error.expect("the file was accepted")
}

#[test]
fn tables_keep_their_rows_solutions_and_fields() {
    for name in ["snappy.parquet", "brotli.parquet", "lists_zstd.parquet", "table.xlsx"] {
        let reading = Reading::of(file(&format!("containers/{name}")));
        assert_eq!(reading.lines(), ["line 2: column puzzle: no puzzle", PUZZLE, OTHER], "{name}");
        assert_eq!([1, 2].map(|at| reading.solution(at)), [Some(SOLUTION.into()), None], "{name}");
        assert_eq!(reading.fields(2), ["id=3"], "{name}");
    }
}

#[test]
fn grids_come_in_any_type_and_order() {
    for name in ["int8.npy", "fortran_nan.npy", "big_endian.npy", "strings.npy", "sheets.xlsx"] {
        let lines = Reading::of(file(&format!("containers/{name}"))).lines();
        assert_eq!(lines, [PUZZLE, OTHER], "{name}");
    }
}

#[test]
fn an_archive_holds_one_file() {
    let puzzles = ("set/puzzles.txt", PUZZLE.as_bytes());
    let with_notes = zip(&[("README.md", b"Notes"), puzzles, ("__MACOSX/._puzzles.txt", b"")]);
    assert_eq!(Reading::of(with_notes).lines(), [PUZZLE]);
    assert!(error(zip(&[puzzles, ("more.txt", b"")])).contains("must hold one file, but has 2"));
    assert!(error(zip(&[("inner.zip", &zip(&[puzzles]))])).contains("holds another archive"));
}

#[test]
fn what_expands_past_its_limit_is_refused_before_any_record() {
    let mut archive = zip(&[("puzzles.txt", PUZZLE.as_bytes())]);
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for bytes in [archive, file("containers/long_value.parquet")] {
        let lines = Reading::of(bytes).lines();
        assert!(lines.len() == 1 && lines[0].contains("limit"), "{lines:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_named() {
    for (name, noun) in
        [("snappy.parquet", "Parquet"), ("int8.npy", "NumPy"), ("table.xlsx", "xlsx")]
    {
        let bytes = file(&format!("containers/{name}"));
        assert!(error(bytes[..bytes.len() - 30].into()).contains(noun), "{name}");
    }
}
