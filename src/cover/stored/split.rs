//! Divides a count into jobs of about equal work.
//!
//! The problem is cut into many light pieces, which are then dealt out. Each piece's weight is a
//! rough guess, but the errors within a job tend to cancel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::job::{Label, Shared};
use super::pieces::Cutter;
use super::{Fingerprint, Job};
use crate::budget::{Budget, Stop};
use crate::cover::{Named, Subproblem};

/// Divides the count of `problem` into `jobs` jobs of about equal work, some of which are empty if
/// the problem is small. The same call to the same release gives the same jobs.
///
/// ```
/// use pavane::budget::Budget;
/// use pavane::cover::{merge, read_dlx, split};
///
/// let problem = read_dlx("a b\na\na\nb\na b\n".as_bytes())?;
/// let jobs = split(problem, 2, &Budget::default())?;
/// let results = jobs.iter().map(|job| (job.number().to_string(), job.result(&job.counter().count())));
/// assert_eq!(merge(&results.collect::<Vec<_>>())?.to_string(), "3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
///
/// If `jobs` is 0 or more than [`Job::MAX_JOBS`].
pub fn split(problem: Named, jobs: usize, budget: &Budget) -> Result<Vec<Job>, Stop> {
    Split::new(jobs).budget(budget.clone()).of(problem)
}

/// A [`split`] with more settings.
#[derive(Clone)]
#[must_use = "a split does nothing until it is given a problem"]
pub struct Split<'a> {
    jobs: usize,
    within: Subproblem,
    budget: Budget,
    watcher: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Split<'a> {
    /// A split into `jobs` jobs.
    ///
    /// # Panics
    ///
    /// If `jobs` is 0 or more than [`Job::MAX_JOBS`].
    pub fn new(jobs: usize) -> Self {
        assert!((1..=Job::MAX_JOBS).contains(&jobs), "cannot split into {jobs} jobs");
        Self { jobs, within: Subproblem::default(), budget: Budget::default(), watcher: &|_| {} }
    }

    /// Shares out only the solutions of `subproblem`.
    pub fn within(self, subproblem: Subproblem) -> Self {
        Self { within: subproblem, ..self }
    }

    /// Sets how long the split may take.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Tells `watcher` the number of subproblems as it grows. Each job gets several.
    pub fn watch(self, watcher: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { watcher, ..self }
    }

    /// The jobs of `problem`.
    pub fn of(&self, problem: Named) -> Result<Vec<Job>, Stop> {
        let jobs = self.jobs;
        let cutter = Cutter::new(problem.problem(), &self.within, jobs, self.budget.start());
        let mut shares = deal(cutter.pieces(self.watcher)?, jobs);
        shares.iter_mut().flatten().for_each(|piece| piece.narrow(&self.within));

        let whole = Fingerprint::of(problem.problem());
        let split = shares.iter().fold(whole, |hash, share| hash.subproblems(share)).to_string();
        let problem = Shared::new(problem);
        let job = |(subproblems, job)| Job {
            label: Label { split: split.clone(), job, jobs },
            problem: problem.clone(),
            subproblems,
        };
        Ok(shares.into_iter().zip(1..).map(job).collect())
    }
}

/// Gives each piece, heaviest first, to the job that has least.
fn deal(mut pieces: Vec<(f64, Subproblem)>, jobs: usize) -> Vec<Vec<Subproblem>> {
    pieces.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut shares = vec![Vec::new(); jobs];
    let mut lightest: BinaryHeap<_> = (0..jobs).map(|job| Reverse((0, job))).collect();
    for (weight, piece) in pieces {
        let Reverse((load, job)) = &mut *lightest.peek_mut().expect("there is a job");
        *load = (f64::from_bits(*load) + weight).to_bits();
        shares[*job].push(piece);
    }
    shares
}
