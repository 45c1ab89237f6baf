//! Algorithm X on the arena: a depth-first walk that can pause and give branches away.

use super::{Branch, Links, Mark, Node, SATISFIED};
use crate::budget::{Budget, Ending};
use crate::cover::OptionId;
use crate::cover::search::subproblem::Part;
use crate::cover::search::tally::{Step, Tally, WORK_PER_STEP};
use crate::cover::search::{Outcome, Subproblem};

/// A choice that has branches yet to be tried.
#[derive(Clone, Copy, Debug)]
struct Frame {
    /// The state from which each branch starts.
    start: Mark,
    untried: Untried,
    /// The part of the whole tree that the untried branches stand for.
    share: f64,
}

#[derive(Clone, Copy, Debug)]
enum Untried {
    /// The `count` options of a covered item, from `node` down.
    Options { node: u32, count: u32 },
    /// Taking the option, which stands for one in `odds` of the solutions; then excluding it.
    Both { option: OptionId, odds: u32 },
    /// Excluding the option.
    Exclusion(OptionId),
}

/// Where a search of [`Links`] has got to.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    frames: Vec<Frame>,
    /// The share of the arena's present state, if that has yet to be examined.
    fresh: Option<f64>,
    /// The arena's clock at the next pause.
    pause_at: u64,
}

impl Walk {
    /// Starts from the present state of `links`, which stands for `share` of the whole tree.
    pub fn start(&mut self, links: &Links, share: f64) {
        self.frames.clear();
        self.fresh = Some(share);
        self.pause_at = links.work + WORK_PER_STEP;
    }

    /// Searches until `tally` has `target` solutions, the tree is done or it is time to pause.
    pub fn advance(&mut self, links: &mut Links, tally: &mut Tally, target: u64) -> Step {
        loop {
            if let Some(share) = self.fresh.take()
                && self.examine(links, share, tally)
                && tally.solutions == target
            {
                return Step::Found;
            }
            let Some(frame) = self.frames.last_mut() else { return Step::Done };
            if links.work >= self.pause_at {
                self.pause_at = links.work + WORK_PER_STEP;
                return Step::Paused;
            }
            links.undo(frame.start);
            links.work += 1;
            let (odds, rest) = match frame.untried {
                Untried::Options { node, count } => {
                    links.dead = !links.take_hidden(node);
                    tally.nodes += 1;
                    let node = links.nodes[node as usize].down;
                    (count, (count > 1).then(|| Untried::Options { node, count: count - 1 }))
                }
                Untried::Both { option, odds } => {
                    links.take(option);
                    tally.nodes += 1;
                    (odds, Some(Untried::Exclusion(option)))
                }
                Untried::Exclusion(option) => {
                    links.exclude(option);
                    (1, None)
                }
            };
            let share = frame.share / f64::from(odds);
            self.fresh = Some(share);
            match rest {
                Some(rest) => (frame.untried, frame.share) = (rest, frame.share - share),
                None => drop(self.frames.pop()),
            }
        }
    }

    /// Makes the forced moves and then pushes a choice, if there is one. Returns true at a solution.
    #[inline]
    fn examine(&mut self, links: &mut Links, share: f64, tally: &mut Tally) -> bool {
        let taken = links.taken.len();
        let branch = links.branch();
        tally.nodes += (links.taken.len() - taken) as u64;
        let untried = match branch {
            Branch::Dead | Branch::Solved => {
                tally.done += share;
                tally.solutions += u64::from(branch == Branch::Solved);
                return branch == Branch::Solved;
            }
            Branch::OneOf(item) => {
                links.cover::<false>(item.0, 0);
                let count = links.spare[item.index()] as u32 + 1;
                Untried::Options { node: links.nodes[item.index()].down, count }
            }
            Branch::Either(option) => {
                let spare =
                    links.span(option).map(|node| links.spare[links.nodes[node].item as usize]);
                let fewest = spare.min().filter(|&spare| spare < SATISFIED / 2);
                Untried::Both { option, odds: fewest.map_or(2, |spare| spare as u32 + 1) }
            }
        };
        tally.guesses += 1;
        self.frames.push(Frame { start: links.mark(), untried, share });
        false
    }

    /// The choices that have untried branches.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Gives up the untried branches of the oldest choice. Call it only at a pause.
    pub fn shed_oldest(&mut self, links: &Links) -> Part {
        self.frames.remove(0).rest(links)
    }

    /// Gives up every untried branch, oldest first. Call it only at a pause.
    pub fn shed_all(&mut self, links: &Links) -> Vec<Part> {
        self.frames.drain(..).map(|frame| frame.rest(links)).collect()
    }
}

impl Frame {
    /// The untried branches as one subproblem.
    fn rest(&self, links: &Links) -> Part {
        let taken = links.taken[..self.start.taken as usize].to_vec();
        let mut excluded = links.excluded[..self.start.excluded as usize].to_vec();
        match self.untried {
            Untried::Options { node, .. } => {
                let Node { item, mut up, .. } = links.nodes[node as usize];
                while up != item {
                    excluded.push(links.owners[up as usize]);
                    up = links.nodes[up as usize].up;
                }
            }
            Untried::Both { .. } => {}
            Untried::Exclusion(option) => excluded.push(option),
        }
        Part { subproblem: Subproblem { taken, excluded }, share: self.share }
    }
}

impl Links {
    /// Counts the solutions from the present state, up to `limit`, and puts the options of the
    /// first in `first`. Afterwards the arena must be undone or [`reset`](Self::reset).
    pub fn count(&mut self, limit: u64, budget: &Budget, first: &mut Vec<OptionId>) -> Outcome {
        let (mut walk, mut tally) = (std::mem::take(&mut self.walk), Tally::default());
        let meter = budget.start();
        first.clear();
        walk.start(self, 1.0);
        let ending = loop {
            if tally.solutions == limit {
                break Ending::Limit;
            }
            let target = if tally.solutions == 0 { 1 } else { limit };
            match walk.advance(self, &mut tally, target) {
                Step::Found if target == 1 => first.extend_from_slice(&self.taken),
                Step::Found => {}
                Step::Done => break Ending::Finished,
                Step::Paused => {
                    if let Err(stop) = meter.check() {
                        break Ending::Stopped(stop);
                    }
                }
            }
        };
        self.walk = walk;
        tally.outcome(ending)
    }
}
