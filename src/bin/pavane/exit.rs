//! Exit statuses, and the one place where errors and warnings are printed.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use pavane::budget::Stop;

use crate::output::printable;
use crate::{interrupt, progress};

pub const HELP: &str = "\
Exit status:
  0    All is well
  1    A puzzle is not unique or not valid, a search timed out, or there is no solution to print
  2    Some input could not be read, the output could not be written, or the call is wrong
  130  Interrupted; finished records are on standard output, or in FILE.partial";

/// How a command ended. Of several endings, the greatest is the one to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    /// The work was done, and the answer is not the hoped-for one.
    Negative,
    /// The time or the patience ran out before the results were whole.
    Unfinished,
    Trouble,
    Interrupted,
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimedOut => Self::Unfinished,
            Stop::Cancelled => Self::Interrupted,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Success => 0,
            Exit::Negative | Exit::Unfinished => 1,
            Exit::Trouble => 2,
            Exit::Interrupted => interrupt::STATUS,
        })
    }
}

/// Prints `error`, unless it only says that the reader of the output has had enough.
pub fn report(error: &anyhow::Error) -> Exit {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    warn(format_args!("{error:#}"));
    Exit::Trouble
}

/// Prints one line on standard error, under the program's name. It may quote the user's text.
pub fn warn(message: impl Display) {
    tell(format_args!("pavane: {}", printable(&message.to_string())));
}

/// Prints the program's own words on standard error.
pub fn tell(text: impl Display) {
    // If standard error is closed or full, there is nowhere left to say so.
    let write = || drop(io::stderr().write_all(format!("{text}\n").as_bytes()));
    interrupt::blocking(|| progress::suspend(write));
}
