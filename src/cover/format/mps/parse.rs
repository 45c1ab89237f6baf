//! Parses free and fixed MPS.

use std::ops::Range;

use super::model::{Column, Model, Relation, Row};
use crate::cover::format::error::{ReadError, excerpt};
use crate::cover::format::lines::{BARE_CR, Line, Lines, has_bare_cr, is_space, tokens};
use crate::cover::format::spelling::Names;
use crate::cover::{Cost, CostError, Invalid, Problem};

/// The fields of a line in the fixed format, in which a name may hold spaces.
const FIXED_FIELDS: [Range<usize>; 6] = [1..3, 4..12, 14..22, 24..36, 39..47, 49..61];
/// The sections that solvers add for models that are more than linear.
const OTHER_SECTIONS: [&str; 14] = [
    "QUADOBJ",
    "QMATRIX",
    "QSECTION",
    "QCMATRIX",
    "CSECTION",
    "SOS",
    "SETS",
    "INDICATORS",
    "GENCONS",
    "PWLOBJ",
    "LAZYCONS",
    "USERCUTS",
    "DELAYEDROWS",
    "OBJNAME",
];

type Outcome<T = ()> = Result<T, String>;
/// A row, and a value as a number and as it is written.
type Pair<'a> = (usize, f64, &'a [u8]);

/// Whether `start` has the `ROWS` section, and before it nothing that MPS would not have.
pub fn is_mps(start: &[u8]) -> bool {
    let lines = start.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"*"));
    let mut words = lines.filter_map(|line| tokens(line).next());
    let is_preamble =
        |word: &[u8]| matches!(word, b"NAME" | b"OBJSENSE") || maximises(word).is_some();
    words.find(|word| !is_preamble(word)) == Some(b"ROWS")
        && matches!(words.next(), Some(b"N" | b"E" | b"L" | b"G"))
}

pub fn parse(mut lines: Lines) -> Result<Model, ReadError> {
    let mut parser = Parser::default();
    while let Some(line) = lines.next()? {
        parser.add_line(&line).map_err(|why| ReadError::on_line(line.number, why))?;
        if parser.section == Section::End {
            // A gzip file shows any damage only at its end.
            while lines.next()?.is_some() {}
            let (row_names, column_names) = (parser.rows.texts, parser.columns.texts);
            return Ok(Model { row_names, column_names, ..parser.model });
        }
    }
    Err(match parser.section {
        Section::Name => ReadError::Empty,
        _ => ReadError::on_line(parser.line, "the model is cut short: it has no ENDATA"),
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    Name,
    Sense,
    Rows,
    Columns,
    Sides,
    Ranges,
    Bounds,
    End,
}

#[derive(Default)]
struct Parser {
    model: Model,
    rows: Names,
    columns: Names,
    section: Section,
    line: usize,
    has_objective: bool,
    is_among_integers: bool,
}

impl Parser {
    fn add_line(&mut self, &Line { number, text, .. }: &Line) -> Outcome {
        self.line = number;
        if number == 1 && has_bare_cr(text) {
            return Err(BARE_CR.into());
        }
        if let Some(comment) = text.strip_prefix(b"*") {
            // PuLP says it nowhere else.
            self.model.maximises |= comment.trim_ascii() == b"SENSE:Maximize";
            return Ok(());
        }
        let mut fields = [&text[..0]; 7];
        let count =
            fields.iter_mut().zip(tokens(text)).map(|(field, token)| *field = token).count();
        let fields = &fields[..count];
        if fields.is_empty() || (!is_space(text[0]) && self.start_section(fields)?) {
            return Ok(());
        }
        // A line that fails changes nothing, so it can be tried again.
        self.add_fields(fields).or_else(|why| {
            fixed_fields(text).and_then(|fields| self.add_fields(&fields).ok()).ok_or(why)
        })
    }

    /// Returns whether `fields` are the heading of a section.
    fn start_section(&mut self, fields: &[&[u8]]) -> Outcome<bool> {
        let (word, rest) = (fields[0].to_ascii_uppercase(), &fields[1..]);
        self.section = match (&*word, rest) {
            (b"NAME", _) if matches!(self.section, Section::Name | Section::Sense) => Section::Name,
            (b"OBJSENSE", [] | [_]) => Section::Sense,
            (b"ROWS", []) => Section::Rows,
            (b"COLUMNS", []) => Section::Columns,
            (b"RHS", []) => Section::Sides,
            (b"RANGES", []) => Section::Ranges,
            (b"BOUNDS", []) => Section::Bounds,
            (b"ENDATA", []) => Section::End,
            (_, [] | [_]) if OTHER_SECTIONS.iter().any(|name| name.as_bytes() == word) => {
                return Err(format!("a cover problem cannot hold the section {}", excerpt(&word)));
            }
            _ => return Ok(false),
        };
        if self.section == Section::Sense && !rest.is_empty() {
            self.add_fields(rest)?;
        }
        Ok(true)
    }

    fn add_fields(&mut self, fields: &[&[u8]]) -> Outcome {
        match (self.section, fields) {
            (Section::Sense, [sense]) => {
                self.model.maximises = maximises(sense).ok_or("expected MAX or MIN")?;
                Ok(())
            }
            (Section::Rows, [relation, name]) => self.add_row(relation, name),
            (Section::Columns, [_, b"'MARKER'", marker @ (b"'INTORG'" | b"'INTEND'")]) => {
                self.is_among_integers = marker == b"'INTORG'";
                Ok(())
            }
            (Section::Columns, [name, pairs @ ..]) => self.add_entries(name, self.pairs(pairs)?),
            // The name of the set of values may be left out.
            (Section::Sides | Section::Ranges, _) => {
                self.add_sides(self.pairs(&fields[fields.len() % 2..])?)
            }
            (Section::Bounds, [kind, rest @ ..]) => {
                self.add_bound(&kind.to_ascii_uppercase(), rest)
            }
            (Section::Rows, _) => Err("expected N, E, L or G, and the name of a row".into()),
            _ => Err("expected a section of an MPS file, such as ROWS".into()),
        }
    }

    fn add_row(&mut self, relation: &[u8], name: &[u8]) -> Outcome {
        let relation = match relation {
            b"N" | b"n" if self.has_objective => Relation::Free,
            b"N" | b"n" => Relation::Objective,
            b"E" | b"e" => Relation::Equal,
            b"L" | b"l" => Relation::AtMost,
            b"G" | b"g" => Relation::AtLeast,
            _ => return Err(format!("a row is of type N, E, L or G, not {:?}", excerpt(relation))),
        };
        check_room(self.model.rows.len(), Problem::MAX_ITEMS, "items")?;
        if !self.rows.intern(name).1 {
            return Err(format!("row {:?} is declared twice", excerpt(name)));
        }
        self.has_objective |= relation == Relation::Objective;
        self.model.rows.push(Row { relation, side: None, range: None });
        Ok(())
    }

    fn pairs<'a>(&self, fields: &[&'a [u8]]) -> Outcome<[Option<Pair<'a>>; 2]> {
        let pair = |name: &[u8], value: &'a [u8]| {
            let row = self
                .rows
                .find(name)
                .ok_or_else(|| format!("there is no row {:?}", excerpt(name)))?;
            number(value).map(|number| Some((row as usize, number, value)))
        };
        match *fields {
            [row, value] => Ok([pair(row, value)?, None]),
            [row, value, other, second] => Ok([pair(row, value)?, pair(other, second)?]),
            _ => Err("expected a name, and then one or two rows, each with a value".into()),
        }
    }

    fn add_entries(&mut self, name: &[u8], pairs: [Option<Pair>; 2]) -> Outcome {
        let fault = |why: &dyn ToString| format!("column {:?}: {}", excerpt(name), why.to_string());
        let next = self.model.columns.len();
        let mut cost = match self.columns.find(name) {
            Some(index) if index as usize + 1 < next => {
                return Err(fault(&"its entries are not together"));
            }
            index => index.and_then(|index| self.model.columns[index as usize].cost),
        };
        let relation = |pair: &Pair| self.model.rows[pair.0].relation;
        for (_, _, text) in
            pairs.into_iter().flatten().filter(|pair| relation(pair) == Relation::Objective)
        {
            if cost.replace(exact(text).map_err(|why| fault(&why))?).is_some() {
                return Err(fault(&"it has two costs"));
            }
        }
        check_room(self.model.entries.len(), Problem::MAX_ENTRIES, "entries")?;
        let index = self.column(name)?;
        let Model { rows, columns, entries, .. } = &mut self.model;
        for (row, value, _) in pairs.into_iter().flatten().filter(|pair| pair.1 != 0.0) {
            if !matches!(rows[row].relation, Relation::Objective | Relation::Free) {
                entries.push((row as u32, value));
            }
        }
        (columns[index].cost, columns[index].entries.end) = (cost, entries.len());
        Ok(())
    }

    /// The index of a column. OR-Tools names one that has no entries only among the bounds.
    fn column(&mut self, name: &[u8]) -> Outcome<usize> {
        check_room(self.model.columns.len(), Problem::MAX_OPTIONS, "options")?;
        let (index, is_new) = self.columns.intern(name);
        let (line, is_integer, end) = (self.line, self.is_among_integers, self.model.entries.len());
        let column = Column { line, entries: end..end, cost: None, is_integer, bounds: None };
        self.model.columns.extend(is_new.then_some(column));
        Ok(index as usize)
    }

    fn add_sides(&mut self, pairs: [Option<Pair>; 2]) -> Outcome {
        for (index, value, text) in pairs.into_iter().flatten() {
            let row = &mut self.model.rows[index];
            if row.relation == Relation::Objective && self.section == Section::Sides {
                let side = exact(text).map_err(|why| format!("the objective's constant: {why}"))?;
                self.model.constant = (-side, self.line);
            }
            let slot = if self.section == Section::Sides { &mut row.side } else { &mut row.range };
            if *slot.get_or_insert(value) != value {
                return Err(format!("row {:?} is given a second value", self.rows.texts[index]));
            }
        }
        Ok(())
    }

    fn add_bound(&mut self, kind: &[u8], fields: &[&[u8]]) -> Outcome {
        let needs_value = !matches!(kind, b"BV" | b"FR" | b"MI" | b"PL");
        let is_column = |name| self.columns.find(name).is_some();
        let (name, value) = match *fields {
            [_, name, value] => (name, number(value)?),
            [name, value] if needs_value || (is_column(name) && !is_column(value)) => {
                (name, number(value)?)
            }
            [_, name] | [name] if !needs_value => (name, 0.0),
            _ => return Err("expected a kind of bound, a name, a column and a value".into()),
        };
        let (lower, upper) = match kind {
            b"BV" => (Some(0.0), Some(1.0)),
            b"FX" => (Some(value), Some(value)),
            b"LO" | b"LI" => (Some(value), None),
            b"UP" | b"UI" => (None, Some(value)),
            b"FR" => (Some(f64::NEG_INFINITY), Some(f64::INFINITY)),
            b"MI" => (Some(f64::NEG_INFINITY), None),
            b"PL" => (None, Some(f64::INFINITY)),
            _ => {
                let (name, kind) = (excerpt(name), excerpt(kind));
                return Err(format!(
                    "column {name:?} has a bound of type {kind:?}, but must be binary"
                ));
            }
        };
        let index = self.column(name)?;
        let column = &mut self.model.columns[index];
        let old = column.bounds.unwrap_or([0.0, f64::INFINITY]);
        column.bounds = Some([lower.unwrap_or(old[0]), upper.unwrap_or(old[1])]);
        column.is_integer |= matches!(kind, b"BV" | b"LI" | b"UI");
        Ok(())
    }
}

fn maximises(word: &[u8]) -> Option<bool> {
    match &*word.to_ascii_uppercase() {
        b"MAX" | b"MAXIMIZE" | b"MAXIMISE" => Some(true),
        b"MIN" | b"MINIMIZE" | b"MINIMISE" => Some(false),
        _ => None,
    }
}

/// The fields of `line` by their columns, unless it has something between them.
fn fixed_fields(line: &[u8]) -> Option<Vec<&[u8]>> {
    let is_in_place = |(at, &byte): (usize, &u8)| {
        is_space(byte) || FIXED_FIELDS.iter().any(|field| field.contains(&at))
    };
    let field = |field: &Range<usize>| {
        line.get(field.start..field.end.min(line.len())).map(<[u8]>::trim_ascii)
    };
    let fields = FIXED_FIELDS.iter().filter_map(field).filter(|field| !field.is_empty());
    line.iter().enumerate().all(is_in_place).then(|| fields.collect())
}

fn number(text: &[u8]) -> Outcome<f64> {
    let number = str::from_utf8(text).ok().and_then(|text| text.parse::<f64>().ok());
    number
        .filter(|number| !number.is_nan())
        .ok_or_else(|| format!("{:?} is not a number", excerpt(text)))
}

/// Solvers hold doubles and print 17 digits, so `0.10000000000000001` means one tenth.
fn exact(text: &[u8]) -> Result<Cost, CostError> {
    match Cost::from_ascii(text) {
        Ok(cost) if cost.decimals() == 0 => Ok(cost),
        _ => number(text).or(Err(CostError::NotANumber))?.try_into(),
    }
}

fn check_room(size: usize, limit: usize, what: &'static str) -> Outcome {
    Invalid::<usize>::check_size(size + 1, limit, what).map_err(|why| why.to_string())
}
