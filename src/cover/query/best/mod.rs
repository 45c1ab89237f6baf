//! Finding the cheapest solutions: the settings, and the strategies that are entered.

#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::lineup::Lineup;
use super::run::Run;
use super::shares;
use crate::budget::{Budget, Ending};
use crate::cover::engine::relax::{Improver, Passes, Prover, Root};
use crate::cover::findings::{Findings, Goal, Incumbents, Ledger};
use crate::cover::portfolio::Portfolio;
use crate::cover::subproblem::Part;
use crate::cover::{Cost, OptionId, Problem, Subproblem, simplify};

/// A solution and its cost.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priced {
    /// The sum of the options' costs.
    pub cost: Cost,
    /// The options, in increasing order.
    pub options: Vec<OptionId>,
}

/// The cheapest solutions that a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranking {
    /// Cheapest first. Among solutions of equal cost, which are kept is arbitrary, but
    /// on one thread the same from run to run.
    pub solutions: Vec<Priced>,
    /// [`Ending::Finished`] if no other solution is cheaper than the last of these.
    pub ending: Ending,
    /// No solution costs less than this.
    pub lower_bound: Cost,
}

impl Ranking {
    /// Whether the solutions are known to be the cheapest.
    pub fn is_proved(&self) -> bool {
        self.ending == Ending::Finished
    }
}

/// Where the least cost of any solution is known to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// No solution costs less than this.
    pub lower_bound: Cost,
    /// The cost of the best solution so far.
    pub least_cost: Option<Cost>,
}

impl Gap {
    /// How far the bound is below the least cost, as a part of the larger of their sizes: 0 once
    /// they meet, and never above 2.
    pub fn relative(&self) -> Option<f64> {
        let (bound, cost) = (self.lower_bound.to_f64(), self.least_cost?.to_f64());
        Some(if bound < cost { (cost - bound) / cost.abs().max(bound.abs()) } else { 0.0 })
    }
}

/// A search for the cheapest solutions of a [`Problem`].
///
/// ```
/// use pavane::cover::{Cheapest, read_dlx};
///
/// let menu = read_dlx("tea cake\ntea |3\ncake |4\ntea cake |6\n".as_bytes())?;
/// let ranking = Cheapest::new(menu.problem()).find();
/// assert!(ranking.is_proved());
/// assert_eq!(ranking.solutions[0].cost, 6);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
#[derive(Clone)]
#[must_use = "a search does nothing until it is asked for solutions"]
pub struct Cheapest<'a> {
    problem: &'a Problem,
    lineup: Lineup,
    given: Subproblem,
    keep: NonZeroUsize,
    budget: Budget,
    watcher: Option<&'a dyn Fn(Cost)>,
    gap_watcher: Option<&'a dyn Fn(Gap)>,
}

impl<'a> Cheapest<'a> {
    /// A search for one cheapest solution, on one thread, for as long as it takes.
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            lineup: Lineup::default(),
            given: Subproblem::default(),
            keep: NonZeroUsize::MIN,
            budget: Budget::default(),
            watcher: None,
            gap_watcher: None,
        }
    }

    /// Finds the `keep` cheapest solutions, or all if there are fewer.
    pub fn keep(self, keep: NonZeroUsize) -> Self {
        Self { keep, ..self }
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

    /// Searches on up to `threads` threads; 0 means one for each core. The costs found are the same
    /// for any number, and the watchers are always called on the thread that calls
    /// [`find`](Self::find).
    pub fn threads(self, threads: usize) -> Self {
        Self { lineup: self.lineup.on_threads(threads), ..self }
    }

    /// Sets how long the search may take.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls `watcher` with the least cost so far, whenever that falls.
    pub fn watch(self, watcher: &'a dyn Fn(Cost)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Calls `watcher` with the lower bound and the least cost so far, whenever either moves.
    pub fn watch_gap(self, watcher: &'a dyn Fn(Gap)) -> Self {
        Self { gap_watcher: Some(watcher), ..self }
    }

    /// Searches.
    pub fn find(&self) -> Ranking {
        let (meter, whole) = (self.budget.start(), [Subproblem::default()]);
        let problem = simplify::within(self.problem, &self.given);
        let mut portfolio = self.lineup.portfolio(&problem, &whole, Goal::List, u64::MAX);
        if problem.has_costs() {
            self.enter_bounds(&mut portfolio, &problem);
        }
        let floor = problem.options().map(|(option, _)| problem.scaled_cost(option).min(0)).sum();
        let ledger = Ledger::new(Goal::List, u64::MAX);
        let mut findings = Findings::new(problem, Part::equal_shares(whole), ledger);
        findings.incumbents = Incumbents::new(self.keep, floor);

        let (mut run, mut shown) = (Run::new(findings, portfolio, self.lineup.threads), None);
        let flow = run.advance(&mut |findings, _| {
            self.collect(findings, &mut shown);
            match meter.check() {
                _ if findings.incumbents.is_proved() => ControlFlow::Break(Ending::Finished),
                Ok(()) => ControlFlow::Continue(()),
                Err(stop) => ControlFlow::Break(Ending::Stopped(stop)),
            }
        });
        let (ControlFlow::Break(ending) | ControlFlow::Continue(ending)) = flow;
        if ending == Ending::Finished {
            self.rank_listed(&run.findings);
            run.findings.incumbents.close();
        }
        let lower_bound = self.collect(&run.findings, &mut shown).lower_bound;
        let priced = |(sum, options)| Priced { cost: self.problem.total_from_scaled(sum), options };
        let solutions = run.findings.incumbents.into_solutions().map(priced).collect();
        Ranking { solutions, ending, lower_bound }
    }

    /// Adds the strategies that heed costs to those that list solutions.
    fn enter_bounds(&self, portfolio: &mut Portfolio, problem: &Problem) {
        let Lineup { threads, simd, memory, .. } = self.lineup;
        let (passes, memory) = (Arc::new(Passes::default()), memory / 4 / (threads + 1));
        let for_root = passes.clone();
        portfolio.enter(Root::setup(problem), shares::bounds, |findings| {
            Root::new(&findings.problem(), for_root)
        });
        for passes in std::iter::repeat_n(passes.clone(), threads) {
            portfolio.enter(0, shares::bounds, move |_| Prover::new(passes, simd, memory));
        }
        portfolio.enter(0, shares::improver, move |_| Improver::new(passes, simd, memory));
    }

    fn rank_listed(&self, findings: &Findings) {
        for batch in std::iter::from_fn(|| findings.solutions.next_batch()) {
            batch.iter().for_each(|solution| findings.incumbents.offer(self.problem, solution));
        }
    }

    /// Ranks the solutions that have been listed, and tells the watchers what is new.
    fn collect(&self, findings: &Findings, shown: &mut Option<Gap>) -> Gap {
        self.rank_listed(findings);
        let (floor, least) = findings.incumbents.interval();
        let total = |sum| self.problem.total_from_scaled(sum);
        let gap = Gap { lower_bound: total(floor), least_cost: least.map(total) };
        let before = shown.replace(gap);
        if let (Some(watcher), Some(cost)) = (self.watcher, gap.least_cost)
            && before.is_none_or(|before| before.least_cost != gap.least_cost)
        {
            watcher(cost);
        }
        if let Some(watcher) = self.gap_watcher.filter(|_| before != Some(gap)) {
            watcher(gap);
        }
        gap
    }
}
