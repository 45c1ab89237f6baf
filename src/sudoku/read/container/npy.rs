//! Writes a NumPy array of grids or of strings as lines.

use std::fs::File;
use std::io::{BufReader, Read, Write};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::piped::{Out, Outcome};
use crate::sudoku::Grid;

/// An array in Fortran's order has each grid spread over the whole file, so it is read at once.
const LONGEST_FORTRAN: u64 = 1 << 30;

pub fn write(file: File, out: &mut Out) -> Outcome {
    let length = file.metadata()?.len();
    let mut file = BufReader::with_capacity(1 << 16, file);
    let header = NpyHeader::from_reader(&mut file)?;
    let DType::Plain(dtype) = header.dtype() else {
        return Err("it holds records; save the grids alone".into());
    };
    let width = dtype
        .num_bytes()
        .filter(|&width| width > 0 && !dtype.uses_pickled_array())
        .ok_or("it holds Python objects; save it with astype(str) or astype(int)")?;
    let is_text = matches!(dtype.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr);
    let extents = header.shape().iter().map(|&extent| extent as usize);
    let shape: Vec<usize> = extents.filter(|&extent| extent != 1).collect();
    let is_size = |size| Grid::SIZES.contains(&size);
    let cells = match shape[..] {
        [] | [_] if is_text && width > 4 => 1,
        [_, columns] if is_text && width > 4 && columns < 4 => columns,
        [rows, columns] | [_, rows, columns] if rows == columns && is_size(rows) => rows * rows,
        [cells] | [_, cells] if cells.isqrt().pow(2) == cells && is_size(cells.isqrt()) => cells,
        _ => return Err(format!("its shape is {shape:?}, not (n, 9, 9) or (n, 81)").into()),
    };
    let is_fortran = header.order() == Order::Fortran;
    if header.len().saturating_mul(width as u64) > length {
        return Err("it is cut short".into());
    } else if is_fortran && length > LONGEST_FORTRAN {
        return Err("over 1 GiB in Fortran order; save it with ascontiguousarray".into());
    }
    let (count, mut whole) = (header.len() as usize / cells, Vec::new());
    if is_fortran {
        file.read_to_end(&mut whole)?;
    }
    let (mut bytes, mut values) = (vec![0; cells * width], Vec::new());
    let side = if shape.ends_with(&[cells]) { 1 } else { cells.isqrt() };
    for index in 0..count {
        if is_fortran {
            for (cell, item) in bytes.chunks_mut(width).enumerate() {
                let at = (index + count * (cell / side + cell % side * side)) * width;
                item.copy_from_slice(whole.get(at..at + width).ok_or("it is cut short")?);
            }
        } else {
            file.read_exact(&mut bytes)?;
        }
        if is_text {
            let text = |item: &[u8]| item.iter().filter(|&&byte| byte >= b' ').copied().collect();
            out.write_all(&bytes.chunks(width).map(text).collect::<Vec<Vec<u8>>>().join(&b','))?;
        } else {
            if dtype.endianness() == Endianness::Big {
                bytes.chunks_mut(width).for_each(<[u8]>::reverse);
            }
            numbers(&bytes, dtype.type_char(), width, &mut values)
                .ok_or_else(|| format!("it holds values of type {dtype}; use astype(int)"))?;
            write_grid(&values, out)?;
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// Decodes a grid at a time, which is many times faster than the library's value at a time.
fn numbers(bytes: &[u8], kind: TypeChar, width: usize, values: &mut Vec<f32>) -> Option<()> {
    fn each<const N: usize>(bytes: &[u8], values: &mut Vec<f32>, read: impl Fn([u8; N]) -> f32) {
        values.clear();
        values.extend(bytes.as_chunks().0.iter().map(|&item| read(item)));
    }
    use TypeChar::{Float, Int, Uint};
    match (kind, width) {
        (Int | Uint, 1) => each(bytes, values, |item| i8::from_le_bytes(item).into()),
        (Int | Uint, 2) => each(bytes, values, |item| i16::from_le_bytes(item).into()),
        (Int | Uint, 4) => each(bytes, values, |item| i32::from_le_bytes(item) as f32),
        (Int | Uint, 8) => each(bytes, values, |item| i64::from_le_bytes(item) as f32),
        (Float, 4) => each(bytes, values, f32::from_le_bytes),
        (Float, 8) => each(bytes, values, |item| f64::from_le_bytes(item) as f32),
        _ => return None,
    }
    Some(())
}

fn write_grid(values: &[f32], out: &mut Out) -> std::io::Result<()> {
    // Adding this leaves a small whole number in the low bits.
    let shifted = |value: f32| value + 8_388_608.0;
    let is_digit =
        |value: f32| (0.0..=9.0).contains(&value) & (shifted(value) - shifted(0.0) == value);
    let digit = |&value: &f32| b'0' + shifted(value).to_bits() as u8;
    match values.iter().fold(true, |all, &value| all & is_digit(value)) {
        true => out.write_all(&Vec::from_iter(values.iter().map(digit))),
        false => write!(out, "{values:?}"),
    }
}
