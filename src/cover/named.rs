//! Problems whose items and colours are named by strings or by the caller's own types.

use std::collections::hash_map::Entry as Slot;
use std::fmt::{self, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Builder, Colour, Cost, Entry, Invalid, ItemId, OptionId, Problem};

/// A [`Problem`] with the names of its items, of type `I`, and of its colours, of type `C`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<I = String, C = I> {
    pub(super) problem: Problem,
    pub(super) items: Vec<I>,
    pub(super) colours: Vec<C>,
}

impl<I, C> Named<I, C> {
    /// The problem, to search.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The problem without its names.
    pub fn into_problem(self) -> Problem {
        self.problem
    }

    /// The name of each item, by its index.
    pub fn items(&self) -> &[I] {
        &self.items
    }

    /// The name of each colour, by its index.
    pub fn colours(&self) -> &[C] {
        &self.colours
    }

    /// The items of `option`, each with its colour if it has one.
    pub fn option(&self, option: OptionId) -> impl ExactSizeIterator<Item = (&I, Option<&C>)> {
        self.problem.option(option).iter().map(|entry| {
            let colour = entry.colour.map(|colour| &self.colours[colour.index()]);
            (&self.items[entry.item.index()], colour)
        })
    }

    /// The same problem under other names.
    pub fn rename<J, D>(self, item: impl FnMut(I) -> J, colour: impl FnMut(C) -> D) -> Named<J, D> {
        Named {
            problem: self.problem,
            items: self.items.into_iter().map(item).collect(),
            colours: self.colours.into_iter().map(colour).collect(),
        }
    }
}

impl<I: Display, C: Display> Named<I, C> {
    /// `option` as a line of a DLX file, such as `tea cup:B |5`.
    pub fn option_text(&self, option: OptionId) -> impl Display {
        fmt::from_fn(move |f| {
            for (place, (item, colour)) in self.option(option).enumerate() {
                write!(f, "{}{item}", if place > 0 { " " } else { "" })?;
                colour.map_or(Ok(()), |colour| write!(f, ":{colour}"))?;
            }
            match self.problem.cost(option) {
                Cost::ZERO => Ok(()),
                cost => write!(f, " |{cost}"),
            }
        })
    }
}

impl Named<usize> {
    /// Names the items and colours of `problem` by their numbers, from 1.
    pub fn numbered(problem: Problem) -> Self {
        let items = (1..=problem.item_count()).collect();
        let colours = (1..=problem.colour_count()).collect();
        Self { problem, items, colours }
    }
}

/// Builds a problem whose items are named by any hashable type.
///
/// ```
/// use pavane::cover::NamedBuilder;
///
/// let mut menu = NamedBuilder::new(["tea", "cake"], ["cup"])?;
/// menu.set_bounds(&"cake", 1..=2)?;
/// menu.add_option(["tea", "cake"])?;
/// let slice = menu.add_entries([("cake", None), ("cup", Some("blue"))], 3)?;
/// assert_eq!(menu.build().option_text(slice).to_string(), "cake cup:blue |3");
/// # Ok::<(), pavane::cover::Invalid<&str>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedBuilder<I, C = I> {
    builder: Builder,
    items: Interner<I>,
    colours: Interner<C>,
}

impl<I: Clone + Eq + Hash> NamedBuilder<I> {
    /// Starts a problem with these items. Its colours, if any, are of the same type.
    pub fn new(
        primary: impl IntoIterator<Item = I>,
        secondary: impl IntoIterator<Item = I>,
    ) -> Result<Self, Invalid<I>> {
        Self::with_colours(primary, secondary)
    }
}

impl<I: Clone + Eq + Hash, C: Clone + Eq + Hash> NamedBuilder<I, C> {
    /// Starts a problem with these items, whose colours are of a type of their own.
    pub fn with_colours(
        primary: impl IntoIterator<Item = I>,
        secondary: impl IntoIterator<Item = I>,
    ) -> Result<Self, Invalid<I>> {
        let mut items = Interner::new();
        primary.into_iter().try_for_each(|item| items.declare(item))?;
        let primary = items.names.len();
        secondary.into_iter().try_for_each(|item| items.declare(item))?;
        let builder = Builder::new(primary, items.names.len() - primary)
            .map_err(|invalid| items.name(invalid))?;
        Ok(Self { builder, items, colours: Interner::new() })
    }

    /// Sets how many of a solution's options may contain the primary `item`.
    pub fn set_bounds(&mut self, item: &I, bounds: RangeInclusive<u32>) -> Result<(), Invalid<I>> {
        let item = self.items.find(item)?;
        self.builder.set_bounds(item.index(), bounds).map_err(|invalid| self.items.name(invalid))
    }

    /// Adds an option of uncoloured items. After an error the problem is as it was.
    pub fn add_option(
        &mut self,
        items: impl IntoIterator<Item = I>,
    ) -> Result<OptionId, Invalid<I>> {
        self.add_entries(items.into_iter().map(|item| (item, None)), 0)
    }

    /// Adds an option with a cost, whose items may have colours. After an error the problem is as
    /// it was.
    pub fn add_entries(
        &mut self,
        entries: impl IntoIterator<Item = (I, Option<C>)>,
        cost: impl Into<Cost>,
    ) -> Result<OptionId, Invalid<I>> {
        entries
            .into_iter()
            .try_for_each(|(item, colour)| self.push_entry(&item, colour))
            .and_then(|()| self.end_option(cost.into()))
            .inspect_err(|_| self.builder.abandon_option())
    }

    /// The finished problem, with its names.
    pub fn build(self) -> Named<I, C> {
        Named {
            problem: self.builder.build(),
            items: self.items.names,
            colours: self.colours.names,
        }
    }

    /// Adds one entry to the option under way.
    fn push_entry(&mut self, item: &I, colour: Option<C>) -> Result<(), Invalid<I>> {
        let item = self.items.find(item)?;
        let colour = colour.map(|colour| Colour::new(self.colours.intern(colour).0));
        self.builder.push_entry(Entry { item, colour }).map_err(|invalid| self.items.name(invalid))
    }

    /// Ends the option under way.
    fn end_option(&mut self, cost: Cost) -> Result<OptionId, Invalid<I>> {
        self.builder.end_option(cost).map_err(|invalid| self.items.name(invalid))
    }
}

/// Numbers names in the order in which they first appear.
#[derive(Clone, Debug)]
struct Interner<T> {
    names: Vec<T>,
    indices: FxHashMap<T, u32>,
}

impl<T: Clone + Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self { names: Vec::new(), indices: FxHashMap::default() }
    }

    /// The index of `name`, and whether it is new.
    fn intern(&mut self, name: T) -> (u32, bool) {
        match self.indices.entry(name) {
            Slot::Occupied(slot) => (*slot.get(), false),
            Slot::Vacant(slot) => {
                self.names.push(slot.key().clone());
                (*slot.insert(self.names.len() as u32 - 1), true)
            }
        }
    }

    fn declare(&mut self, item: T) -> Result<(), Invalid<T>> {
        match self.intern(item) {
            (_, true) => Invalid::check_size(self.names.len(), Problem::MAX_ITEMS, "items"),
            (index, false) => Err(self.name(Invalid::DeclaredTwice(index as usize))),
        }
    }

    fn find(&self, item: &T) -> Result<ItemId, Invalid<T>> {
        let index = self.indices.get(item).ok_or_else(|| Invalid::Undeclared(item.clone()))?;
        Ok(ItemId(*index))
    }

    fn name(&self, invalid: Invalid) -> Invalid<T> {
        invalid.map(|index| self.names[index].clone())
    }
}
