//! Reads the problem, or the job, that a command is given.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use pavane::cover::{self, Job, Named, ReadError, Subproblem};

use crate::args::OutputArgs;
use crate::output::Sink;
use crate::{exit, input};

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A problem in Knuth's DLX format; none, or -, is standard input
    #[arg(default_value = "-", hide_default_value = true)]
    pub file: PathBuf,
    /// The input is a 0/1 matrix, as text or CSV [default for .matrix and .csv files]
    #[arg(long)]
    matrix: bool,
}

pub enum Input {
    Problem(Named),
    Job(Job),
}

impl ProblemArgs {
    pub fn read(&self) -> anyhow::Result<Input> {
        let source = input::open(&self.file)?;
        let input = self.parse(source).with_context(|| input::name(&self.file))?;
        if let Input::Problem(named) = &input {
            self.warn_of_idle_options(named);
        }
        Ok(input)
    }

    /// Reads a problem, and refuses a job.
    pub fn read_whole(&self) -> anyhow::Result<Named> {
        match self.read()? {
            Input::Problem(named) => Ok(named),
            Input::Job(_) => bail!("{} is a job; give the whole problem", input::name(&self.file)),
        }
    }

    /// Opens the output, which may not be the problem's own file.
    pub fn sink(&self, output: &OutputArgs) -> anyhow::Result<Sink> {
        Sink::open(output.output.as_deref(), std::slice::from_ref(&self.file))
    }

    fn parse(&self, mut source: input::Source) -> anyhow::Result<Input> {
        ensure!(source.length.unwrap_or(0) <= cover::MAX_INPUT_BYTES, ReadError::TooLong);
        let mut start = Vec::new();
        source.bytes.by_ref().take(32).read_to_end(&mut start)?;
        let bytes = start.as_slice().chain(source.bytes);
        let extension = self.file.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(if cover::is_stored(&start) || extension == "job" {
            Input::Job(Job::read(bytes)?)
        } else if self.matrix || extension == "matrix" || extension == "csv" {
            Input::Problem(cover::read_matrix(bytes)?)
        } else {
            let named = cover::read_dlx(bytes);
            let is_bit = |byte: &u8| b"01,; \t\r\n".contains(byte);
            let doubtful = named.as_ref().map_or(true, |named| named.problem().option_count() == 0);
            if doubtful && !start.trim_ascii().is_empty() && start.iter().all(is_bit) {
                exit::warn("this looks like a 0/1 matrix; if it is one, add --matrix");
            }
            Input::Problem(named?)
        })
    }

    fn warn_of_idle_options(&self, named: &Named) {
        let problem = named.problem();
        let mut idle = problem.options().filter(|&(option, _)| !problem.is_choosable(option));
        if let Some((first, _)) = idle.next() {
            let (name, first) = (input::name(&self.file), first.number());
            exit::warn(match idle.count() {
                0 => format!("{name}: option {first} has no primary item, so no solution uses it"),
                more => format!(
                    "{name}: option {first} and {more} more have no primary item, so no solution uses them"
                ),
            });
        }
    }
}

impl Input {
    pub fn named(&self) -> &Named {
        match self {
            Self::Problem(named) => named,
            Self::Job(job) => job.problem(),
        }
    }

    /// The part of the problem that is to be searched.
    pub fn subproblems(&self) -> Vec<Subproblem> {
        match self {
            Self::Problem(_) => vec![Subproblem::default()],
            Self::Job(job) => job.subproblems().to_vec(),
        }
    }
}

/// Says that there is no solution, and why if that is quickly seen.
pub fn explain_failure(named: &Named) {
    match named.problem().obstacle() {
        Some(obstacle) => {
            exit::warn(format_args!("no solution: {}", obstacle.describe(named.items())))
        }
        None => exit::warn("no solution: every way was tried"),
    }
}
