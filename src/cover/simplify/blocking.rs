//! Drops each option that *blocks* an item: it clashes with every option that could cover it.

use super::reduction::Reduction;
use crate::cover::colour_pairs::{ColourPairs, NO_PAIR};
use crate::cover::tally::Work;
use crate::cover::tuning::simplify::PATIENCE_PER_ENTRY;
use crate::cover::{ItemId, OptionId, Problem};

/// Examines the items in rounds, those with fewest options first, until a round is fruitless.
pub struct Blocking {
    pairs: ColourPairs,
    /// For each item and each colour pair, a bit for each of up to 64 options that has it.
    item_masks: Vec<u64>,
    pair_masks: Vec<u64>,
    /// The rest of the round, last first.
    round: Vec<ItemId>,
    /// How many live options each primary item had when it was last examined.
    examined_with: Vec<u32>,
    /// The live entries when the round began.
    began_with: usize,
    /// The work since an option was last dropped.
    fruitless: Work,
}

impl Blocking {
    pub fn new(problem: &Problem) -> Self {
        let pairs = ColourPairs::new(problem);
        Self {
            item_masks: vec![0; problem.item_count()],
            pair_masks: vec![0; pairs.items().len() + 1],
            pairs,
            round: Vec::new(),
            examined_with: vec![u32::MAX; problem.primary_count()],
            began_with: usize::MAX,
            fruitless: 0,
        }
    }

    /// Examines one item of a settled reduction and returns the work, unless none is worth it.
    pub fn examine_next(&mut self, problem: &Problem, reduction: &mut Reduction) -> Option<Work> {
        if self.fruitless > PATIENCE_PER_ENTRY * problem.entry_count() as Work {
            (self.round, self.fruitless) = (Vec::new(), 0);
        }
        let Some(item) = self.round.pop() else { return self.begin_round(reduction) };
        self.examined_with[item.index()] = reduction.live[item.index()];
        let (blockers, work) = self.blockers(problem, reduction, item);
        self.fruitless = if blockers.is_empty() { self.fruitless + work } else { 0 };
        blockers.into_iter().for_each(|option| reduction.drop(problem, option));
        Some(work)
    }

    fn begin_round(&mut self, reduction: &Reduction) -> Option<Work> {
        if std::mem::replace(&mut self.began_with, reduction.live_entries()) == self.began_with {
            return None;
        }
        let changed = (0..self.examined_with.len()).filter(|&item| {
            reduction.bounds[item].lower > 0 && reduction.live[item] < self.examined_with[item]
        });
        self.round.extend(changed.map(ItemId::from));
        self.round.sort_by_key(|item| std::cmp::Reverse(reduction.live[item.index()]));
        Some((self.examined_with.len() + self.round.len()) as Work + 1)
    }

    /// The options that block `item`, and the work of finding them.
    fn blockers(
        &mut self,
        problem: &Problem,
        reduction: &Reduction,
        item: ItemId,
    ) -> (Vec<OptionId>, Work) {
        let options: Vec<_> = reduction.live_options(item).collect();
        let Some(&first) = options.first().filter(|_| reduction.bounds[item.index()].lower > 0)
        else {
            return (Vec::new(), 1);
        };
        // Two options clash only over an item that has room for just one more.
        let is_narrow = |other: ItemId| other != item && reduction.bounds[other.index()].upper == 1;
        let mut suspects = Vec::new();
        for other in problem.option(first).iter().map(|entry| entry.item).filter(|&i| is_narrow(i))
        {
            suspects.extend(reduction.live_options(other));
        }

        let mut work = suspects.len();
        // Each sample is spread over the options, so that the first clears most suspects.
        let samples = options.len().div_ceil(64);
        for offset in 0..samples {
            if suspects.is_empty() {
                break;
            }
            let sample = options[offset..].iter().step_by(samples);
            let entries = sample.clone().enumerate().flat_map(|(bit, &option)| {
                self.pairs.entries(problem, option).map(move |entry| (bit, entry))
            });
            for (bit, (other, pair)) in entries.clone().filter(|(_, entry)| is_narrow(entry.0)) {
                self.item_masks[other.index()] |= 1 << bit;
                self.pair_masks[pair as usize] |= u64::from(pair != NO_PAIR) << bit;
            }
            let all = u64::MAX >> (64 - sample.len());
            work += (suspects.len() + 2 * sample.len()) * problem.option(first).len();
            suspects.retain(|&suspect| {
                let clashes = self.pairs.entries(problem, suspect).map(|(other, pair)| {
                    self.item_masks[other.index()] & !self.pair_masks[pair as usize]
                });
                clashes.fold(0, |all, some| all | some) == all
            });
            for (_, (other, pair)) in entries {
                (self.item_masks[other.index()], self.pair_masks[pair as usize]) = (0, 0);
            }
        }
        suspects.retain(|suspect| options.binary_search(suspect).is_err());
        (suspects, (work + options.len()) as Work)
    }
}
