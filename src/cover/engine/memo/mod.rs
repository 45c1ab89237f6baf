//! Counts solutions without visiting them, by remembering subproblems.
//!
//! The primary items are decided in a fixed order. Two partial solutions that have reached the
//! same item, and have used the items still to come in the same way, have the same completions.
//! So only that *state* is kept, with the number of ways to reach it. The items that have been
//! touched but not passed are the *frontier*; while it is narrow, there are few states.

mod order;
mod plan;
mod sweep;
mod table;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::memo::{CACHED_ENTRIES, PLANNING_WORK};
use crate::cover::{Incidence, ItemId, Problem, Subproblem, simplify};
use order::{Neighbours, Tie};
use plan::{Items, Layout, MAX_WORDS};
use sweep::{Outlook, Sweep, Sweeping};

/// Adds up the counts of some subproblems, one sweep after another.
pub struct Memo {
    /// Those yet to be begun.
    subproblems: Vec<Subproblem>,
    /// The cap on the tables, in bytes.
    memory: usize,
    /// Stops the planning of a sweep, which is not done in slices.
    meter: Meter,
    /// Whether to go on when states hardly merge.
    is_forced: bool,
    sweep: Option<Box<dyn Sweeping>>,
    total: BigUint,
    spent: Work,
}

impl Memo {
    pub fn new(subproblems: Vec<Subproblem>, memory: usize, meter: Meter, is_forced: bool) -> Self {
        Self { subproblems, memory, meter, is_forced, sweep: None, total: BigUint::ZERO, spent: 0 }
    }
}

impl Strategy for Memo {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let mut spent = 0;
        while spent < work {
            let Some(sweep) = &mut self.sweep else {
                let Some(subproblem) = self.subproblems.pop() else {
                    findings.solutions.set_total(std::mem::take(&mut self.total));
                    return Report { spent, state: State::Finished };
                };
                let problem = findings.problem();
                spent += problem.entry_count() as Work;
                if let Some(rest) = simplify::settled(&problem, &subproblem) {
                    spent += planning_work(&rest);
                    self.sweep = start(&rest, self.memory, &self.meter);
                    if self.sweep.is_none() {
                        return Report { spent, state: State::Retired };
                    }
                }
                continue;
            };
            match sweep.advance() {
                Some(_) if sweep.outlook().futile && !self.is_forced => {
                    return Report { spent, state: State::Retired };
                }
                Some(burst) => spent += burst,
                None => {
                    self.total += sweep.total();
                    self.sweep = None;
                }
            }
        }
        let outlook = self.sweep.as_ref().map(|sweep| sweep.outlook());
        // Its steps say how far the count is only while it is the one that gets the work.
        self.spent += spent;
        let mut standing = findings.standing();
        let is_telling = |it: &Outlook| !it.cramped && self.spent > standing.tree_work / 3;
        standing.swept = outlook.filter(is_telling).map_or(0.0, |it| it.passed);
        Report::working(spent)
    }
}

/// Starts a count whose tables keep within `memory` bytes, unless the frontier is too wide or
/// the time runs out.
fn start(problem: &Problem, memory: usize, meter: &Meter) -> Option<Box<dyn Sweeping>> {
    let incidence = Incidence::new(problem);
    let items = Items::new(problem, &incidence);
    let layout = best_layout(problem, &incidence, &items, meter)?;
    Some(match layout.words {
        1 => Box::new(Sweep::<1>::new(items.compile(&layout), memory)),
        2 => Box::new(Sweep::<2>::new(items.compile(&layout), memory)),
        3..=4 => Box::new(Sweep::<4>::new(items.compile(&layout), memory)),
        _ => Box::new(Sweep::<MAX_WORDS>::new(items.compile(&layout), memory)),
    })
}

/// About the work that it takes to start a sweep of `problem`.
pub fn planning_work(problem: &Problem) -> Work {
    let pairs = problem.options().map(|(_, entries)| (entries.len() as Work + 2).pow(2));
    let cache_misses = (problem.entry_count() / CACHED_ENTRIES).clamp(1, 4) as Work;
    pairs.sum::<Work>() * cache_misses * PLANNING_WORK
}

fn best_layout(
    problem: &Problem,
    incidence: &Incidence,
    items: &Items,
    meter: &Meter,
) -> Option<Layout> {
    if problem.choosable_options().any(|(_, entries)| entries.len() > MAX_WORDS * 64) {
        return None;
    }
    let mut neighbours = Neighbours::new(problem, incidence, meter.clone());
    let degrees = neighbours.degrees().ok()?;
    let given = (0..problem.primary_count()).map(ItemId::from).collect();
    let greedy = [Tie::Oldest, Tie::Newest].map(|tie| neighbours.greedy_order(&degrees, tie).ok());
    let layouts =
        [Some(given)].into_iter().chain(greedy).filter_map(|order| items.lay_out(&order?));
    layouts.min_by(|a, b| a.weight.total_cmp(&b.weight))
}
