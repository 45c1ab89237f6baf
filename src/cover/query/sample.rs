//! Exactly uniform solutions: by the memo or by visiting every one, whichever ends first.

use std::borrow::Cow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Search;
use super::count::Factors;
use super::lineup::Lineup;
use super::run::Run;
use crate::budget::{Meter, Stop};
use crate::cover::engine::memo::{Draw, Errand};
use crate::cover::findings::{Batch, Standing};
use crate::cover::tuning::sample::*;
use crate::cover::{Bounds, OptionId, Problem, Subproblem, simplify};

type Solution = Vec<OptionId>;

/// Why there are no samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum NoSample {
    #[error("there is no solution")]
    Unsolvable,
    #[error("there are too many solutions to visit, and the memo cannot hold the problem")]
    OutOfReach,
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Draws solutions that are independent of each other and exactly uniform.
///
/// It runs on one thread, so the same seed, settings and calls give the same samples.
///
/// ```
/// use pavane::cover::{Search, read_dlx};
///
/// let pairs = read_dlx("a b c d\na b\nc d\na c\nb d\n".as_bytes())?;
/// for solution in Search::new(pairs.problem()).seed(7).sampler().draw(10)? {
///     pairs.problem().check(&solution)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sampler {
    /// `None` if forced options show that there is no solution.
    problem: Option<Problem>,
    lineup: Lineup,
    meter: Meter,
    rng: Xoshiro256PlusPlus,
}

impl Search<'_> {
    /// A sampler of the solutions. Any limit, and any subproblems to resume, are ignored. A timeout
    /// runs from now.
    pub fn sampler(self) -> Sampler {
        Sampler {
            problem: simplify::settled(self.problem, &self.given),
            lineup: Lineup { threads: 1, ..self.lineup },
            meter: self.budget.start(),
            rng: Xoshiro256PlusPlus::seed_from_u64(self.seed.unwrap_or(0)),
        }
    }
}

impl Sampler {
    /// Draws `count` solutions. Each call takes about as long as a count, so ask for many at once.
    ///
    /// # Errors
    ///
    /// If there is no solution, or no exact method can finish. A biased sample is never given.
    pub fn draw(&mut self, count: usize) -> Result<Vec<Solution>, NoSample> {
        let factors = Factors::of(self.problem.as_ref().ok_or(NoSample::Unsolvable)?);
        let mut samples = vec![Vec::new(); count];
        for factor in (0..factors.len()).filter(|_| count > 0) {
            let draw = Draw { count, seed: self.rng.random(), outcome: Default::default() };
            let parts = sample_whole(factors.get(factor), &draw, &self.lineup, &self.meter)?;
            for (sample, part) in samples.iter_mut().zip(parts) {
                sample.extend(part.into_iter().map(|option| factors.original(factor, option)));
            }
        }
        samples.iter_mut().for_each(|sample| sample.sort_unstable());
        Ok(samples)
    }
}

fn sample_whole(
    problem: Cow<Problem>,
    draw: &Draw,
    lineup: &Lineup,
    meter: &Meter,
) -> Result<Vec<Solution>, NoSample> {
    // Each forced option is such a factor, and there may be a million.
    if problem.entry_count() == 1
        && problem.option_count() == 1
        && problem.bounds() == [Bounds::ONCE]
    {
        return Ok(vec![vec![OptionId(0)]; draw.count]);
    }
    let mut run = Run::listing(lineup, problem, u64::MAX, |portfolio, problem| {
        let (whole, errand) = ([Subproblem::default()], Errand::Sample(draw.clone()));
        lineup.enter_memo(portfolio, (problem, &whole), u64::MAX, meter, errand);
    });
    let mut reservoir = Reservoir::new(draw);
    loop {
        meter.check()?;
        let ending = run.turn();
        while let Some(batch) = run.findings.solutions.next_batch() {
            batch.iter().for_each(|solution| reservoir.add(solution));
        }
        match (draw.outcome.get(), ending) {
            (Some(Some(samples)), _) if !samples.is_empty() => return Ok(samples.clone()),
            (Some(Some(_)), _) => return Err(NoSample::Unsolvable),
            (_, Some(_)) => return reservoir.finish().ok_or(NoSample::Unsolvable),
            (Some(None), _) if is_hopeless(&run.findings.standing()) => {
                return Err(NoSample::OutOfReach);
            }
            _ => {}
        }
    }
}

/// Whether visiting would take for ever. The seed plays no part, so giving up biases nothing.
fn is_hopeless(standing: &Standing) -> bool {
    let visited = standing.tally.solutions as f64;
    let extrapolated = if visited > 0.0 { visited / standing.tally.done } else { 0.0 };
    standing.tree_work > LEAST_TRIAL && standing.predicted_solutions > MOST_VISITS
        || standing.tree_work > FULL_TRIAL && extrapolated > MOST_EXTRAPOLATED_VISITS
}

/// Independent uniform choices from a stream of unknown length.
struct Reservoir {
    rng: Xoshiro256PlusPlus,
    /// Each is uniform among the `passed` solutions before those of `block`.
    samples: Vec<Solution>,
    passed: u64,
    /// Gathering as many as there are samples makes the work for each solution constant.
    block: Batch,
}

impl Reservoir {
    fn new(draw: &Draw) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(draw.seed);
        Self { rng, samples: vec![Vec::new(); draw.count], passed: 0, block: Batch::default() }
    }

    fn add(&mut self, solution: &[OptionId]) {
        self.block.push(solution.iter().copied());
        if self.block.len() > self.samples.len() || self.block.total() > MOST_OPTIONS_IN_BLOCK {
            self.absorb_block();
        }
    }

    fn absorb_block(&mut self) {
        let length = self.block.len() as u64;
        self.passed += length;
        for sample in self.samples.iter_mut().filter(|_| length > 0) {
            let chosen = self.rng.random_range(0..self.passed);
            if chosen < length {
                self.block.get(chosen as usize).clone_into(sample);
            }
        }
        self.block.clear();
    }

    /// The samples, unless the stream was empty.
    fn finish(mut self) -> Option<Vec<Solution>> {
        self.absorb_block();
        (self.passed > 0).then_some(self.samples)
    }
}
