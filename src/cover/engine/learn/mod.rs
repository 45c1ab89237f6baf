//! Conflict-driven clause learning, with items, colours and multiplicities kept as they are.
//!
//! Solutions are listed with no clause to block each (Gebser et al., 2007). The decisions that led
//! to one become assumptions, and are then flipped one by one, the latest first. So memory does
//! not grow with the solutions, and whatever is learnt holds for the whole problem.

mod analyse;
mod clauses;
mod constraints;
#[cfg(test)]
mod invariants;
mod oracle;
mod order;
mod solver;
mod supports;
mod trail;

pub use oracle::{Oracle, Reply};
pub use solver::Settings;
use solver::{Answer, Solver};
use trail::Literal;

use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::learn::*;
use crate::cover::{OptionId, Problem, Subproblem};

pub struct Learner {
    /// `None` once the whole problem is known to have no solution.
    solver: Option<Solver>,
    options: usize,
    /// Those yet to be begun, last first.
    subproblems: Vec<Subproblem>,
    /// The assumptions under which it is searching, if it is within a subproblem.
    path: Option<Path>,
    found: u64,
    /// Its place in the findings' list of useless options, and in its own facts.
    read: usize,
    told: usize,
}

#[derive(Default)]
struct Path {
    literals: Vec<Literal>,
    /// The places of those whose negations are yet to be searched, in increasing order.
    unflipped: Vec<usize>,
}

impl Learner {
    /// About the work of [`new`](Self::new).
    pub fn setup(problem: &Problem) -> Work {
        SETUP_PER_ENTRY * problem.entry_count() as Work
            + SETUP_PER_OPTION * problem.option_count() as Work
    }

    pub fn new(problem: &Problem, mut subproblems: Vec<Subproblem>, settings: Settings) -> Self {
        let (solver, options) = (Solver::new(problem, settings), problem.option_count());
        subproblems.retain(|it| it.taken.iter().all(|option| option.index() < options));
        subproblems.reverse();
        Self { solver, options, subproblems, path: None, found: 0, read: 0, told: 0 }
    }

    /// Searches until the solver's work passes `until`.
    fn search(&mut self, until: Work, findings: &Findings) -> State {
        let wanted = findings.solutions.limit();
        while let Some(solver) = &mut self.solver {
            let path = match &mut self.path {
                Some(path) => path,
                None => match self.subproblems.pop() {
                    Some(subproblem) => self.path.insert(Path::to(&subproblem, self.options)),
                    None => break,
                },
            };
            let kept = match solver.solve(&path.literals, until) {
                Answer::Paused => {
                    #[cfg(test)]
                    solver.constraints.check_invariants();
                    return State::Working { promise: solver.promise() };
                }
                Answer::Refuted(0) => break,
                Answer::Refuted(length) => path.flip_within(length),
                Answer::Solved => {
                    self.found += 1;
                    let trail = &solver.constraints.trail;
                    let ledger = &findings.solutions;
                    if ledger.is_listing() && !ledger.add(&solver.solution()) {
                        return State::Retired;
                    }
                    let decisions = trail.starts[path.literals.len()..].iter();
                    path.extend(decisions.map(|&start| trail.literals[start as usize]));
                    solver.constraints.work += self.options as Work / 4;
                    path.flip_within(path.literals.len())
                }
            };
            solver.backtrack(kept.unwrap_or(0));
            self.path.take_if(|_| kept.is_none());
            if self.found == wanted {
                return State::WORKING;
            }
        }
        findings.solutions.set_total(self.found.into());
        State::Finished
    }

    /// Trades with the findings the options that are in no solution.
    fn share_facts(&mut self, findings: &Findings) -> Option<()> {
        let solver = self.solver.as_mut()?;
        let trail = &solver.constraints.trail;
        let facts = &trail.literals[std::mem::replace(&mut self.told, trail.end_of(0))..self.told];
        let useless = facts.iter().filter(|it| !it.is_positive() && it.variable() < self.options);
        findings.rule_out(useless.map(|literal| OptionId(literal.variable() as u32)));

        findings.ruled_out(&mut self.read).into_iter().try_for_each(|it| solver.rule_out(it))
    }
}

impl Strategy for Learner {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        if self.share_facts(findings).is_none() {
            self.solver = None;
        }
        if let Some((solver, hint)) = self.solver.as_mut().zip(findings.take_hint()) {
            solver.rephase(hint.iter().map(|option| option.index()));
        }
        let began = self.solver.as_ref().map_or(0, |solver| solver.constraints.work);
        let state = self.search(began + work * 4 / QUARTERS_PER_TICK + 1, findings);
        if !findings.solutions.is_listing() {
            findings.solutions.raise_to(self.found);
        }
        let Some(solver) = &mut self.solver else { return Report { spent: 1, state } };
        findings.standing().tally.add(std::mem::take(&mut solver.tally));
        Report { spent: (solver.constraints.work - began) * QUARTERS_PER_TICK / 4, state }
    }
}

impl Path {
    fn to(subproblem: &Subproblem, options: usize) -> Self {
        let taken = subproblem.taken.iter().map(|option| Literal::new(option.index(), true));
        let excluded = subproblem.excluded.iter().filter(|option| option.index() < options);
        let literals = taken.chain(excluded.map(|option| Literal::new(option.index(), false)));
        Self { literals: literals.collect(), unflipped: Vec::new() }
    }

    fn extend(&mut self, decisions: impl Iterator<Item = Literal>) {
        for decision in decisions {
            self.unflipped.push(self.literals.len());
            self.literals.push(decision);
        }
    }

    /// Moves on, now that all is searched below its first `length` literals. Returns how many
    /// stay as they were, unless nothing is left.
    fn flip_within(&mut self, length: usize) -> Option<usize> {
        let place = std::iter::from_fn(|| self.unflipped.pop()).find(|&place| place < length)?;
        self.literals.truncate(place + 1);
        self.literals[place] = !self.literals[place];
        Some(place)
    }
}
