//! Greedy dives with restarts, for a solution that a full search would miss under an early mistake.
//!
//! A dive takes first the options of scarce items, and of those that earlier dives left over
//! (squeaky wheel optimisation: Joslin and Clements, 1999). In a packing, that places the awkward
//! pieces while there is room, and saves the easy ones for the end.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::arena::{Links, Mark};
use super::branch::{Branch, Brancher};
use crate::cover::engine::residual::Residual;
use crate::cover::engine::rough;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::dives::*;
use crate::cover::{ItemId, OptionId, Problem};

pub struct Dives {
    links: Links,
    brancher: Brancher,
    /// The options taken by choice, each with the state before it. It is yet to be excluded there.
    path: Vec<(Mark, OptionId)>,
    /// The state from which each dive starts, and that from which the latest move did.
    top: Mark,
    moved_from: Mark,
    dead_ends: u32,
    /// The open items at this dive's deepest dead end.
    left_over: Option<Vec<ItemId>>,
    /// How often each item has been left over, lately.
    blame: Vec<f32>,
    /// How much this dive heeds the scarcity of an item's options.
    thrift: f32,
    rng: Xoshiro256PlusPlus,
    /// Beyond the brancher's.
    work: Work,
}

impl Strategy for Dives {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let (began, mut spent) = (self.brancher.work() + self.work, 0);
        while spent < work {
            let branch = self.brancher.choose(&mut self.links, self.moved_from);
            let goes_on = match branch {
                Branch::OneOf(item) => {
                    let option = self.best_option(item);
                    self.take(option)
                }
                Branch::Either(option) => self.take(option),
                Branch::Dead => self.fail(),
                Branch::Solved => {
                    let mut solution = self.links.taken().to_vec();
                    solution.sort_unstable();
                    self.work += SOLUTION_WORK * solution.len() as Work;
                    self.dead_ends = 0;
                    let ledger = &findings.solutions;
                    ledger.add(&solution) && !ledger.is_at_limit() && self.backtrack()
                }
            };
            spent = self.brancher.work() + self.work - began;
            if !goes_on {
                return Report { spent, state: State::Retired };
            }
        }
        Report::working(spent)
    }
}

impl Dives {
    pub fn new(problem: &Problem, seed: u64) -> Self {
        let mut links = Links::new(problem);
        links.settle();
        Self {
            brancher: Brancher::new(&links),
            path: Vec::new(),
            top: links.mark(),
            moved_from: links.mark(),
            links,
            dead_ends: 0,
            left_over: None,
            blame: vec![0.0; problem.primary_count()],
            thrift: 1.0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            work: 0,
        }
    }

    fn best_option(&mut self, item: ItemId) -> OptionId {
        let Self { links, blame, thrift, rng, work, .. } = self;
        let mut urgency = |item: ItemId| {
            *work += ENTRY_WORK;
            let needed = links.remaining_bounds(item).map_or(0, |bounds| bounds.lower) as f32;
            if needed == 0.0 {
                return 0.0;
            }
            let options_for_each = 1.0 + links.rings.spare[item.index()] as f32 / needed;
            blame[item.index()] - *thrift * rough::log2(options_for_each)
        };
        let scored = links.options_of(item).map(|option| {
            let urgency: f32 = links.entries(option).map(|(item, _)| urgency(item)).sum();
            (option, urgency + NOISE * rng.random::<f32>())
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).expect("the item has options").0
    }

    fn take(&mut self, option: OptionId) -> bool {
        self.moved_from = self.links.mark();
        self.path.push((self.moved_from, option));
        self.links.take(option);
        true
    }

    /// Excludes the latest choice. Returns false if the whole tree has been searched.
    fn backtrack(&mut self) -> bool {
        self.path.pop().is_some_and(|(mark, option)| {
            self.links.undo(mark);
            self.moved_from = mark;
            self.links.exclude(option);
            true
        })
    }

    /// Goes on from a dead end, unless the whole tree has been searched.
    fn fail(&mut self) -> bool {
        if self.left_over.as_ref().is_none_or(|items| self.links.open_count < items.len()) {
            self.left_over = Some(self.links.open_items().collect());
            self.work += self.links.open_count as Work;
        }
        self.dead_ends += 1;
        if self.dead_ends <= DEAD_ENDS {
            return self.backtrack();
        }
        self.blame.iter_mut().for_each(|blame| *blame *= BLAME_KEPT);
        self.left_over.take().iter().flatten().for_each(|it| self.blame[it.index()] += BLAME);
        self.work += self.blame.len() as Work;
        self.links.undo(self.top);
        self.path.clear();
        self.thrift = if self.rng.random_bool(0.5) { 1.0 } else { 0.0 };
        (self.moved_from, self.dead_ends) = (self.top, 0);
        true
    }
}
