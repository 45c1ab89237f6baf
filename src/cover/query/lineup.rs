//! Which strategies a query enters in its portfolio, and the share of the work that each gets.

use std::num::NonZeroUsize;

use fearless_simd::Level;

use crate::budget::Meter;
use crate::cover::engine::learn::{Learner, Settings};
use crate::cover::engine::links::Prediction;
use crate::cover::engine::memo::{self, Memo};
use crate::cover::engine::tree::{Bitsets, TreeSearch};
use crate::cover::findings::{Goal, Standing};
use crate::cover::portfolio::Portfolio;
use crate::cover::simplify::Simplifier;
use crate::cover::tally::Work;
use crate::cover::tuning::learn::{REDUCE_INTERVAL, RESTART_INTERVAL};
use crate::cover::tuning::portfolio::LONGEST_TURN;
use crate::cover::tuning::shares::*;
use crate::cover::{Problem, Subproblem};

/// A way to search. Every engine finds the same solutions, though not in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// All the others by turns, with ways to simplify a problem and to refute it.
    #[default]
    Auto,
    /// Dancing Links alone.
    Dlx,
    /// Bitsets wherever they fit in memory, and Dancing Links above that.
    Bitset,
    /// Learning from conflicts alone. It has no part of its work to save, so a stopped count
    /// resumes from the start.
    Learn,
}

/// How a query is to be run.
#[derive(Clone, Copy, Debug)]
pub struct Lineup {
    pub engine: Engine,
    /// Whether `Auto` is the tree search and nothing else.
    pub is_tree_alone: bool,
    /// At least 1.
    pub threads: usize,
    /// The cap on what each strategy remembers, in bytes.
    pub memory: usize,
    pub simd: Level,
    pub longest_turn: Work,
}

impl Default for Lineup {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            is_tree_alone: false,
            threads: 1,
            memory: Self::DEFAULT_MEMORY,
            simd: Level::new(),
            longest_turn: LONGEST_TURN,
        }
    }
}

impl Lineup {
    pub const DEFAULT_MEMORY: usize = 1 << 30;
    pub const MAX_THREADS: usize = 1024;

    /// On up to `threads` threads; 0 means one for each core.
    pub fn on_threads(self, threads: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = if threads == 0 { cores() } else { threads };
        Self { threads: threads.min(Self::MAX_THREADS), ..self }
    }

    /// The goal of a query that lists the solutions of `subproblems`.
    pub fn listing(&self, subproblems: &[Subproblem]) -> Goal {
        // Subproblems may overlap, and then a repeat is no fault.
        let has_finders = self.is_mixed() && subproblems.len() == 1;
        if has_finders { Goal::List } else { Goal::ListOfOne }
    }

    /// The strategies that visit the solutions of `subproblems`, and those that help them.
    pub fn portfolio(
        &self,
        problem: &Problem,
        subproblems: &[Subproblem],
        goal: Goal,
        _limit: u64,
    ) -> Portfolio {
        if self.engine == Engine::Learn && !self.is_tree_alone {
            let mut portfolio = Portfolio::new(self.longest_turn);
            self.enter_learner(&mut portfolio, problem, subproblems);
            return portfolio;
        }
        let mut portfolio = self.tree(problem);
        if self.is_mixed() {
            let setup = Simplifier::setup(problem);
            portfolio.enter(setup, |_, _| SIMPLIFIER, |found| Simplifier::new(&found.problem()));
            if goal != Goal::ListOfOne {
                self.enter_learner(&mut portfolio, problem, subproblems);
            }
        }
        portfolio
    }

    fn enter_learner(
        &self,
        portfolio: &mut Portfolio,
        problem: &Problem,
        subproblems: &[Subproblem],
    ) {
        let settings = Settings {
            seed: 0,
            memory: self.memory,
            restart_interval: RESTART_INTERVAL,
            reduce_interval: REDUCE_INTERVAL,
        };
        let subproblems = subproblems.to_vec();
        let share = |standing: &Standing, _| LEARNER / (1 + standing.tally.solutions) as f64;
        portfolio.enter(Learner::setup(problem), share, move |findings| {
            Learner::new(&findings.problem(), subproblems, settings)
        });
    }

    fn is_mixed(&self) -> bool {
        self.engine == Engine::Auto && !self.is_tree_alone
    }

    /// A copy of the tree search for each thread.
    fn tree(&self, problem: &Problem) -> Portfolio {
        let Self { threads, simd, .. } = *self;
        let bitsets = match self.engine {
            Engine::Auto | Engine::Learn => Bitsets::WhereFaster,
            Engine::Dlx => Bitsets::Never,
            Engine::Bitset => Bitsets::WhereTheyFit,
        };
        let mut portfolio = Portfolio::new(self.longest_turn);
        for _ in 0..threads {
            portfolio.enter(
                TreeSearch::setup(problem),
                move |_, _| 1.0 / threads as f64,
                move |findings| TreeSearch::new(findings, bitsets, simd),
            );
        }
        portfolio
    }

    /// Adds the memo to a count. Unless it `is_forced`, its share goes by the solutions predicted:
    /// so it costs little where it is useless, and has nearly all where visiting is hopeless.
    pub fn enter_memo(
        &self,
        portfolio: &mut Portfolio,
        (problem, subproblems): (&Problem, &[Subproblem]),
        limit: u64,
        meter: &Meter,
        is_forced: bool,
    ) {
        let planning = if is_forced { 0 } else { memo::planning_work(problem) };
        let share = move |standing: &Standing, spent: Work| {
            let visits = standing.predicted_solutions.min(limit as f64);
            let is_owed = (spent.max(planning) as f64) < MEMO * visits * WORK_PER_VISIT;
            if is_forced || is_owed { FAVOURITE } else { MEMO }
        };
        let memo = Memo::new(subproblems.to_vec(), self.memory, meter.clone(), is_forced);
        portfolio.enter(planning, share, |_| memo);
        if !is_forced && !subproblems.is_empty() {
            let subproblems = subproblems.to_vec();
            portfolio.enter(
                TreeSearch::setup(problem),
                |_, _| PREDICTION,
                |findings| Prediction::new(&findings.problem(), subproblems),
            );
        }
    }
}
