//! A count under way: one factor after another, with pauses at which it can be saved.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::factors::{Factors, Product};
use super::race::Rival;
use super::{Count, Counter, Headway, Method};
use crate::budget::{Budget, Ending, Meter, Stop};
use crate::cover::search::Part;
use crate::cover::{Problem, Progress, Search};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// The time allowed for finding a solution of each of the factors that are yet to be counted.
const VETTING_TIME: Duration = Duration::from_millis(100);
/// A factor with no more options than this is counted in no time.
const FEW_OPTIONS: usize = 16;

/// Where a count has got to, in terms that no engine defines. The answer is `product`, times the
/// sum of `solutions` and those of `remaining`, times the counts of the later factors.
#[derive(Clone, Debug)]
pub struct Position {
    /// Whether the problem is divided into [`Factors`], or taken whole.
    pub factored: bool,
    pub factors_done: usize,
    pub product: BigUint,
    pub solutions: BigUint,
    /// `None` until the factor has been begun.
    pub remaining: Option<Vec<Part>>,
}

impl Position {
    pub fn start(factored: bool) -> Self {
        let (product, solutions) = (BigUint::from(1u8), BigUint::ZERO);
        Self { factored, factors_done: 0, product, solutions, remaining: None }
    }
}

pub struct Run<'a> {
    counter: &'a Counter<'a>,
    meter: Meter,
    factored: bool,
    factors: Factors<'a>,
    factors_done: usize,
    product: Product,
    solutions: BigUint,
    remaining: Option<Vec<Part>>,
    /// The current factor and its memo, which outlive a pause.
    current: Option<(Cow<'a, Problem>, Rival)>,
    /// Whether each later factor has a solution; `None` until that has been looked into.
    later_are_solvable: Option<bool>,
}

impl<'a> Run<'a> {
    pub fn new(counter: &'a Counter<'a>, position: Position) -> Self {
        let Position { factored, factors_done, product, solutions, remaining } = position;
        Self {
            counter,
            meter: counter.budget.start(),
            factored,
            factors: if factored {
                Factors::of(counter.problem)
            } else {
                Factors::whole(counter.problem)
            },
            factors_done,
            product: Product::new(product),
            solutions,
            remaining,
            current: None,
            later_are_solvable: None,
        }
    }

    pub fn position(&self) -> Position {
        Position {
            factored: self.factored,
            factors_done: self.factors_done,
            product: self.product.value(),
            solutions: self.solutions.clone(),
            remaining: self.remaining.clone(),
        }
    }

    /// Counts to the end, or returns `None` after `interval`.
    pub fn advance(&mut self, interval: Option<Duration>) -> Option<Count> {
        let pause_at = interval.and_then(|interval| Instant::now().checked_add(interval));
        while self.factors_done < self.factors.len() && !self.product.is_zero() {
            let counted = self.count_factor(pause_at);
            if counted {
                self.product.multiply(std::mem::take(&mut self.solutions));
                (self.remaining, self.current) = (None, None);
                self.factors_done += 1;
            }
            if self.factors_done < self.factors.len() && !self.product.is_zero() {
                if let Err(stop) = self.meter.check() {
                    return Some(self.conclude(self.multiplier() * &self.solutions, Some(stop)));
                } else if !counted {
                    return None;
                }
            }
        }
        Some(self.conclude(self.product.value(), None))
    }

    fn conclude(&self, solutions: BigUint, stop: Option<Stop>) -> Count {
        match self.counter.limit.map(BigUint::from) {
            Some(limit) if solutions >= limit => Count { solutions: limit, ending: Ending::Limit },
            _ => Count { solutions, ending: stop.map_or(Ending::Finished, Ending::Stopped) },
        }
    }

    /// The solutions of the problem that each solution of the current factor is known to give.
    fn multiplier(&self) -> BigUint {
        let is_last = self.factors_done + 1 == self.factors.len();
        if is_last || self.later_are_solvable == Some(true) {
            self.product.value()
        } else {
            BigUint::ZERO
        }
    }

    /// Looks for a solution of each later factor. Without them, a partial count proves nothing.
    fn vet_later_factors(&mut self) {
        let started = Instant::now();
        let mut later = self.factors_done + 1..self.factors.len();
        self.later_are_solvable = Some(later.all(|factor| {
            let Some(time) = VETTING_TIME.checked_sub(started.elapsed()) else { return false };
            let found =
                Search::new(&self.factors.get(factor)).budget(Budget::timeout(time)).first();
            if found == Ok(None) {
                self.product.multiply(BigUint::ZERO);
            }
            matches!(found, Ok(Some(_)))
        }));
    }

    /// Works on the current factor, and returns whether `solutions` is now all that is wanted.
    fn count_factor(&mut self, pause_at: Option<Instant>) -> bool {
        let counter = self.counter;
        let (problem, mut rival) = self
            .current
            .take()
            .unwrap_or_else(|| (self.factors.get(self.factors_done), Rival::new(counter)));
        if problem.option_count() > FEW_OPTIONS && self.later_are_solvable.is_none() {
            self.vet_later_factors();
            if self.product.is_zero() {
                return true;
            }
        }
        if counter.method == Method::Memo && rival.take_turn(&problem, counter, &self.meter) {
            self.solutions = rival.into_total();
            return true;
        }
        let parts =
            self.remaining.take().unwrap_or_else(|| Part::equal_shares(counter.within.clone()));
        let done_before = 1.0 - parts.iter().map(|part| part.share).sum::<f64>();

        let progress = Progress::default();
        let mut watch_at = Instant::now() + WATCH_INTERVAL;
        let mut chore = || {
            let fraction = done_before + progress.fraction();
            if self.meter.check().is_err() || rival.take_turn(&problem, counter, &self.meter) {
                return ControlFlow::Break(());
            }
            let now = Instant::now();
            if let Some(watcher) = counter.watcher.filter(|_| now >= watch_at) {
                watch_at = now + WATCH_INTERVAL;
                let solutions = self.multiplier() * (&self.solutions + progress.solutions());
                watcher(Headway {
                    solutions,
                    fraction: fraction.max(rival.fraction()).clamp(0.0, 1.0),
                });
            }
            match pause_at.is_some_and(|pause_at| now >= pause_at) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let threads = if counter.method == Method::Memo { 1 } else { counter.threads };
        let search = Search::new(&problem).engine(counter.engine()).threads(threads);
        let search = search.limit(self.wanted()).progress(&progress);
        let (outcome, rest) = search.count_beside(parts, pause_at.is_some(), &mut chore);

        self.solutions += outcome.solutions;
        if rival.has_won() {
            self.solutions = rival.into_total();
        } else if let Ending::Stopped(_) = outcome.ending {
            (self.remaining, self.current) = (Some(rest), Some((problem, rival)));
            return false;
        }
        true
    }

    /// The solutions of the current factor that would bring the count to its limit.
    fn wanted(&self) -> u64 {
        self.counter.limit.map_or(u64::MAX, |limit| {
            let product = u64::try_from(self.product.value()).unwrap_or(u64::MAX);
            limit.div_ceil(product)
        })
    }
}
