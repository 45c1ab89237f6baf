//! Checks a solution against the definition. Shares no code with the engines.

use std::collections::{HashMap, HashSet};

use super::{Bounds, ItemId, OptionId, Problem};

/// Why some options are not a solution. Messages number options and items from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Violation {
    #[error("there is no option {}", .0.number())]
    UnknownOption(OptionId),
    #[error("option {} is used twice", .0.number())]
    RepeatedOption(OptionId),
    #[error("option {} has no primary item", .0.number())]
    NoPrimaryItem(OptionId),
    #[error(
        "item {} is covered {times} times, outside its bounds {}:{}",
        .item.index() + 1, .bounds.lower, .bounds.upper
    )]
    OutOfBounds { item: ItemId, times: u32, bounds: Bounds },
    #[error(
        "options {} and {} share item {} without agreeing on a colour",
        .first.number(), .second.number(), .item.index() + 1
    )]
    Clash { item: ItemId, first: OptionId, second: OptionId },
}

impl Problem {
    /// Checks that `solution`, in any order, is a solution.
    pub fn check(&self, solution: &[OptionId]) -> Result<(), Violation> {
        self.check_against(solution, |bounds| bounds.lower)
    }

    /// Checks that `options` do not clash, although some items may need more.
    pub fn check_partial(&self, options: &[OptionId]) -> Result<(), Violation> {
        self.check_against(options, |_| 0)
    }

    fn check_against(
        &self,
        solution: &[OptionId],
        fewest: fn(Bounds) -> u32,
    ) -> Result<(), Violation> {
        let mut used = HashSet::new();
        let mut covered = vec![0; self.primary_count()];
        let mut first_uses = HashMap::new();
        for &option in solution {
            if option.index() >= self.option_count() {
                return Err(Violation::UnknownOption(option));
            }
            if !used.insert(option) {
                return Err(Violation::RepeatedOption(option));
            }
            if !self.is_choosable(option) {
                return Err(Violation::NoPrimaryItem(option));
            }
            for entry in self.option(option) {
                if self.is_primary(entry.item) {
                    covered[entry.item.index()] += 1;
                } else if let Some((first, colour)) =
                    first_uses.insert(entry.item, (option, entry.colour))
                    && (colour.is_none() || colour != entry.colour)
                {
                    return Err(Violation::Clash { item: entry.item, first, second: option });
                }
            }
        }
        for (item, (&times, &bounds)) in covered.iter().zip(self.bounds()).enumerate() {
            if !(fewest(bounds)..=bounds.upper).contains(&times) {
                return Err(Violation::OutOfBounds { item: item.into(), times, bounds });
            }
        }
        Ok(())
    }
}
