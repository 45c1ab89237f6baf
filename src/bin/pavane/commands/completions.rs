//! `pavane completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::exit::Exit;
use crate::output::Sink;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "pavane", &mut script);
    Sink::open(None, &[])?.fill(|out| out.write_all(&script))
}
