//! `pavane cover best`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use pavane::budget::Ending;
use pavane::cover::{Cheapest, Named, Ranking};

use super::listing::Listing;
use super::problem::{ProblemArgs, explain_failure};
use crate::args::{EffortArgs, OutputArgs};
use crate::exit::{self, Exit};
use crate::output::{Format, Text, Time};
use crate::progress::{self, Reading};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Find the N cheapest solutions
    #[arg(short, short_alias = 'k', long, value_name = "N", default_value = "1")]
    limit: NonZeroUsize,
    #[command(flatten)]
    effort: EffortArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let named = args.problem.read_whole()?;
    let mut sink = args.problem.sink(&args.output)?;
    let started = Instant::now();
    let ranking = find(args, &named);
    sink.write_all(&format(&ranking, &named, args.output.format))?;

    let ending = match ranking.ending {
        Ending::Stopped(stop) => stop.into(),
        _ if ranking.solutions.is_empty() => Exit::Negative,
        _ => Exit::Success,
    };
    sink.finish(ending)?;
    let time = Time(started.elapsed());
    match (ranking.ending, ranking.solutions.is_empty()) {
        (Ending::Stopped(stop), true) => {
            exit::warn(format_args!("{stop} after {time}, with no solution found"))
        }
        (Ending::Stopped(stop), false) => exit::warn(format_args!(
            "{stop} after {time}, so the best so far is unproved; no solution costs less than {}",
            ranking.lower_bound
        )),
        (_, true) => explain_failure(&named),
        _ if args.output.quiet => {}
        _ => exit::tell(format_args!("Proved cheapest in {time}")),
    }
    Ok(ending)
}

fn find(args: &Args, named: &Named) -> Ranking {
    let least = Mutex::new(None);
    let lock = || least.lock().unwrap_or_else(PoisonError::into_inner);
    let reading = || Reading {
        fraction: None,
        message: lock()
            .map_or("no solution yet".into(), |cost| format!("least cost so far {cost}")),
    };
    let note = |cost| *lock() = Some(cost);
    let search = Cheapest::new(named.problem()).keep(args.limit).budget(args.effort.budget());
    progress::watch(!args.output.quiet, reading, || search.watch(&note).find())
}

fn format(ranking: &Ranking, named: &Named, format: Format) -> Vec<u8> {
    let mut out = Vec::new();
    if let (Format::Text, Some(best)) = (format, ranking.solutions.first()) {
        out.line(best.cost);
        out.text(if ranking.is_proved() {
            "\n"
        } else {
            "This is unproved: the search was cut short.\n\n"
        });
    }
    let mut listing = Listing::new(named, format, Some(ranking.is_proved()), &mut out);
    for solution in &ranking.solutions {
        if format == Format::Line {
            out.show(format_args!(
                "{}{}: ",
                solution.cost,
                if ranking.is_proved() { "" } else { "?" }
            ));
        }
        listing.write(&solution.options, &mut out);
    }
    out
}
