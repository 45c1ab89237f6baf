//! Writes MPS, in the columns of the fixed format wherever names and numbers fit them.

use std::fmt::{self, Display};
use std::io::{self, Write};

use crate::cover::format::program::{Program, Row};
use crate::cover::format::spelling::Speller;
use crate::cover::{Cost, OptionId};

const OBJECTIVE: &str = "cost";

pub fn write(program: &Program, out: &mut dyn Write) -> io::Result<()> {
    let Program { problem, rows, column_count } = program;
    // Some readers take these characters for the start of a comment or a marker.
    let mut speller = Speller::new(&[OBJECTIVE, "RHS", "RANGE", "BOUND"], &['$', '*', '\'']);
    let names = Vec::from_iter(rows.iter().map(|row| speller.spell(&row.name)));
    let column_name = |column: usize| match column.checked_sub(problem.option_count()) {
        None => format!("o{}", column + 1),
        Some(extra) => format!("c{}", extra + 1),
    };

    writeln!(out, "NAME          cover\nROWS\n N  {OBJECTIVE}")?;
    for (row, name) in rows.iter().zip(&names) {
        writeln!(out, " {}  {name}", side(row).0)?;
    }

    writeln!(out, "COLUMNS\n    MARKER    'MARKER'                 'INTORG'")?;
    let rows_by_index = rows.iter().zip(0u32..);
    let mut entries = Vec::from_iter(
        rows_by_index
            .flat_map(|(row, index)| row.columns.iter().map(move |&column| (column, index))),
    );
    entries.sort_unstable();
    let mut entries = entries.into_iter().peekable();
    for column in 0..*column_count {
        let name = column_name(column);
        writeln!(out, "{}", entry(&name, OBJECTIVE, problem.cost(OptionId(column as u32))))?;
        while let Some((_, row)) = entries.next_if(|entry| entry.0 as usize == column) {
            writeln!(out, "{}", entry(&name, &names[row as usize], 1))?;
        }
    }
    writeln!(out, "    MARKER    'MARKER'                 'INTEND'\nRHS")?;
    if problem.base_cost() != Cost::ZERO {
        writeln!(out, "{}", entry("RHS", OBJECTIVE, -problem.base_cost()))?;
    }
    for (row, name) in rows.iter().zip(&names) {
        writeln!(out, "{}", entry("RHS", name, side(row).1))?;
    }

    let mut heading = "RANGES\n";
    for (row, name) in rows.iter().zip(&names) {
        if let (('G', lower), Some(upper)) = (side(row), row.upper()) {
            writeln!(
                out,
                "{}{}",
                std::mem::take(&mut heading),
                entry("RANGE", name, upper - lower as usize)
            )?;
        }
    }
    writeln!(out, "BOUNDS")?;
    for column in 0..*column_count {
        match program.allows(column) {
            true => writeln!(out, " BV BOUND     {}", column_name(column)),
            false => writeln!(out, " FX BOUND     {:8}  0", column_name(column)),
        }?;
    }
    writeln!(out, "ENDATA")
}

/// The type of a row, and its right-hand side.
fn side(Row { bounds, .. }: &Row) -> (char, u32) {
    match bounds.lower {
        0 => ('L', bounds.upper),
        lower => (if lower == bounds.upper { 'E' } else { 'G' }, lower),
    }
}

fn entry(name: &str, row: &str, value: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "    {name:8}  {row:8}  {value}"))
}
