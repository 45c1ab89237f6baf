//! Opens a zip archive, which is a workbook or holds one file.

use std::fs::File;
use std::io::{self, BufReader, Read};

use zip::ZipArchive;

use super::piped::{Outcome, piped};
use super::xlsx;
use crate::sudoku::read::source::Input;
use crate::sudoku::words::listing;

const LONGEST_FILE: u64 = 64 << 30;
/// A workbook's strings are all held in memory.
const LONGEST_WORKBOOK: u64 = 1 << 30;
/// One puzzle over and over shrinks 300 times, and real data sets less than ten.
const LARGEST_RATIO: u64 = 500;

pub fn open<'a>(file: File, is_workbook: bool) -> Outcome<Vec<Input<'a>>> {
    let packed = file.metadata()?.len();
    let mut archive = ZipArchive::new(BufReader::new(file))?;
    let is_workbook = is_workbook || archive.index_for_name("xl/workbook.xml").is_some();
    let longest = if is_workbook { LONGEST_WORKBOOK } else { LONGEST_FILE };
    let limit = (packed * LARGEST_RATIO).clamp(64 << 20, longest);
    if let Some(size) = archive.decompressed_size().filter(|&size| size > limit.into()) {
        let (size, limit) = (size >> 20, limit >> 20);
        return Err(format!("it expands to {size} MiB, over its limit of {limit} MiB").into());
    } else if is_workbook {
        return xlsx::sheets(archive.into_inner());
    }
    let names: Vec<String> =
        archive.file_names().map(|name| Ok(name?.into_owned())).collect::<Outcome<_>>()?;
    let files: Vec<_> = names.iter().enumerate().filter(|(_, name)| is_data(name)).collect();
    let [(index, name)] = files[..] else {
        let names = listing(files.iter().take(6).map(|(_, name)| format!("{name:?}")));
        return Err(format!("it must hold one file, but has {}: {names}", files.len()).into());
    };
    let input = piped("zip file", None, move |out| {
        let mut member = archive.by_index(index)?;
        let mut start = Vec::new();
        member.by_ref().take(4).read_to_end(&mut start)?;
        if start == b"PK\x03\x04" {
            return Err("it holds another archive or a workbook; unpack it".into());
        }
        Ok(io::copy(&mut start.chain(member), out).map(drop)?)
    });
    Ok(vec![Input { name: name.clone(), ..input }])
}

/// Whether a member is neither a folder, a hidden file nor the notes that come with a data set.
fn is_data(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    !name.is_empty()
        && ![".", "readme", "license", "licence"].iter().any(|start| name.starts_with(start))
}
