//! Reads a matrix that NumPy has saved.

use std::io::{BufReader, ErrorKind, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr};

use crate::cover::format::error::ReadError;
use crate::cover::format::source::{MAX_INPUT_BYTES, Source};
use crate::cover::{Builder, Invalid, Named, Problem};

/// NumPy writes 128 bytes for a matrix of numbers.
const LONGEST_HEADER: u64 = 1024;

pub fn read(source: Source) -> Result<Named, ReadError> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    let header = NpyHeader::from_reader(source.by_ref().take(LONGEST_HEADER)).map_err(|why| {
        ReadError::unfit(format!("the NumPy header is damaged, or no matrix's: {why}"))
    })?;
    let (&[rows, columns], DType::Plain(dtype)) = (header.shape(), header.dtype()) else {
        let shape = header.shape();
        let why = format!(
            "the array has the shape {shape:?}, or holds records; a matrix has two dimensions"
        );
        return Err(ReadError::unfit(why));
    };
    let [zero, minus_zero, one] = bits(&dtype).ok_or_else(|| {
        ReadError::unfit(format!(
            "the array holds values of type {dtype}; save it with astype(bool)"
        ))
    })?;
    if rows.saturating_mul(columns).saturating_mul(one.len() as u64) > MAX_INPUT_BYTES {
        return Err(ReadError::TooLong);
    }
    let [rows, columns] = [rows, columns].map(|size| size.try_into().unwrap_or(usize::MAX));
    Invalid::<usize>::check_size(rows, Problem::MAX_OPTIONS, "options")
        .map_err(ReadError::unfit)?;
    let mut builder = Builder::new(columns, 0).map_err(ReadError::unfit)?;

    let is_by_rows = header.order() == Order::C;
    let (runs, length) = if is_by_rows { (rows, columns) } else { (columns, rows) };
    let (mut bytes, mut ones) = (vec![0; length * one.len()], Vec::new());
    for run in 0..runs {
        source.read_exact(&mut bytes).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => ReadError::unfit("the array is cut short"),
            _ => error.into(),
        })?;
        let cells = bytes.chunks(one.len()).enumerate();
        for (place, cell) in cells.filter(|(_, cell)| !cell.iter().eq(&zero)) {
            let (row, column) = if is_by_rows { (run, place) } else { (place, run) };
            if cell == one {
                ones.push((row as u32, column as u32));
            } else if cell != minus_zero {
                return Err(ReadError::unfit(format!(
                    "matrix[{row}, {column}] is neither 0 nor 1"
                )));
            }
        }
        Invalid::<usize>::check_size(ones.len(), Problem::MAX_ENTRIES, "entries")
            .map_err(ReadError::unfit)?;
    }
    ones.sort_unstable();
    let mut ones = ones.into_iter().peekable();
    for row in 0..rows as u32 {
        let cells = std::iter::from_fn(|| ones.next_if(|cell| cell.0 == row));
        builder.add_option(cells.map(|(_, column)| column as usize)).map_err(ReadError::unfit)?;
    }
    Ok(Named::numbered(builder.build()).rename(|item| item.to_string(), |_| String::new()))
}

/// The bytes of 0, of -0 and of 1 in `dtype`, if it is a type of real numbers.
fn bits(dtype: &TypeStr) -> Option<[Vec<u8>; 3]> {
    let width = dtype.num_bytes()?;
    let (minus_zero, one): (u64, u64) = match (dtype.type_char(), width) {
        (TypeChar::Bool | TypeChar::Int | TypeChar::Uint, 1..=8) => (0, 1),
        (TypeChar::Float, 2) => (0x8000, 0x3c00),
        (TypeChar::Float, 4) => ((-0f32).to_bits().into(), 1f32.to_bits().into()),
        (TypeChar::Float, 8) => ((-0f64).to_bits(), 1f64.to_bits()),
        _ => return None,
    };
    Some([0, minus_zero, one].map(|value| match dtype.endianness() {
        Endianness::Big => value.to_be_bytes()[8 - width..].to_vec(),
        _ => value.to_le_bytes()[..width].to_vec(),
    }))
}
