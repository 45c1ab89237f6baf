//! Runs a search so that other Python threads go on, and Ctrl-C stops it.
//!
//! Only Python's main thread can handle a signal, and only when asked to. So a long search gets a
//! thread of its own, while the caller's thread waits and asks. No thread outlives its call, which
//! leaves a forked child nothing to miss.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pavane::budget::{Budget, Cancel};
use pyo3::prelude::*;

/// The longest that a call keeps the GIL: less than Python's own switch interval.
const BRIEF: Duration = Duration::from_millis(2);
/// How often a waiting thread looks for signals.
pub const POLL: Duration = Duration::from_millis(20);

/// Runs `work` without the GIL, and cancels its budget if a signal handler raises.
pub fn long<T: Send>(
    py: Python,
    timeout: Option<Duration>,
    work: impl FnOnce(&Budget) -> T + Send,
) -> PyResult<T> {
    until_error(py, timeout, &|| py.check_signals(), work)
}

/// Like [`long`], for work that mostly takes less time than starting a thread. It is first tried
/// here and briefly, and starts again if it `was_stopped`.
#[inline]
pub fn brief_or_long<T: Send>(
    py: Python,
    timeout: Option<Duration>,
    work: impl Fn(&Budget) -> T + Send,
    was_stopped: impl Fn(&T) -> bool,
) -> PyResult<T> {
    let brief = timeout.map_or(BRIEF, |timeout| timeout.min(BRIEF));
    let result = work(&Budget::timeout(brief));
    if was_stopped(&result) && timeout != Some(brief) {
        long(py, timeout, work)
    } else {
        Ok(result)
    }
}

/// Runs `work` without the GIL, calling `watch` now and then, and cancels its budget if that fails.
pub fn until_error<T: Send>(
    py: Python,
    timeout: Option<Duration>,
    watch: &dyn Fn() -> PyResult<()>,
    work: impl FnOnce(&Budget) -> T + Send,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let budget = Budget { timeout, cancel: Some(cancel.clone()) };
    let (running, mut ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            // Dropping it, even in a panic, wakes the waiting thread.
            let _running = running;
            work(&budget)
        })?;
        let mut watched = Ok(());
        while watched.is_ok() && is_running(py, &mut ended) {
            watched = watch().inspect_err(|_| cancel.raise());
        }
        let result = py.detach(|| worker.join()).unwrap_or_else(|why| panic::resume_unwind(why));
        watched.map(|()| result)
    })
}

fn is_running(py: Python, ended: &mut mpsc::Receiver<()>) -> bool {
    py.detach(move || ended.recv_timeout(POLL)) == Err(RecvTimeoutError::Timeout)
}
