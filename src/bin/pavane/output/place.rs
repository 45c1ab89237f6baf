//! Where a path really leads.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::system;
use crate::{input, interrupt};

/// Linux gives up at this many links too.
const MOST_LINKS: usize = 40;

pub enum Place {
    /// What is open already, a pipe or a device. It cannot be replaced.
    Stream(File),
    /// An ordinary file, or room for one, by a path that ends in no link.
    File(PathBuf),
}

impl Place {
    pub fn standard_output() -> io::Result<Self> {
        Ok(Self::Stream(Handle::stdout()?.as_file().try_clone()?))
    }

    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        let end = follow(path)?;
        let Some(metadata) = metadata else { return Ok(Self::File(end)) };
        // The caller may go on writing to these, after what is written here.
        for standard in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if system::is_same(&standard.as_file().metadata()?, &metadata) {
                return Ok(Self::Stream(standard.as_file().try_clone()?));
            }
        }
        if metadata.is_file() && !is_descriptor(&end) {
            return Ok(Self::File(end));
        }
        let open = || File::options().write(true).append(metadata.is_file()).open(path);
        interrupt::blocking(open).map(Self::Stream)
    }

    /// Whether writing here would change one of `inputs`, which need not exist yet.
    pub fn is_among(&self, inputs: &[PathBuf]) -> bool {
        let metadata = match self {
            Self::Stream(file) => file.metadata(),
            Self::File(path) => fs::metadata(path),
        };
        inputs.iter().any(|input| {
            let other = match input::is_stdin(input) {
                true => Handle::stdin().and_then(|stdin| stdin.as_file().metadata()),
                false => fs::metadata(input),
            };
            match (self, &metadata, other) {
                (_, Ok(own), Ok(other)) if cfg!(unix) => {
                    own.is_file() && system::is_same(own, &other)
                }
                (Self::File(own), ..) => {
                    !input::is_stdin(input) && follow(input).is_ok_and(|other| *own == other)
                }
                (Self::Stream(_), ..) => false,
            }
        })
    }
}

/// The full path at the end of any links, even dangling ones, or that of an open descriptor.
pub fn follow(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        // `file_name` passes over the end of `new/` and `new/.`, which can only be folders.
        let is_last = |name: &&std::ffi::OsStr| {
            path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
        };
        let name = path.file_name().filter(is_last).ok_or(ErrorKind::IsADirectory)?;
        let folder = Path::new(".").join(path.parent().unwrap_or(&path)).canonicalize()?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}
