//! A named problem as serde data. Unlike DLX text, this can express every problem.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cover::{Builder, Colour, Cost, Entry, Invalid, ItemId, Named, OptionId};

#[derive(Serialize, Deserialize)]
struct Stored<Names> {
    items: Names,
    colours: Names,
    /// The lower and upper bound of each primary item.
    bounds: Vec<(u32, u32)>,
    /// Each entry is an item's index, and 0 or else a colour's index plus 1.
    options: Vec<Vec<(u32, u32)>>,
    /// Options past its end cost nothing. A cost after that of the last option is the base cost.
    costs: Vec<Cost>,
}

impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let problem = self.problem();
        let pairs =
            |entries: &[Entry]| entries.iter().map(|e| (e.item.0, e.colour_code())).collect();
        let base = Some(problem.base_cost()).filter(|&base| base != Cost::ZERO);
        let priced = base.map_or(problem.costs.scaled.len(), |_| problem.option_count());
        let stored = Stored {
            items: self.items(),
            colours: self.colours(),
            bounds: problem.bounds().iter().map(|bounds| (bounds.lower, bounds.upper)).collect(),
            options: problem.options().map(|(_, entries)| pairs(entries)).collect(),
            costs: (0..priced as u32)
                .map(|index| problem.cost(OptionId(index)))
                .chain(base)
                .collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<Vec<String>>::deserialize(deserializer)?;
        let problem = stored.builder().map_err(D::Error::custom)?.build();
        if problem.item_count() > stored.items.len()
            || problem.colour_count() > stored.colours.len()
        {
            return Err(D::Error::custom("an item or a colour has no name"));
        }
        Ok(Self { problem, items: stored.items, colours: stored.colours })
    }
}

impl Stored<Vec<String>> {
    fn builder(&self) -> Result<Builder, Invalid> {
        let primary = self.bounds.len();
        let mut builder = Builder::new(primary, self.items.len().saturating_sub(primary))?;
        for (item, &(lower, upper)) in self.bounds.iter().enumerate() {
            builder.set_bounds(item, lower..=upper)?;
        }
        let costs = self.costs.iter().copied().chain(std::iter::repeat(Cost::ZERO));
        for (pairs, cost) in self.options.iter().zip(costs) {
            let entry = |&(item, code): &(u32, u32)| Entry {
                item: ItemId(item),
                colour: code.checked_sub(1).map(Colour::new),
            };
            builder.add_option_with_cost(pairs.iter().map(entry), cost)?;
        }
        builder.set_base_cost(self.costs.get(self.options.len()).copied().unwrap_or_default())?;
        Ok(builder)
    }
}
