//! Cuts the heaviest piece of a problem in turn, until there are many light ones.
//!
//! Random probes weigh the pieces. One probe may take microseconds or seconds, so they have an
//! allowance of work. Once that is spent, a piece's weight is simply shared among its parts.

use std::collections::BinaryHeap;

use crate::budget::{Meter, Stop};
use crate::cover::engine::links::{Branch, Prober};
use crate::cover::tally::Work;
use crate::cover::tuning::split::*;
use crate::cover::{Problem, Subproblem};

pub struct Cutter {
    prober: Prober,
    meter: Meter,
    jobs: usize,
    /// The pieces to make if the allowance lasts, and the probes for each.
    wanted: usize,
    probes: usize,
    allowance: Work,
}

impl Cutter {
    /// The pieces will be parts of `within`, though they do not repeat its options.
    pub fn new(problem: &Problem, within: &Subproblem, jobs: usize, meter: Meter) -> Self {
        let mut prober = Prober::new(problem);
        prober.links.enter(within);
        prober.links.settle();
        let per_job = (PIECES / jobs).clamp(FEWEST_PIECES_PER_JOB, MOST_PIECES_PER_JOB);
        let wanted = if jobs == 1 { 1 } else { jobs * per_job };
        let probes = (PROBES / wanted).clamp(FEWEST_PROBES_PER_PIECE, MOST_PROBES_PER_PIECE);
        let allowance = (ALLOWANCE_PER_JOB * jobs as Work).max(LEAST_ALLOWANCE);
        Self { prober, meter, jobs, wanted, probes, allowance }
    }

    /// Subproblems that share out the solutions, each with its weight. `watcher` is told how many.
    pub fn pieces(mut self, watcher: &dyn Fn(usize)) -> Result<Vec<(f64, Subproblem)>, Stop> {
        let mut pieces = vec![Some((1.0, Subproblem::default()))];
        // Positive floats order as their bits do.
        let mut heaviest = BinaryHeap::from([(0, 0, self.wanted / ROOT_EFFORT_DIVISOR)]);
        let (mut count, mut options) = (1, 0);
        while count < self.affordable()
            && options < MOST_OPTIONS
            && let Some((_, index, effort)) = heaviest.pop()
        {
            self.meter.check()?;
            let (whole, piece) = pieces[index].as_ref().expect("a piece is cut only once");
            let (whole, Some(parts)) = (*whole, self.parts(piece)) else { continue };
            pieces[index] = None;
            count = count + parts.len() - 1;
            watcher(count);
            let effort = (effort / parts.len().max(1)).max(1);
            for (share, part) in parts {
                let weight = self.weigh(&part, effort)?.unwrap_or(share * whole);
                options += part.taken.len() + part.excluded.len();
                heaviest.push((weight.to_bits(), pieces.len(), effort));
                pieces.push(Some((weight, part)));
            }
        }
        Ok(pieces.into_iter().flatten().collect())
    }

    /// How many pieces to make, given the work so far.
    fn affordable(&self) -> usize {
        match self.prober.brancher.work() / self.allowance {
            0 => self.wanted,
            1 => self.jobs * FEWEST_PIECES_PER_JOB,
            _ => self.jobs,
        }
    }

    /// The parts of `piece`, each with a guess at its share, or `None` if it is a single solution.
    fn parts(&mut self, piece: &Subproblem) -> Option<Vec<(f64, Subproblem)>> {
        let Prober { links, brancher, .. } = &mut self.prober;
        let mark = links.mark();
        links.enter(piece);
        let parts = match brancher.choose(links, mark) {
            Branch::Dead => Some(Vec::new()),
            Branch::Solved => None,
            Branch::Either(option) => {
                let chance = self.prober.chance_of_taking(option);
                Some(vec![(chance, piece.taking(option)), (1.0 - chance, piece.excluding(option))])
            }
            Branch::OneOf(item) => {
                let options: Vec<_> = links.options_of(item).collect();
                let without = |half: &[_]| {
                    let excluded = [&piece.excluded, half].concat();
                    (0.5, Subproblem { taken: piece.taken.clone(), excluded })
                };
                let taking = |&option| (1.0 / options.len() as f64, piece.taking(option));
                Some(match options.len() > WIDEST {
                    true => options.chunks(options.len().div_ceil(2)).map(without).collect(),
                    false => options.iter().map(taking).collect(),
                })
            }
        };
        self.prober.links.undo(mark);
        parts
    }

    /// An estimate of the nodes in `piece`, from `effort` times the usual probes, unless the
    /// allowance is spent.
    fn weigh(&mut self, piece: &Subproblem, effort: usize) -> Result<Option<f64>, Stop> {
        let began = self.prober.brancher.work();
        if began >= self.allowance {
            return Ok(None);
        }
        let per_level = (self.wanted / ROOT_EFFORT_DIVISOR) as Work * LEVELS_PER_ALLOWANCE;
        // Each cut of a piece in two weighs both.
        let per_piece = self.allowance / (2 * self.jobs * FEWEST_PIECES_PER_JOB) as Work;
        let until = began + (self.allowance / per_level * effort as Work).max(per_piece);

        let Prober { links, brancher, .. } = &mut self.prober;
        let mark = links.mark();
        links.enter(piece);
        brancher.choose(links, mark);
        let (mut probes, mut nodes) = (0, 0.0);
        while probes == 0 || probes < self.probes * effort && self.prober.brancher.work() < until {
            self.meter.check()?;
            nodes += self.prober.probe(&Subproblem::default(), 1.0, f64::INFINITY).nodes;
            probes += 1;
        }
        self.prober.links.undo(mark);
        // The cap lets weights be added up.
        Ok(Some((nodes / probes as f64).min(f64::MAX.sqrt())))
    }
}
