//! A portfolio on many threads: each takes whichever turn is next, so strategies run side by side.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use rayon::ThreadPool;

use super::findings::Findings;
use super::portfolio::Portfolio;
use super::tally::{Work, lock};
use crate::budget::Ending;

/// The caller attends to a query at least this often.
const ATTENDANCE: Duration = Duration::from_millis(2);

/// What the caller does between turns, given the work so far: listing solutions, watching the
/// budget, showing progress. It breaks to end the run.
pub type Attend<'a, T> = &'a mut dyn FnMut(&Findings, Work) -> ControlFlow<T>;

struct Team<'a> {
    state: Mutex<State<'a>>,
    /// Signals the workers that a turn may be ready, and the caller that there is news.
    ready: Condvar,
    news: Condvar,
    /// With more batches than this waiting to be listed, the workers rest.
    most_backlog: usize,
}

struct State<'a> {
    portfolio: &'a mut Portfolio,
    ending: Option<Ending>,
    is_over: bool,
    resting: usize,
}

/// Takes turns on the threads of `pool` until the query ends or `attend` breaks, and returns
/// whichever of those came about. Every turn is over by then.
pub fn run<T>(
    portfolio: &mut Portfolio,
    findings: &Findings,
    pool: &ThreadPool,
    attend: Attend<T>,
) -> (Option<Ending>, Option<T>) {
    let team = Team {
        state: Mutex::new(State { portfolio, ending: None, is_over: false, resting: 0 }),
        ready: Condvar::new(),
        news: Condvar::new(),
        most_backlog: 2 * pool.current_num_threads(),
    };
    let broke = pool.in_place_scope(|scope| {
        let _disband = Disband(&team);
        scope.spawn_broadcast(|_, _| {
            let _disband = Disband(&team);
            team.work(findings);
        });
        team.attend(findings, attend)
    });
    (lock(&team.state).ending, broke)
}

impl Team<'_> {
    fn work(&self, findings: &Findings) {
        let mut state = lock(&self.state);
        while !state.is_over {
            let has_room = findings.solutions.backlog() <= self.most_backlog;
            let Some(turn) = has_room.then(|| state.portfolio.next_turn(findings)).flatten() else {
                state.resting += 1;
                state = self.ready.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.resting -= 1;
                continue;
            };
            if state.resting > 0 {
                self.ready.notify_one();
            }
            drop(state);
            let taken = turn.take(findings);
            state = lock(&self.state);
            if let Some(ending) = state.portfolio.end_turn(taken, findings) {
                state.ending.get_or_insert(ending);
                return;
            } else if findings.solutions.backlog() > 0 {
                self.news.notify_one();
            }
        }
    }

    fn attend<T>(&self, findings: &Findings, attend: Attend<T>) -> Option<T> {
        loop {
            let mut state = lock(&self.state);
            if state.resting > 0 {
                self.ready.notify_one();
            }
            if !state.is_over && findings.solutions.backlog() == 0 {
                let waited = self.news.wait_timeout(state, ATTENDANCE);
                state = waited.unwrap_or_else(PoisonError::into_inner).0;
            }
            if state.is_over {
                return None;
            }
            let spent = state.portfolio.spent();
            drop(state);
            if let ControlFlow::Break(reason) = attend(findings, spent) {
                return Some(reason);
            }
        }
    }
}

/// Releases the other threads when one leaves, even by a panic, which then reaches the caller.
struct Disband<'a, 'b>(&'a Team<'b>);

impl Drop for Disband<'_, '_> {
    fn drop(&mut self) {
        lock(&self.0.state).is_over = true;
        self.0.ready.notify_all();
        self.0.news.notify_one();
    }
}
