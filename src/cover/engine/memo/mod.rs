//! Counts solutions without visiting them, by remembering subproblems.
//!
//! The primary items are decided in a fixed order. Two partial solutions that have reached the
//! same item, and have used the items still to come in the same way, have the same completions.
//! So only that *state* is kept, with the number of ways to reach it. The items that have been
//! touched but not passed are the *frontier*; while it is narrow, there are few states.

mod draw;
mod moves;
mod order;
mod plan;
mod stage;
mod sweep;
mod table;

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::{Work, lock};
use crate::cover::tuning::memo::{CACHED_ENTRIES, PLANNING_WORK};
use crate::cover::{Incidence, ItemId, Problem, Subproblem, simplify};
pub use draw::Draw;
use order::{Neighbours, Tie};
use plan::{Items, Layout, MAX_WORDS};
use stage::{Close, Terms};
use sweep::{Outlook, Sweep, Sweeping};

/// What the memo is asked for.
#[derive(Clone, Debug)]
pub enum Errand {
    /// A count, unless states hardly merge.
    Count,
    /// A count, even if they do not.
    ForcedCount,
    /// Solutions of the one subproblem.
    Sample(Draw),
}

/// Adds up the counts of some subproblems, one sweep after another.
pub struct Memo {
    /// Those yet to be begun.
    subproblems: Vec<Subproblem>,
    errand: Errand,
    terms: Terms,
    /// Stops the planning of a sweep and the drawing of samples, which are not done in slices.
    meter: Meter,
    sweep: Option<Arc<dyn Sweeping>>,
    /// The sweep, while it has work for more hands.
    shared: Arc<Mutex<Option<Arc<dyn Sweeping>>>>,
    total: BigUint,
    spent: Work,
}

/// One more pair of hands for the sweeps of a [`Memo`].
#[derive(Clone)]
pub struct Hand {
    number: usize,
    shared: Arc<Mutex<Option<Arc<dyn Sweeping>>>>,
}

impl Memo {
    /// Its tables keep within `memory` bytes, for all of up to `hands` hands together.
    pub fn new(
        subproblems: Vec<Subproblem>,
        errand: Errand,
        memory: usize,
        hands: usize,
        meter: Meter,
    ) -> Self {
        let terms = Terms { memory, hands, keeps_history: matches!(errand, Errand::Sample(_)) };
        let (sweep, shared, total, spent) = Default::default();
        Self { subproblems, errand, terms, meter, sweep, shared, total, spent }
    }

    /// The hands besides its own.
    pub fn other_hands(&self) -> Vec<Hand> {
        (1..self.terms.hands).map(|number| Hand { number, shared: self.shared.clone() }).collect()
    }

    /// Goes on until it has `spent` this much `work`.
    fn count(&mut self, work: Work, spent: &mut Work, findings: &Findings) -> State {
        while *spent < work {
            let Some(sweep) = &self.sweep else {
                let Some(subproblem) = self.subproblems.pop() else {
                    findings.solutions.set_total(std::mem::take(&mut self.total));
                    return State::Finished;
                };
                let problem = findings.problem();
                *spent += problem.entry_count() as Work;
                if let Some(rest) = simplify::settled(&problem, &subproblem) {
                    *spent += planning_work(&rest);
                    self.sweep = start(&rest, self.terms, &self.meter);
                    if self.sweep.is_none() {
                        return State::Retired;
                    }
                }
                continue;
            };
            let (swept, close) = sweep.advance(0, work - *spent);
            *spent += swept;
            match (close, &self.errand) {
                (Some(Close::Overflowed), _) => return State::Retired,
                (Some(Close::Counted), errand) => {
                    if let Errand::Sample(draw) = errand {
                        let Ok(drawn) = sweep.draw(draw, &self.meter) else {
                            return State::Retired;
                        };
                        draw.outcome.get_or_init(|| Some(drawn));
                    }
                    self.total += sweep.total();
                    self.sweep = None;
                }
                (None, Errand::Count | Errand::Sample(_)) if sweep.outlook().futile => {
                    return State::Retired;
                }
                (None, _) => {}
            }
        }
        State::WORKING
    }
}

impl Strategy for Memo {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let mut spent = 0;
        let state = self.count(work, &mut spent, findings);
        if state == State::Retired {
            self.sweep = None;
            if let Errand::Sample(draw) = &self.errand {
                draw.outcome.get_or_init(|| None);
            }
        }
        let outlook = self.sweep.as_ref().map(|sweep| sweep.outlook());
        *lock(&self.shared) = self.sweep.clone().filter(|_| outlook.is_some_and(|it| it.wide));

        // Its steps say how far the count is only while it is the one that gets the work.
        self.spent += spent;
        let mut standing = findings.standing();
        let is_telling = |it: &Outlook| !it.cramped && self.spent > standing.tree_work / 3;
        standing.swept = outlook.filter(is_telling).map_or(0.0, |it| it.passed);
        Report { spent, state }
    }
}

impl Hand {
    pub fn is_wanted(&self) -> bool {
        lock(&self.shared).is_some()
    }
}

impl Strategy for Hand {
    fn advance(&mut self, work: Work, _: &Findings) -> Report {
        let sweep = lock(&self.shared).clone();
        match sweep.map(|sweep| sweep.advance(self.number, work)) {
            Some((spent, None)) => Report::working(spent),
            Some((spent, Some(_))) => Report { spent, state: State::Waiting },
            None => Report { spent: 0, state: State::Waiting },
        }
    }
}

/// Starts a sweep, unless the frontier is too wide or the time runs out.
fn start(problem: &Problem, terms: Terms, meter: &Meter) -> Option<Arc<dyn Sweeping>> {
    let incidence = Incidence::new(problem);
    let items = Items::new(problem, &incidence);
    let layout = best_layout(problem, &incidence, &items, meter)?;
    Some(match layout.words {
        1 => Arc::new(Sweep::<1>::new(items.compile(&layout), terms)),
        2 => Arc::new(Sweep::<2>::new(items.compile(&layout), terms)),
        3..=4 => Arc::new(Sweep::<4>::new(items.compile(&layout), terms)),
        _ => Arc::new(Sweep::<MAX_WORDS>::new(items.compile(&layout), terms)),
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
