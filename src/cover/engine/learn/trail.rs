//! Literals, and the trail: the values assigned so far, in order, each with its level and reason.

use std::ops::Not;

/// An option, by its index; or, after the options, a pair of an item and a colour.
pub type Variable = usize;

/// A variable or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn new(variable: Variable, value: bool) -> Self {
        Self((variable as u32) << 1 | u32::from(!value))
    }

    #[inline]
    pub fn variable(self) -> Variable {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was decided or assumed, or it holds at level 0.
    None,
    /// This true literal implies it.
    Literal(Literal),
    /// Every other literal of this clause is false.
    Clause(u32),
    /// This bound on a number of true literals has been reached.
    Cardinality(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Assignment {
    pub level: u32,
    /// Its index in the trail.
    pub place: u32,
    pub reason: Reason,
}

pub struct Trail {
    /// For each literal: 1 if it is true, -1 if false, 0 if neither.
    values: Vec<i8>,
    /// For each variable. Meaningless while it has no value.
    pub assignments: Vec<Assignment>,
    pub literals: Vec<Literal>,
    /// Where each level from 1 starts.
    pub starts: Vec<u32>,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            assignments: vec![Assignment { level: 0, place: 0, reason: Reason::None }; variables],
            literals: Vec::with_capacity(variables),
            starts: Vec::new(),
        }
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn is_free(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    #[inline]
    pub fn of(&self, literal: Literal) -> &Assignment {
        &self.assignments[literal.variable()]
    }

    /// The number of literals at `level` and below.
    pub fn end_of(&self, level: usize) -> usize {
        self.starts.get(level).map_or(self.literals.len(), |&start| start as usize)
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.literals.len() as u32);
    }

    /// Makes a free literal true.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        (self.values[literal.index()], self.values[(!literal).index()]) = (1, -1);
        let (level, place) = (self.starts.len() as u32, self.literals.len() as u32);
        self.assignments[literal.variable()] = Assignment { level, place, reason };
        self.literals.push(literal);
    }

    /// Undoes every level above `level`.
    #[inline]
    pub fn backtrack(&mut self, level: usize) {
        for literal in self.literals.drain(self.end_of(level)..) {
            self.values[literal.index() & !1..][..2].fill(0);
        }
        self.starts.truncate(level);
    }
}
