//! `pavane cover`: the commands for any exact-cover problem.

mod best;
mod convert;
pub mod count;
mod estimate;
mod givens;
mod jobs;
mod listing;
mod problem;
mod solve;

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a solution, or several, as they are found
    Solve(solve::Args),
    /// Count the solutions of a problem or of a job
    Count(count::Args),
    /// Find the cheapest solutions
    Best(best::Args),
    /// Predict a count's solutions, nodes and time, in about a second
    Estimate(estimate::Args),
    /// Write the problem for another solver
    Convert(convert::Args),
    /// Divide a count into jobs of about equal work
    Split(jobs::SplitArgs),
    /// Add up the results of a split's jobs
    Merge(jobs::MergeArgs),
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    match &args.command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Best(args) => best::run(args),
        Command::Estimate(args) => estimate::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Split(args) => jobs::split(args),
        Command::Merge(args) => jobs::merge(args),
    }
}
