//! Standard output, or a file that is replaced only when its new contents are whole.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::exit::{self, Exit};
use crate::{input, progress};

/// The destination of a command's results. It has no buffer: write in large pieces.
/// Dropping it without [`finish`](Self::finish) leaves the file as it was.
pub struct Sink {
    target: Target,
    name: String,
    is_terminal: bool,
}

enum Target {
    /// Standard output, a pipe or a device, which cannot be replaced.
    Stream(File),
    File(AtomicWriteFile, PathBuf),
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

    /// Puts the file in place if `ending` leaves the results whole. After `Trouble` or
    /// `Interrupted` they are not, and go to `FILE.partial` instead.
    pub fn finish(self, ending: Exit) -> anyhow::Result<()> {
        let Target::File(mut file, path) = self.target else { return Ok(()) };
        if ending < Exit::Trouble {
            return file.commit().with_context(|| format!("cannot write {}", self.name));
        }
        if file.stream_position()? > 0 {
            let partial = partial(&path);
            copy(&mut file, &partial)
                .with_context(|| format!("cannot write {}", partial.display()))?;
            exit::warn(format_args!("the finished results are in {}", partial.display()));
        }
        Ok(())
    }
}

impl Target {
    fn open(path: Option<&Path>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let Some(path) = path else {
            let stdout = Handle::stdout()?;
            // `solve in >> in` would read its own answers for ever.
            ensure!(!is_among(&stdout, inputs), "it is also an input");
            return Ok(Self::Stream(stdout.as_file().try_clone()?));
        };
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self::Stream(File::options().write(true).open(path)?));
        }
        let is_input = |path| regular(path).is_some_and(|handle| is_among(&handle, inputs));
        ensure!(!is_input(path), "it is also an input");
        let partial = partial(path);
        ensure!(!is_input(&partial), "an interruption would overwrite {}", partial.display());
        // Replace the file that a link points to, not the link.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Ok(Self::File(AtomicWriteFile::options().read(true).open(real)?, path.to_owned()))
    }
}

/// Only regular files are opened to be compared: opening a named pipe can block.
fn regular(path: &Path) -> Option<Handle> {
    match input::is_stdin(path) {
        true => Handle::stdin()
            .ok()
            .filter(|stdin| stdin.as_file().metadata().is_ok_and(|m| m.is_file())),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    }
}

fn is_among(file: &Handle, inputs: &[PathBuf]) -> bool {
    inputs.iter().filter_map(|input| regular(input)).any(|input| input == *file)
}

fn partial(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}

fn copy(file: &mut File, path: &Path) -> io::Result<()> {
    let mut copy = AtomicWriteFile::open(path)?;
    file.rewind()?;
    io::copy(file, copy.as_file_mut())?;
    copy.commit()
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.target {
            Target::Stream(file) if self.is_terminal => progress::suspend(|| file.write(bytes)),
            Target::Stream(file) => file.write(bytes),
            Target::File(file, _) => file.write(bytes),
        };
        written
            .map_err(|why| io::Error::new(why.kind(), format!("cannot write {}: {why}", self.name)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
