//! A linear model, as an MPS file states it.

use std::ops::Range;

use crate::cover::Cost;

#[derive(Default)]
pub struct Model {
    pub maximises: bool,
    /// The objective's constant, and the line that gives it.
    pub constant: (Cost, usize),
    pub rows: Vec<Row>,
    pub row_names: Vec<String>,
    pub columns: Vec<Column>,
    pub column_names: Vec<String>,
    /// The row and the coefficient of each entry that is not 0, in a row that is not free.
    pub entries: Vec<(u32, f64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Objective,
    Free,
    Equal,
    AtMost,
    AtLeast,
}

pub struct Row {
    pub relation: Relation,
    pub side: Option<f64>,
    pub range: Option<f64>,
}

impl Row {
    /// The least and the greatest value that the row may take.
    pub fn limits(&self) -> [f64; 2] {
        let side = self.side.unwrap_or(0.0);
        let width = self.range.map_or(f64::INFINITY, f64::abs);
        match (self.relation, self.range.unwrap_or(0.0)) {
            (Relation::Objective | Relation::Free, _) => [f64::NEG_INFINITY, f64::INFINITY],
            (Relation::Equal, range) => [side + range.min(0.0), side + range.max(0.0)],
            (Relation::AtMost, _) => [side - width, side],
            (Relation::AtLeast, _) => [side, side + width],
        }
    }
}

pub struct Column {
    /// Where it first appears.
    pub line: usize,
    pub entries: Range<usize>,
    pub cost: Option<Cost>,
    pub is_integer: bool,
    /// None unless the file gives some bound.
    pub bounds: Option<[f64; 2]>,
}

impl Column {
    /// The least and the greatest value. As in HiGHS and OR-Tools, an integer with no bound is binary.
    pub fn limits(&self) -> [f64; 2] {
        self.bounds.unwrap_or([0.0, if self.is_integer { 1.0 } else { f64::INFINITY }])
    }
}
