//! `--given` and `--without`, which narrow a problem to some of its solutions.

use anyhow::{Context, ensure};
use pavane::cover::{Named, OptionId, Problem, Subproblem, Violation};

use super::problem::explain_failure;
use crate::exit;
use crate::output::counted;

#[derive(clap::Args)]
pub struct GivenArgs {
    /// Keep only the solutions that have all of these options, by number
    #[arg(long, value_name = "N,…", value_parser = numbers, help_heading = "What if")]
    given: Vec<Numbers>,
    /// Keep only the solutions that have none of these options
    #[arg(long, value_name = "N,…", value_parser = numbers, help_heading = "What if")]
    without: Vec<Numbers>,
}

#[derive(Clone)]
struct Numbers(Vec<OptionId>);

/// Spaces part the numbers too, so that a solution can be passed as `--format line` prints it.
fn numbers(text: &str) -> anyhow::Result<Numbers> {
    let option = |word: &str| {
        let index = word.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
        index.map(OptionId).with_context(|| format!("{word:?} is not an option's number, from 1"))
    };
    let words = text.split(',').flat_map(str::split_whitespace);
    words.map(option).collect::<Result<_, _>>().map(Numbers)
}

impl GivenArgs {
    pub fn is_empty(&self) -> bool {
        self.lists() == Subproblem::default()
    }

    /// The part of `problem` that is asked for, provided that it has all the options named.
    pub fn subproblem(&self, problem: &Problem) -> anyhow::Result<Subproblem> {
        let (subproblem, count) = (self.lists(), problem.option_count());
        for (flag, options) in [("given", &subproblem.taken), ("without", &subproblem.excluded)] {
            let last = options.last().map_or(0, |option| option.number());
            let has = counted(count as u64, "option");
            ensure!(last <= count, "--{flag} names option {last}, but the problem has {has}");
        }
        Ok(subproblem)
    }

    /// Says that the part that was asked for has no solution, and why if that is quickly seen.
    pub fn explain_failure(&self, named: &Named) {
        if self.is_empty() || named.problem().obstacle().is_some() {
            return explain_failure(named);
        }
        let reason = self.contradiction(named);
        let reason =
            reason.as_deref().unwrap_or("every way that --given and --without leave fails");
        exit::warn(format_args!("no solution: {reason}"));
    }

    /// What is wrong with the options that are named, whatever others are chosen.
    fn contradiction(&self, named: &Named) -> Option<String> {
        let Subproblem { taken, excluded } = self.lists();
        if let Some(both) = taken.iter().find(|option| excluded.binary_search(option).is_ok()) {
            return Some(format!("option {} is in both --given and --without", both.number()));
        }
        Some(match named.problem().check_partial(&taken).err()? {
            Violation::Clash { item, first, second } => format!(
                "the given options {} and {} clash over item {}",
                first.number(),
                second.number(),
                named.items()[item.index()]
            ),
            Violation::OutOfBounds { item, times, bounds } => format!(
                "{times} of the given options have item {}, which takes at most {}",
                named.items()[item.index()],
                bounds.upper
            ),
            violation => violation.to_string(),
        })
    }

    /// Sorted, so that a checkpoint goes by the options and not by how they were written.
    fn lists(&self) -> Subproblem {
        let [taken, excluded] = [&self.given, &self.without].map(|lists| {
            let mut options: Vec<_> = lists.iter().flat_map(|list| &list.0).copied().collect();
            options.sort_unstable();
            options.dedup();
            options
        });
        Subproblem { taken, excluded }
    }
}
