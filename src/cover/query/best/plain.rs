//! Offers every solution in turn, paying no heed to costs.

use super::{MINOR_SHARE, Podium};
use crate::budget::Meter;
use crate::cover::{Problem, Progress, Search, Solutions};

/// The work of one step of the engines, and of handing over one option of a solution.
const STEP_WORK: u64 = 1 << 17;
const OPTION_WORK: u64 = 1 << 5;

pub struct Plain {
    solutions: Solutions,
    progress: Progress,
    meter: Meter,
    work: u64,
}

impl Plain {
    pub fn new(problem: &Problem, meter: &Meter) -> Self {
        let progress = Progress::default();
        let solutions = Search::new(problem).progress(&progress).solutions();
        Self { solutions, progress, meter: meter.clone(), work: 0 }
    }

    /// The work that it deserves when its rival has done `rival_work`: little, until its own end
    /// is in sight.
    pub fn allowance(&self, rival_work: u64) -> u64 {
        let predicted = self.work as f64 / self.progress.fraction();
        if predicted <= 2.0 * rival_work as f64 { 3 * rival_work } else { rival_work / MINOR_SHARE }
    }

    /// Searches until its work passes `until`, and returns whether it is done.
    pub fn advance(&mut self, podium: &mut Podium, until: u64) -> bool {
        while self.work <= until && self.solutions.outcome().is_none() && self.meter.check().is_ok()
        {
            let found = self.solutions.poll().inspect(|solution| podium.offer(solution));
            self.work += found.map_or(STEP_WORK, |found| OPTION_WORK * (found.len() as u64 + 4));
        }
        self.solutions.outcome().is_some()
    }
}
