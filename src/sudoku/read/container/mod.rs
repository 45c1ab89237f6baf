//! Turns binary files into text: tables into CSV, arrays into lines, and an archive into its file.

mod npy;
mod parquet;
mod piped;
mod xlsx;
mod zip;

use std::fs::File;
use std::io::{self, Read, Seek};

use self::piped::piped;
use super::options::Format;
use super::source::Input;

/// The most bytes that are copied from a stream, since the libraries need a file to seek in.
const LONGEST_COPY: u64 = 4 << 30;

/// The inputs that a container holds.
pub fn open<'a>(input: Input, format: Format) -> io::Result<Vec<Input<'a>>> {
    let mut file = input.file.map_or_else(|| copy(input.bytes), Ok)?;
    file.rewind()?;
    Ok(match format {
        Format::Npy => vec![piped("NumPy file", Some(Format::Lines), |out| npy::write(file, out))],
        Format::Parquet => {
            vec![piped("Parquet file", Some(Format::Csv), |out| parquet::write(file, out))]
        }
        _ => zip::open(file, format == Format::Xlsx).map_err(|cause| {
            io::Error::other(format!("cannot read the zip or xlsx file: {cause}"))
        })?,
    })
}

fn copy(bytes: impl Read) -> io::Result<File> {
    let name = |error| io::Error::other(format!("cannot make a temporary copy: {error}"));
    let mut file = tempfile::tempfile().map_err(name)?;
    match io::copy(&mut bytes.take(LONGEST_COPY + 1), &mut file)? {
        ..=LONGEST_COPY => Ok(file),
        _ => Err(io::Error::other("over 4 GiB in a stream; unpack it, and name the file")),
    }
}
