//! The search: propagate, learn from each conflict, restart, and decide.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::analyse::Analyser;
use super::constraints::{Conflict, Constraints};
use super::order::Order;
use super::trail::{Literal, Reason, Variable};
use crate::cover::tally::{Tally, Work};
use crate::cover::tuning::learn::*;
use crate::cover::{OptionId, Problem};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub seed: u64,
    /// The cap on the learnt clauses, in bytes.
    pub memory: usize,
    /// The fewest conflicts between restarts, and between reductions of the learnt clauses.
    pub restart_interval: u64,
    pub reduce_interval: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let (restart_interval, reduce_interval) = (RESTART_INTERVAL, REDUCE_INTERVAL);
        Self { seed: 0, memory: MOST_MEMORY, restart_interval, reduce_interval }
    }
}

/// Why the solver returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Every variable has a value.
    Solved,
    /// No solution has this many of the assumptions, from the first.
    Refuted(usize),
    Paused,
}

pub struct Solver {
    pub constraints: Constraints,
    analyser: Analyser,
    order: Order,
    /// The value to try for each variable: that which it had in the longest trail without a
    /// conflict since the last restart (Biere and Fleury, 2020).
    phases: Vec<bool>,
    longest: usize,
    /// The phases stay as they were given for this many more restarts.
    holding: u32,
    settings: Settings,
    conflicts: u64,
    restarts: u64,
    restart_at: u64,
    reductions: u64,
    reduce_at: u64,
    /// Moving averages of the levels that a conflict depends on, and of those that are open.
    glue: f64,
    depth: f64,
    pub tally: Tally,
}

impl Solver {
    /// A solver of `problem`, unless that plainly has no solution.
    pub fn new(problem: &Problem, settings: Settings) -> Option<Self> {
        let constraints = Constraints::new(problem)?;
        let variables = constraints.trail.assignments.len();
        // Until conflicts say otherwise, the options of items that have few come first.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let mut activity: Vec<_> = (0..variables).map(|_| rng.random::<f32>() * 1e-7).collect();
        for clause in constraints.clauses.each_from(0) {
            let literals = constraints.clauses.literals(clause);
            literals.iter().for_each(|it| activity[it.variable()] += 1e-3 / literals.len() as f32);
        }
        Some(Self {
            constraints,
            analyser: Analyser::new(variables),
            order: Order::new(activity),
            phases: vec![true; variables],
            longest: 0,
            holding: 0,
            settings,
            conflicts: 0,
            restarts: 0,
            restart_at: settings.restart_interval,
            reductions: 0,
            reduce_at: settings.reduce_interval,
            glue: 0.0,
            depth: 0.0,
            tally: Tally::default(),
        })
    }

    /// Looks for a solution that has all of `assumptions`, until its work passes `until`. Those of
    /// the levels that are open must be as they were.
    pub fn solve(&mut self, assumptions: &[Literal], until: Work) -> Answer {
        loop {
            if let Err(conflict) = self.constraints.propagate() {
                if self.constraints.trail.level() == 0 {
                    return Answer::Refuted(0);
                }
                self.learn(conflict);
                continue;
            }
            if self.constraints.work >= until {
                return Answer::Paused;
            }
            self.tidy(assumptions.len());
            let trail = &mut self.constraints.trail;
            let literal = match assumptions.get(trail.level()) {
                Some(&literal) if trail.is_false(literal) => {
                    return Answer::Refuted(trail.level() + 1);
                }
                Some(&literal) => literal,
                None => match self.decide() {
                    Some(literal) => literal,
                    None => return Answer::Solved,
                },
            };
            let trail = &mut self.constraints.trail;
            trail.open_level();
            if trail.is_free(literal) {
                trail.assign(literal, Reason::None);
            }
        }
    }

    /// How much learning is likely to gain over a search that forgets.
    pub fn promise(&self) -> f64 {
        if self.conflicts == 0 {
            return 1.0;
        }
        let skipped = self.depth / self.glue - 1.0;
        (skipped * PROMISE_PER_SKIPPED).clamp(PROMISE.0, PROMISE.1)
    }

    /// Has decisions lead back to the present values, until the next restart.
    pub fn aim_at_trail(&mut self) {
        let literals = &self.constraints.trail.literals;
        literals.iter().for_each(|literal| self.phases[literal.variable()] = literal.is_positive());
        self.longest = literals.len();
    }

    /// Restarts soon, and for a while tries just these variables as true.
    pub fn rephase(&mut self, variables: impl Iterator<Item = Variable>) {
        self.phases.fill(false);
        variables.for_each(|variable| self.phases[variable] = true);
        (self.restart_at, self.holding) = (self.conflicts, RESTARTS_HELD + 1);
    }

    /// Notes that no solution has `option`, unless that leaves none at all.
    pub fn rule_out(&mut self, option: OptionId) -> Option<()> {
        let (literal, trail) = (Literal::new(option.index(), false), &self.constraints.trail);
        if !trail.is_true(literal) || trail.of(literal).level > 0 {
            self.backtrack(0);
            self.constraints.add_fact(literal)?;
        }
        Some(())
    }

    /// The options that are taken, in increasing order.
    pub fn solution(&self) -> Vec<OptionId> {
        let Constraints { trail, options, .. } = &self.constraints;
        let taken = (0..*options).filter(|&option| trail.is_true(Literal::new(option, true)));
        taken.map(|option| OptionId(option as u32)).collect()
    }

    /// Undoes every level above `level`.
    pub fn backtrack(&mut self, level: usize) {
        let trail = &self.constraints.trail;
        let undone = &trail.literals[trail.end_of(level)..];
        undone.iter().for_each(|literal| self.order.insert(literal.variable()));
        self.constraints.backtrack(level);
    }

    fn decide(&mut self) -> Option<Literal> {
        let Constraints { trail, work, .. } = &mut self.constraints;
        if trail.literals.len() == self.phases.len() {
            return None;
        }
        self.tally.guesses += 1;
        self.tally.nodes += 1;
        loop {
            *work += DECISION_WORK;
            let variable = self.order.pop().expect("every free variable is in the order");
            if trail.is_free(Literal::new(variable, true)) {
                return Some(self.decision_on(variable));
            }
        }
    }

    /// Ruling an option out decides little. So if its phase is false, this takes in its place the
    /// one that had one of its items; and failing that, takes it after all.
    fn decision_on(&mut self, variable: Variable) -> Literal {
        let Self { constraints, phases, .. } = self;
        let is_wanted =
            |other: &Literal| phases[other.variable()] && constraints.trail.is_free(*other);
        match constraints.alternatives(variable).take_while(|_| !phases[variable]).find(is_wanted) {
            Some(other) => {
                self.order.insert(variable);
                other
            }
            None => Literal::new(variable, true),
        }
    }

    fn learn(&mut self, conflict: Conflict) {
        let trail = &self.constraints.trail;
        let sound = &trail.literals[..trail.end_of(trail.level() - 1)];
        if sound.len() > self.longest && self.holding == 0 {
            self.longest = sound.len();
            sound
                .iter()
                .for_each(|literal| self.phases[literal.variable()] = literal.is_positive());
        }
        self.analyser.analyse(&mut self.constraints, conflict, |it| self.order.bump(it));
        self.order.decay(DECAY);
        self.conflicts += 1;
        let glue = self.analyser.glue;
        let weight = 1.0 / self.conflicts.min(CONFLICTS_AVERAGED) as f64;
        self.depth += (self.constraints.trail.level() as f64 - self.depth) * weight;
        self.glue += (f64::from(glue) - self.glue) * weight;

        let second = self.analyser.clause.get(1);
        self.backtrack(second.map_or(0, |&it| self.constraints.trail.of(it).level as usize));
        let (clause, Constraints { clauses, trail, .. }) =
            (&self.analyser.clause, &mut self.constraints);
        let reason = match clause.len() {
            1 => Reason::None,
            _ => Reason::Clause(clauses.add(clause, glue)),
        };
        trail.assign(clause[0], reason);
    }

    /// Restarts from `level`, and forgets clauses, if either is due.
    fn tidy(&mut self, level: usize) {
        if self.conflicts >= self.restart_at {
            self.restarts += 1;
            self.restart_at = self.conflicts + self.settings.restart_interval * luby(self.restarts);
            (self.longest, self.holding) = (0, self.holding.saturating_sub(1));
            self.backtrack(level);
        }
        let Constraints { clauses, trail, work, .. } = &mut self.constraints;
        let is_cramped =
            clauses.learnt_bytes() > self.settings.memory.clamp(LEAST_MEMORY, MOST_MEMORY);
        if self.conflicts >= self.reduce_at || is_cramped {
            self.reductions += 1;
            self.reduce_at =
                self.conflicts + self.settings.reduce_interval * self.reductions.isqrt();
            *work += clauses.reduce(trail, is_cramped);
        }
    }
}

/// Term `index`, from 0, of 1, 1, 2, 1, 1, 2, 4, … (Luby, Sinclair and Zuckerman, 1993).
fn luby(index: u64) -> u64 {
    let mut place = index + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}
