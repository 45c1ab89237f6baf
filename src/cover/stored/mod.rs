//! Checkpoints, jobs and results: files that every later release must be able to open.
//!
//! Each is one line of JSON. It opens with `format` and `version`, and closes with `checksum`: the
//! 64-bit FNV-1a hash of all the bytes before that field's comma. Counts are strings of digits.

mod checkpoint;
mod job;
mod merge;
mod pieces;
mod problem;
mod split;

use std::io::{self, Read, Write};

use num_bigint::BigUint;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::ReadError;
use super::format::read_bytes;
pub use checkpoint::Checkpoint;
pub use job::{Job, JobResult};
pub use merge::{MergeError, merge};
pub use split::{Split, split};

const VERSION: u32 = 1;
const OPENING: &str = r#"{"format":"pavane-"#;
const CHECKSUM_KEY: &str = r#","checksum":""#;

/// Why a checkpoint, a job or a result cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum StoredError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it is not a {0}")]
    NotA(&'static str),
    #[error("it is a {found}, not a {wanted}")]
    OtherKind { found: String, wanted: &'static str },
    #[error("it has format version {0}, which needs a later release of pavane")]
    TooNew(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it belongs to another problem, or has other options given or forbidden")]
    OtherProblem,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    body: T,
}

/// Whether an input that starts with `start` is a checkpoint, a job or a result, and no problem.
/// The first 32 bytes are enough to tell.
pub fn is_stored(start: &[u8]) -> bool {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).starts_with(OPENING.as_bytes())
}

fn write(kind: &str, body: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    write_with(kind, body, &[], out)
}

/// `last` is JSON for one more field, from its comma on.
fn write_with(
    kind: &str,
    body: &impl Serialize,
    last: &[u8],
    out: &mut dyn Write,
) -> io::Result<()> {
    let envelope = Envelope { format: format!("pavane-{kind}"), version: VERSION, body };
    let mut line = serde_json::to_vec(&envelope)?;
    line.pop();
    line.extend_from_slice(last);
    let checksum = Fingerprint::new().bytes(&line);
    writeln!(line, "{CHECKSUM_KEY}{checksum}\"}}")?;
    out.write_all(&line)
}

fn read<T: DeserializeOwned>(kind: &'static str, input: &mut dyn Read) -> Result<T, StoredError> {
    parse(kind, &read_bytes(input)?)
}

fn parse<T: DeserializeOwned>(kind: &'static str, line: &[u8]) -> Result<T, StoredError> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u32,
    }
    let line = line.trim_ascii();
    if !is_stored(line) {
        return Err(StoredError::NotA(kind));
    }
    let damaged = |error: serde_json::Error| StoredError::Damaged(error.to_string());
    let Header { format, version } = serde_json::from_slice(line).map_err(damaged)?;
    let found = format.trim_start_matches("pavane-");
    if found != kind {
        return Err(StoredError::OtherKind { found: found.into(), wanted: kind });
    }
    if version > VERSION {
        return Err(StoredError::TooNew(version));
    }
    let (body, tail) =
        line.split_at(memchr::memmem::rfind(line, CHECKSUM_KEY.as_bytes()).unwrap_or(0));
    if tail != format!("{CHECKSUM_KEY}{}\"}}", Fingerprint::new().bytes(body)).as_bytes() {
        return Err(StoredError::Damaged("its checksum is wrong".into()));
    }
    serde_json::from_slice(line).map_err(damaged)
}

fn decimal(digits: &str) -> Result<BigUint, StoredError> {
    digits.parse().map_err(|_| StoredError::Damaged("a count is not a number".into()))
}

/// A 64-bit FNV-1a hash. It is spelled out here because it may never change.
#[derive(Clone, Copy)]
struct Fingerprint(u64);

impl Fingerprint {
    fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(self, bytes: &[u8]) -> Self {
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(self.0, mix))
    }

    /// Adds a list of numbers, and its length.
    fn list(self, numbers: impl IntoIterator<Item = u32>) -> Self {
        let add = |(hash, length): (Self, u32), n: u32| (hash.bytes(&n.to_le_bytes()), length + 1);
        let (hash, length) = numbers.into_iter().fold((self, 0), add);
        hash.bytes(&length.to_le_bytes())
    }

    /// All that a count of `problem` depends on, which leaves out names and costs.
    fn of(problem: &super::Problem) -> Self {
        let bounds = problem.bounds().iter().flat_map(|bounds| [bounds.lower, bounds.upper]);
        problem.options().fold(Self::new().list(bounds), |hash, (_, entries)| {
            hash.list(entries.iter().flat_map(|entry| [entry.item.0, entry.colour_code()]))
        })
    }

    fn subproblems(self, subproblems: &[super::Subproblem]) -> Self {
        let lists = subproblems.iter().flat_map(|part| [&part.taken, &part.excluded]);
        let hash = self.list([subproblems.len() as u32]);
        lists.fold(hash, |hash, options| hash.list(options.iter().map(|option| option.0)))
    }
}

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Serialises a whole number as a number if a double holds it, and otherwise as a string.
#[derive(Clone, Copy, Debug)]
pub struct Exact<'a>(pub &'a BigUint);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(self.0) {
            Ok(small) if small < 1 << f64::MANTISSA_DIGITS => serializer.serialize_u64(small),
            _ => serializer.collect_str(self.0),
        }
    }
}
