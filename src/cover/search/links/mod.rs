//! Dancing Links: a problem as one arena of index-linked nodes, changed in place and undone.
//!
//! ```text
//! nodes   | a  b  c | a  c | b  c | a  b |     up, down: the live options of an item, a ring
//!           heads     option 0, 1, 2           next: the entries of an option, a ring
//! ```
//!
//! Every change is logged, so undoing pops a log and a step may be abandoned at its first dead end.

mod branch;
mod walk;

pub use branch::Branch;
pub(super) use walk::Walk;

use std::ops::Range;

use super::Subproblem;
use crate::cover::{Bounds, ItemId, OptionId, Problem};

/// Added to the spare options of an item that needs no more, so that it never looks urgent.
const SATISFIED: i32 = 1 << 30;
/// Marks an entry of the `hidden` log whose own node was unlinked too.
const WHOLLY: u32 = 1 << 31;

#[derive(Clone, Copy, Debug)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    bounds: Bounds,
    /// The taken options that contain it.
    uses: u32,
    /// The colour code that they give it. Meaningless while it is unused.
    colour: u32,
    /// Its neighbours in the ring of open items: those below their lower bound.
    left: u32,
    right: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Undecided,
    Taken,
    Excluded,
}

/// A state of [`Links`] to which it can return.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    hidden: u32,
    taken: u32,
    excluded: u32,
    urgent: u32,
    settled: u32,
    exhausted: u32,
    dead: bool,
}

/// A problem in the middle of being solved. One arena serves any number of searches.
#[derive(Clone, Debug)]
pub struct Links {
    nodes: Vec<Node>,
    /// The option of each node.
    owners: Vec<OptionId>,
    /// The colour code of each node; empty if the problem has no colours.
    colours: Vec<u32>,
    /// Option `o` has nodes `starts[o]..starts[o + 1]`: none, if it has no primary item.
    starts: Vec<u32>,
    fates: Vec<Fate>,
    /// The items, and then the head of the ring of open items.
    items: Vec<Item>,
    /// An item's live options, less those that it still needs: 0 forces them, and less is fatal.
    spare: Vec<i32>,
    /// How unlikely each primary item is to cause a dead end.
    ease: Vec<f32>,
    /// The primary items whose bounds differ. The first `exhausted` can take no more options.
    loose: Vec<u32>,
    exhausted: usize,
    /// For each hidden option, the node through which it was reached.
    hidden: Vec<u32>,
    taken: Vec<OptionId>,
    excluded: Vec<OptionId>,
    /// The first `urgent_len` are items that ran out of spare options. Has room for every entry,
    /// so that it is written without a branch. The first `settled` have been dealt with.
    urgent: Vec<u32>,
    urgent_len: usize,
    settled: usize,
    /// Whether the state is known to have no solution. If so it is fit only to be undone.
    dead: bool,
    /// The state in which nothing is taken or excluded.
    root: Mark,
    /// The nodes unlinked and items scanned so far: a clock that is the same on every machine.
    work: u64,
    /// Kept between calls of [`count`](Self::count) for its memory.
    walk: Walk,
}

impl Links {
    /// The arena of `problem`, with nothing taken or excluded.
    pub fn new(problem: &Problem) -> Self {
        let (item_count, primary_count) = (problem.item_count(), problem.primary_count());
        let node_count = item_count + problem.entry_count();
        let mut nodes = Vec::with_capacity(node_count);
        nodes.extend((0..item_count as u32).map(|i| Node { up: i, down: i, item: i, next: i }));
        let mut owners = Vec::with_capacity(node_count);
        owners.resize(item_count, OptionId(0));
        let mut colours = vec![0; if problem.has_colours() { node_count } else { 0 }];
        let mut spare = vec![0; item_count];
        let mut starts = Vec::with_capacity(problem.option_count() + 1);
        for (option, entries) in problem.options() {
            let first = nodes.len();
            starts.push(first as u32);
            if !problem.is_choosable(option) {
                continue;
            }
            for (node, entry) in (first as u32..).zip(entries) {
                let item = entry.item.0;
                let up = std::mem::replace(&mut nodes[item as usize].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node { up, down: item, item, next: node + 1 });
                owners.push(option);
                spare[item as usize] += 1;
                if entry.colour.is_some() {
                    colours[node as usize] = entry.colour_code();
                }
            }
            nodes[first + entries.len() - 1].next = first as u32;
        }
        starts.push(nodes.len() as u32);

        let head = item_count as u32;
        let bounds = Bounds { lower: 0, upper: 1 };
        let unused = Item { bounds, uses: 0, colour: 0, left: head, right: head };
        let mut links = Self {
            nodes,
            owners,
            colours,
            starts,
            fates: vec![Fate::Undecided; problem.option_count()],
            items: vec![unused; item_count + 1],
            spare,
            ease: vec![1.0; primary_count],
            loose: Vec::new(),
            exhausted: 0,
            hidden: Vec::with_capacity(problem.option_count()),
            taken: Vec::with_capacity(problem.option_count()),
            excluded: Vec::with_capacity(problem.option_count()),
            urgent: vec![0; node_count + 1],
            urgent_len: 0,
            settled: 0,
            dead: false,
            root: Mark::default(),
            work: 0,
            walk: Walk::default(),
        };
        for item in 0..item_count {
            links.declare(item, problem.bounds().get(item).copied());
        }
        links.root = links.mark();
        links
    }

    /// Gives an item its bounds, which a secondary item lacks.
    fn declare(&mut self, item: usize, bounds: Option<Bounds>) {
        if let Some(bounds) = bounds {
            self.items[item].bounds = bounds;
            if bounds.lower < bounds.upper {
                self.loose.push(item as u32);
            }
        }
        let lower = self.items[item].bounds.lower;
        if lower == 0 {
            self.spare[item] += SATISFIED;
            return;
        }
        let head = self.items.len() - 1;
        let left = std::mem::replace(&mut self.items[head].left, item as u32);
        self.items[left as usize].right = item as u32;
        self.items[item].left = left;
        self.spare[item] -= lower.min(SATISFIED as u32) as i32;
        self.urgent[self.urgent_len] = item as u32;
        self.urgent_len += usize::from(self.spare[item] <= 0);
    }

    /// The options taken, oldest first.
    pub fn taken(&self) -> &[OptionId] {
        &self.taken
    }

    /// How many of the taken options contain `item`.
    #[inline]
    pub fn uses(&self, item: ItemId) -> u32 {
        self.items[item.index()].uses
    }

    /// Whether `option` is undecided and fits with the options taken.
    pub fn is_live(&self, option: OptionId) -> bool {
        self.fates.get(option.index()) == Some(&Fate::Undecided)
            && !self.span(option).is_empty()
            && self.span(option).all(|node| {
                let (item, colour) =
                    (&self.items[self.nodes[node].item as usize], self.colour(node));
                item.uses < item.bounds.upper || (colour != 0 && colour == item.colour)
            })
    }

    /// The live options of a primary item, in order.
    pub fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        let Item { uses, bounds, .. } = self.items[item.index()];
        let first = if uses < bounds.upper { self.nodes[item.index()].down } else { item.0 };
        std::iter::successors(Some(first), |&node| Some(self.nodes[node as usize].down))
            .take_while(move |&node| node != item.0)
            .map(|node| self.owners[node as usize])
    }

    /// Puts `option` in the solution. Returns false once it is clear that there is none.
    pub fn take(&mut self, option: OptionId) -> bool {
        if !self.dead && self.fates.get(option.index()) != Some(&Fate::Taken) {
            self.dead = !(self.is_live(option) && self.take_live(self.starts[option.index()]));
        }
        !self.dead
    }

    /// Keeps `option` out of the solution. Returns false once it is clear that there is none.
    pub fn exclude(&mut self, option: OptionId) -> bool {
        if !self.dead && self.is_live(option) {
            self.fates[option.index()] = Fate::Excluded;
            self.excluded.push(option);
            self.dead = !self.remove(self.starts[option.index()]);
        }
        self.dead |= self.fates.get(option.index()) == Some(&Fate::Taken);
        !self.dead
    }

    /// Takes and excludes the options of `subproblem`. Returns false if that leaves no solution.
    pub fn enter(&mut self, subproblem: &Subproblem) -> bool {
        !self.dead
            && subproblem.taken.iter().all(|&option| self.take(option))
            && subproblem.excluded.iter().all(|&option| self.exclude(option))
    }

    /// The present state, for [`undo`](Self::undo).
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            hidden: self.hidden.len() as u32,
            taken: self.taken.len() as u32,
            excluded: self.excluded.len() as u32,
            urgent: self.urgent_len as u32,
            settled: self.settled as u32,
            exhausted: self.exhausted as u32,
            dead: self.dead,
        }
    }

    /// Returns to an earlier state. Marks made since then are void.
    pub fn undo(&mut self, mark: Mark) {
        let (nodes, spare) = (&mut self.nodes[..], &mut self.spare[..]);
        let mut relinked = 0;
        for &logged in self.hidden[mark.hidden as usize..].iter().rev() {
            let first = logged & !WHOLLY;
            let mut at = if logged == first { nodes[first as usize].next } else { first };
            let mut more = logged != first || at != first;
            while more {
                let Node { up, down, item, next } = nodes[at as usize];
                nodes[up as usize].down = at;
                nodes[down as usize].up = at;
                spare[item as usize] += 1;
                relinked += 1;
                (at, more) = (next, next != first);
            }
        }
        self.work += relinked;
        self.hidden.truncate(mark.hidden as usize);
        for index in (mark.taken as usize..self.taken.len()).rev() {
            let option = self.taken[index];
            self.fates[option.index()] = Fate::Undecided;
            for node in self.span(option).rev() {
                self.release(self.nodes[node].item as usize);
            }
        }
        self.taken.truncate(mark.taken as usize);
        for option in self.excluded.drain(mark.excluded as usize..) {
            self.fates[option.index()] = Fate::Undecided;
        }
        self.urgent_len = mark.urgent as usize;
        self.settled = mark.settled as usize;
        self.exhausted = mark.exhausted as usize;
        self.dead = mark.dead;
    }

    /// Undoes everything, and forgets what earlier searches learned about where to branch.
    pub fn reset(&mut self) {
        self.undo(self.root);
        self.ease.fill(1.0);
    }

    #[inline]
    fn span(&self, option: OptionId) -> Range<usize> {
        self.starts[option.index()] as usize..self.starts[option.index() + 1] as usize
    }

    #[inline]
    fn colour(&self, node: usize) -> u32 {
        self.colours.get(node).copied().unwrap_or(0)
    }

    /// Takes the live option that has `node`. Returns false at a dead end.
    #[inline]
    fn take_live(&mut self, node: u32) -> bool {
        let option = self.owners[node as usize];
        self.claim(option);
        self.remove(node) && self.hide_rivals(option, usize::MAX)
    }

    /// Takes the option that has `node`, after [`cover`](Self::cover) has hidden it along with
    /// the other options of that node's item. Returns false at a dead end.
    #[inline]
    fn take_hidden(&mut self, node: u32) -> bool {
        let option = self.owners[node as usize];
        self.claim(option);
        // Covering may have starved items that this option does not feed.
        let waiting = &self.urgent[self.settled..self.urgent_len];
        waiting.iter().all(|&item| self.spare[item as usize] >= 0)
            && self.hide_rivals(option, node as usize)
    }

    /// Records that `option` is taken and that each of its items has one more use.
    #[inline]
    fn claim(&mut self, option: OptionId) {
        self.fates[option.index()] = Fate::Taken;
        self.taken.push(option);
        for node in self.span(option) {
            let index = self.nodes[node].item as usize;
            let item = &mut self.items[index];
            item.uses += 1;
            let Item { uses, bounds, left, right, .. } = *item;
            if uses == bounds.lower {
                self.spare[index] += SATISFIED;
                self.items[left as usize].right = right;
                self.items[right as usize].left = left;
            } else {
                self.spare[index] += 1;
            }
        }
    }

    /// Undoes what [`claim`](Self::claim) did to one item.
    #[inline]
    fn release(&mut self, index: usize) {
        let item = &mut self.items[index];
        let Item { uses, bounds, left, right, .. } = *item;
        item.uses -= 1;
        if uses == bounds.lower {
            self.spare[index] -= SATISFIED;
            self.items[left as usize].right = index as u32;
            self.items[right as usize].left = index as u32;
        } else {
            self.spare[index] -= 1;
        }
    }

    /// Hides the options that clash with a claimed one, except through its node `covered`.
    #[inline]
    fn hide_rivals(&mut self, option: OptionId, covered: usize) -> bool {
        self.span(option).all(|node| {
            let (index, colour) = (self.nodes[node].item, self.colour(node));
            let item = &mut self.items[index as usize];
            item.colour = colour;
            node == covered || item.uses != item.bounds.upper || self.cover::<true>(index, colour)
        })
    }

    /// Hides the options of `item` from their other items, but for those that give it `colour`.
    /// If `HASTY`, gives up and returns false at a dead end.
    #[inline]
    fn cover<const HASTY: bool>(&mut self, item: u32, colour: u32) -> bool {
        let mut node = self.nodes[item as usize].down;
        while node != item {
            let Node { down, next, .. } = self.nodes[node as usize];
            if colour == 0 || self.colours[node as usize] != colour {
                self.hidden.push(node);
                if next != node && !self.unlink(next, node) && HASTY {
                    return false;
                }
            }
            node = down;
        }
        true
    }

    /// Hides the option that has `node` from all of its items. Returns false at a dead end.
    #[inline]
    fn remove(&mut self, node: u32) -> bool {
        self.hidden.push(node | WHOLLY);
        self.unlink(node, node)
    }

    /// Unlinks an option's nodes from `first` round to just before `end`. Returns false if that
    /// leaves some item short of options.
    #[inline(always)]
    fn unlink(&mut self, first: u32, end: u32) -> bool {
        let (nodes, spares) = (&mut self.nodes[..], &mut self.spare[..]);
        let (urgent, mut urgent_len) = (&mut self.urgent[..], self.urgent_len);
        let (mut at, mut signs) = (first, 0);
        loop {
            let Node { up, down, item, next } = nodes[at as usize];
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            let spare = spares[item as usize] - 1;
            spares[item as usize] = spare;
            urgent[urgent_len] = item;
            urgent_len += usize::from(spare <= 0);
            signs |= spare;
            at = next;
            if at == end {
                self.urgent_len = urgent_len;
                return signs >= 0;
            }
        }
    }
}
