//! Says why a problem has no solution, where forced options alone show it.

use std::fmt::{self, Display};

use super::incidence::Incidence;
use super::{ItemId, OptionId, Problem};

/// A primary item that cannot be covered as often as it must be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// The item.
    pub item: ItemId,
    /// Its lower bound.
    pub needed: u32,
    /// The options that have it.
    pub options: usize,
    /// Those of them that forced options rule out.
    pub clashes: Vec<Clash>,
}

/// An option that a forced option rules out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The option that is ruled out.
    pub option: OptionId,
    /// The option that every solution would need.
    pub forced: OptionId,
    /// The item that cannot do without `forced`.
    pub forced_by: ItemId,
    /// The item over which the two clash.
    pub shared: ItemId,
}

impl Problem {
    /// A simple reason why there is no solution, found in linear time. `None` proves nothing.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let incidence = Incidence::new(self);
        let options_of = |item: usize| incidence.options(item.into());
        let items = 0..self.primary_count();
        // An item's options that are not ruled out, less those that it needs.
        let spare =
            |item: usize| options_of(item).len() as i64 - i64::from(self.bounds()[item].lower);
        let mut spare: Vec<_> = items.clone().map(spare).collect();
        let mut short = items.clone().find(|&item| spare[item] < 0);
        let mut tight: Vec<_> = items.rev().filter(|&item| spare[item] == 0).collect();
        let mut uses = vec![0; self.item_count()];
        let mut decided = vec![false; self.option_count()];
        let mut clashes = vec![None; self.option_count()];

        while short.is_none() {
            let needy = tight.pop()?;
            for &forced in options_of(needy) {
                if short.is_some() || std::mem::replace(&mut decided[forced.index()], true) {
                    continue;
                }
                for entry in self.option(forced) {
                    let shared = entry.item;
                    uses[shared.index()] += 1;
                    if uses[shared.index()]
                        != self.bounds().get(shared.index()).map_or(1, |it| it.upper)
                    {
                        continue;
                    }
                    for &option in incidence.options(shared) {
                        let agrees =
                            || entry.colour.is_some() && self.option(option).contains(entry);
                        if decided[option.index()] || agrees() {
                            continue;
                        }
                        decided[option.index()] = true;
                        clashes[option.index()] =
                            Some(Clash { option, forced, forced_by: needy.into(), shared });
                        for item in self.option(option).iter().map(|entry| entry.item.index()) {
                            match spare
                                .get_mut(item)
                                .map(|spare| std::mem::replace(spare, *spare - 1))
                            {
                                Some(1) => tight.push(item),
                                Some(0) => short = short.or(Some(item)),
                                _ => {}
                            }
                        }
                    }
                }
            }
        }
        short.map(|item| Obstacle {
            item: item.into(),
            needed: self.bounds()[item].lower,
            options: options_of(item).len(),
            clashes: options_of(item).iter().filter_map(|option| clashes[option.index()]).collect(),
        })
    }
}

impl Obstacle {
    /// The reason in words, given the names of the problem's items.
    pub fn describe(&self, items: &[impl Display]) -> impl Display {
        const MOST_QUOTED: usize = 3;
        fmt::from_fn(move |f| {
            let name = |item: ItemId| &items[item.index()];
            let (item, needed, options) = (name(self.item), self.needed, self.options);
            match (options, needed) {
                (0, _) => write!(f, "no option covers item {item}"),
                _ if self.clashes.is_empty() => {
                    write!(f, "item {item} needs {needed} options, but has only {options}")
                }
                (_, 1) => write!(f, "every option of item {item} is ruled out"),
                _ => write!(f, "item {item} needs {needed} options, but too many are ruled out"),
            }?;
            for (place, clash) in self.clashes.iter().enumerate().take(MOST_QUOTED) {
                write!(
                    f,
                    "{} option {} shares {} with option {}, which item {} cannot do without",
                    if place == 0 { ':' } else { ';' },
                    clash.option.number(),
                    name(clash.shared),
                    clash.forced.number(),
                    name(clash.forced_by),
                )?;
            }
            f.write_str(if self.clashes.len() > MOST_QUOTED { "; and so on" } else { "" })
        })
    }
}
