//! Searching a problem: the settings, and the ways to ask for solutions.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::lineup::{Engine, Lineup};
use super::listing::{Listing, Solutions};
use super::run::Run;
use super::shuffle::Shuffle;
use crate::budget::{Budget, Ending, Stop};
use crate::cover::findings::{Findings, Goal, Ledger};
use crate::cover::subproblem::Part;
use crate::cover::{OptionId, Outcome, Problem, Progress, Subproblem, simplify};

/// A search for the solutions of a [`Problem`].
///
/// A solution is given as its options, in increasing order.
///
/// ```
/// use pavane::cover::{Builder, OptionId, Search};
///
/// let mut builder = Builder::new(3, 0)?;
/// for option in [&[0, 1][..], &[2], &[0], &[1, 2]] {
///     builder.add_option(option.iter().copied())?;
/// }
/// let problem = builder.build();
///
/// assert_eq!(Search::new(&problem).count().solutions, 2);
/// let found = Search::new(&problem).given([OptionId(3)]).first()?;
/// assert_eq!(found, Some(vec![OptionId(2), OptionId(3)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Search<'a> {
    pub(super) problem: &'a Problem,
    pub(in crate::cover) lineup: Lineup,
    pub(super) given: Subproblem,
    subproblems: Vec<Subproblem>,
    limit: u64,
    pub(super) seed: Option<u64>,
    pub(super) budget: Budget,
    pub(super) progress: Option<Progress>,
}

impl<'a> Search<'a> {
    /// The most threads that a search uses, however many it is allowed.
    pub const MAX_THREADS: usize = Lineup::MAX_THREADS;

    /// A search for every solution of `problem`, on one thread, for as long as it takes.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            lineup: Lineup::default(),
            given: Subproblem::default(),
            subproblems: vec![Subproblem::default()],
            limit: u64::MAX,
            seed: None,
            budget: Budget::default(),
            progress: None,
        }
    }

    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { lineup: Lineup { engine, ..self.lineup }, ..self }
    }

    /// Keeps only the solutions that have all of `options`: none, if they clash or do not exist.
    pub fn given(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.given.taken.extend(options);
        self
    }

    /// Keeps only the solutions that have none of `options`.
    pub fn without(mut self, options: impl IntoIterator<Item = OptionId>) -> Self {
        self.given.excluded.extend(options);
        self
    }

    /// Keeps only the solutions of `subproblem`.
    pub fn within(self, subproblem: &Subproblem) -> Self {
        self.given(subproblem.taken.iter().copied()).without(subproblem.excluded.iter().copied())
    }

    /// Searches each of `subproblems`, such as those that [`Self::count_resumable`] left.
    /// A solution that is in two of them is found twice.
    pub fn resume(self, subproblems: impl IntoIterator<Item = Subproblem>) -> Self {
        Self { subproblems: subproblems.into_iter().collect(), ..self }
    }

    /// Ends the search at `limit` solutions.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// Makes the search come to the solutions in another order for each `seed`. The first is then
    /// varied, but not uniform: for that, use a [`sampler`](Self::sampler).
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), lineup: Lineup { seed, ..self.lineup }, ..self }
    }

    /// Sets how long the search may take.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Searches on up to `threads` threads; 0 means one for each core.
    ///
    /// The count and the set of solutions are the same for any number. Their order, and so which
    /// are found before a limit, is the same from run to run only on one thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { lineup: self.lineup.on_threads(threads), ..self }
    }

    /// Caps what the search remembers, such as learnt clauses, at about `bytes`. The default is
    /// 1 GiB. At the cap it may slow down, and stays right.
    pub fn memory(self, bytes: usize) -> Self {
        Self { lineup: Lineup { memory: bytes, ..self.lineup }, ..self }
    }

    /// Keeps `progress` up to date while the search runs.
    pub fn progress(self, progress: &Progress) -> Self {
        Self { progress: Some(progress.clone()), ..self }
    }

    /// Finds a solution, if there is one. It need not be the first that a longer search would find.
    ///
    /// # Errors
    ///
    /// If the budget ran out before the search could tell.
    pub fn first(self) -> Result<Option<Vec<OptionId>>, Stop> {
        let mut first = None;
        let outcome = self.limit(1).visit(|solution| {
            first = Some(solution.to_vec());
            ControlFlow::Break(())
        });
        match outcome.ending {
            Ending::Stopped(stop) => Err(stop),
            Ending::Finished | Ending::Limit => Ok(first),
        }
    }

    /// Counts the solutions, one by one.
    pub fn count(mut self) -> Outcome {
        let (mut run, listing) = self.start(Goal::Count, |problem| problem);
        listing.finish(&mut run, |_| ControlFlow::Continue(()))
    }

    /// Counts the solutions and, if the budget runs out, also returns what is left to count: every
    /// solution not yet counted is in exactly one of the subproblems. See [`resume`](Self::resume).
    pub fn count_resumable(mut self) -> (Outcome, Vec<Subproblem>) {
        let (mut run, listing) = self.start(Goal::Count, |problem| problem);
        let outcome = listing.finish(&mut run, |_| ControlFlow::Continue(()));
        if !matches!(outcome.ending, Ending::Stopped(_)) {
            return (outcome, Vec::new());
        }
        let mut rest: Vec<_> = run.remaining().into_iter().rev().map(|it| it.subproblem).collect();
        rest.iter_mut().for_each(|subproblem| subproblem.narrow(&self.given));
        // The solutions of other strategies may lie in the rest.
        (Outcome { solutions: run.findings.standing().tally.solutions, ..outcome }, rest)
    }

    /// Calls `visitor` with each solution, on this thread, until it breaks.
    pub fn visit(mut self, visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>) -> Outcome {
        let (mut run, listing) = self.start(self.lineup.listing(&self.subproblems), |it| it);
        listing.finish(&mut run, visitor)
    }

    /// The solutions as a lazy iterator. It searches on the thread that advances it, and on no
    /// other. A timeout runs from now.
    pub fn solutions(mut self) -> Solutions {
        self.lineup.threads = 1;
        let goal = self.lineup.listing(&self.subproblems);
        let (run, listing) = self.start(goal, |problem| Cow::Owned(problem.into_owned()));
        Solutions::new(run, listing)
    }

    /// A plain search with the same problem, givens and engines.
    pub(super) fn whole(&self) -> Self {
        Self { lineup: self.lineup, given: self.given.clone(), ..Self::new(self.problem) }
    }

    /// `hold` decides whether the run borrows the problem.
    fn start<'b>(
        &mut self,
        goal: Goal,
        hold: impl FnOnce(Cow<'a, Problem>) -> Cow<'b, Problem>,
    ) -> (Run<'b>, Listing) {
        let mut listing = Listing::new(self.limit, self.budget.start(), self.progress.take());
        if let [only] = &mut self.subproblems[..] {
            self.given.narrow(&std::mem::take(only));
        }
        let mut problem = simplify::within(self.problem, &self.given);
        let shuffle = |seed| Shuffle::new(seed, &mut problem, &mut self.subproblems, self.limit);
        listing.shuffle = self.seed.filter(|_| goal != Goal::Count).map(shuffle);
        let problem = hold(problem);
        let portfolio = self.lineup.portfolio(&problem, &self.subproblems, goal, self.limit);
        let parts = Part::equal_shares(self.subproblems.drain(..).rev());
        let findings = Findings::new(problem, parts, Ledger::new(goal, self.limit));
        (Run::new(findings, portfolio, self.lineup.threads), listing)
    }
}
