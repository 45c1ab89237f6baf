//! `pavane check`.

use pavane::budget::{Budget, Ending};
use pavane::sudoku::{Audit, Check, Engine, Puzzle, Solver, Standing, batch, check};

use crate::exit::Exit;
use crate::output::{Row, Text};
use crate::pipeline::{self, PipelineArgs, Share, Task, Verdict};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    common: PipelineArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    pipeline::run(&Checking(args.common.effort.budget()), &args.common)
}

struct Checking(Budget);

struct Outcome {
    check: Check,
    /// The verdict on the record's stored solution, if it has one.
    audit: Option<Audit>,
    exit: Exit,
}

impl Outcome {
    fn status(&self) -> Standing {
        match self.audit {
            None | Some(Audit::Correct | Audit::Unproved) => self.check.status,
            Some(_) => Standing::Invalid,
        }
    }
}

impl Task for Checking {
    type State = Solver;
    type Outcome = Outcome;

    fn columns(&self) -> Vec<&'static str> {
        vec!["conflicts", "wrong_sums", "dead_cells", "audit", "audit_detail"]
    }

    fn start(&self) -> Solver {
        Solver::default().with_budget(self.0.clone())
    }

    fn share(&self, puzzle: &Puzzle) -> usize {
        batch::share(puzzle, Engine::Auto, 2)
    }

    fn run(&self, solver: &mut Solver, share: &Share<'_>) -> Vec<Outcome> {
        let outcome = |puzzle| Outcome { check: check(puzzle), audit: None, exit: Exit::Success };
        let mut outcomes: Vec<_> = share.puzzles.iter().copied().map(outcome).collect();

        let records = share.records.iter().enumerate();
        let stored: Vec<_> = records
            .filter_map(|(index, record)| Some((index, record.stored_solution()?)))
            .collect();
        let audited: Vec<_> = stored.iter().map(|&(index, _)| share.puzzles[index]).collect();
        let mut answers = Vec::new();
        solver.count_each(&audited, 2, &mut answers);
        for ((index, stored), answer) in stored.into_iter().zip(answers) {
            outcomes[index].audit = Some(match stored {
                Ok(grid) => Audit::of(&grid, share.puzzles[index], &answer),
                Err(why) => Audit::Unreadable(why.cause().to_owned()),
            });
            if let Ending::Stopped(stop) = answer.ending {
                outcomes[index].exit = stop.into();
            }
        }
        outcomes
    }

    fn verdict(&self, outcome: &Outcome) -> Verdict {
        let status = outcome.status();
        let exit = if status == Standing::Invalid { Exit::Negative } else { Exit::Success };
        Verdict { status: status.name(), exit: exit.max(outcome.exit), time: None }
    }

    fn remark(&self, _: &Puzzle, outcome: &Outcome) -> Option<String> {
        outcome.audit.as_ref().filter(|&audit| *audit != Audit::Correct).map(Audit::to_string)
    }

    fn write_line(&self, outcome: &Outcome, out: &mut Vec<u8>) {
        out.text(outcome.status().name());
    }

    fn write_text(&self, _: &Puzzle, outcome: &Outcome, alone: bool, out: &mut Vec<u8>) {
        if !alone {
            out.line(outcome.status().name());
        }
        if outcome.check.status != Standing::Incomplete || (alone && outcome.audit.is_none()) {
            outcome.check.sentences().iter().for_each(|sentence| out.line(sentence));
        }
        outcome.audit.iter().for_each(|audit| out.line(audit));
    }

    fn write_fields(&self, _: &Puzzle, Outcome { check, audit, .. }: &Outcome, row: &mut Row) {
        row.list("conflicts", &check.conflicts);
        row.list("wrong_sums", &check.wrong_sums);
        row.list("dead_cells", &check.dead_cells);
        if let Some(audit) = audit {
            row.plain("audit", |out| out.text(audit.name()));
            if *audit != Audit::Correct {
                row.text("audit_detail", &audit.to_string());
            }
        }
    }
}
