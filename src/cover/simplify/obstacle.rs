//! Says why a problem has no solution, where forced options alone show it.

use std::fmt::{self, Display};

use super::reduction::{Clash, Reduction};
use crate::cover::{ItemId, Problem};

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

impl Problem {
    /// A simple reason why there is no solution, found in linear time. `None` proves nothing.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let (mut reduction, mut clashes) = (Reduction::new(self), Vec::new());
        let item = reduction.settle(self, |clash| clashes.push(clash)).err()?;
        let options = reduction.incidence.options(item);
        clashes.retain(|clash| options.binary_search(&clash.option).is_ok());
        clashes.sort_unstable_by_key(|clash| clash.option);
        let needed = self.bounds()[item.index()].lower;
        Some(Obstacle { item, needed, options: options.len(), clashes })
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
