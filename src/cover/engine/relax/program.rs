//! A problem, or what is left of one, as an integer program in columns that are 0 or 1.
//!
//! An option is a column, and an item is a row. Where options can share a secondary item, its colour
//! is a column too, which stands for them in the item's row; further rows keep each of those options
//! from being taken without its colour.

use super::sparse::{Sparse, transpose};
use crate::cover::lists::Lists;
use crate::cover::{Entry, OptionId, Problem};

/// The sums that a row may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub lower: i64,
    pub upper: i64,
}

impl Range {
    /// The sums that `terms` can reach.
    pub fn of(terms: &[(u32, i32)]) -> Self {
        let values = terms.iter().map(|&(_, value)| i64::from(value));
        let (lower, upper) = values.fold((0, 0), |(lo, hi), v| (lo + v.min(0), hi + v.max(0)));
        Self { lower, upper }
    }

    pub fn is_single(self) -> bool {
        self.lower == self.upper
    }

    pub fn contains(self, other: Self) -> bool {
        self.lower <= other.lower && other.upper <= self.upper
    }
}

/// A row that no solution breaks, made to cut off a fractional one.
pub struct Cut {
    pub terms: Vec<(u32, i32)>,
    pub upper: i64,
}

/// Names a column in every program that comes from one problem. An option's is its index.
pub type Label = u32;
/// The label of the first column that stands for a colour.
const FIRST_COLOUR: Label = Problem::MAX_OPTIONS as Label;

pub fn is_option(column: Label) -> bool {
    column < FIRST_COLOUR
}

pub struct Program {
    pub columns: Sparse<i32>,
    pub rows: Sparse<i32>,
    pub ranges: Vec<Range>,
    /// For each row, the sums that its terms can reach, and the size of its largest term.
    pub reaches: Vec<Range>,
    pub largest: Vec<i32>,
    /// A solution costs `offset` and the costs of its columns.
    pub costs: Vec<i128>,
    pub offset: i128,
    /// Of the columns, in increasing order.
    pub labels: Vec<Label>,
    /// The rows from here on are cuts.
    pub first_cut: usize,
    /// The greatest sum of the sizes of a column's terms.
    pub heaviest_column: i64,
    /// The columns that every solution has, and that have been taken out.
    pub taken: Vec<Label>,
}

impl Program {
    pub fn new(problem: &Problem, cost: impl Fn(OptionId) -> i128) -> Self {
        let bounds = problem.bounds().iter();
        let mut ranges: Vec<_> =
            bounds.map(|it| Range { lower: it.lower.into(), upper: it.upper.into() }).collect();
        ranges.resize(problem.item_count(), Range { lower: 0, upper: 1 });
        let colours = Colours::new(problem, &mut ranges);

        let (mut columns, mut costs, mut labels) = (Sparse::default(), Vec::new(), Vec::new());
        for (option, entries) in problem.choosable_options() {
            let plain = entries.iter().filter(|entry| entry.colour.is_none());
            let rows = plain.map(|entry| entry.item.0).chain(colours.rows_of(option));
            columns.push(rows.map(|row| (row, 1)));
            costs.push(cost(option));
            labels.push(option.0);
        }
        for (terms, label) in colours.columns.iter().zip(FIRST_COLOUR..) {
            columns.push(terms.iter().copied());
            costs.push(0);
            labels.push(label);
        }
        Self::assemble(columns, ranges, costs, labels)
    }

    /// A program with no offset, no cuts and nothing taken.
    pub fn assemble(
        columns: Sparse<i32>,
        mut ranges: Vec<Range>,
        costs: Vec<i128>,
        labels: Vec<Label>,
    ) -> Self {
        let rows = transpose(&columns, ranges.len());
        let reaches: Vec<_> = rows.iter().map(Range::of).collect();
        for (range, reach) in ranges.iter_mut().zip(&reaches) {
            // A range that is out of reach stays so, but only just, lest its sums overflow.
            range.lower = range.lower.min(reach.upper + 1);
            range.upper = range.upper.min(reach.upper.max(range.lower));
            range.lower = range.lower.max(reach.lower.min(range.upper));
        }
        let size = |term: &(u32, i32)| term.1.abs();
        let weight = |line: &[(u32, i32)]| line.iter().map(size).map(i64::from).sum();
        Self {
            largest: rows.iter().map(|row| row.iter().map(size).max().unwrap_or(0)).collect(),
            heaviest_column: columns.iter().map(weight).max().unwrap_or(0),
            first_cut: ranges.len(),
            columns,
            rows,
            ranges,
            reaches,
            costs,
            offset: 0,
            labels,
            taken: Vec::new(),
        }
    }

    pub fn column_count(&self) -> usize {
        self.costs.len()
    }

    pub fn row_count(&self) -> usize {
        self.ranges.len()
    }

    /// The rows in which `column` has a term.
    pub fn rows_of(&self, column: u32) -> impl Iterator<Item = usize> + Clone {
        self.columns.get(column as usize).iter().map(|&(row, _)| row as usize)
    }

    /// The column with this label, unless it has been taken out.
    pub fn column(&self, label: Label) -> Option<u32> {
        self.labels.binary_search(&label).ok().map(|column| column as u32)
    }
}

/// What colours add to a program.
#[derive(Default)]
struct Colours {
    columns: Sparse<i32>,
    /// The rows of each option's coloured entries; no lists at all if there are no colours.
    rows: Lists<u32>,
}

impl Colours {
    /// Adds the ranges of the new rows to `ranges`.
    fn new(problem: &Problem, ranges: &mut Vec<Range>) -> Self {
        if !problem.has_colours() {
            return Self::default();
        }
        let is_single = |entry: &&Entry| {
            problem.bounds().get(entry.item.index()).is_some_and(|bounds| bounds.upper == 1)
        };
        let mut uses = Vec::new();
        for (option, entries) in problem.choosable_options() {
            // Options that share an item of bound 1 can share a row, which is then tighter.
            let clique = entries.iter().find(is_single).map(|entry| entry.item).ok_or(option);
            let coloured = entries.iter().filter(|entry| entry.colour.is_some());
            uses.extend(coloured.map(|&entry| (entry, clique, option)));
        }
        uses.sort_unstable();

        let (mut columns, mut rows) = (Sparse::default(), Vec::new());
        for uses in uses.chunk_by(|a, b| a.0 == b.0) {
            let item = uses[0].0.item.0;
            // If no two of them can be taken together, the colour makes no difference.
            if uses[0].1 == uses[uses.len() - 1].1 {
                rows.extend(uses.iter().map(|&(.., option)| (option.0, item)));
                continue;
            }
            let links = uses.chunk_by(|a, b| a.1 == b.1).map(|clique| {
                let row = ranges.len() as u32;
                ranges.push(Range { lower: -1, upper: 0 });
                rows.extend(clique.iter().map(|&(.., option)| (option.0, row)));
                (row, -1)
            });
            columns.push([(item, 1)].into_iter().chain(links));
        }
        Self { columns, rows: Lists::sorted(problem.option_count(), rows.into_iter()) }
    }

    fn rows_of(&self, option: OptionId) -> impl Iterator<Item = u32> {
        let rows = if self.rows.len() == 0 { &[] } else { self.rows.get(option.index()) };
        rows.iter().copied()
    }
}
