//! Branch and bound on the links arena, trying the options of least reduced cost first.

use std::cmp::Reverse;

use super::Podium;
use super::bound::{Effort, Relaxation};
use super::dash::Dash;
use crate::budget::Meter;
use crate::cover::engine::links::{Branch, Brancher, Links, Mark};
use crate::cover::{ItemId, OptionId, Problem};

const ROOT_EFFORT: Effort = Effort { steps: 400, patience: 10 };
const NODE_EFFORT: Effort = Effort { steps: 20, patience: 3 };
/// A dash may take as long as this many new bounds, which is what branching would cost.
const DASH_FACTOR: u64 = 16;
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
#[derive(Clone)]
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

#[derive(Clone)]
pub struct Tree<'a> {
    problem: &'a Problem,
    meter: &'a Meter,
    links: Links,
    brancher: Brancher,
    relaxation: Relaxation<'a>,
    frames: Vec<Frame>,
    /// Each frame's, with the most promising last.
    choices: Vec<Choice>,
    /// Where each search starts, unless there is no solution to find.
    root: Option<(Mark, Account)>,
    at_root: bool,
    dash: Dash,
    /// Solutions that cost this much or more are not looked for.
    ceiling: u128,
    moves: u64,
}

impl<'a> Tree<'a> {
    /// Above the cost of any solution, and low enough to be scaled.
    pub const NO_CEILING: u128 = 1 << 100;

    /// Finds the bound at the root, which takes about as long as some hundreds of nodes.
    pub fn new(problem: &'a Problem, meter: &'a Meter, podium: &Podium) -> Self {
        let links = Links::new(problem);
        let mut tree = Self {
            problem,
            meter,
            brancher: Brancher::new(&links),
            links,
            relaxation: Relaxation::new(problem),
            frames: Vec::new(),
            choices: Vec::new(),
            root: None,
            at_root: true,
            dash: Dash::default(),
            ceiling: Self::NO_CEILING,
            moves: 0,
        };
        let mut account = Account::default();
        if tree.links.settle() {
            tree.charge(&mut account);
            if tree.tighten(&mut account, podium, ROOT_EFFORT) {
                tree.root = Some((tree.links.mark(), account));
            }
        }
        tree
    }

    /// Starts again from the root, to look for solutions that cost less than `ceiling`.
    pub fn restart(&mut self, ceiling: u128) {
        self.frames.clear();
        self.choices.clear();
        (self.at_root, self.ceiling) = (true, ceiling.min(Self::NO_CEILING));
    }

    pub fn ceiling(&self) -> u128 {
        self.ceiling
    }

    pub fn work(&self) -> u64 {
        self.relaxation.work + self.dash.work + self.moves * MOVE_WORK
    }

    /// No solution that the podium lacks and would take costs less than this.
    pub fn lower_bound(&self) -> u128 {
        let bound = |(_, root): (Mark, Account)| {
            root.spent.saturating_add(self.relaxation.unscale(root.bound))
        };
        self.root.map_or(Self::NO_CEILING, bound)
    }

    /// Searches until its work passes `until`, and returns whether it is done.
    pub fn advance(&mut self, podium: &mut Podium, until: u64) -> bool {
        if std::mem::take(&mut self.at_root)
            && let Some((mark, account)) = self.root
        {
            self.links.undo(mark);
            self.relaxation.return_to(1);
            self.moves += 1;
            self.examine(account, podium);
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
            let work_before = self.relaxation.work;
            if !self.tighten(&mut account, podium, NODE_EFFORT)
                || self.dash(&account, podium, DASH_FACTOR * (self.relaxation.work - work_before))
                || !self.fix(&account, podium)
            {
                return;
            }
        }
        let start = self.links.mark();
        let branch = self.brancher.choose(&mut self.links, start);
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
        let is_open = |item: &ItemId| {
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
            size <= LARGE
                || self.frames.is_empty()
                || self.frames.len() - account.tightened_at >= size / 2
        })
    }

    /// Finds a new bound. Returns false if the node is hopeless.
    fn tighten(&mut self, account: &mut Account, podium: &Podium, effort: Effort) -> bool {
        if self.is_hopeful(account, podium) {
            (account.spent, account.tightened_at) = (account.cost, self.frames.len());
            let room = self.room(account, podium);
            account.bound = self.relaxation.tighten(&self.links, room, effort, self.meter);
        }
        self.is_hopeful(account, podium)
    }

    /// Tries to finish a node that has just been tightened, in about `work`.
    fn dash(&mut self, account: &Account, podium: &mut Podium, work: u64) -> bool {
        let mut dash = std::mem::take(&mut self.dash);
        let slack = |podium: &Podium| match self.is_hopeful(account, podium) {
            true => self.room(account, podium) - account.bound,
            false => -1,
        };
        let state = (self.problem, &self.links, &self.relaxation);
        let finished = dash.finish(state, slack(podium), work, &mut |solution| {
            podium.offer(solution);
            slack(podium)
        });
        self.dash = dash;
        finished
    }

    /// Decides the options that a new bound leaves no doubt about. Returns false at a dead end.
    fn fix(&mut self, account: &Account, podium: &Podium) -> bool {
        if !self.is_hopeful(account, podium) {
            return false;
        }
        let slack = self.room(account, podium) - account.bound;
        self.relaxation.options().iter().all(|&option| {
            match i128::from(self.relaxation.reduced_cost(option)) {
                reduced if reduced > slack => self.links.exclude(option),
                reduced if -reduced > slack => self.links.take(option),
                _ => true,
            }
        })
    }

    /// Brings `account` up to date with the options taken.
    fn charge(&self, account: &mut Account) {
        for &option in &self.links.taken()[account.taken..] {
            account.cost += self.problem.scaled_cost(option) as u128;
            if !self.relaxation.levels().is_empty() {
                account.bound += i128::from(self.relaxation.reduced_cost(option).max(0));
            }
        }
        account.taken = self.links.taken().len();
    }

    /// The cost that a solution must be under, to be of interest.
    fn to_beat(&self, podium: &Podium) -> u128 {
        podium.to_beat().map_or(self.ceiling, |to_beat| to_beat.min(self.ceiling))
    }

    /// The highest bound that leaves hope, at a node whose cost so far does.
    fn room(&self, account: &Account, podium: &Podium) -> i128 {
        self.relaxation.scale(self.to_beat(podium) - 1 - account.spent)
    }

    fn is_hopeful(&self, account: &Account, podium: &Podium) -> bool {
        account.cost < self.to_beat(podium) && account.bound <= self.room(account, podium)
    }
}
