//! A problem as constraints on literals, and their propagation. Items are kept whole.
//!
//! | In the problem | Constraint |
//! |---|---|
//! | An item used at most once, or in one colour | A *group*: at most one of its options and colours |
//! | An item needed at least once | A clause |
//! | Any other bound | A *cardinality*: at most so many of its options, or of their negations |
//! | A colour of an item | Implied by each option that has it, and clauses for the converse |

use super::clauses::Clauses;
use super::supports::Supports;
use super::trail::{Literal, Reason, Trail, Variable};
use crate::cover::colour_pairs::{ColourPairs, NO_PAIR};
use crate::cover::lists::Lists;
use crate::cover::tally::Work;
use crate::cover::{Bounds, Problem};

/// A literal that must be true and is false, with the reason why it must be true.
pub type Conflict = (Literal, Reason);

pub struct Constraints {
    pub trail: Trail,
    pub clauses: Clauses,
    /// The negations of the members of each item's group, and the groups of each variable.
    pub groups: Lists<Literal>,
    groups_of: Lists<u32>,
    /// What each literal implies; no lists at all if there are no colours.
    pub implications: Lists<Literal>,
    /// The literals of each cardinality, and the cardinalities of each literal if there are any.
    pub cardinalities: Lists<Literal>,
    cardinalities_of: Lists<u32>,
    /// How many more of each one's literals may be true, going by those that are counted.
    pub slack: Vec<i32>,
    /// How much of the trail has been propagated, and so counted.
    propagated: usize,
    /// The variables that are options.
    pub options: usize,
    pub work: Work,
}

impl Constraints {
    /// The constraints of `problem`, unless it plainly has no solution.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (pairs, options) = (ColourPairs::new(problem), problem.option_count());
        let variables = options + pairs.items().len();
        let colour = |pair: u32| Literal::new(options + pair as usize - 1, true);
        let entries = problem.choosable_options().flat_map(|(id, _)| {
            pairs.entries(problem, id).map(move |entry| (Literal::new(id.index(), true), entry))
        });
        let plain = entries.clone().filter(|(_, (_, pair))| *pair == NO_PAIR);
        let colours = (1..).zip(pairs.items()).map(|(pair, item)| (item.0, colour(pair)));
        let members = plain.map(|(option, (item, _))| (item.0, option)).chain(colours);
        let members = Lists::sorted(problem.item_count(), members);

        let mut implications = Lists::default();
        if variables > options {
            let coloured = entries.filter(|(_, (_, pair))| *pair != NO_PAIR);
            let both_ways = coloured.flat_map(|(option, (_, pair))| {
                [(option.0, colour(pair)), ((!colour(pair)).0, !option)]
            });
            implications.sort_from(2 * variables, both_ways);
        }
        let mut constraints = Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            groups: Lists::default(),
            groups_of: Lists::default(),
            implications,
            cardinalities: Lists::default(),
            cardinalities_of: Lists::default(),
            slack: Vec::new(),
            propagated: 0,
            options,
            work: 0,
        };
        let supports = Supports::new(problem, &pairs);
        let secondary = supports.tables[problem.primary_count()..].iter();
        let secondary = secondary.map(|&tables| Bounds { lower: tables.min(1), upper: 1 });
        let bounds = problem.bounds().iter().copied().chain(secondary);
        members.iter().zip(bounds).try_for_each(|(it, bounds)| constraints.add_item(it, bounds))?;
        for (&pair, options) in supports.pairs.iter().zip(supports.options.iter()) {
            let options = options.iter().map(|option| Literal::new(option.index(), true));
            constraints.add_clause(&Vec::from_iter(options.chain([!colour(pair)])))?;
        }
        for (option, _) in problem.options().filter(|&(id, _)| !problem.is_choosable(id)) {
            constraints.add_fact(Literal::new(option.index(), false))?;
        }
        constraints.groups_of = constraints.groups.transposed(variables, Literal::variable);
        if !constraints.slack.is_empty() {
            let lists = constraints.cardinalities.transposed(2 * variables, Literal::index);
            constraints.cardinalities_of = lists;
        }
        Some(constraints)
    }

    fn add_item(&mut self, members: &[Literal], Bounds { lower, upper }: Bounds) -> Option<()> {
        let negations = members.iter().map(|&member| !member);
        let spare = (members.len() as u32).checked_sub(lower)?;
        match lower {
            0 => {}
            _ if spare == 0 => members.iter().try_for_each(|&member| self.add_fact(member))?,
            1 => self.add_clause(members)?,
            _ => self.add_cardinality(negations.clone(), spare),
        }
        match upper {
            _ if upper as usize >= members.len() => {}
            1 => self.groups.push(negations),
            _ => self.add_cardinality(members.iter().copied(), upper),
        }
        Some(())
    }

    fn add_cardinality(&mut self, literals: impl Iterator<Item = Literal>, most: u32) {
        self.cardinalities.push(literals);
        self.slack.push(most as i32);
    }

    fn add_clause(&mut self, literals: &[Literal]) -> Option<()> {
        if let &[only] = literals {
            return self.add_fact(only);
        }
        self.clauses.add(literals, 0);
        Some(())
    }

    /// Makes `literal` true at level 0, which is the present one, unless it is false.
    pub fn add_fact(&mut self, literal: Literal) -> Option<()> {
        imply(&mut self.trail, literal, Reason::None).ok()
    }

    /// The members of the groups of `variable`.
    pub fn alternatives(&self, variable: Variable) -> impl Iterator<Item = Literal> {
        let groups = self.groups_of.get(variable).iter();
        groups.flat_map(|&group| self.groups.get(group as usize)).map(|&negation| !negation)
    }

    /// Assigns all that follows from the trail, or up to the first conflict.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        let (has_colours, has_cardinalities) =
            (self.implications.len() > 0, !self.slack.is_empty());
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            self.work += 1;
            if has_cardinalities {
                self.count(literal)?;
            }
            let Self { trail, work, .. } = self;
            let mut imply_all = |literals: &[Literal]| {
                *work += 1 + literals.len() as Work / 3;
                let mut others = literals.iter().filter(|&&other| other != !literal);
                others.try_for_each(|&other| imply(trail, other, Reason::Literal(literal)))
            };
            if literal.is_positive() {
                let mut groups = self.groups_of.get(literal.variable()).iter();
                groups.try_for_each(|&group| imply_all(self.groups.get(group as usize)))?;
            }
            if has_colours && !self.implications.get(literal.index()).is_empty() {
                imply_all(self.implications.get(literal.index()))?;
            }
            if self.clauses.is_watched(!literal) {
                let outcome = self.clauses.propagate(!literal, trail, work);
                outcome.map_err(|it| (self.clauses.literals(it)[0], Reason::Clause(it)))?;
            }
        }
        Ok(())
    }

    /// Counts a true literal in each of its cardinalities.
    #[inline]
    fn count(&mut self, literal: Literal) -> Result<(), Conflict> {
        let cardinalities = self.cardinalities_of.get(literal.index());
        self.work += cardinalities.len() as Work;
        cardinalities.iter().for_each(|&index| self.slack[index as usize] -= 1);
        for &index in cardinalities {
            let (slack, reason) = (self.slack[index as usize], Reason::Cardinality(index));
            if slack < 0 {
                return Err((!literal, reason));
            } else if slack == 0 {
                let literals = self.cardinalities.get(index as usize);
                self.work += literals.len() as Work / 2;
                for &other in literals {
                    if self.trail.is_free(other) {
                        self.trail.assign(!other, reason);
                    }
                }
            }
        }
        Ok(())
    }

    /// Undoes every level above `level`.
    pub fn backtrack(&mut self, level: usize) {
        let end = self.trail.end_of(level);
        if !self.slack.is_empty() && end < self.propagated {
            for literal in &self.trail.literals[end..self.propagated] {
                let cardinalities = self.cardinalities_of.get(literal.index());
                cardinalities.iter().for_each(|&index| self.slack[index as usize] += 1);
            }
        }
        self.work += (self.trail.literals.len() - end) as Work;
        self.propagated = self.propagated.min(end);
        self.trail.backtrack(level);
    }

    /// A false literal to blame in place of `literal`: the colour that ruled it out, if that is so
    /// of an option. Many options go with one colour, so a clause on colours says more.
    #[inline]
    pub fn blame(&self, literal: Literal) -> Literal {
        match self.trail.of(literal).reason {
            Reason::Literal(cause)
                if cause.variable() >= self.options && literal.variable() < self.options =>
            {
                !cause
            }
            _ => literal,
        }
    }

    /// Appends the false literals that, for `reason`, leave `literal` no choice but to be true.
    #[inline]
    pub fn explain(&self, (literal, reason): Conflict, causes: &mut Vec<Literal>) {
        match reason {
            Reason::None => {}
            Reason::Literal(cause) => causes.push(!cause),
            Reason::Clause(clause) => causes.extend_from_slice(&self.clauses.literals(clause)[1..]),
            Reason::Cardinality(index) => {
                let (trail, place) = (&self.trail, self.trail.of(literal).place);
                let literals = self.cardinalities.get(index as usize).iter();
                let earlier =
                    literals.filter(|&&it| trail.is_true(it) && trail.of(it).place < place);
                causes.extend(earlier.map(|&it| !it));
            }
        }
    }
}

#[inline]
fn imply(trail: &mut Trail, literal: Literal, reason: Reason) -> Result<(), Conflict> {
    if trail.is_free(literal) {
        trail.assign(literal, reason);
    } else if trail.is_false(literal) {
        return Err((literal, reason));
    }
    Ok(())
}
