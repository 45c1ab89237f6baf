//! `pavane cover split` and `pavane cover merge`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use pavane::budget::Budget;
use pavane::cover::{self, Job, JobResult, Split};

use super::count;
use super::givens::GivenArgs;
use super::problem::ProblemArgs;
use crate::args::OutputArgs;
use crate::exit::{self, Exit};
use crate::output::{self, Durability, Sink, counted, printable};
use crate::progress::{self, Reading};
use crate::{input, interrupt};

#[derive(clap::Args)]
pub struct SplitArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The number of jobs
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=Job::MAX_JOBS as u64))]
    parts: usize,
    /// The folder to create, for 1.job to N.job
    #[arg(short, long)]
    dir: PathBuf,
    #[command(flatten)]
    givens: GivenArgs,
    /// Show no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Files of what `cover count JOB` printed, one or more results in each, or folders of
    /// *.result files; none, or -, is standard input
    #[arg(value_name = "RESULT", default_value = "-", hide_default_value = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn split(args: &SplitArgs) -> anyhow::Result<Exit> {
    let named = args.problem.read_whole()?;
    let givens = args.givens.subproblem(named.problem())?;
    prepare(&args.dir).with_context(|| format!("cannot write {}", args.dir.display()))?;
    let budget = Budget { timeout: None, cancel: Some(interrupt::flag().clone()) };

    let (pieces, written) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let reading = || match written.load(Relaxed) {
        0 => Reading { fraction: None, message: counted(pieces.load(Relaxed) as u64, "piece") },
        written => Reading {
            fraction: Some(written as f64 / args.parts as f64),
            message: counted(written as u64, "job") + " written",
        },
    };
    progress::watch(!args.quiet, reading, || {
        let note = |count| pieces.store(count, Relaxed);
        let split = Split::new(args.parts).within(givens).budget(budget.clone()).watch(&note);
        write_jobs(&split.of(named)?, &args.dir, &budget, &written)
    })?;
    if !args.quiet {
        let (jobs, dir) = (counted(args.parts as u64, "job"), args.dir.display().to_string());
        exit::tell(format_args!("Wrote {jobs} to {}", printable(&dir)));
    }
    Ok(Exit::Success)
}

fn write_jobs(
    jobs: &[Job],
    dir: &Path,
    budget: &Budget,
    written: &AtomicUsize,
) -> anyhow::Result<()> {
    let path = |job: &Job| dir.join(format!("{}.job", job.number()));
    for job in jobs {
        let save = |()| output::save(&path(job), Durability::Cached, |file| job.write(file));
        if let Err(error) = budget.start().check().map_err(Into::into).and_then(save) {
            // Part of a split is of no use, and would stand in the way of the next.
            jobs[..written.load(Relaxed)].iter().for_each(|job| drop(fs::remove_file(path(job))));
            return Err(error);
        }
        written.fetch_add(1, Relaxed);
    }
    Ok(())
}

/// Creates `dir` if need be. Jobs of another split would get mixed with the new ones.
fn prepare(dir: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(dir)?;
    let is_free = files_in(dir, "job")?.is_empty();
    ensure!(is_free, "it already holds jobs; remove them, or name another folder");
    Ok(())
}

/// What a shell would make of `dir/*.extension`.
fn files_in(dir: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        paths.extend(
            Some(entry.path())
                .filter(|path| !is_hidden && path.extension() == Some(extension.as_ref())),
        );
    }
    paths.sort_unstable();
    Ok(paths)
}

pub fn merge(args: &MergeArgs) -> anyhow::Result<Exit> {
    let mut paths = Vec::new();
    for path in &args.results {
        if input::is_stdin(path) || !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let name = path.display();
        let found = files_in(path, "result").with_context(|| format!("cannot read {name}"))?;
        ensure!(!found.is_empty(), "{name} holds no file whose name ends in .result");
        paths.extend(found);
    }
    let mut results = Vec::new();
    for path in &paths {
        let name = input::name(path);
        let found = JobResult::read_all(input::open(path)?.bytes).with_context(|| name.clone())?;
        let several = found.len() > 1;
        let name = |place| if several { format!("result {place} of {name}") } else { name.clone() };
        results.extend((1..).map(name).zip(found));
    }
    let count = cover::merge(&results)?;
    Sink::open(args.output.output.as_deref(), &paths)?
        .fill(|out| out.write_all(&count::format(&count, args.output.format)))
}
