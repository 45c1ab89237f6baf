//! The two strategies that ask about one open option after another.

use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::evidence::{Asker, Evidence, Question, Usage};
use crate::budget::Budget;
use crate::cover::engine::learn::{Oracle, Reply, Settings};
use crate::cover::findings::Findings;
use crate::cover::query::excerpt::Excerpt;
use crate::cover::query::lineup::Lineup;
use crate::cover::query::trial::{Trial, Verdict};
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::{Work, lock};
use crate::cover::tuning::trials::EXCERPT_PER_ENTRY;
use crate::cover::{Bounds, Entry, OptionId, Problem, Subproblem, simplify};

/// Puts each question to the same learner.
pub struct Interview {
    oracle: Oracle,
    evidence: Arc<Mutex<Evidence>>,
    /// With the oracle's work when it was put.
    question: Option<(Question, Work)>,
    /// Its place in the findings' list of useless options.
    read: usize,
}

impl Interview {
    pub fn new(problem: &Problem, settings: Settings, evidence: Arc<Mutex<Evidence>>) -> Self {
        Self { oracle: Oracle::new(problem, settings), evidence, question: None, read: 0 }
    }
}

impl Strategy for Interview {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let Self { oracle, evidence, .. } = self;
        let began = oracle.work();
        for option in findings.ruled_out(&mut self.read) {
            oracle.rule_out(option);
            lock(evidence).confirm(option);
        }
        while oracle.work() < began + work {
            let is_current = |(question, since): &(Question, Work)| {
                lock(evidence).usage(question.option) == Usage::Unknown
                    && oracle.work() - since < question.patience
            };
            let next = || Some((lock(evidence).next_question(Asker::Oracle)?, oracle.work()));
            self.question = self.question.filter(is_current).or_else(next);
            let Some((Question { option, is_common, .. }, _)) = self.question else {
                return Report { spent: oracle.work() - began, state: State::Finished };
            };
            match oracle.ask(option, !is_common, began + work) {
                Reply::Paused => {}
                Reply::Solved(solution) => {
                    lock(evidence).credit(Asker::Oracle, |it| it.witness(&solution));
                }
                Reply::Refuted => {
                    findings.rule_out((!is_common).then_some(option));
                    lock(evidence).credit(Asker::Oracle, |it| it.confirm(option));
                }
            }
        }
        let spent = oracle.work() - began;
        Report {
            spent,
            state: State::Working { promise: lock(evidence).promise(Asker::Oracle, spent) },
        }
    }
}

/// Puts each question to a new search.
pub struct Trials {
    lineup: Lineup,
    evidence: Arc<Mutex<Evidence>>,
    rng: Xoshiro256PlusPlus,
    case: Option<Case>,
}

struct Case {
    question: Question,
    /// Each solution of the trial settles one of these, and a refutation settles them all.
    at_stake: Vec<OptionId>,
    trial: Trial,
}

impl Trials {
    pub fn new(lineup: Lineup, evidence: Arc<Mutex<Evidence>>) -> Self {
        Self { lineup, evidence, rng: Xoshiro256PlusPlus::seed_from_u64(lineup.seed), case: None }
    }

    fn open_case(&mut self, problem: &Problem) -> Option<Case> {
        let mut evidence = lock(&self.evidence);
        let question = evidence.next_question(Asker::Trials)?;
        let (mut subproblem, at_stake) = widen(question, problem, &evidence);
        let options = problem.choosable_options().map(|(option, _)| option);
        subproblem.excluded.extend(options.filter(|&it| evidence.usage(it) == Usage::Never));
        drop(evidence);

        let narrowed = simplify::within(problem, &subproblem);
        let mut order: Vec<_> = narrowed.choosable_options().map(|(option, _)| option).collect();
        order.shuffle(&mut self.rng);
        let evidence = lock(&self.evidence);
        order.sort_by_key(|&option| evidence.is_seen(option));
        drop(evidence);

        self.lineup.seed = self.lineup.seed.wrapping_add(1 << 32);
        let trial = Trial::new(&self.lineup, Excerpt::reordered(&narrowed, &order));
        Some(Case { question, at_stake, trial })
    }
}

/// The solutions that answer `question`, and the options that are settled if there are none. Where
/// it can, it asks at once about all the unseen options of an item that is covered exactly once.
fn widen(
    Question { option, is_common, .. }: Question,
    problem: &Problem,
    evidence: &Evidence,
) -> (Subproblem, Vec<OptionId>) {
    let is_once = |it: &&Entry| problem.bounds().get(it.item.index()) == Some(&Bounds::ONCE);
    match problem.option(option).iter().find(is_once) {
        _ if is_common => (Subproblem::default().excluding(option), vec![option]),
        None => (Subproblem::default().taking(option), vec![option]),
        Some(entry) => {
            let rivals = problem.options().filter(|(_, entries)| entries.contains(entry));
            let (seen, unseen) = rivals.map(|(it, _)| it).partition(|&it| evidence.is_seen(it));
            (Subproblem { taken: Vec::new(), excluded: seen }, unseen)
        }
    }
}

impl Strategy for Trials {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let is_current = |case: &Case| {
            lock(&self.evidence).usage(case.question.option) == Usage::Unknown
                && case.trial.spent() < case.question.patience
        };
        let mut spent = 0;
        let case = self.case.take().filter(is_current).or_else(|| {
            let problem = findings.problem();
            spent += EXCERPT_PER_ENTRY * (problem.entry_count() + problem.option_count()) as Work;
            self.open_case(&problem)
        });
        let Some(mut case) = case else { return Report { spent, state: State::Finished } };

        let before = case.trial.spent();
        // The budget is looked at between turns.
        let verdict = case.trial.pursue(before + work, &Budget::default().start()).ok().flatten();
        spent += case.trial.spent() - before;
        let mut evidence = lock(&self.evidence);
        match verdict {
            None => self.case = Some(case),
            Some(Verdict::Solved(solution)) => {
                evidence.credit(Asker::Trials, |it| it.witness(&solution));
            }
            Some(Verdict::Refuted) => {
                evidence.credit(Asker::Trials, |evidence| {
                    case.at_stake.iter().for_each(|&option| evidence.confirm(option))
                });
                findings.rule_out(case.at_stake.into_iter().filter(|_| !case.question.is_common));
            }
        }
        Report { spent, state: State::Working { promise: evidence.promise(Asker::Trials, spent) } }
    }
}
