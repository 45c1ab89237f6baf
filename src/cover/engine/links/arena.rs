//! The arena: a problem as index-linked nodes, changed in place and undone.
//!
//! Every change is logged, so undoing pops a log and a step may be abandoned at its first dead end.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::rings::Rings;
use crate::cover::tuning::links::CACHED_ENTRIES;
use crate::cover::{Bounds, ItemId, OptionId, Problem, Subproblem};

/// Added to the spare options of an item that needs no more, so that it never looks urgent.
pub(super) const SATISFIED: i32 = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub bounds: Bounds,
    /// The taken options that contain it.
    pub uses: u32,
    /// The colour code that they give it. Meaningless while it is unused.
    pub colour: u32,
    /// Its neighbours in the ring of open items: those below their lower bound.
    pub left: u32,
    pub right: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Undecided,
    /// Taken by choice.
    Chosen,
    /// Taken because an item could not do without it.
    Forced,
    Excluded,
}

/// A state of [`Links`] to which it can return.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub(super) hidden: u32,
    pub(super) taken: u32,
    pub(super) excluded: u32,
    pub(super) urgent: u32,
    pub(super) settled: u32,
    pub(super) exhausted: u32,
    pub(super) dead: bool,
}

/// A problem in the middle of being solved. One arena serves any number of searches.
#[derive(Clone, Debug)]
pub struct Links {
    pub(super) rings: Rings,
    /// The option of each node.
    pub(super) owners: Vec<OptionId>,
    /// The colour code of each node; empty if the problem has no colours.
    pub(super) colours: Vec<u32>,
    /// The nodes of each option: none, if it has no primary item.
    pub(super) spans: Vec<Range<u32>>,
    pub(super) fates: Vec<Fate>,
    /// The items, and then the head of the ring of open items.
    pub(super) items: Vec<Item>,
    pub(super) primary_count: usize,
    pub(super) open_count: usize,
    /// The options that have a primary item.
    pub(super) choosable_count: usize,
    /// The primary items whose bounds differ. The first `exhausted` can take no more options.
    pub(super) loose: Vec<u32>,
    pub(super) exhausted: usize,
    /// For each hidden option, the node through which it was reached.
    pub(super) hidden: Vec<u32>,
    pub(super) taken: Vec<OptionId>,
    pub(super) excluded: Vec<OptionId>,
    /// How many of the urgent items have been dealt with.
    pub(super) settled: usize,
    /// Whether the state is known to have no solution. If so it is fit only to be undone.
    pub(super) dead: bool,
}

impl Links {
    /// The arena of `problem`, with nothing taken or excluded.
    pub fn new(problem: &Problem) -> Self {
        let (item_count, primary_count) = (problem.item_count(), problem.primary_count());
        let node_count = item_count + problem.entry_count();
        let mut rings = Rings::new(item_count, problem.entry_count());
        let mut owners = Vec::with_capacity(node_count);
        owners.resize(item_count, OptionId(0));
        let mut colours = vec![0; if problem.has_colours() { node_count } else { 0 }];
        let mut spans = vec![0..0; problem.option_count()];
        let order = layout(problem);
        for &option in &order {
            let (entries, first) = (problem.option(option), owners.len());
            spans[option.index()] = first as u32..(first + entries.len()) as u32;
            rings.push_option(entries.iter().map(|entry| entry.item.0));
            owners.resize(first + entries.len(), option);
            for (colour, entry) in colours.iter_mut().skip(first).zip(entries) {
                *colour = entry.colour_code();
            }
        }

        let head = item_count as u32;
        let bounds = Bounds { lower: 0, upper: 1 };
        let unused = Item { bounds, uses: 0, colour: 0, left: head, right: head };
        let mut links = Self {
            rings,
            owners,
            colours,
            spans,
            fates: vec![Fate::Undecided; problem.option_count()],
            items: vec![unused; item_count + 1],
            primary_count,
            open_count: 0,
            choosable_count: order.len(),
            loose: Vec::new(),
            exhausted: 0,
            hidden: Vec::with_capacity(problem.option_count()),
            taken: Vec::with_capacity(problem.option_count()),
            excluded: Vec::with_capacity(problem.option_count()),
            settled: 0,
            dead: false,
        };
        for (index, (item, &bounds)) in (0..).zip(links.items.iter_mut().zip(problem.bounds())) {
            item.bounds = bounds;
            links.loose.extend((bounds.lower < bounds.upper).then_some(index));
        }
        links.link_open_items();
        links
    }

    /// The options taken, oldest first.
    pub fn taken(&self) -> &[OptionId] {
        &self.taken
    }

    /// Whether `option` is among those taken.
    #[inline]
    pub fn is_taken(&self, option: OptionId) -> bool {
        matches!(self.fates.get(option.index()), Some(Fate::Chosen | Fate::Forced))
    }

    /// Whether `option` is undecided and fits with the options taken.
    pub fn is_live(&self, option: OptionId) -> bool {
        self.fates.get(option.index()) == Some(&Fate::Undecided)
            && !self.span(option).is_empty()
            && self.span(option).all(|node| self.fits(node))
    }

    /// Whether the item of `node` has room for it.
    #[inline]
    fn fits(&self, node: usize) -> bool {
        let (item, colour) = (&self.items[self.rings.nodes[node].item as usize], self.colour(node));
        (item.uses < item.bounds.upper) | ((colour != 0) & (colour == item.colour))
    }

    /// The live options of a primary item, in order.
    pub fn options_of(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        let Item { uses, bounds, .. } = self.items[item.index()];
        let first = if uses < bounds.upper { self.rings.nodes[item.index()].down } else { item.0 };
        self.ring_from(first).map(|node| self.owners[node as usize])
    }

    /// The nodes of an item's ring, from `first` down to just before its head.
    pub(super) fn ring_from(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        let (nodes, head) = (&self.rings.nodes, self.rings.nodes[first as usize].item);
        std::iter::successors(Some(first), |&node| Some(nodes[node as usize].down))
            .take_while(move |&node| node != head)
    }

    /// The primary items that are below their lower bounds, in order.
    #[inline]
    pub fn open_items(&self) -> impl Iterator<Item = ItemId> {
        let head = self.items.len() as u32 - 1;
        let right = |&item: &u32| Some(self.items[item as usize].right);
        std::iter::successors(right(&head), right).take_while(move |&item| item != head).map(ItemId)
    }

    /// A live option, now that no item needs one.
    pub(super) fn optional(&mut self) -> Option<OptionId> {
        loop {
            let item = ItemId(*self.loose.get(self.exhausted)?);
            if let Some(option) = self.options_of(item).next() {
                return Some(option);
            }
            self.exhausted += 1;
        }
    }

    /// Of the items of `option` that admit only one more of their options, that with the most.
    pub(super) fn busiest_exclusive_item(&self, option: OptionId) -> Option<ItemId> {
        let items = self.span(option).map(|node| self.rings.nodes[node].item as usize);
        let is_exclusive = |&item: &usize| {
            self.items[item].uses + 1 == self.items[item].bounds.upper
                && (item < self.primary_count || self.colours.is_empty())
        };
        items.filter(is_exclusive).max_by_key(|&item| self.rings.spare[item]).map(ItemId::from)
    }

    /// Puts `option` in the solution. Returns false once it is clear that there is none.
    pub fn take(&mut self, option: OptionId) -> bool {
        if !self.dead && !self.is_taken(option) {
            self.dead = !self.is_live(option)
                || !self.take_live(self.spans[option.index()].start, Fate::Chosen);
        }
        !self.dead
    }

    /// Keeps `option` out of the solution. Returns false once it is clear that there is none.
    pub fn exclude(&mut self, option: OptionId) -> bool {
        if !self.dead && self.is_live(option) {
            self.fates[option.index()] = Fate::Excluded;
            self.excluded.push(option);
            self.dead =
                !self.rings.unlink_option(self.spans[option.index()].start, &mut self.hidden);
        }
        self.dead |= self.is_taken(option);
        !self.dead
    }

    /// Takes and excludes the options of `subproblem`. Returns false if that leaves no solution.
    pub fn enter(&mut self, subproblem: &Subproblem) -> bool {
        !self.dead
            && subproblem.taken.iter().all(|&option| self.take(option))
            && subproblem.excluded.iter().all(|&option| self.exclude(option))
    }

    /// Takes every option that an item cannot do without. Returns false at a dead end.
    #[inline]
    pub fn settle(&mut self) -> bool {
        while !self.dead && self.settled < self.rings.urgent_len {
            let item = self.rings.urgent()[self.settled] as usize;
            match self.rings.spare[item] {
                0 => self.dead = !self.take_live(self.rings.nodes[item].down, Fate::Forced),
                1.. => self.settled += 1,
                _ => self.dead = true,
            }
        }
        !self.dead
    }

    /// The present state, for [`undo`](Self::undo).
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            hidden: self.hidden.len() as u32,
            taken: self.taken.len() as u32,
            excluded: self.excluded.len() as u32,
            urgent: self.rings.urgent_len as u32,
            settled: self.settled as u32,
            exhausted: self.exhausted as u32,
            dead: self.dead,
        }
    }

    /// Returns to an earlier state. Marks made since then are void.
    pub fn undo(&mut self, mark: Mark) {
        self.rings.relink(&self.hidden[mark.hidden as usize..]);
        self.hidden.truncate(mark.hidden as usize);
        for index in (mark.taken as usize..self.taken.len()).rev() {
            let option = self.taken[index];
            self.fates[option.index()] = Fate::Undecided;
            for node in self.span(option).rev() {
                self.release(self.rings.nodes[node].item as usize);
            }
        }
        self.taken.truncate(mark.taken as usize);
        for option in self.excluded.drain(mark.excluded as usize..) {
            self.fates[option.index()] = Fate::Undecided;
        }
        self.rings.urgent_len = mark.urgent as usize;
        self.settled = mark.settled as usize;
        self.exhausted = mark.exhausted as usize;
        self.dead = mark.dead;
    }

    #[inline]
    pub(super) fn span(&self, option: OptionId) -> Range<usize> {
        let span = &self.spans[option.index()];
        span.start as usize..span.end as usize
    }

    #[inline]
    pub(super) fn colour(&self, node: usize) -> u32 {
        self.colours.get(node).copied().unwrap_or(0)
    }

    /// Takes the live option that has `node`. Returns false at a dead end.
    #[inline]
    fn take_live(&mut self, node: u32, fate: Fate) -> bool {
        let option = self.owners[node as usize];
        self.claim(option, fate);
        self.rings.unlink_option(node, &mut self.hidden) && self.hide_clashing(option, usize::MAX)
    }

    /// Takes the option that has `node`, after [`cover`](Self::cover) has hidden it along with
    /// the other options of that node's item. Returns false at a dead end.
    #[inline]
    pub(super) fn take_hidden(&mut self, node: u32) -> bool {
        let option = self.owners[node as usize];
        self.claim(option, Fate::Chosen);
        // Covering may have starved items that this option does not feed.
        let waiting = &self.rings.urgent()[self.settled..];
        waiting.iter().all(|&item| self.rings.spare[item as usize] >= 0)
            && self.hide_clashing(option, node as usize)
    }

    /// Records that `option` is taken and that each of its items has one more use.
    #[inline]
    fn claim(&mut self, option: OptionId, fate: Fate) {
        self.fates[option.index()] = fate;
        self.taken.push(option);
        for node in self.span(option) {
            let index = self.rings.nodes[node].item as usize;
            let item = &mut self.items[index];
            item.uses += 1;
            let Item { uses, bounds, left, right, .. } = *item;
            if uses == bounds.lower {
                self.rings.spare[index] += SATISFIED;
                self.items[left as usize].right = right;
                self.items[right as usize].left = left;
                self.open_count -= 1;
            } else {
                self.rings.spare[index] += 1;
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
            self.rings.spare[index] -= SATISFIED;
            self.items[left as usize].right = index as u32;
            self.items[right as usize].left = index as u32;
            self.open_count += 1;
        } else {
            self.rings.spare[index] -= 1;
        }
    }

    /// Hides the options that clash with a claimed one, except through its node `covered`.
    #[inline]
    fn hide_clashing(&mut self, option: OptionId, covered: usize) -> bool {
        self.span(option).all(|node| {
            let (index, colour) = (self.rings.nodes[node].item, self.colour(node));
            let item = &mut self.items[index as usize];
            item.colour = colour;
            node == covered || item.uses != item.bounds.upper || self.cover::<true>(index, colour)
        })
    }

    /// Hides the options of `item` from their other items, but for those that give it `colour`.
    /// If `HASTY`, gives up and returns false at a dead end.
    #[inline(always)]
    pub(super) fn cover<const HASTY: bool>(&mut self, item: u32, colour: u32) -> bool {
        if colour == 0 {
            self.rings.unlink_clashing::<HASTY>(item, |_| true, &mut self.hidden)
        } else {
            let clashes = |node: u32| self.colours[node as usize] != colour;
            self.rings.unlink_clashing::<HASTY>(item, clashes, &mut self.hidden)
        }
    }

    /// Makes the ring of open items anew, and sets what each item needs against its new ring.
    pub(super) fn link_open_items(&mut self) {
        let head = self.items.len() - 1;
        let mut last = head;
        self.open_count = 0;
        for index in 0..head {
            let item = &mut self.items[index];
            let needed = item.bounds.lower.saturating_sub(item.uses).min(SATISFIED as u32) as i32;
            // A satisfied item is linked too, and then overwritten by the next.
            item.left = last as u32;
            self.items[last].right = index as u32;
            last = select_unpredictable(needed > 0, index, last);
            self.open_count += usize::from(needed > 0);
            self.rings.spare[index] += select_unpredictable(needed > 0, -needed, SATISFIED);
            self.rings.review(index);
        }
        self.items[last].right = head as u32;
        self.items[head].left = last as u32;
    }
}

/// The options that can be chosen, in the order in which their nodes are laid out.
fn layout(problem: &Problem) -> Vec<OptionId> {
    let mut order: Vec<_> = problem.choosable_options().map(|(option, _)| option).collect();
    // In an arena larger than the cache, it pays to keep options that share an item together.
    if problem.entry_count() > CACHED_ENTRIES {
        order.sort_by_cached_key(|&option| {
            problem.option(option).iter().map(|entry| entry.item).min()
        });
    }
    order
}
