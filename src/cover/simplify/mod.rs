//! Drops options that no solution can use, and items that say nothing new.
//!
//! A simpler problem keeps every option's number and cost: a dropped option is left with no items,
//! and a forced one with an item of its own. So it has the very same solutions, and neither
//! answers nor subproblems need be mapped back.

mod blocking;
mod obstacle;
mod rebuild;
mod reduction;

use std::borrow::Cow;

use blocking::Blocking;
pub use obstacle::Obstacle;
pub use reduction::Clash;
use reduction::Reduction;

use super::findings::Findings;
use super::strategy::{Report, State, Strategy};
use super::tally::Work;
use super::tuning::simplify::*;
use super::{Problem, Subproblem};

/// A problem whose solutions are just those of `subproblem`.
pub fn within<'a>(problem: &'a Problem, subproblem: &Subproblem) -> Cow<'a, Problem> {
    if *subproblem == Subproblem::default() {
        return Cow::Borrowed(problem);
    }
    Cow::Owned(settled(problem, subproblem).unwrap_or_else(|| rebuild::unsolvable(problem)))
}

/// The same, with every forced move made; or `None` if those show that there is no solution.
pub fn settled(problem: &Problem, subproblem: &Subproblem) -> Option<Problem> {
    let mut reduction = Reduction::new(problem);
    reduction.enter(problem, subproblem).then(|| reduction.rebuild(problem))
}

/// Gives the findings ever simpler forms of their problem.
pub struct Simplifier {
    problem: Problem,
    reduction: Reduction,
    blocking: Blocking,
    /// Its place in the findings' list of useless options.
    read: usize,
    /// The entries that were live when it last built a simpler form.
    rebuilt_at: f64,
}

impl Simplifier {
    pub fn setup(problem: &Problem) -> Work {
        SETUP_PER_ENTRY * problem.entry_count() as Work
    }

    pub fn new(problem: &Problem) -> Self {
        let (reduction, blocking) = (Reduction::new(problem), Blocking::new(problem));
        Self { problem: problem.clone(), reduction, blocking, read: 0, rebuilt_at: f64::INFINITY }
    }
}

impl Strategy for Simplifier {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let Self { problem, reduction, blocking, .. } = self;
        for option in findings.ruled_out(&mut self.read) {
            reduction.drop(problem, option);
        }
        let mut spent = 0;
        while spent < work {
            if reduction.settle(problem, |_| {}).is_err() {
                return Report { spent, state: State::Finished };
            }
            let Some(cost) = blocking.examine_next(problem, reduction) else { break };
            spent += cost;
        }
        if spent >= work {
            return Report::working(spent);
        }
        // The others start afresh on a new form, so it must be simpler by enough to repay that.
        let is_worthwhile =
            |entries: usize, before: f64| (entries as f64) < before * WORTHWHILE_SIZE;
        if is_worthwhile(reduction.live_entries(), self.rebuilt_at) {
            self.rebuilt_at = reduction.live_entries() as f64;
            let (simpler, before) = (reduction.rebuild(problem), findings.standing().entries);
            spent += Self::setup(problem);
            if is_worthwhile(simpler.entry_count(), before as f64) {
                findings.simplify_to(simpler);
            }
        }
        Report { spent, state: State::Waiting }
    }
}
