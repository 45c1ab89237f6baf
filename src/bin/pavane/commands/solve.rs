//! `pavane solve`.

use std::time::Duration;

use pavane::budget::Budget;
use pavane::sudoku::{Answer, Diagnosis, Grid, Puzzle, Solver, Status, read};

use super::counting::{self, Counting};
use crate::args::EngineArg;
use crate::exit::Exit;
use crate::output::{Row, Text};
use crate::pipeline::{self, PipelineArgs, Share, Task, Verdict};

#[derive(clap::Args)]
pub struct Args {
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    first: bool,
    /// Say why each broken puzzle is broken, as is always done for a single puzzle as text
    #[arg(long)]
    why: bool,
    /// How to search
    #[arg(short, long, default_value = "auto")]
    engine: EngineArg,
    #[command(flatten)]
    common: PipelineArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (limit, budget) = (if args.first { 1 } else { 2 }, args.common.effort.budget());
    let timeout = budget.timeout.or(Some(TIME_TO_DIAGNOSE));
    let diagnosis_budget = Budget { timeout, ..budget.clone() };
    let counting = Counting { engine: args.engine.into(), limit, budget };
    pipeline::run(&Solve { counting, why: args.why, diagnosis_budget }, &args.common)
}

/// Mending a sparse 25x25 grid could take for ever, and nobody may have asked for it.
const TIME_TO_DIAGNOSE: Duration = Duration::from_secs(2);

struct Solve {
    counting: Counting,
    why: bool,
    diagnosis_budget: Budget,
}

struct Outcome {
    answer: Answer,
    diagnosis: Option<Box<Diagnosis>>,
}

impl Solve {
    /// A visible clash costs next to nothing to find, so it is named even when nobody asks why.
    #[inline]
    fn diagnose(&self, puzzle: &Puzzle, answer: &Answer, alone: bool) -> Option<Diagnosis> {
        match answer.status() {
            _ if self.why || alone => Diagnosis::of(puzzle, answer, &self.diagnosis_budget),
            Status::None => Diagnosis::clash(puzzle),
            _ => None,
        }
    }
}

impl Task for Solve {
    /// A solver, and room for its answers.
    type State = (Solver, Vec<Answer>);
    type Outcome = Outcome;

    fn columns(&self) -> Vec<&'static str> {
        let why = self.why.then_some("why");
        ["solution"]
            .into_iter()
            .chain(counting::COST_COLUMNS)
            .chain(["conflicts"])
            .chain(why)
            .collect()
    }

    fn start(&self) -> Self::State {
        (self.counting.solver(), Vec::new())
    }

    fn share(&self, puzzle: &Puzzle) -> usize {
        if self.why { self.counting.share(puzzle).isqrt() } else { self.counting.share(puzzle) }
    }

    fn refuse(&self, puzzle: &Puzzle) -> Option<String> {
        self.counting.refuse(puzzle)
    }

    fn run(&self, (solver, answers): &mut Self::State, share: &Share<'_>) -> Vec<Outcome> {
        solver.count_each(&share.puzzles, self.counting.limit, answers);
        let outcome = |(answer, puzzle): (Answer, &&Puzzle)| Outcome {
            diagnosis: self.diagnose(puzzle, &answer, share.alone).map(Box::new),
            answer,
        };
        answers.drain(..).zip(&share.puzzles).map(outcome).collect()
    }

    fn verdict(&self, Outcome { answer, .. }: &Outcome) -> Verdict {
        let is_good = matches!(answer.status(), Status::Unique | Status::Solved);
        counting::verdict(answer, if is_good { Exit::Success } else { Exit::Negative })
    }

    fn remark(&self, outcome: &Outcome) -> Option<String> {
        outcome.diagnosis.as_ref().map(|diagnosis| diagnosis.sentences().join(" "))
    }

    fn write_line(&self, Outcome { answer, .. }: &Outcome, out: &mut Vec<u8>) {
        match (&answer.solution, answer.status()) {
            (Some(solution), Status::Unique | Status::Solved) => solution.write_line(out),
            (_, status) => out.text(status.name()),
        }
    }

    fn write_text(&self, puzzle: &Puzzle, outcome: &Outcome, alone: bool, out: &mut Vec<u8>) {
        let (answer, diagnosis) = (&outcome.answer, outcome.diagnosis.as_deref());
        let other = diagnosis.and_then(Diagnosis::other_solution);
        if alone {
            draw(answer.solution.as_ref().unwrap_or(puzzle.givens()), puzzle, out);
            other.inspect(|other| draw(other, puzzle, out));
            out.text(describe(answer.status()));
        } else {
            out.text(answer.status().name());
            for solution in answer.solution.iter().chain(other) {
                out.push(b' ');
                solution.write_line(out);
            }
        }
        counting::write_cost(answer, out);
        for sentence in diagnosis.map(Diagnosis::sentences).unwrap_or_default() {
            out.line(format_args!("{}{sentence}", if alone { "" } else { "  " }));
        }
    }

    fn write_fields(&self, Outcome { answer, diagnosis }: &Outcome, row: &mut Row) {
        if let Some(solution) = &answer.solution {
            row.plain("solution", |out| solution.write_line(out));
        }
        counting::write_cost_fields(answer, row);
        row.list("conflicts", diagnosis.as_deref().map_or(&[], Diagnosis::conflicts));
        if self.why {
            row.value("why", diagnosis);
        }
    }
}

fn draw(grid: &Grid, puzzle: &Puzzle, out: &mut Vec<u8>) {
    let filled = Puzzle::with_rules(grid.clone(), puzzle.rules().clone());
    read::write_grid(&filled.expect("a solution has its puzzle's size"), out);
    out.push(b'\n');
}

fn describe(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique: this is the only solution",
        Status::Solved => "solved: there may be other solutions",
        Status::Multiple => "multiple: the puzzle has more than one solution",
        Status::None => "none: the puzzle has no solution",
        Status::Unknown => "unknown: the search timed out",
    }
}
