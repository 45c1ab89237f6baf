//! `pavane cover solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pavane::budget::Ending;
use pavane::cover::{Outcome, Progress, Subproblem};

use super::count::EngineArgs;
use super::givens::GivenArgs;
use super::listing::Listing;
use super::problem::{Input, ProblemArgs};
use crate::args::{EffortArgs, OutputArgs};
use crate::exit::{self, Exit};
use crate::output::{Sink, Time, counted};
use crate::progress::{self, Reading};

/// Solutions are written when they fill this many bytes, or have waited this long.
const BLOCK_SIZE: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Print up to N solutions
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print every solution
    #[arg(short, long, conflicts_with = "limit")]
    all: bool,
    #[command(flatten)]
    givens: GivenArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let input = args.problem.read()?;
    let givens = args.givens.subproblem(input.named().problem())?;
    let mut sink = args.problem.sink(&args.output)?;
    let started = Instant::now();
    let outcome = list(args, &input, &givens, &mut sink)?;

    let ending = match outcome.ending {
        Ending::Stopped(stop) => stop.into(),
        _ if outcome.solutions == 0 => Exit::Negative,
        _ => Exit::Success,
    };
    sink.finish(ending)?;
    let (found, time) = (counted(outcome.solutions, "solution"), Time(started.elapsed()));
    match (outcome.ending, &input) {
        (Ending::Stopped(stop), _) => exit::warn(format_args!("{stop} after {found} in {time}")),
        (_, Input::Problem(named)) if outcome.solutions == 0 => args.givens.explain_failure(named),
        _ if args.output.quiet => {}
        (Ending::Limit, _) => exit::tell(format_args!("{found} in {time}; --all looks for more")),
        (Ending::Finished, _) => exit::tell(format_args!("{found} in {time}; there are no more")),
    }
    Ok(ending)
}

/// Searches, and writes the solutions to `sink` as they are found.
fn list(args: &Args, input: &Input, givens: &Subproblem, sink: &mut Sink) -> io::Result<Outcome> {
    let limit = if args.all { u64::MAX } else { args.limit };
    let progress = Progress::default();
    let search = args.engine.search(input.named().problem(), &args.effort);
    let search = search.resume(input.subproblems(givens)).limit(limit).progress(&progress);
    let reading = || Reading {
        fraction: Some(progress.fraction().max(progress.solutions() as f64 / limit as f64)),
        message: counted(progress.solutions(), "solution"),
    };

    let mut block = Vec::new();
    let mut listing = Listing::new(input.named(), args.output.format, None, &mut block);
    let outlet = Mutex::new(Outlet { sink, block, status: Ok(()) });
    let lock = || outlet.lock().unwrap_or_else(PoisonError::into_inner);
    let outcome = std::thread::scope(|scope| {
        let (_searching, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(LONGEST_WAIT) == Err(RecvTimeoutError::Timeout) {
                lock().flush();
            }
        });
        progress::watch(!args.output.quiet, reading, || {
            search.visit(|solution| {
                let mut outlet = lock();
                listing.write(solution, &mut outlet.block);
                if outlet.block.len() >= BLOCK_SIZE {
                    outlet.flush();
                }
                if outlet.status.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        })
    });
    let mut outlet = lock();
    outlet.flush();
    std::mem::replace(&mut outlet.status, Ok(())).map(|()| outcome)
}

/// A buffer that the search fills, and that a timer also empties.
struct Outlet<'a> {
    sink: &'a mut Sink,
    block: Vec<u8>,
    /// The first failure, after which nothing is written.
    status: io::Result<()>,
}

impl Outlet<'_> {
    fn flush(&mut self) {
        if self.status.is_ok() {
            self.status = self.sink.write_all(&self.block);
        }
        self.block.clear();
    }
}
