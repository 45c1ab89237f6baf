//! `pavane print`.

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("print is not built yet")
}
