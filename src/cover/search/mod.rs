//! Searching a problem: the settings, and the ways to ask for solutions.

mod bitset;
mod history;
mod links;
mod parallel;
mod run;
mod scout;
mod subproblem;
mod tally;
#[cfg(test)]
mod tests;
mod worker;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fearless_simd::Level;
pub(crate) use links::{Branch, Links, Mark};
use run::Run;
pub use run::Solutions;
use scout::Scout;
pub(crate) use subproblem::Part;
pub use subproblem::Subproblem;
use tally::Tally;
pub use tally::{Outcome, Progress};
use worker::Worker;

use super::{OptionId, Problem};
use crate::budget::{Budget, Ending, Stop};

/// The steps that a search takes alone before it is worth starting threads.
const STEPS_ALONE: usize = 4;

type Visitor<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;
type Chore<'a> = &'a mut (dyn FnMut() -> ControlFlow<()> + Send);

/// A way to search. Every engine finds the same solutions, though not in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Starts with Dancing Links, and hands over to bitsets wherever they would be faster.
    #[default]
    Auto,
    /// Dancing Links alone.
    Dlx,
    /// Bitsets wherever they fit in memory, and Dancing Links above that.
    Bitset,
}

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
    problem: &'a Problem,
    engine: Engine,
    simd: Level,
    given: Subproblem,
    parts: Vec<Part>,
    limit: u64,
    budget: Budget,
    threads: usize,
    progress: Option<Progress>,
}

impl<'a> Search<'a> {
    /// The most threads that a search uses, however many it is allowed.
    pub const MAX_THREADS: usize = 1024;

    /// A search for every solution of `problem`, on one thread, for as long as it takes.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            engine: Engine::Auto,
            simd: Level::new(),
            given: Subproblem::default(),
            parts: Part::equal_shares([Subproblem::default()]),
            limit: u64::MAX,
            budget: Budget::default(),
            threads: 1,
            progress: None,
        }
    }

    /// Sets the engine.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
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
        Self { parts: Part::equal_shares(subproblems), ..self }
    }

    /// Ends the search at `limit` solutions.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit, ..self }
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
        Self { threads, ..self }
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
    pub fn count(self) -> Outcome {
        self.run(None)
    }

    /// Counts the solutions and, if the budget runs out, also returns what is left to count: every
    /// solution not yet counted is in exactly one of the subproblems. See [`resume`](Self::resume).
    pub fn count_resumable(self) -> (Outcome, Vec<Subproblem>) {
        let (outcome, rest) = self.count_keeping(None, true);
        (outcome, rest.into_iter().map(|part| part.subproblem).collect())
    }

    /// Counts `parts`, and at each pause has one of the threads call `chore`, which may cancel the
    /// search. If `keep_rest`, a search that is stopped also returns what is left.
    pub(crate) fn count_beside(
        self,
        parts: Vec<Part>,
        keep_rest: bool,
        chore: Chore,
    ) -> (Outcome, Vec<Part>) {
        Self { parts, ..self }.count_keeping(Some(chore), keep_rest)
    }

    fn count_keeping(self, chore: Option<Chore>, keep_rest: bool) -> (Outcome, Vec<Part>) {
        let (outcome, mut worker) = self.complete(None, chore, keep_rest);
        let is_stopped = matches!(outcome.ending, Ending::Stopped(_));
        let rest = if keep_rest && is_stopped { worker.shed_all() } else { Vec::new() };
        (outcome, rest.into_iter().rev().collect())
    }

    /// Calls `visitor` with each solution, on this thread, until it breaks.
    pub fn visit(self, mut visitor: impl FnMut(&[OptionId]) -> ControlFlow<()>) -> Outcome {
        self.run(Some(&mut visitor))
    }

    /// The solutions as a lazy iterator. It searches on the thread that advances it, and on no
    /// other. A timeout runs from now.
    pub fn solutions(mut self) -> Solutions {
        Solutions(self.start())
    }

    fn worker(&self) -> Worker {
        Worker::new(Links::within(self.problem, &self.given), self.engine, self.simd)
    }

    fn start(&mut self) -> Run {
        let meter = self.budget.start();
        let mut worker = self.worker();
        worker.assign(self.parts.drain(..).rev().collect());
        let progress = self.progress.take().unwrap_or_default();
        progress.tally().done = 0.0;
        let ending = (self.limit == 0).then_some(Ending::Limit);
        Run { worker, meter, limit: self.limit, progress, total: Tally::default(), ending }
    }

    /// Searches to the end, with a scout beside it if any one solution will do.
    fn run(self, mut visitor: Option<Visitor>) -> Outcome {
        let is_whole =
            matches!(&self.parts[..], [part] if part.subproblem == Subproblem::default());
        if self.limit != 1 || self.engine != Engine::Auto || !is_whole {
            return self.complete(visitor, None, false).0;
        }
        let (mut scout, progress) =
            (Scout::new(self.problem, self.given.clone()), self.progress.clone());
        let mut chore =
            || if scout.take_turn() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let reborrowed = visitor.as_mut().map(|visitor| &mut **visitor as Visitor);
        let outcome = self.complete(reborrowed, Some(&mut chore), false).0;
        let Some(solution) = scout.solution.filter(|_| outcome.solutions == 0) else {
            return outcome;
        };
        if let Some(visitor) = visitor {
            _ = visitor(&solution);
        }
        if let Some(progress) = progress {
            progress.tally().solutions += 1;
        }
        Outcome { solutions: 1, ending: Ending::Limit, ..outcome }
    }

    /// Searches to the end. Returns the worker too, which if `keep_rest` has all that remains.
    fn complete(
        mut self,
        mut visitor: Option<Visitor>,
        mut chore: Option<Chore>,
        keep_rest: bool,
    ) -> (Outcome, Worker) {
        let mut run = self.start();
        let mut pauses = 0;
        loop {
            if let Some(outcome) = run.outcome() {
                return (outcome, run.worker);
            }
            if let (Some(solution), Some(visitor)) = (run.step(visitor.is_some()), &mut visitor) {
                if visitor(solution).is_break() {
                    run.report();
                    run.ending = Some(Ending::Limit);
                }
                continue;
            }
            if run.ending.is_none() && chore.as_mut().is_some_and(|chore| chore().is_break()) {
                run.ending = Some(Ending::Stopped(Stop::Cancelled));
            }
            pauses += 1;
            if pauses == STEPS_ALONE
                && run.ending.is_none()
                && let Some(pool) = self.pool()
            {
                let (visitor, chore) = (visitor.take(), chore.take());
                parallel::finish(&mut run, &pool, &|| self.worker(), visitor, chore, keep_rest);
            }
        }
    }

    /// The threads, if more than one is wanted and the system will start them.
    fn pool(&self) -> Option<rayon::ThreadPool> {
        let threads = or_every_core(self.threads.min(Self::MAX_THREADS));
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
    }
}

/// `threads`, or for 0 the number of cores.
pub(super) fn or_every_core(threads: usize) -> usize {
    match threads {
        0 => std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        threads => threads,
    }
}
