//! Finishes a small subtree at fixed prices, where a node costs a hundredth of a new bound.
//!
//! A node is a list of options by reduced cost, each a mask of items. Its child keeps those that
//! miss the option taken, as far down the list as the slack allows.

use rustc_hash::FxHashMap;

use super::bound::Relaxation;
use crate::cover::engine::links::Links;
use crate::cover::{Entry, OptionId, Problem};

type Mask = u128;

/// Counts of options are kept in this many bits, one mask for each.
const PLANES: usize = 6;

#[derive(Clone, Copy, Default)]
struct Candidate {
    /// A bit for each entry: for each item, in each of its colours.
    entries: Mask,
    reduced: i64,
    option: u32,
}

/// A subtree, packed. It is kept between uses for its memory.
#[derive(Clone, Default)]
pub struct Dash {
    bits: FxHashMap<Entry, u32>,
    /// For each bit, the bits that clash with it.
    clashes: Vec<Mask>,
    /// The lists of the nodes on the current path, one after another.
    lists: Vec<Candidate>,
    /// The primary items, and the most of them that one option has.
    needed: Mask,
    longest: i64,
    taken: Vec<OptionId>,
    /// How far a solution's reduced costs may exceed the bound.
    slack: i64,
    /// The options looked at so far, and the number at which to give up.
    pub work: u64,
    give_up_at: u64,
}

/// The search ran out of work.
struct Winded;

/// Takes a solution and returns the slack that is left after it.
type Offer<'a> = &'a mut dyn FnMut(&[OptionId]) -> i128;

impl Dash {
    /// Offers every solution within `slack` of the current level's bound, and returns true; unless
    /// the subtree does not fit in masks, has multiplicities, or needs more than `work`.
    pub fn finish(
        &mut self,
        (problem, links, relaxation): (&Problem, &Links, &Relaxation),
        slack: i128,
        work: u64,
        offer: Offer,
    ) -> bool {
        (self.slack, self.give_up_at) = (narrow(slack), self.work + work);
        self.pack(problem, links, relaxation).is_some()
            && self.search(0, self.lists.len(), self.needed, 0, offer).is_ok()
    }

    fn pack(&mut self, problem: &Problem, links: &Links, relaxation: &Relaxation) -> Option<()> {
        self.bits.clear();
        self.clashes.clear();
        self.lists.clear();
        (self.needed, self.longest) = (0, 1);
        for item in links.open_items() {
            let bounds = problem.bounds()[item.index()];
            (links.uses(item) + 1 == bounds.upper).then_some(())?;
            self.needed |= self.bit(item.into())?;
        }
        for &option in relaxation.options() {
            let reduced = relaxation.reduced_cost(option);
            if reduced > self.slack {
                continue;
            }
            let mut entries = 0;
            for &entry in problem.option(option) {
                let bit = self.bit(entry)?;
                (bit & self.needed != 0 || !problem.is_primary(entry.item)).then_some(())?;
                entries |= bit;
            }
            self.longest = self.longest.max((entries & self.needed).count_ones().into());
            self.lists.push(Candidate { entries, reduced, option: option.0 });
            self.work += 32;
        }
        self.lists.sort_unstable_by_key(|candidate| candidate.reduced);
        self.taken.clear();
        self.taken.extend(links.taken());
        Some(())
    }

    fn bit(&mut self, entry: Entry) -> Option<Mask> {
        if let Some(&bit) = self.bits.get(&entry) {
            return Some(1 << bit);
        }
        let bit = self.clashes.len() as u32;
        let mask = Mask::checked_shl(1, bit)?;
        let mut clashes = if entry.colour.is_some() { 0 } else { mask };
        for (_, &other) in self.bits.iter().filter(|(other, _)| other.item == entry.item) {
            self.clashes[other as usize] |= mask;
            clashes |= 1 << other;
        }
        self.clashes.push(clashes);
        self.bits.insert(entry, bit);
        Some(mask)
    }

    /// Covers `open` from `lists[start..end]`, with `used` of the slack gone.
    fn search(
        &mut self,
        start: usize,
        end: usize,
        open: Mask,
        used: i64,
        offer: Offer,
    ) -> Result<(), Winded> {
        if open == 0 {
            self.slack = narrow(offer(&self.taken));
            return Ok(());
        }
        self.work += 8 * (end - start) as u64 + 32;
        if self.work > self.give_up_at {
            return Err(Winded);
        }
        let item = self.scarcest_item(&self.lists[start..end], open, self.slack - used);
        if item == 0 {
            return Ok(());
        }
        if self.lists.len() < 2 * end - start {
            self.lists.resize(2 * end - start, Candidate::default());
        }
        for index in start..end {
            let chosen = self.lists[index];
            if chosen.entries & item == 0 {
                continue;
            } else if chosen.reduced > self.slack - used {
                break;
            }
            let blocked = bits(chosen.entries).fold(0, |blocked, bit| blocked | self.clashes[bit]);
            // The bound counts on every negative reduced cost, so losing one uses slack too.
            let mut used = used + chosen.reduced;
            let (list, child) = self.lists[start..].split_at_mut(end - start);
            let mut kept = 0;
            let negative = list.iter().take_while(|other| other.reduced < 0).count();
            for other in &list[..negative] {
                let fits = other.entries & blocked == 0;
                child[kept] = *other;
                kept += usize::from(fits);
                used -= if fits { 0 } else { other.reduced };
            }
            let slack = self.slack - used;
            for other in list[negative..].iter().take_while(|other| other.reduced <= slack) {
                child[kept] = *other;
                kept += usize::from(other.entries & blocked == 0);
                self.work += 2;
            }
            if slack >= 0 {
                self.taken.push(OptionId(chosen.option));
                self.search(end, end + kept, open & !chosen.entries, used, offer)?;
                self.taken.pop();
            }
        }
        Ok(())
    }

    /// The bit of the open item with the fewest options, or 0 if they cannot all be afforded.
    fn scarcest_item(&self, list: &[Candidate], open: Mask, slack: i64) -> Mask {
        if list.iter().fold(open, |unseen, candidate| unseen & !candidate.entries) != 0 {
            return 0;
        }
        // Each item costs at least its share of the first option that has it.
        let (mut unseen, mut shares) = (open, 0);
        for candidate in list {
            shares +=
                i64::from((unseen & candidate.entries).count_ones()) * candidate.reduced.max(0);
            unseen &= !candidate.entries;
            if unseen == 0 {
                break;
            }
        }
        if shares / self.longest > slack {
            return 0;
        }
        let mut planes = [0; PLANES];
        for candidate in list {
            let mut carry = candidate.entries;
            for plane in &mut planes[..PLANES - 1] {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
            planes[PLANES - 1] |= carry;
        }
        let fewer =
            |items: Mask, plane: &Mask| if items & !plane == 0 { items } else { items & !plane };
        let fewest = planes.iter().rev().fold(open, fewer);
        fewest & fewest.wrapping_neg()
    }
}

/// A slack too large to hold is one that no solution can use up.
fn narrow(slack: i128) -> i64 {
    slack.clamp(-1, (i64::MAX / 2).into()) as i64
}

fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
