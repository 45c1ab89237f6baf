//! Runs a chore between slices of a search.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::budget::{Budget, Ending, Stop};
use crate::cover::{Outcome, Search, Subproblem};

#[derive(Clone, Debug)]
pub struct Part {
    pub subproblem: Subproblem,
    pub share: f64,
}

pub fn count_beside(
    search: Search,
    limit: u64,
    parts: Vec<Part>,
    chore: &mut (dyn FnMut() -> ControlFlow<()> + Send),
) -> (Outcome, Vec<Part>) {
    let mut rest: Vec<_> = parts.into_iter().map(|part| part.subproblem).collect();
    let (started, mut solutions) = (Instant::now(), 0);
    loop {
        let slice = (started.elapsed() / 4).min(Duration::from_millis(20));
        let search = search.clone().limit(limit - solutions).budget(Budget::timeout(slice));
        let outcome;
        (outcome, rest) = search.resume(rest).count_resumable();
        solutions += outcome.solutions;
        let stopped = outcome.ending == Ending::Stopped(Stop::TimedOut);
        if !stopped || (0..=slice.as_micros() / 100).any(|_| chore().is_break()) {
            let share = 1.0 / rest.len() as f64;
            let rest = rest.into_iter().map(|subproblem| Part { subproblem, share }).collect();
            return (Outcome { solutions, ..outcome }, rest);
        }
    }
}
