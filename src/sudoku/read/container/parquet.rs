//! Writes a Parquet table as CSV, a few pages at a time.

use std::fs::File;
use std::io::{self, Write};

use parquet::basic::ConvertedType;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::ColumnDescPtr;

use super::piped::{Out, Outcome};
use crate::sudoku::read::error::LONGEST_LINE;

const MOST_ROWS: i64 = 1_000_000_000;
/// The most bytes that one column of a row group expands to. Its pages can be no larger.
const LONGEST_CHUNK: i64 = 2 << 30;

/// Appends the next value of a column.
type Column = Box<dyn FnMut(&mut Vec<u8>) -> Outcome>;

pub fn write(file: File, out: &mut Out) -> Outcome {
    let reader = SerializedFileReader::new(file)?;
    let groups = reader.metadata().row_groups();
    let rows = groups.iter().map(RowGroupMetaData::num_rows).fold(0, i64::saturating_add);
    if rows > MOST_ROWS || groups.iter().any(is_too_large) {
        return Err("it expands past a limit: 1 MiB a row, 2 GiB a column chunk, 10^9 rows".into());
    }
    let leaves = reader.metadata().file_metadata().schema_descr().columns();
    let name = |leaf: &ColumnDescPtr| {
        if leaf.max_rep_level() > 0 { leaf.path().parts()[0].clone() } else { leaf.path().string() }
    };
    // Quotes keep a row of nulls from being an empty row, and a `#` from starting a comment.
    let mut csv = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(out);
    csv.write_record(leaves.iter().map(name))?;
    let mut value = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let chunks = reader.get_row_group(index)?;
        let open =
            |(at, leaf)| Ok(column(chunks.get_column_reader(at)?, ColumnDescPtr::clone(leaf)));
        let mut columns: Vec<Column> =
            leaves.iter().enumerate().map(open).collect::<Outcome<_>>()?;
        for _ in 0..group.num_rows() {
            for column in &mut columns {
                value.clear();
                column(&mut value)?;
                csv.write_field(&value)?;
            }
            csv.write_record(None::<&[u8]>)?;
        }
    }
    Ok(csv.flush()?)
}

fn is_too_large(group: &RowGroupMetaData) -> bool {
    let limit = LONGEST_CHUNK.min(group.num_rows().max(1).saturating_mul(LONGEST_LINE as i64));
    let mut chunks = group.columns().iter();
    chunks.any(|it| it.uncompressed_size() > limit || it.num_values() / 4096 > group.num_rows())
}

fn column(reader: ColumnReader, leaf: ColumnDescPtr) -> Column {
    use ColumnReader::*;
    match reader {
        BoolColumnReader(it) => typed(it, leaf, |_, value, out| write!(out, "{value}")),
        FloatColumnReader(it) => typed(it, leaf, |_, value, out| write!(out, "{value:?}")),
        DoubleColumnReader(it) => typed(it, leaf, |_, value, out| write!(out, "{value:?}")),
        Int32ColumnReader(it) => typed(it, leaf, shown(Field::convert_int32)),
        Int64ColumnReader(it) => typed(it, leaf, shown(Field::convert_int64)),
        Int96ColumnReader(it) => typed(it, leaf, shown(Field::convert_int96)),
        ByteArrayColumnReader(it) => typed(it, leaf, write_bytes),
        FixedLenByteArrayColumnReader(it) => {
            typed(it, leaf, |leaf, value, out| write_bytes(leaf, value, out))
        }
    }
}

/// Writes an integer as what it stands for, such as a date.
fn shown<T: Copy>(
    convert: fn(&ColumnDescPtr, T) -> Field,
) -> impl Fn(&ColumnDescPtr, &T, &mut Vec<u8>) -> io::Result<()> {
    move |leaf, &value, out| write!(out, "{}", convert(leaf, value))
}

fn write_bytes(leaf: &ColumnDescPtr, value: &ByteArray, out: &mut Vec<u8>) -> io::Result<()> {
    match leaf.converted_type() {
        ConvertedType::DECIMAL => {
            write!(out, "{}", Field::convert_byte_array(leaf, value.clone())?)
        }
        ConvertedType::UTF8 => out.write_all(value.data()),
        _ if value.data().iter().all(u8::is_ascii_graphic) => out.write_all(value.data()),
        // Pictures and the like are left out.
        _ => Ok(()),
    }
}

/// Reads a batch of rows at a time. A list, however nested, comes with commas between its values.
fn typed<T: DataType>(
    mut reader: ColumnReaderImpl<T>,
    leaf: ColumnDescPtr,
    show: impl Fn(&ColumnDescPtr, &T::T, &mut Vec<u8>) -> io::Result<()> + 'static,
) -> Column {
    let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (mut level, mut levels, mut next) = (0, 0, 0);
    Box::new(move |out| {
        if level == levels {
            definitions.clear();
            repetitions.clear();
            values.clear();
            let (defined, repeated) = (Some(&mut definitions), Some(&mut repetitions));
            (_, _, levels) = reader.read_records(256, defined, repeated, &mut values)?;
            (level, next) = (0, 0);
        }
        loop {
            if definitions.get(level).is_none_or(|&depth| depth == leaf.max_def_level()) {
                show(&leaf, values.get(next).ok_or("a column ends early")?, out)?;
                next += 1;
            }
            level += 1;
            match repetitions.get(level) {
                None | Some(0) => return Ok(()),
                Some(_) => out.push(b','),
            }
        }
    })
}
