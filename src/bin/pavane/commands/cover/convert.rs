//! `pavane cover convert`.

use std::path::PathBuf;
use std::slice;

use pavane::cover::{Export, export};

use super::problem::ProblemArgs;
use crate::exit::Exit;
use crate::output::Sink;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The format to write
    #[arg(short, long, value_name = "FORMAT")]
    to: Target,
    /// Write the problem to FILE, which is replaced only when it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Taken as by every command; there is no progress or summary to hide
    #[arg(short, long, hide = true)]
    quiet: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// Knuth's format
    Dlx,
    /// An integer program, for HiGHS, OR-Tools and the like; column oN is option N
    Mps,
    /// DIMACS, for SAT solvers, without the costs; variable N is option N
    Cnf,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let named = args.problem.read_whole()?;
    let to = match args.to {
        Target::Dlx => Export::Dlx,
        Target::Mps => Export::Mps,
        Target::Cnf => Export::Cnf,
    };
    Sink::open(args.output.as_deref(), slice::from_ref(&args.problem.file))?
        .fill(|out| export(&named, to, out))
}
