//! Turns a conflict into a clause: to its first unique implication point, minimised (Sörensson and
//! Biere, 2009), and then shrunk level by level (Fleury and Biere, 2021).
//!
//! Shrinking matters here more than in most formulas. One option rules out hundreds, and a clause
//! can name the one in place of the hundreds.

use std::collections::BinaryHeap;

use super::constraints::{Conflict, Constraints};
use super::trail::{Literal, Reason, Variable};
use crate::cover::tally::Work;
use crate::cover::tuning::learn::DEEPEST_MINIMISING;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is in the clause, or the clause implies its value.
    Implied,
    /// The clause does not.
    Needed,
}

pub struct Analyser {
    /// False literals. The first is alone at its level, and the second is of the next highest.
    pub clause: Vec<Literal>,
    /// The number of levels in the clause.
    pub glue: u32,
    /// The variables that led to the conflict, and then others that have been marked.
    marked: Vec<Variable>,
    marks: Vec<Mark>,
    /// For each level, the earliest place in the trail of any of the clause's literals.
    earliest: Vec<u32>,
    causes: Vec<Literal>,
    /// The places in the trail that a level's shrinking has yet to resolve.
    frontier: BinaryHeap<u32>,
    work: usize,
}

impl Analyser {
    pub fn new(variables: usize) -> Self {
        let (clause, marked, earliest, causes, frontier) = Default::default();
        let marks = vec![Mark::Unseen; variables];
        Self { clause, glue: 0, marked, marks, earliest, causes, frontier, work: 0 }
    }

    /// Learns from a conflict above level 0, and shows `bump` each variable that led to it.
    pub fn analyse(
        &mut self,
        constraints: &mut Constraints,
        conflict: Conflict,
        bump: impl FnMut(Variable),
    ) {
        self.resolve(constraints, conflict);
        self.marked.iter().copied().for_each(bump);
        self.work += 8 * self.marked.len();
        self.shorten(constraints);
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::Unseen);
        constraints.work += std::mem::take(&mut self.work) as Work;
    }

    fn resolve(&mut self, constraints: &mut Constraints, mut implied: Conflict) {
        let level = constraints.trail.level() as u32;
        let (mut place, mut open) = (constraints.trail.literals.len(), 0);
        self.clause.clear();
        self.clause.push(implied.0);
        self.causes.push(implied.0);
        loop {
            if let Reason::Clause(clause) = implied.1 {
                constraints.clauses.touch(clause);
            }
            constraints.explain(implied, &mut self.causes);
            self.work += self.causes.len();
            let trail = &constraints.trail;
            for cause in self.causes.drain(..).map(|cause| constraints.blame(cause)) {
                let (variable, its_level) = (cause.variable(), trail.of(cause).level);
                if self.marks[variable] == Mark::Unseen && its_level > 0 {
                    self.marks[variable] = Mark::Implied;
                    self.marked.push(variable);
                    if its_level == level { open += 1 } else { self.clause.push(cause) }
                }
            }
            let is_marked = |literal: &Literal| self.marks[literal.variable()] == Mark::Implied;
            place = trail.literals[..place].iter().rposition(is_marked).expect("some are open");
            implied = (trail.literals[place], trail.of(trail.literals[place]).reason);
            open -= 1;
            if open == 0 {
                self.clause[0] = !implied.0;
                return;
            }
        }
    }

    fn shorten(&mut self, constraints: &Constraints) {
        let trail = &constraints.trail;
        let mut clause = std::mem::take(&mut self.clause);
        clause[1..].sort_unstable_by_key(|&literal| !trail.of(literal).place);
        self.work += 4 * clause.len();
        self.earliest.resize(self.earliest.len().max(trail.level()), u32::MAX);
        for assignment in clause[1..].iter().map(|&literal| trail.of(literal)) {
            self.earliest[assignment.level as usize] = assignment.place;
        }
        let mut shorter = vec![clause[0]];
        self.glue = 1;
        for block in clause[1..].chunk_by(|&a, &b| trail.of(a).level == trail.of(b).level) {
            let before = shorter.len();
            match self.shrink(constraints, block) {
                Some(cause) => shorter.push(cause),
                None => {
                    shorter.extend(block.iter().filter(|&&it| !self.follows(constraints, it, 0)))
                }
            }
            self.glue += u32::from(shorter.len() > before);
        }
        for &literal in &clause[1..] {
            self.earliest[trail.of(literal).level as usize] = u32::MAX;
        }
        self.clause = shorter;
    }

    /// One literal that can stand for a whole `block` of one level, if there is one.
    fn shrink(&mut self, constraints: &Constraints, block: &[Literal]) -> Option<Literal> {
        let trail = &constraints.trail;
        let level = trail.of(block[0]).level;
        self.frontier.clear();
        self.frontier.extend(block.iter().map(|&literal| trail.of(literal).place));
        loop {
            let place = self.frontier.pop()?;
            while self.frontier.peek() == Some(&place) {
                self.frontier.pop();
            }
            let literal = trail.literals[place as usize];
            if self.frontier.is_empty() {
                return Some(!literal);
            }
            let start = self.causes.len();
            constraints.explain((literal, trail.of(literal).reason), &mut self.causes);
            self.work += 4 + self.causes.len() - start;
            let is_resolved = (start..self.causes.len()).all(|index| {
                let cause = self.causes[index];
                let is_of_block = trail.of(cause).level == level;
                self.frontier.extend(is_of_block.then(|| trail.of(cause).place));
                is_of_block || self.follows(constraints, cause, 1)
            });
            self.causes.truncate(start);
            is_resolved.then_some(())?;
        }
    }

    /// Whether the rest of the clause implies that `literal` is false. At depth 0 it is in the clause.
    fn follows(&mut self, constraints: &Constraints, literal: Literal, depth: u32) -> bool {
        let (variable, &assignment) = (literal.variable(), constraints.trail.of(literal));
        if assignment.level == 0 || depth > 0 && self.marks[variable] != Mark::Unseen {
            return self.marks[variable] != Mark::Needed;
        }
        // Whatever implies a literal includes an earlier one of its own level.
        if assignment.place <= self.earliest[assignment.level as usize]
            || depth > DEEPEST_MINIMISING
        {
            return false;
        }
        let start = self.causes.len();
        constraints.explain((!literal, assignment.reason), &mut self.causes);
        let follows = (start..self.causes.len())
            .all(|index| self.follows(constraints, self.causes[index], depth + 1));
        self.work += 2 + (self.causes.len() - start) / 2;
        self.causes.truncate(start);
        if depth > 0 {
            self.marks[variable] = if follows { Mark::Implied } else { Mark::Needed };
            self.marked.push(variable);
        }
        follows
    }
}
