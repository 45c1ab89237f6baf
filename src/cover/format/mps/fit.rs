//! States a linear model as a cover problem, or names the first part of it that does not fit.
//!
//! A row whose coefficients are all alike counts its columns, so it is an item with bounds.

use std::fmt::Display;

use super::model::{Model, Row};
use crate::cover::format::error::ReadError;
use crate::cover::{Builder, Cost, Invalid, Named};

/// What a division may be off by, when it should give a whole number.
const TOLERANCE: f64 = 1e-9;

/// How many of a row's columns may be 1, or what one column may be.
#[derive(Clone, Copy)]
struct Span {
    least: i64,
    most: i64,
}

impl Span {
    fn new([a, b]: [f64; 2]) -> Self {
        Self { least: (a - TOLERANCE).ceil() as i64, most: (b + TOLERANCE).floor() as i64 }
    }

    fn is_packing(self) -> bool {
        self.least <= 0 && self.most == 1
    }
}

pub fn fit(model: Model) -> Result<Named, ReadError> {
    let spans = spans(&model)?;
    let rows_of = |column: usize| {
        model.entries[model.columns[column].entries.clone()].iter().map(|&(row, _)| row as usize)
    };
    let values = |column: usize| {
        let own = Span::new(model.columns[column].limits());
        Span {
            most: rows_of(column).map(|row| spans[row].most.max(0)).fold(own.most, i64::min),
            ..own
        }
    };

    // An option with no primary item is never chosen, so each that may be chosen needs one.
    let mut uses = vec![0; spans.len()];
    let mut is_secondary = Vec::from_iter(spans.iter().map(|span| span.is_packing()));
    for column in (0..model.columns.len()).filter(|&column| values(column).most > 0) {
        let has_primary = rows_of(column).any(|row| !spans[row].is_packing());
        for row in rows_of(column) {
            uses[row] += 1;
            is_secondary[row] &= has_primary;
        }
    }

    let mut items = Items::default();
    let mut row_items = Vec::new();
    for (row, span) in spans.iter().enumerate() {
        let name = model.row_names[row].clone();
        row_items.push(match (span.most < span.least.max(0), uses[row]) {
            (true, _) => items.impossible(name),
            (_, 0) if span.least <= 0 && span.most != 1 => None,
            _ if is_secondary[row] => Some(items.secondary(name)),
            (_, uses) => {
                let least = span.least.clamp(0, uses + 1);
                let most =
                    if span.most == i64::MAX { uses } else { span.most.min(u32::MAX.into()) };
                Some(items.primary(name, least, most.max(least)))
            }
        });
    }
    let mut own_items = Vec::new();
    for (column, name) in model.column_names.iter().enumerate() {
        let (Span { least, most }, name) = (values(column), || format!("column_{name}"));
        if most > 1 {
            return Err(misfit(&model, column, "it may be above 1, but must be binary"));
        }
        own_items.push(match (least, most) {
            _ if least > most => items.impossible(name()),
            (_, 0) => Some(items.secondary(name())),
            (0, _) if rows_of(column).any(|row| row_items[row].is_some()) => None,
            _ => Some(items.primary(name(), least, 1)),
        });
    }

    let signed = |cost: Cost| if model.maximises { -cost } else { cost };
    let mut builder = items.builder().map_err(ReadError::unfit)?;
    for (column, &own) in own_items.iter().enumerate() {
        let may_be_chosen = values(column).most > 0;
        let rows = rows_of(column).filter(|_| may_be_chosen).filter_map(|row| row_items[row]);
        let cost = signed(model.columns[column].cost.unwrap_or_default());
        builder
            .add_option_with_cost(rows.chain(own).map(|item| items.index(item)), cost)
            .map_err(|why| misfit(&model, column, why))?;
    }
    let (constant, line) = model.constant;
    builder.set_base_cost(signed(constant)).map_err(|why| ReadError::on_line(line, why))?;
    let names = items.primary.into_iter().map(|(name, _)| name).chain(items.secondary);
    Ok(Named { problem: builder.build(), items: names.collect(), colours: Vec::new() })
}

/// The span of each row, provided that the columns are whole and the rows only count them.
fn spans(model: &Model) -> Result<Vec<Span>, ReadError> {
    // For each row, its coefficient and the last column to have it.
    let mut seen: Vec<Option<(f64, usize)>> = vec![None; model.rows.len()];
    for (index, column) in model.columns.iter().enumerate() {
        let fault = |why: &str| Err(misfit(model, index, why));
        let [lower, upper] = column.limits();
        if !column.is_integer && (lower != upper || lower.fract() != 0.0) {
            return fault("it is continuous, but must be binary");
        } else if lower <= -1.0 + TOLERANCE || upper < 0.0 {
            return fault("it may be negative, but must be binary");
        } else if lower > 1.0 + TOLERANCE {
            return fault("it is above 1, but must be binary");
        }
        for &(row, value) in &model.entries[column.entries.clone()] {
            let name = &model.row_names[row as usize];
            match seen[row as usize].replace((value, index)) {
                Some((_, last)) if last == index => {
                    return fault(&format!("it is twice in row {name:?}"));
                }
                Some((usual, last)) if usual != value => {
                    return fault(&format!(
                        "it has the coefficient {value} in row {name:?}, where column {:?} has \
                         {usual}; a row can only count its columns",
                        model.column_names[last]
                    ));
                }
                _ => {}
            }
        }
    }
    let span = |(row, seen): (&Row, Option<(f64, usize)>)| {
        let coefficient = seen.map_or(1.0, |(coefficient, _)| coefficient);
        let [a, b] = row.limits().map(|limit| limit / coefficient);
        Span::new(if coefficient > 0.0 { [a, b] } else { [b, a] })
    };
    Ok(model.rows.iter().zip(seen).map(span).collect())
}

fn misfit(model: &Model, column: usize, why: impl Display) -> ReadError {
    let name = &model.column_names[column];
    ReadError::on_line(
        model.columns[column].line,
        format!("column {name:?} does not fit a cover problem: {why}"),
    )
}

#[derive(Clone, Copy)]
enum Item {
    Primary(usize),
    Secondary(usize),
}

#[derive(Default)]
struct Items {
    primary: Vec<(String, [u32; 2])>,
    secondary: Vec<String>,
}

impl Items {
    fn primary(&mut self, name: String, least: i64, most: i64) -> Item {
        self.primary.push((name, [least as u32, most as u32]));
        Item::Primary(self.primary.len() - 1)
    }

    fn secondary(&mut self, name: String) -> Item {
        self.secondary.push(name);
        Item::Secondary(self.secondary.len() - 1)
    }

    /// Adds an item that is needed, and that no option is to have.
    fn impossible(&mut self, name: String) -> Option<Item> {
        self.primary(name, 1, 1);
        None
    }

    fn index(&self, item: Item) -> usize {
        match item {
            Item::Primary(index) => index,
            Item::Secondary(index) => self.primary.len() + index,
        }
    }

    fn builder(&self) -> Result<Builder, Invalid> {
        let mut builder = Builder::new(self.primary.len(), self.secondary.len())?;
        for (item, &(_, [least, most])) in self.primary.iter().enumerate() {
            builder.set_bounds(item, least..=most)?;
        }
        Ok(builder)
    }
}
