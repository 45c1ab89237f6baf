//! A problem as a 0/1 program whose rows only count columns, which is what MPS and CNF can state.
//!
//! A colour `c` of an item `x` becomes two columns, `is` and `is not`, and these rows:
//!
//! | Row | Its columns | Count |
//! |---|---|---|
//! | `x` | Each `is` of `x`, and the options that have `x` with no colour | 0 or 1 |
//! | `x=c` | `is` and `is not` | 1 |
//! | `x=c.N` | `is not` and option N, for each option that has `x:c` | 0 or 1 |
//! | `x=c.some` | `is not` and all those options | At least 1 |
//!
//! The options decide the new columns, so the program has just as many solutions as the problem.

use std::collections::BTreeMap;

use crate::cover::{Bounds, Named, OptionId, Problem};

const AT_MOST_ONE: Bounds = Bounds { lower: 0, upper: 1 };

pub struct Program<'a> {
    /// Its options are the first columns.
    pub problem: &'a Problem,
    pub column_count: usize,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    pub bounds: Bounds,
    pub columns: Vec<u32>,
}

impl Row {
    /// The upper bound, unless it cannot be passed.
    pub fn upper(&self) -> Option<usize> {
        Some(self.bounds.upper as usize).filter(|&upper| upper < self.columns.len())
    }
}

impl<'a> Program<'a> {
    /// An option with no primary item is in no row, and the writer must rule it out.
    pub fn new(named: &'a Named) -> Self {
        let problem = named.problem();
        let bounds = problem.bounds().iter().copied().chain(std::iter::repeat(AT_MOST_ONE));
        let row = |name, bounds, columns| Row { name, bounds, columns };
        let items = named.items().iter().zip(bounds);
        let mut rows =
            Vec::from_iter(items.map(|(name, bounds)| row(name.clone(), bounds, Vec::new())));
        let mut coloured = BTreeMap::<_, Vec<u32>>::new();
        for (OptionId(option), entries) in problem.choosable_options() {
            for entry in entries {
                match entry.colour {
                    None => rows[entry.item.index()].columns.push(option),
                    Some(colour) => {
                        coloured.entry((entry.item.index(), colour)).or_default().push(option)
                    }
                }
            }
        }

        let column_count = problem.option_count() + 2 * coloured.len();
        let pairs = (problem.option_count() as u32..).step_by(2).map(|is| (is, is + 1));
        for (((item, colour), mut options), (is, is_not)) in coloured.into_iter().zip(pairs) {
            let name = format!("{}={}", named.items()[item], named.colours()[colour.index()]);
            rows[item].columns.push(is);
            rows.push(row(name.clone(), Bounds::ONCE, vec![is, is_not]));
            for &option in &options {
                rows.push(row(format!("{name}.{}", option + 1), AT_MOST_ONE, vec![option, is_not]));
            }
            options.push(is_not);
            rows.push(row(format!("{name}.some"), Bounds { lower: 1, upper: u32::MAX }, options));
        }
        Self { problem, column_count, rows }
    }

    /// Whether `column` may be 1.
    pub fn allows(&self, column: usize) -> bool {
        column >= self.problem.option_count() || self.problem.is_choosable(OptionId(column as u32))
    }
}
