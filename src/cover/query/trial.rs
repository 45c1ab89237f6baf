//! The search for one solution of an excerpt, as a step of a larger query.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::excerpt::Numbering;
use super::lineup::Lineup;
use super::run::Run;
use crate::budget::{Meter, Stop};
use crate::cover::tally::Work;
use crate::cover::tuning::trials::{LEAST_PATIENCE, PATIENCE_PER_ENTRY};
use crate::cover::{OptionId, Problem};

pub struct Trial {
    run: Run<'static>,
    numbering: Numbering,
}

pub enum Verdict {
    /// With the options of the original problem.
    Solved(Vec<OptionId>),
    Refuted,
}

/// The work after which a question about `problem` is first put off.
pub fn first_patience(problem: &Problem) -> Work {
    LEAST_PATIENCE + PATIENCE_PER_ENTRY * problem.entry_count() as Work
}

impl Trial {
    pub fn new(lineup: &Lineup, (problem, numbering): (Problem, Numbering)) -> Self {
        Self { run: Run::listing(lineup, Cow::Owned(problem), 1, |_, _| {}), numbering }
    }

    pub fn spent(&self) -> Work {
        self.run.spent()
    }

    /// Searches until it has a verdict, or has spent `patience` in all.
    pub fn pursue(&mut self, patience: Work, meter: &Meter) -> Result<Option<Verdict>, Stop> {
        let flow = self.run.advance(&mut |_, spent| match meter.check() {
            Ok(()) if spent < patience => ControlFlow::Continue(()),
            checked => ControlFlow::Break(checked),
        });
        match (self.run.findings.solutions.next_batch(), flow) {
            (Some(batch), _) => Ok(Some(Verdict::Solved(self.numbering.restore(batch.get(0))))),
            (None, ControlFlow::Continue(_)) => Ok(Some(Verdict::Refuted)),
            (None, ControlFlow::Break(checked)) => checked.map(|()| None),
        }
    }
}
