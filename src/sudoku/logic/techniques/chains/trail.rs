//! What one assumption forces, breadth first, with the cause of each fact.

use super::web::{Fact, Group, Links, Web};

/// How far an assumption is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pursuit {
    /// By the links of the board as it stands, along chains of at most this length.
    Static(usize),
    /// Also by the strong links that appear as candidates fall, up to the first contradiction.
    Dynamic,
}

impl Pursuit {
    pub const STATIC: Self = Self::Static(usize::MAX);
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The number of facts that this one rests on, itself included; 0 if it is not known.
    length: u16,
    /// The last of its causes to become known.
    trigger: Fact,
}

pub(super) struct Trail<'a> {
    web: &'a Web,
    /// By [`Fact::index`].
    entries: Vec<Entry>,
    /// For each true node, the group in which it was the last one left.
    groups: Vec<Group>,
    /// The first `known` are the facts as they became known, the assumption first.
    order: Vec<Fact>,
    known: usize,
    /// A fact that came after its opposite. It has an entry, but is not in `order`.
    clash: Option<Fact>,
}

impl<'a> Trail<'a> {
    pub fn new(web: &'a Web) -> Self {
        Self {
            web,
            entries: vec![Entry::default(); 2 * web.len()],
            groups: vec![Group::default(); web.len()],
            order: vec![Fact::default(); 2 * web.len() + 1],
            known: 0,
            clash: None,
        }
    }

    pub fn of(web: &'a Web, assumption: Fact, links: Links, pursuit: Pursuit) -> Self {
        let mut trail = Self::new(web);
        trail.follow(assumption, links, pursuit);
        trail
    }

    /// Forgets the last assumption, and follows this one.
    pub fn follow(&mut self, assumption: Fact, links: Links, pursuit: Pursuit) {
        for fact in self.order[..self.known].iter().chain(&self.clash) {
            self.entries[fact.index()].length = 0;
        }
        self.entries[assumption.index()].length = 1;
        (self.order[0], self.known) = (assumption, 1);
        self.clash = self.spread(links, pursuit).err();
    }

    /// Fails with the fact that contradicts an earlier one.
    fn spread(&mut self, links: Links, pursuit: Pursuit) -> Result<(), Fact> {
        let web = self.web;
        let mut remainders = web.remainders;
        let mut next = 0;
        if self.assumption().is_true() {
            self.exclude_rivals(self.assumption(), links, pursuit)?;
        }
        while let Some(&fact) = self.order[..self.known].get(next) {
            next += 1;
            if fact.is_true() {
                continue;
            }
            if matches!(pursuit, Pursuit::Static(limit) if self.length(fact) >= limit) {
                break;
            }
            // All that this fact makes true is known before any of that takes effect.
            let known = self.known;
            for &group in &web.nodes[fact.node()].groups[links.strong()] {
                let remainder = remainders[group.index()].without(fact.node());
                if pursuit == Pursuit::Dynamic {
                    remainders[group.index()] = remainder;
                }
                if let Some(last) = remainder.last() {
                    self.affirm(last, fact, group, pursuit)?;
                }
            }
            for index in known..self.known {
                self.exclude_rivals(self.order[index], links, pursuit)?;
            }
        }
        Ok(())
    }

    /// Learns that `node` is true, since `trigger` has left it alone in `group`.
    fn affirm(
        &mut self,
        node: usize,
        trigger: Fact,
        group: Group,
        pursuit: Pursuit,
    ) -> Result<(), Fact> {
        let fact = Fact::new(node, true);
        if self.length(fact) != 0 {
            return Ok(());
        }
        let length = self.entries[trigger.index()].length + 1;
        self.entries[fact.index()] = Entry { length, trigger };
        self.groups[node] = group;
        if self.web.size_of(group) > 2 {
            self.entries[fact.index()].length = self.count_unseen(fact, &mut Seen::new());
        }
        if pursuit == Pursuit::Dynamic && self.length(!fact) != 0 {
            return Err(fact);
        }
        self.order[self.known] = fact;
        self.known += 1;
        Ok(())
    }

    fn exclude_rivals(
        &mut self,
        trigger: Fact,
        links: Links,
        pursuit: Pursuit,
    ) -> Result<(), Fact> {
        let effect = Entry { length: self.entries[trigger.index()].length + 1, trigger };
        for rival in self.web.weak(trigger.node(), links) {
            let fact = Fact::new(rival, false);
            // Whether a fact is new is as good as random, so there is no branch on it.
            let entry = &mut self.entries[fact.index()];
            let is_new = entry.length == 0;
            *entry = std::hint::select_unpredictable(is_new, effect, *entry);
            if pursuit == Pursuit::Dynamic && self.length(!fact) != 0 {
                return Err(fact);
            }
            self.order[self.known] = fact;
            self.known += usize::from(is_new);
        }
        Ok(())
    }

    /// Adds `fact` and all that it rests on to `seen`, and says how many were new.
    fn count_unseen(&self, mut fact: Fact, seen: &mut Seen) -> u16 {
        let mut count = 0;
        while seen.insert(fact) {
            count += 1;
            if fact == self.assumption() {
                break;
            }
            let trigger = self.entries[fact.index()].trigger;
            if fact.is_true() && self.web.size_of(self.group(fact)) > 2 {
                for node in self.web.members(self.group(fact)) {
                    if node != fact.node() && node != trigger.node() {
                        count += self.count_unseen(Fact::new(node, false), seen);
                    }
                }
            }
            fact = trigger;
        }
        count
    }

    pub fn web(&self) -> &'a Web {
        self.web
    }

    pub fn assumption(&self) -> Fact {
        self.order[0]
    }

    /// The facts as they became known, up to any contradiction.
    pub fn facts(&self) -> impl Iterator<Item = Fact> + Clone {
        self.order[..self.known].iter().copied()
    }

    /// The fact that contradicted an earlier one.
    pub fn clash(&self) -> Option<Fact> {
        self.clash
    }

    /// The length of the chain to `fact`, if it is among the [`facts`](Self::facts).
    pub fn length_to(&self, fact: Fact) -> Option<usize> {
        Some(self.length(fact)).filter(|&length| length != 0 && Some(fact) != self.clash)
    }

    /// The total length of the chains to both sides of the contradiction, if there is one.
    pub fn refutation_length(&self) -> Option<usize> {
        self.clash.map(|clash| self.length(clash) + self.length(!clash))
    }

    fn length(&self, fact: Fact) -> usize {
        self.entries[fact.index()].length.into()
    }

    /// The group in which a true `fact` other than the assumption was forced.
    pub fn group(&self, fact: Fact) -> Group {
        self.groups[fact.node()]
    }

    /// The facts that together force a `fact` other than the assumption.
    pub fn causes(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let trigger = self.entries[fact.index()].trigger;
        let group = fact.is_true().then(|| self.web.members(self.group(fact)));
        let others = group.into_iter().flatten().map(|node| Fact::new(node, false));
        others.filter(move |&cause| cause != !fact && cause != trigger).chain([trigger])
    }

    /// In a static trail, the chain from `fact` back to the assumption.
    pub fn chain_back(&self, fact: Fact) -> impl Iterator<Item = Fact> + Clone {
        let cause = |fact: &Fact| Some(self.entries[fact.index()].trigger);
        std::iter::successors(Some(fact), cause).take(self.length(fact))
    }

    /// The `goal` and all that it rests on, causes first.
    pub fn proof(&self, goal: Fact) -> Vec<Fact> {
        let mut seen = Seen::new();
        self.count_unseen(goal, &mut seen);
        self.facts().chain(self.clash).filter(|&fact| !seen.insert(fact)).collect()
    }
}

/// A set of facts.
struct Seen([u64; (2 * 729_usize).div_ceil(64)]);

impl Seen {
    const fn new() -> Self {
        Self([0; _])
    }

    /// Whether `fact` is new.
    fn insert(&mut self, fact: Fact) -> bool {
        let (word, bit) = (&mut self.0[fact.index() / 64], 1 << (fact.index() % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
