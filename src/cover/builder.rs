//! Builds a problem from item indices. All validation is here.

use std::ops::RangeInclusive;

use super::cost::Costs;
use super::{Bounds, Cost, CostError, Entry, ItemId, OptionId, Problem};

/// Why some items and options are not a problem. `I` is the type that names an item.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Invalid<I = usize> {
    #[error("item {0:?} is declared twice")]
    DeclaredTwice(I),
    #[error("item {0:?} is not declared")]
    Undeclared(I),
    #[error("item {0:?} occurs twice in one option")]
    Repeated(I),
    #[error("item {0:?} is primary, and only a secondary item can have a colour")]
    ColouredPrimary(I),
    #[error("item {0:?} is secondary, and only a primary item can have bounds")]
    BoundedSecondary(I),
    #[error("item {0:?} has an upper bound of 0; it must be at least 1")]
    UpperBoundZero(I),
    #[error("item {0:?} has a lower bound above its upper bound")]
    BoundsReversed(I),
    #[error("a problem may have at most {limit} {what}")]
    TooLarge { what: &'static str, limit: usize },
    #[error(transparent)]
    Cost(#[from] CostError),
}

impl<I> Invalid<I> {
    /// The same fault, with its item named in another way.
    pub fn map<J>(self, rename: impl FnOnce(I) -> J) -> Invalid<J> {
        match self {
            Self::DeclaredTwice(item) => Invalid::DeclaredTwice(rename(item)),
            Self::Undeclared(item) => Invalid::Undeclared(rename(item)),
            Self::Repeated(item) => Invalid::Repeated(rename(item)),
            Self::ColouredPrimary(item) => Invalid::ColouredPrimary(rename(item)),
            Self::BoundedSecondary(item) => Invalid::BoundedSecondary(rename(item)),
            Self::UpperBoundZero(item) => Invalid::UpperBoundZero(rename(item)),
            Self::BoundsReversed(item) => Invalid::BoundsReversed(rename(item)),
            Self::TooLarge { what, limit } => Invalid::TooLarge { what, limit },
            Self::Cost(error) => Invalid::Cost(error),
        }
    }

    #[inline]
    pub(super) fn check_size(size: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if size > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }
}

/// Builds a [`Problem`] whose items are numbered. For names, use a
/// [`NamedBuilder`](super::NamedBuilder).
///
/// ```
/// use pavane::cover::{Builder, Colour, Entry};
///
/// // Items 0 and 1 are primary; item 2 is secondary.
/// let mut builder = Builder::new(2, 1)?;
/// builder.set_bounds(1, 0..=2)?;
/// builder.add_option([0, 1])?;
/// builder.add_option_with_cost([Entry::from(1), Entry::coloured(2, Colour::new(0))], 5)?;
/// assert_eq!(builder.build().option_count(), 2);
/// # Ok::<(), pavane::cover::Invalid>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder {
    problem: Problem,
    /// For each item, the number (from 1) of the last option that has it.
    last_option: Vec<u32>,
}

impl Builder {
    /// Starts a problem with items `0..primary`, each wanted once, and `secondary` more after them.
    pub fn new(primary: usize, secondary: usize) -> Result<Self, Invalid> {
        let item_count = primary.saturating_add(secondary);
        Invalid::check_size(item_count, Problem::MAX_ITEMS, "items")?;
        let problem = Problem {
            bounds: vec![Bounds::ONCE; primary],
            item_count,
            starts: vec![0],
            entries: Vec::new(),
            costs: Costs::default(),
            colour_count: 0,
        };
        Ok(Self { problem, last_option: vec![0; item_count] })
    }

    /// Makes room for this many more options and entries.
    pub fn reserve(&mut self, options: usize, entries: usize) {
        self.problem.starts.reserve(options.min(Problem::MAX_OPTIONS));
        self.problem.entries.reserve(entries.min(Problem::MAX_ENTRIES));
    }

    /// Sets how many of a solution's options may contain the primary `item`.
    pub fn set_bounds(&mut self, item: usize, bounds: RangeInclusive<u32>) -> Result<(), Invalid> {
        let (lower, upper) = bounds.into_inner();
        if item >= self.problem.item_count {
            return Err(Invalid::Undeclared(item));
        }
        let slot = self.problem.bounds.get_mut(item).ok_or(Invalid::BoundedSecondary(item))?;
        if upper == 0 {
            return Err(Invalid::UpperBoundZero(item));
        }
        if lower > upper {
            return Err(Invalid::BoundsReversed(item));
        }
        *slot = Bounds { lower, upper };
        Ok(())
    }

    /// Adds an option of item indices or [`Entry`]s. After an error the builder is as it was.
    #[inline]
    pub fn add_option(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<OptionId, Invalid> {
        self.add_option_with_cost(entries, 0)
    }

    /// Adds an option that costs an integer or a [`Cost`]. After an error the builder is as it was.
    pub fn add_option_with_cost(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        cost: impl Into<Cost>,
    ) -> Result<OptionId, Invalid> {
        entries
            .into_iter()
            .try_for_each(|entry| self.push_entry(entry.into()))
            .and_then(|()| self.end_option(cost.into()))
            .inspect_err(|_| self.abandon_option())
    }

    /// Sets what every solution costs besides its options.
    pub fn set_base_cost(&mut self, cost: impl Into<Cost>) -> Result<(), Invalid> {
        self.problem.costs.base = self.problem.costs.admit(cost.into())?;
        Ok(())
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        self.problem
    }

    /// Adds one entry to the option under way.
    #[inline]
    pub(super) fn push_entry(&mut self, entry: Entry) -> Result<(), Invalid> {
        let problem = &mut self.problem;
        let (item, number) = (entry.item.index(), problem.starts.len() as u32);
        let last_option = self.last_option.get_mut(item).ok_or(Invalid::Undeclared(item))?;
        if *last_option == number {
            return Err(Invalid::Repeated(item));
        }
        if let Some(colour) = entry.colour {
            if problem.is_primary(entry.item) {
                return Err(Invalid::ColouredPrimary(item));
            }
            Invalid::check_size(colour.index() + 1, Problem::MAX_ENTRIES, "colours")?;
        }
        Invalid::check_size(problem.entries.len() + 1, Problem::MAX_ENTRIES, "entries")?;
        *last_option = number;
        problem.entries.push(entry);
        Ok(())
    }

    /// Ends the option under way.
    #[inline]
    pub(super) fn end_option(&mut self, cost: Cost) -> Result<OptionId, Invalid> {
        let problem = &mut self.problem;
        let option = OptionId(problem.option_count() as u32);
        Invalid::check_size(option.number(), Problem::MAX_OPTIONS, "options")?;
        if cost != Cost::ZERO {
            let scaled = problem.costs.admit(cost)?;
            problem.costs.scaled.resize(option.index(), 0);
            problem.costs.scaled.push(scaled);
        }
        problem.starts.push(problem.entries.len() as u32);
        let colours = problem.option(option).iter().map(|entry| entry.colour_code()).max();
        problem.colour_count = problem.colour_count.max(colours.unwrap_or(0) as usize);
        Ok(option)
    }

    /// Forgets the option under way.
    pub(super) fn abandon_option(&mut self) {
        let start = self.problem.starts[self.problem.option_count()] as usize;
        for Entry { item: ItemId(item), .. } in self.problem.entries.drain(start..) {
            self.last_option[item as usize] = 0;
        }
    }
}
