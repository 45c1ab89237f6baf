//! Writes DIMACS CNF, in which variable N is option N.
//!
//! Every other variable is a function of the options, so there is one model for each solution.

use std::io::{self, Write};

use super::program::{Program, Row};

/// Up to this many literals, a clause for each pair is no larger than a ladder.
const MOST_PAIRWISE: usize = 8;

type Literal = i64;

pub fn write(program: &Program, out: &mut dyn Write) -> io::Result<()> {
    // The header needs the totals, and the clauses may be too many to hold.
    let Encoder { variables, clauses, .. } = Encoder::encode(program, None)?;
    let options = program.problem.option_count();
    writeln!(out, "c Variables 1 to {options} are the options.")?;
    if program.problem.has_costs() {
        writeln!(out, "c Their costs are left out.")?;
    }
    writeln!(out, "p cnf {variables} {clauses}")?;
    Encoder::encode(program, Some(out)).map(drop)
}

struct Encoder<'a> {
    out: Option<&'a mut dyn Write>,
    variables: Literal,
    clauses: u64,
}

impl<'a> Encoder<'a> {
    fn encode(program: &Program, out: Option<&'a mut dyn Write>) -> io::Result<Self> {
        let mut encoder = Self { out, variables: program.column_count as Literal, clauses: 0 };
        for column in (0..program.column_count).filter(|&column| !program.allows(column)) {
            encoder.clause(&[-(column as Literal + 1)])?;
        }
        program.rows.iter().try_for_each(|row| encoder.row(row))?;
        Ok(encoder)
    }

    fn row(&mut self, row: &Row) -> io::Result<()> {
        let literals = Vec::from_iter(row.columns.iter().map(|&column| Literal::from(column) + 1));
        let (lower, upper) = (row.bounds.lower as usize, row.upper());
        if lower > literals.len() {
            // Not every reader takes the empty clause.
            let variable = self.variable();
            return [[variable], [-variable]].iter().try_for_each(|unit| self.clause(unit));
        }
        if lower == 1 {
            self.clause(&literals)?;
        }
        match upper {
            Some(1) => self.at_most_one(&literals),
            None if lower <= 1 => Ok(()),
            _ => {
                let sorted = self.sort(&literals, upper.map_or(lower, |upper| upper + 1))?;
                if lower > 1 {
                    self.clause(&[sorted[lower - 1]])?;
                }
                upper.map_or(Ok(()), |upper| self.clause(&[-sorted[upper]]))
            }
        }
    }

    fn at_most_one(&mut self, literals: &[Literal]) -> io::Result<()> {
        if literals.len() > MOST_PAIRWISE {
            let mut any = literals[0];
            for &literal in &literals[1..] {
                self.clause(&[-any, -literal])?;
                any = self.or(any, literal)?;
            }
            return Ok(());
        }
        for (index, &literal) in literals.iter().enumerate() {
            literals[..index].iter().try_for_each(|&other| self.clause(&[-other, -literal]))?;
        }
        Ok(())
    }

    /// The first `wanted` of `literals` once the true ones are put first. This is a cardinality
    /// network: Batcher's odd-even merge sort, cut off at each level.
    fn sort(&mut self, literals: &[Literal], wanted: usize) -> io::Result<Vec<Literal>> {
        if literals.len() == 1 {
            return Ok(literals.to_vec());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.sort(left, wanted)?, self.sort(right, wanted)?);
        let mut merged = self.merge(&left, &right)?;
        merged.truncate(wanted);
        Ok(merged)
    }

    fn merge(&mut self, left: &[Literal], right: &[Literal]) -> io::Result<Vec<Literal>> {
        match (left, right) {
            ([], rest) | (rest, []) => return Ok(rest.to_vec()),
            (&[a], &[b]) => return Ok(vec![self.or(a, b)?, -self.or(-a, -b)?]),
            _ => {}
        }
        let half =
            |list: &[Literal], start| Vec::from_iter(list.iter().copied().skip(start).step_by(2));
        let evens = self.merge(&half(left, 0), &half(right, 0))?;
        let odds = self.merge(&half(left, 1), &half(right, 1))?;
        let mut merged = vec![evens[0]];
        for index in 0..odds.len().max(evens.len() - 1) {
            merged.extend(self.merge(
                odds.get(index..=index).unwrap_or(&[]),
                evens.get(index + 1..=index + 1).unwrap_or(&[]),
            )?);
        }
        Ok(merged)
    }

    /// A new variable that is true just if `a` or `b` is.
    fn or(&mut self, a: Literal, b: Literal) -> io::Result<Literal> {
        let either = self.variable();
        self.clause(&[-a, either])?;
        self.clause(&[-b, either])?;
        self.clause(&[a, b, -either]).map(|()| either)
    }

    fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: &[Literal]) -> io::Result<()> {
        self.clauses += 1;
        let Some(out) = &mut self.out else { return Ok(()) };
        literals.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")
    }
}
