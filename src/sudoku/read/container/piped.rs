//! Makes an input of what a function writes, by running it on a thread of its own.

use std::io::{self, BufWriter, PipeReader, PipeWriter, Read, Write};
use std::thread::{self, JoinHandle};

use crate::sudoku::read::options::Format;
use crate::sudoku::read::source::Input;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
pub type Out = BufWriter<PipeWriter>;

/// The text that `write` makes of a file, which messages call `noun`. Nothing runs until it is read.
pub fn piped<'a>(
    noun: &'static str,
    format: Option<Format>,
    write: impl FnOnce(&mut Out) -> Outcome + Send + 'static,
) -> Input<'a> {
    Input { format, ..Input::new(Piped { noun, write: Some(write), running: None }) }
}

/// Once this is dropped the thread's next write fails, which ends it.
struct Piped<W> {
    noun: &'static str,
    write: Option<W>,
    running: Option<(PipeReader, JoinHandle<Outcome>)>,
}

impl<W: FnOnce(&mut Out) -> Outcome + Send + 'static> Read for Piped<W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(write) = self.write.take() {
            let (reader, writer) = io::pipe()?;
            let mut out = BufWriter::with_capacity(1 << 16, writer);
            let run = move || write(&mut out).and_then(|()| Ok(out.flush()?));
            self.running = Some((reader, thread::Builder::new().spawn(run)?));
        }
        let length = self.running.as_mut().map_or(Ok(0), |(reader, _)| reader.read(buffer))?;
        if let Some((_, thread)) = self.running.take_if(|_| length == 0 && !buffer.is_empty()) {
            let outcome = thread.join().unwrap_or_else(|_| Err("it is damaged".into()));
            outcome.map_err(|cause| {
                io::Error::other(format!("cannot read the {}: {cause}", self.noun))
            })?;
        }
        Ok(length)
    }
}
