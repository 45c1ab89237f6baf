//! One search on many threads: a busy worker sheds its oldest branches whenever another is idle.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;

use super::run::{Run, VISIT_COST};
use super::subproblem::Part;
use super::tally::{Step, Tally};
use super::worker::Worker;
use super::{Chore, Progress, Visitor};
use crate::budget::{Ending, Meter, Stop};
use crate::cover::OptionId;

/// A worker sends its solutions to the visitor when they have this many options between them.
const BATCH_OPTIONS: usize = 1 << 14;

/// Solutions on their way to the visitor.
#[derive(Default)]
struct Batch {
    options: Vec<OptionId>,
    lengths: Vec<usize>,
}

struct State {
    /// Work that has been shed, each entry for one worker.
    offers: Vec<Vec<Part>>,
    busy: usize,
    idle: usize,
    total: Tally,
    ending: Option<Ending>,
}

struct Team<'a> {
    state: Mutex<State>,
    changed: Condvar,
    /// Whether a worker is idle with nothing on offer.
    hungry: AtomicBool,
    limit: u64,
    meter: &'a Meter,
    progress: &'a Progress,
    /// Does the caller's chore, unless another worker is at it.
    chore: &'a (dyn Fn() -> Result<(), Stop> + Sync),
    /// Whether a stopped worker leaves its work on offer.
    keep_rest: bool,
}

/// Finishes `run` on the threads of `pool`, with workers made by `recruit`. If it is stopped and
/// `keep_rest` is set, the worker of `run` is left with all that remains.
pub fn finish(
    run: &mut Run,
    pool: &ThreadPool,
    recruit: &(dyn Fn() -> Worker + Sync),
    visitor: Option<Visitor>,
    chore: Option<Chore>,
    keep_rest: bool,
) {
    run.report();
    let chore = chore.map(Mutex::new);
    let do_chore = || {
        let chore = chore.as_ref().and_then(|chore| chore.try_lock().ok());
        if chore.is_some_and(|mut chore| chore().is_break()) {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    };
    let team = Team {
        state: Mutex::new(State {
            offers: Vec::new(),
            busy: 1,
            idle: 0,
            total: run.total,
            ending: None,
        }),
        changed: Condvar::new(),
        hungry: AtomicBool::new(false),
        limit: run.limit,
        meter: &run.meter,
        progress: &run.progress,
        chore: &do_chore,
        keep_rest,
    };
    let mut visited = visitor.is_some().then_some(run.total.solutions);
    let mut cut_short = None;
    pool.in_place_scope(|scope| {
        let team = &team;
        let _guard = EndOnPanic(team);
        let (sender, batches) = mpsc::sync_channel::<Batch>(pool.current_num_threads());
        let sender = visitor.is_some().then_some(sender);
        for _ in 1..pool.current_num_threads() {
            let sender = sender.clone();
            scope.spawn(move |_| {
                let _guard = EndOnPanic(team);
                if let Some(parts) = team.wait_for_work() {
                    let mut worker = recruit();
                    worker.assign(parts);
                    team.serve(&mut worker, sender.as_ref());
                }
            });
        }
        let founder = &mut run.worker;
        scope.spawn(move |_| {
            let _guard = EndOnPanic(team);
            team.serve(founder, sender.as_ref());
        });
        if let (Some(visitor), Some(visited)) = (visitor, &mut visited) {
            cut_short = team.deliver(batches, visitor, visited).err();
            cut_short.into_iter().for_each(|ending| team.end(ending));
        }
    });
    let state = team.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    let solutions = visited.unwrap_or(state.total.solutions.min(run.limit));
    run.total = Tally { solutions, ..state.total };
    run.ending =
        if solutions == run.limit { Some(Ending::Limit) } else { cut_short.or(state.ending) };
    if keep_rest {
        run.worker.assign(state.offers.concat());
    }
}

impl Team<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the search, unless it has ended already.
    fn end(&self, ending: Ending) {
        self.state().ending.get_or_insert(ending);
        self.changed.notify_all();
    }

    /// Searches what `worker` has, and then whatever others shed, until the search ends.
    fn serve(&self, worker: &mut Worker, sender: Option<&SyncSender<Batch>>) {
        while self.work(worker, sender) {
            self.state().busy -= 1;
            let Some(parts) = self.wait_for_work() else { return };
            worker.assign(parts);
        }
        if self.keep_rest && self.state().ending != Some(Ending::Limit) {
            let rest = worker.shed_all();
            self.state().offers.push(rest);
        }
    }

    /// Returns true when `worker` has run out of work, and false if the search ends first.
    fn work(&self, worker: &mut Worker, sender: Option<&SyncSender<Batch>>) -> bool {
        let mut wanted = self.limit;
        loop {
            let step = match sender {
                Some(sender) => gather(worker, wanted, sender),
                None => worker.advance(wanted),
            };
            let tally = std::mem::take(&mut worker.tally);
            self.progress.tally().add(tally);
            let (solutions, ended) = {
                let mut state = self.state();
                state.total.add(tally);
                (state.total.solutions, state.ending.is_some())
            };
            wanted = self.limit.saturating_sub(solutions);
            if wanted == 0 {
                self.end(Ending::Limit);
                return false;
            } else if step == Step::Done || ended {
                return step == Step::Done;
            } else if let Err(stop) = self.meter.check().and_then(|()| (self.chore)()) {
                self.end(Ending::Stopped(stop));
                return false;
            } else if step == Step::Paused && self.hungry.load(Ordering::Relaxed) {
                self.offer(worker.shed_some());
            }
        }
    }

    fn offer(&self, parts: Vec<Part>) {
        if !parts.is_empty() {
            let mut state = self.state();
            state.offers.push(parts);
            self.hungry.store(state.idle > state.offers.len(), Ordering::Relaxed);
            self.changed.notify_one();
        }
    }

    /// Blocks until there is work on offer, or the search has ended.
    fn wait_for_work(&self) -> Option<Vec<Part>> {
        let mut state = self.state();
        state.idle += 1;
        while state.ending.is_none() {
            if let Some(parts) = state.offers.pop() {
                state.idle -= 1;
                state.busy += 1;
                return Some(parts);
            }
            if state.busy == 0 {
                state.ending = Some(Ending::Finished);
                self.changed.notify_all();
                break;
            }
            self.hungry.store(true, Ordering::Relaxed);
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Shows the workers' solutions to the visitor, and counts them in `visited`. If some are left
    /// unshown, says why.
    fn deliver(
        &self,
        batches: mpsc::Receiver<Batch>,
        visitor: Visitor,
        visited: &mut u64,
    ) -> Result<(), Ending> {
        let mut meter = self.meter.clone();
        for batch in batches {
            let mut options = &batch.options[..];
            for length in batch.lengths {
                meter.spend(VISIT_COST).map_err(Ending::Stopped)?;
                let solution;
                (solution, options) = options.split_at(length);
                *visited += 1;
                if visitor(solution).is_break() || *visited == self.limit {
                    return Err(Ending::Limit);
                }
            }
        }
        Ok(())
    }
}

/// Advances `worker` by a step, a batch or `wanted` solutions, and sends the solutions on.
fn gather(worker: &mut Worker, wanted: u64, sender: &SyncSender<Batch>) -> Step {
    let mut batch = Batch::default();
    let mut step = Step::Found;
    while step == Step::Found
        && batch.options.len() < BATCH_OPTIONS
        && (batch.lengths.len() as u64) < wanted
    {
        step = worker.advance(1);
        if step == Step::Found {
            let solution = worker.solution();
            batch.lengths.push(solution.len());
            batch.options.extend_from_slice(solution);
        }
    }
    if !batch.lengths.is_empty() {
        // The visitor hangs up only to end the search, which the worker is about to see.
        sender.send(batch).ok();
    }
    step
}

/// Releases the other threads if this one panics, so that the panic reaches the caller.
struct EndOnPanic<'a>(&'a Team<'a>);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end(Ending::Limit);
        }
    }
}
