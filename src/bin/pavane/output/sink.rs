//! Opens, replaces and abandons the output of every command.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::draft::{Draft, Durability};
use super::place::{self, Place};
use crate::exit::{self, Exit};
use crate::{input, interrupt, progress};

/// The longest name that common file systems take, in bytes.
const LONGEST_NAME: usize = 255;
const PARTIAL: &str = ".partial";

/// The destination of a command's results. It has no buffer: write in large pieces.
/// Dropping it without [`finish`](Self::finish) leaves the file as it was.
pub struct Sink {
    target: Target,
    name: String,
    is_terminal: bool,
}

enum Target {
    Stream(File),
    File { draft: Draft, partial: PathBuf },
}

impl Sink {
    /// Opens `path`, or standard output for none or `-`. It refuses to overwrite any of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let path = path.filter(|path| !input::is_stdin(path));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let target = Target::open(path, inputs).with_context(|| format!("cannot write {name}"))?;
        let is_terminal = matches!(&target, Target::Stream(file) if file.is_terminal());
        Ok(Self { target, name, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Puts the file in place if `ending` leaves the results whole. If not, or after a signal,
    /// which may have cut the input short, they go to `FILE.partial` instead.
    pub fn finish(self, ending: Exit) -> anyhow::Result<()> {
        let Target::File { mut draft, partial } = self.target else { return Ok(()) };
        if ending < Exit::Unfinished && !interrupt::was_signalled() {
            let committed = draft.commit(Durability::Synced);
            return committed.with_context(|| format!("cannot write {}", self.name));
        }
        if draft.contents.stream_position()? > 0 {
            let name = partial.display();
            draft.set_aside(&partial).with_context(|| format!("cannot write {name}"))?;
            exit::warn(format_args!("the results so far are in {name}"));
        }
        Ok(())
    }

    /// Takes all that `write` gives, in pieces of any size, as the whole of the results.
    pub fn fill(
        mut self,
        write: impl FnOnce(&mut BufWriter<&mut Self>) -> io::Result<()>,
    ) -> anyhow::Result<Exit> {
        let mut buffer = BufWriter::with_capacity(1 << 16, &mut self);
        write(&mut buffer)?;
        buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
        self.finish(Exit::Success).map(|()| Exit::Success)
    }
}

/// Replaces the ordinary file at `path` with all that `write` gives, even after a signal.
pub fn save(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> anyhow::Result<()> {
    let save = || {
        let Place::File(path) = Place::of(path)? else { bail!("it is not an ordinary file") };
        let mut draft = Draft::new(path)?;
        write(&mut draft.contents)?;
        Ok(draft.commit(durability)?)
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}

impl Target {
    fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let place = path.map_or_else(Place::standard_output, Place::of)?;
        // Even `solve in >> in`, which would read its own answers for ever.
        ensure!(!place.is_among(inputs), "it is also an input");
        let real = match place {
            Place::Stream(file) => return Ok(Self::Stream(file)),
            Place::File(real) => real,
        };
        let partial = partial(path.unwrap_or(&real));
        let is_input = place::follow(&partial).is_ok_and(|end| Place::File(end).is_among(inputs));
        ensure!(!is_input, "an interruption would overwrite {}", partial.display());
        Ok(Self::File { draft: Draft::new(real)?, partial })
    }
}

/// `FILE.partial`, with the end of a very long name left out.
fn partial(path: &Path) -> PathBuf {
    let mut name = path.file_name().unwrap_or_default().to_owned();
    if name.len() + PARTIAL.len() > LONGEST_NAME {
        let text = name.to_string_lossy();
        // A byte to spare, so that it is never the name itself.
        let room = name.len().min(LONGEST_NAME) - PARTIAL.len() - 1;
        name = text[..text.floor_char_boundary(room)].into();
    }
    name.push(PARTIAL);
    path.with_file_name(name)
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.target {
            Target::Stream(file) if self.is_terminal => {
                interrupt::blocking(|| progress::suspend(|| file.write(bytes)))
            }
            Target::Stream(file) => interrupt::blocking(|| file.write(bytes)),
            Target::File { draft, .. } => draft.contents.write(bytes),
        };
        written
            .map_err(|why| io::Error::new(why.kind(), format!("cannot write {}: {why}", self.name)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
