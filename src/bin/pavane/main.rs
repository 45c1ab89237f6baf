//! The `pavane` command.

mod args;
mod commands;
mod exit;
mod input;
mod interrupt;
mod output;
mod pipeline;
mod progress;
mod serve;
mod summary;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

/// Solves Sudoku puzzles and any other exact-cover problem, fast.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let ending = interrupt::install().map_err(Into::into).and_then(|()| command.run());
    let ending = ending.unwrap_or_else(|error| exit::report(&error));
    if interrupt::was_signalled() { Exit::Interrupted } else { ending }.into()
}
