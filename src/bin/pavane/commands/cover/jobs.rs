//! `pavane cover split` and `pavane cover merge`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;
use pavane::budget::Budget;
use pavane::cover::{self, Job, JobResult};

use super::count;
use super::problem::ProblemArgs;
use crate::args::OutputArgs;
use crate::exit::{self, Exit};
use crate::output::{Sink, counted, printable};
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
    /// Show no summary
    #[arg(short, long)]
    quiet: bool,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Files of what `cover count JOB` printed, one or more results in each; none, or -, is
    /// standard input
    #[arg(value_name = "RESULT", default_value = "-", hide_default_value = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn split(args: &SplitArgs) -> anyhow::Result<Exit> {
    let named = args.problem.read_whole()?;
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    prepare(&args.dir).with_context(|| cannot_write(&args.dir))?;
    let budget = Budget { timeout: None, cancel: Some(interrupt::flag().clone()) };
    let jobs = cover::split(named, args.parts, &budget)?;
    for job in &jobs {
        budget.start().check()?;
        let path = args.dir.join(format!("{}.job", job.number()));
        File::create_new(&path)
            .and_then(|file| job.write(file))
            .with_context(|| cannot_write(&path))?;
    }
    if !args.quiet {
        let (jobs, dir) = (counted(jobs.len() as u64, "job"), args.dir.display().to_string());
        exit::tell(format_args!("Wrote {jobs} to {}", printable(&dir)));
    }
    Ok(Exit::Success)
}

/// Creates `dir` if need be. Jobs of another split would get mixed with the new ones.
fn prepare(dir: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(dir)?;
    for entry in fs::read_dir(dir)? {
        let is_job = entry?.path().extension().is_some_and(|extension| extension == "job");
        ensure!(!is_job, "it already holds jobs; remove them, or name another folder");
    }
    Ok(())
}

pub fn merge(args: &MergeArgs) -> anyhow::Result<Exit> {
    let mut results = Vec::new();
    for path in &args.results {
        let name = input::name(path);
        let found = JobResult::read_all(input::open(path)?.bytes).with_context(|| name.clone())?;
        let several = found.len() > 1;
        let name = |place| if several { format!("result {place} of {name}") } else { name.clone() };
        results.extend((1..).map(name).zip(found));
    }
    let count = cover::merge(&results)?;
    let mut sink = Sink::open(args.output.output.as_deref(), &args.results)?;
    sink.write_all(&count::format(&count, args.output.format))?;
    sink.finish(Exit::Success)?;
    Ok(Exit::Success)
}
