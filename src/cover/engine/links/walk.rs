//! Algorithm X on the arena: a depth-first walk that can pause, and give branches away.

use super::arena::{Links, Mark, SATISFIED};
use super::branch::{Branch, Brancher};
use super::rings::Node;
use crate::cover::engine::history::NO_ITEM;
use crate::cover::engine::step::{Effort, Step};
use crate::cover::subproblem::Part;
use crate::cover::tally::{Tally, Work};
use crate::cover::tuning::WORK_PER_STEP;
use crate::cover::{ItemId, OptionId, Subproblem};

/// A choice that has branches yet to be tried.
#[derive(Clone, Debug)]
struct Frame {
    /// The state in which the choice was made, and what had been spent by then.
    before: Mark,
    spent: Effort,
    /// The state from which each branch starts.
    start: Mark,
    untried: Untried,
    /// The part of the whole tree that the untried branches stand for.
    share: f64,
}

#[derive(Clone, Debug)]
enum Untried {
    /// `count` options of a covered item, from `node` down. The item's head stands for taking none.
    Options { node: u32, count: u32 },
    /// Taking the option, which about one in `odds` of the solutions do; then excluding it.
    Both { option: OptionId, odds: u32 },
    /// Excluding the option.
    Exclusion(OptionId),
    /// A subproblem that came from elsewhere.
    Part(Box<Subproblem>),
}

/// The newest choices of a walk.
#[derive(Clone, Copy)]
pub struct Subtree {
    pub choices: usize,
    /// Those of them that are guesses, and not subproblems from elsewhere.
    pub guesses: usize,
    /// The options that were live at the oldest of them.
    pub options: usize,
    /// The work done since then.
    pub work: Work,
    /// The nodes seen on each of its levels, on average, and the subproblems that wait in it.
    pub breadth: u64,
}

/// Where a search of [`Links`] has got to.
#[derive(Clone, Debug)]
pub struct Walk {
    pub brancher: Brancher,
    frames: Vec<Frame>,
    /// Spent here, and spent here or by another engine on this walk's behalf.
    own: Effort,
    spent: Effort,
    /// The work at the last pause.
    paused: Work,
    /// The most options that have been taken at once.
    deepest: usize,
}

impl Walk {
    /// A walk of `links` with nothing to search yet.
    pub fn new(links: &Links) -> Self {
        let (own, spent) = Default::default();
        Self {
            brancher: Brancher::new(links),
            frames: Vec::new(),
            own,
            spent,
            paused: 0,
            deepest: 0,
        }
    }

    /// Drops what was left to search, and starts on the present state of `links`. Returns true if
    /// forced moves solve it.
    pub fn start(&mut self, links: &mut Links, tally: &mut Tally) -> bool {
        self.frames.clear();
        self.paused = self.own.work;
        self.examine(links, links.mark(), 1.0, NO_ITEM, tally)
    }

    /// Adds `parts` of the present state of `links`, the last to be searched next.
    pub fn push_parts(&mut self, links: &Links, parts: Vec<Part>) {
        self.deepest = self.deepest.max(links.taken.len());
        for Part { subproblem, share } in parts {
            self.push(links, links.mark(), Untried::Part(subproblem.into()), share);
        }
    }

    #[inline]
    fn push(&mut self, links: &Links, before: Mark, untried: Untried, share: f64) {
        self.frames.push(Frame { before, spent: self.spent, start: links.mark(), untried, share });
    }

    /// Covers `item`, and pushes a choice among the first `count` nodes of its ring.
    #[inline]
    fn push_options(&mut self, links: &mut Links, item: ItemId, count: u32, share: f64) {
        let before = links.mark();
        links.cover::<false>(item.0, 0);
        let node = links.rings.nodes[item.index()].down;
        self.push(links, before, Untried::Options { node, count }, share);
    }

    fn push_either(&mut self, links: &mut Links, option: OptionId, share: f64) {
        // Taking or leaving each option of such an item would hide all the others every time.
        if links.open_count == 0
            && let Some(item) = links.busiest_exclusive_item(option)
        {
            let count = links.options_of(item).count() as u32 + 1;
            return self.push_options(links, item, count, share);
        }
        let spare = |node: usize| links.rings.spare[links.rings.nodes[node].item as usize];
        let fewest = links.span(option).map(spare).min().filter(|&spare| spare < SATISFIED / 2);
        let odds = fewest.map_or(2, |spare| spare as u32 + 1);
        self.push(links, links.mark(), Untried::Both { option, odds }, share);
    }

    /// Searches until `tally` has `target` solutions, the tree is done or it is time to pause.
    pub fn advance(&mut self, links: &mut Links, tally: &mut Tally, target: u64) -> Step {
        loop {
            let Some(frame) = self.frames.last_mut() else { return Step::Done };
            if self.own.work - self.paused >= WORK_PER_STEP {
                self.paused = self.own.work;
                return Step::Paused;
            }
            let start = frame.start;
            links.undo(start);
            let (share, cause, is_last) = frame.try_next(links);
            if is_last {
                self.frames.pop();
            }
            if self.examine(links, start, share, cause, tally) && tally.solutions == target {
                return Step::Found;
            }
        }
    }

    /// Makes the forced moves that follow a branch of the item `cause` from `start`, and then
    /// pushes a choice if there is one. Returns true at a solution.
    #[inline]
    fn examine(
        &mut self,
        links: &mut Links,
        start: Mark,
        share: f64,
        cause: u32,
        tally: &mut Tally,
    ) -> bool {
        let worked = self.brancher.work();
        let branch = self.brancher.choose(links, start);
        self.brancher.history.record(cause, branch == Branch::Dead);
        let before = links.mark();
        match branch {
            Branch::Dead | Branch::Solved => {
                tally.done += share;
                tally.solutions += u64::from(branch == Branch::Solved);
            }
            Branch::OneOf(item) => {
                self.push_options(links, item, links.rings.spare[item.index()] as u32 + 1, share);
            }
            Branch::Either(option) => self.push_either(links, option, share),
        }
        tally.guesses += u64::from(!matches!(branch, Branch::Dead | Branch::Solved));
        let nodes = u64::from(before.taken - start.taken);
        let covered = links.mark().hidden - before.hidden;
        let work = self.brancher.work() - worked + self.brancher.work_of_hiding(covered);
        tally.nodes += nodes;
        self.own += Effort { work, nodes };
        self.credit(Effort { work, nodes });
        self.deepest = self.deepest.max(links.taken.len());
        branch == Branch::Solved
    }

    /// The work that a node has taken, on average.
    pub fn pace(&self) -> u64 {
        self.own.work / self.own.nodes.max(1)
    }

    /// The work spent here, or by another engine on this walk's behalf.
    pub fn work(&self) -> Work {
        self.spent.work
    }

    /// Notes what has been spent on this walk's behalf.
    #[inline]
    pub fn credit(&mut self, effort: Effort) {
        self.spent += effort;
    }

    /// The choices that have untried branches.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The subtrees that the walk is in, smallest first.
    pub fn subtrees(&self, links: &Links) -> impl Iterator<Item = Subtree> {
        let mut parts = 0;
        (1..).zip(self.frames.iter().rev()).map(move |(choices, frame)| {
            parts += usize::from(matches!(frame.untried, Untried::Part(_)));
            let height = self.deepest as u64 - u64::from(frame.before.taken);
            Subtree {
                choices,
                guesses: choices - parts,
                options: links.choosable_count - frame.before.hidden as usize,
                work: self.spent.work - frame.spent.work,
                breadth: (self.spent.nodes - frame.spent.nodes) / height.max(1) + parts as u64,
            }
        })
    }

    /// Returns to the state before the newest `choices`, and gives up their untried branches as
    /// parts of that state, oldest first.
    pub fn split_off_newest(&mut self, links: &mut Links, choices: usize) -> Vec<Part> {
        let kept = self.frames.len() - choices;
        let before = self.frames[kept].before;
        let parts =
            self.frames.drain(kept..).map(|frame| frame.rest(links, before, true)).collect();
        links.undo(before);
        parts
    }

    /// Gives up the untried branches of the oldest `choices`, as parts of the state at `base`.
    pub fn split_off_oldest(&mut self, links: &Links, base: Mark, choices: usize) -> Vec<Part> {
        self.frames.drain(..choices).map(|frame| frame.rest(links, base, false)).collect()
    }

    /// Gives up about half of its work, as parts of the state at `base`.
    pub fn split_off_half(&mut self, links: &Links, base: Mark) -> Vec<Part> {
        // Whoever keeps some of a choice goes on learning what it costs, and may hand it to bitsets.
        if let Some(later) = self.frames[0].split_off_later_options(links) {
            return vec![later.rest(links, base, false)];
        }
        let is_part = |frame: &&Frame| matches!(frame.untried, Untried::Part(_));
        let choices = (self.frames.iter().take_while(is_part).count() / 2).max(1);
        self.split_off_oldest(links, base, choices)
    }
}

impl Frame {
    /// Enters the next branch. Returns its share, its item and whether it is the last.
    #[inline]
    fn try_next(&mut self, links: &mut Links) -> (f64, u32, bool) {
        let (mut odds, mut cause) = (1, NO_ITEM);
        match &mut self.untried {
            &mut Untried::Options { node, .. } if (node as usize) < links.rings.spare.len() => {
                links.undo(self.before);
                for option in Vec::from_iter(links.options_of(ItemId(node))) {
                    links.exclude(option);
                }
            }
            Untried::Options { node, count } => {
                links.dead = !links.take_hidden(*node);
                let Node { item, down, .. } = links.rings.nodes[*node as usize];
                (odds, cause) = (*count, item);
                (*node, *count) = (down, *count - 1);
            }
            &mut Untried::Both { option, odds: both } => {
                links.take(option);
                odds = both;
                self.untried = Untried::Exclusion(option);
            }
            Untried::Exclusion(option) => _ = links.exclude(*option),
            Untried::Part(subproblem) => _ = links.enter(subproblem),
        }
        let share = self.share / f64::from(odds);
        self.share -= share;
        (share, cause, odds == 1)
    }

    /// Gives up the later half of the untried options of a needed item, if there are two or more.
    fn split_off_later_options(&mut self, links: &Links) -> Option<Self> {
        let Untried::Options { node, count: count @ 2.. } = self.untried else { return None };
        let (ring, kept) = (links.ring_from(node), count / 2);
        ring.clone().nth(count as usize - 1)?;
        let later =
            Untried::Options { node: ring.clone().nth(kept as usize)?, count: count - kept };
        let share = self.share * f64::from(count - kept) / f64::from(count);
        (self.untried, self.share) = (Untried::Options { node, count: kept }, self.share - share);
        Some(Self { untried: later, share, ..*self })
    }

    /// The untried branches as one subproblem of the state at `base`. Forced options follow from
    /// the others, and may be far more, so they are named only `with_forced`.
    fn rest(self, links: &Links, base: Mark, with_forced: bool) -> Part {
        let mut taken = match with_forced {
            true => links.taken[base.taken as usize..self.start.taken as usize].to_vec(),
            false => links.chosen_between(base, self.start).collect(),
        };
        let mut excluded =
            links.excluded[base.excluded as usize..self.start.excluded as usize].to_vec();
        match self.untried {
            Untried::Options { node, count } => {
                let head = links.rings.nodes[node as usize].item;
                let all = links.ring_from(links.rings.nodes[head as usize].down);
                let tried = all.take_while(|&other| other != node);
                let others = tried.chain(links.ring_from(node).skip(count as usize));
                excluded.extend(others.map(|other| links.owners[other as usize]));
            }
            Untried::Both { .. } => {}
            Untried::Exclusion(option) => excluded.push(option),
            Untried::Part(part) => {
                taken.extend(part.taken);
                excluded.extend(part.excluded);
            }
        }
        // Without this, repeats would pile up as a subproblem passes from hand to hand.
        for options in [&mut taken, &mut excluded] {
            options.sort_unstable();
            options.dedup();
        }
        Part { subproblem: Subproblem { taken, excluded }, share: self.share }
    }
}
