//! Branch and bound on the links arena, trying the options of least reduced cost first.

use std::cmp::Reverse;

use super::Podium;
use super::bound::{Effort, Relaxation};
use crate::budget::Meter;
use crate::cover::{Branch, Links, Mark, OptionId, Problem};

const ROOT_EFFORT: Effort = Effort { steps: 400, patience: 10 };
const NODE_EFFORT: Effort = Effort { steps: 20, patience: 3 };
/// With more items or depth than this, tightening at every node would take quadratic time.
const LARGE: usize = 1000;
/// What a move in the arena is charged.
const MOVE_WORK: u64 = 1 << 10;

/// What is known of the cost of a node's solutions.
#[derive(Clone, Copy, Default)]
struct Account {
    /// The options taken, and their cost.
    taken: usize,
    cost: u128,
    /// What had been spent when the bound was last tightened, and the depth at which that was.
    spent: u128,
    tightened_at: usize,
    /// A scaled lower bound on what a solution costs beyond `spent`.
    bound: i128,
}

/// A node with choices yet to be tried.
struct Frame {
    mark: Mark,
    levels: usize,
    account: Account,
    /// Where its choices start in the tree's stack of them.
    first_choice: usize,
}

#[derive(Clone, Copy)]
struct Choice {
    option: OptionId,
    take: bool,
    /// What it adds to the bound.
    penalty: i64,
}

pub struct Tree<'a> {
    problem: &'a Problem,
    meter: &'a Meter,
    links: Links,
    relaxation: Relaxation<'a>,
    frames: Vec<Frame>,
    /// Each frame's, with the most promising last.
    choices: Vec<Choice>,
    begun: bool,
    moves: u64,
}

impl<'a> Tree<'a> {
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        let (links, relaxation) = (Links::new(problem), Relaxation::new(problem));
        let (frames, choices) = (Vec::new(), Vec::new());
        Self { problem, meter, links, relaxation, frames, choices, begun: false, moves: 0 }
    }

    /// The work so far, in units of about half a nanosecond that are the same on every machine.
    pub fn work(&self) -> u64 {
        self.relaxation.work + self.moves * MOVE_WORK
    }

    /// No solution that is yet to be found costs less than this.
    pub fn lower_bound(&self) -> u128 {
        let ends =
            self.frames.iter().skip(1).map(|frame| frame.first_choice).chain([self.choices.len()]);
        let open = self.frames.iter().zip(ends).filter(|(frame, end)| frame.first_choice < *end);
        let bounds = open.map(|(Frame { account, .. }, end)| {
            let bound = account.bound + i128::from(self.choices[end - 1].penalty);
            account.cost.max(account.spent + self.relaxation.unscale(bound))
        });
        bounds.min().unwrap_or(if self.begun { u128::MAX } else { 0 })
    }

    /// Searches until its work passes `until`, and returns whether it is done.
    pub fn advance(&mut self, podium: &mut Podium, until: u64) -> bool {
        if !std::mem::replace(&mut self.begun, true) {
            self.examine(Account::default(), podium);
        }
        while let Some(frame) = self.frames.last() {
            if self.work() > until || self.meter.check().is_err() {
                return false;
            }
            let mut account = frame.account;
            let next = self.choices[frame.first_choice..].last().copied();
            let hopeful = |choice: &Choice| {
                let bound = account.bound + i128::from(choice.penalty);
                self.is_hopeful(&Account { bound, ..account }, podium)
            };
            let Some(Choice { option, take, penalty }) = next.filter(hopeful) else {
                self.choices.truncate(frame.first_choice);
                self.frames.pop();
                continue;
            };
            self.choices.pop();
            self.links.undo(frame.mark);
            self.relaxation.return_to(frame.levels);
            self.moves += 1;
            if take {
                self.links.take(option);
            } else {
                self.links.exclude(option);
                account.bound += i128::from(penalty);
            }
            self.examine(account, podium);
        }
        true
    }

    /// Bounds the arena's state, and then offers it as a solution, drops it or makes it a frame.
    fn examine(&mut self, mut account: Account, podium: &mut Podium) {
        if self.links.settle() && self.is_due(&account) {
            self.charge(&mut account);
            if !self.is_hopeful(&account, podium) || !self.tighten(&mut account, podium) {
                return;
            }
        }
        let branch = self.links.branch();
        self.charge(&mut account);
        if !self.is_hopeful(&account, podium) {
            return;
        }
        let first_choice = self.choices.len();
        let choice = |option, take| {
            let reduced = self.relaxation.reduced_cost(option);
            (
                reduced,
                Choice { option, take, penalty: if take { reduced } else { -reduced }.max(0) },
            )
        };
        let mut choices: Vec<_> = match branch {
            Branch::Dead => return,
            Branch::Solved => return podium.offer(self.links.taken()),
            Branch::OneOf(item) => {
                self.links.options_of(item).map(|option| choice(option, true)).collect()
            }
            Branch::Either(option) => {
                let option = self.best_alternative(option);
                vec![choice(option, false), choice(option, true)]
            }
        };
        choices.sort_by_key(|&(reduced, choice)| Reverse((choice.penalty, reduced)));
        self.choices.extend(choices.into_iter().map(|(_, choice)| choice));
        let (mark, levels) = (self.links.mark(), self.relaxation.levels().len());
        self.frames.push(Frame { mark, levels, account, first_choice });
    }

    /// The option of least reduced cost among those of an item that `option` would help to fill.
    fn best_alternative(&self, option: OptionId) -> OptionId {
        let is_open = |item: &crate::cover::ItemId| {
            let bounds = self.problem.bounds().get(item.index());
            bounds.is_some_and(|bounds| self.links.uses(*item) < bounds.lower)
        };
        let options_of = |item| self.links.options_of(item).take(LARGE);
        let items = self.problem.option(option).iter().map(|entry| entry.item).filter(is_open);
        let scarcest = items.min_by_key(|&item| options_of(item).count());
        let rivals = scarcest.into_iter().flat_map(options_of);
        rivals.min_by_key(|&rival| self.relaxation.reduced_cost(rival)).unwrap_or(option)
    }

    fn is_due(&self, account: &Account) -> bool {
        self.relaxation.levels().last().is_none_or(|level| {
            let size = level.items.max(self.frames.len());
            size <= LARGE || self.frames.len() - account.tightened_at >= size / 2
        })
    }

    /// Finds a new bound, and decides the options that it leaves no doubt about. Returns false if
    /// the node is hopeless.
    fn tighten(&mut self, account: &mut Account, podium: &Podium) -> bool {
        let effort = if self.frames.is_empty() { ROOT_EFFORT } else { NODE_EFFORT };
        (account.spent, account.tightened_at) = (account.cost, self.frames.len());
        let room = self.room(account, podium);
        account.bound = self.relaxation.tighten(&self.links, room, effort, self.meter);
        let Some(slack) = room.map(|room| room - account.bound) else { return true };
        slack >= 0
            && self.relaxation.options().iter().all(|&option| {
                match i128::from(self.relaxation.reduced_cost(option)) {
                    reduced if reduced > slack => self.links.exclude(option),
                    reduced if -reduced > slack => self.links.take(option),
                    _ => true,
                }
            })
    }

    /// Brings `account` up to date with the options taken.
    fn charge(&self, account: &mut Account) {
        let bounded = !self.relaxation.levels().is_empty();
        for &option in &self.links.taken()[account.taken..] {
            account.cost += u128::from(self.problem.cost(option));
            if bounded {
                account.bound += i128::from(self.relaxation.reduced_cost(option).max(0));
            }
        }
        account.taken = self.links.taken().len();
    }

    /// The highest bound that could still earn a place on the podium.
    fn room(&self, account: &Account, podium: &Podium) -> Option<i128> {
        podium.to_beat().map(|to_beat| self.relaxation.scale(to_beat - 1 - account.spent))
    }

    fn is_hopeful(&self, account: &Account, podium: &Podium) -> bool {
        podium.to_beat().is_none_or(|to_beat| account.cost < to_beat)
            && self.room(account, podium).is_none_or(|room| account.bound <= room)
    }
}
