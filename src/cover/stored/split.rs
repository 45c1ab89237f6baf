//! Divides a count into jobs of about equal work.
//!
//! The heaviest subproblem is split until there are many light ones, which are then dealt out.
//! Each weight is a rough guess, but the errors within a job tend to cancel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::job::Label;
use super::{Fingerprint, Job};
use crate::budget::{Budget, Meter, Stop};
use crate::cover::engine::links::{Branch, Prober};
use crate::cover::{Named, Subproblem};

/// The subproblems wanted for each job: as many as make `PIECES` in all, within these limits.
const PIECES_PER_JOB: (usize, usize) = (8, 64);
const PIECES: usize = 16_384;
/// The probes for each subproblem: as many as make `PROBES` in all, within these limits.
const PROBES_PER_PIECE: (usize, usize) = (4, 64);
const PROBES: usize = 1 << 15;
/// A deep tree gets fewer probes, which make about this many choices between them.
const CHOICES_PER_PIECE: usize = 1 << 12;
/// A few probes can all miss the bulk of a large subproblem, which would then never be split. So
/// each level near the root shares out more effort: that of all the pieces, divided by this.
const ROOT_EFFORT_DIVISOR: usize = 3;
/// An item with more options than this is split in halves, rather than into single options.
const WIDEST: usize = 32;
/// Splitting ends when the subproblems name this many options between them.
const MOST_OPTIONS: usize = 1 << 24;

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
    assert!((1..=Job::MAX_JOBS).contains(&jobs), "cannot split into {jobs} jobs");
    let wanted = jobs * (PIECES / jobs).clamp(PIECES_PER_JOB.0, PIECES_PER_JOB.1);
    let mut splitter = Splitter {
        prober: Prober::new(problem.problem()),
        probes: (PROBES / wanted).clamp(PROBES_PER_PIECE.0, PROBES_PER_PIECE.1),
        meter: budget.start(),
    };
    let shares = deal(splitter.pieces(if jobs == 1 { 1 } else { wanted })?, jobs);

    let whole = Fingerprint::of(problem.problem());
    let split = shares.iter().fold(whole, |hash, share| hash.subproblems(share)).to_string();
    let problem = Arc::new(problem);
    let job = |(subproblems, job)| Job {
        label: Label { split: split.clone(), job, jobs },
        problem: problem.clone(),
        subproblems,
    };
    Ok(shares.into_iter().zip(1..).map(job).collect())
}

struct Splitter {
    prober: Prober,
    probes: usize,
    meter: Meter,
}

impl Splitter {
    /// About `wanted` subproblems that share out the solutions, each with its weight.
    fn pieces(&mut self, wanted: usize) -> Result<Vec<(f64, Subproblem)>, Stop> {
        let mut pieces = vec![Some((1.0, Subproblem::default()))];
        // Positive floats order as their bits do.
        let mut heaviest = BinaryHeap::from([(0, 0, wanted / ROOT_EFFORT_DIVISOR)]);
        let (mut count, mut options) = (1, 0);
        while count < wanted
            && options < MOST_OPTIONS
            && let Some((_, index, effort)) = heaviest.pop()
        {
            let (_, piece) = pieces[index].as_ref().expect("a piece is split only once");
            let Some(children) = self.children(piece) else { continue };
            pieces[index] = None;
            count = count + children.len() - 1;
            let effort = (effort / children.len().max(1)).max(1);
            for child in children {
                let weight = self.weigh(&child, effort)?;
                options += child.taken.len() + child.excluded.len();
                heaviest.push((weight.to_bits(), pieces.len(), effort));
                pieces.push(Some((weight, child)));
            }
        }
        Ok(pieces.into_iter().flatten().collect())
    }

    /// The parts of `piece`, or `None` if it is a single solution.
    fn children(&mut self, piece: &Subproblem) -> Option<Vec<Subproblem>> {
        let Prober { links, brancher, .. } = &mut self.prober;
        let mark = links.mark();
        links.enter(piece);
        let children = match brancher.choose(links, mark) {
            Branch::Dead => Some(Vec::new()),
            Branch::Solved => None,
            Branch::Either(option) => Some(vec![piece.taking(option), piece.excluding(option)]),
            Branch::OneOf(item) => {
                let options: Vec<_> = links.options_of(item).collect();
                let without = |half: &[_]| Subproblem {
                    taken: piece.taken.clone(),
                    excluded: [&piece.excluded, half].concat(),
                };
                Some(match options.len() > WIDEST {
                    true => options.chunks(options.len().div_ceil(2)).map(without).collect(),
                    false => options.into_iter().map(|option| piece.taking(option)).collect(),
                })
            }
        };
        links.undo(mark);
        children
    }

    /// An estimate of the nodes in `piece`, from `effort` times the usual probes.
    fn weigh(&mut self, piece: &Subproblem, effort: usize) -> Result<f64, Stop> {
        let mark = self.prober.links.mark();
        self.prober.links.enter(piece);
        self.prober.links.settle();
        let (mut probes, mut nodes, mut choices) = (0, 0.0, 0);
        while probes < self.probes * effort && choices < CHOICES_PER_PIECE * effort {
            self.meter.check()?;
            let probe = self.prober.probe(&Subproblem::default(), 1.0, f64::INFINITY);
            (probes, nodes, choices) = (probes + 1, nodes + probe.nodes, choices + probe.depth);
        }
        self.prober.links.undo(mark);
        // The cap lets weights be added up.
        Ok((nodes / probes as f64).min(f64::MAX.sqrt()))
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
