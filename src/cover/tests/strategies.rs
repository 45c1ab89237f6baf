//! Each strategy alone, and every query, against the naive search, in slices of random work.

use std::borrow::Cow;
use std::ops::ControlFlow;

use fearless_simd::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::naive;
use super::threshold::{CASES, Case};
use crate::cover::engine::beliefs::Beliefs;
use crate::cover::engine::congruence::Congruence;
use crate::cover::engine::learn::{Learner, Settings};
use crate::cover::engine::links::Dives;
use crate::cover::engine::local::LocalSearch;
use crate::cover::engine::relax::Refuter;
use crate::cover::engine::tree::{Bitsets, TreeSearch};
use crate::cover::findings::{Findings, Goal, Ledger};
use crate::cover::query::lineup::Lineup;
use crate::cover::simplify::Simplifier;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::subproblem::Part;
use crate::cover::tally::Work;
use crate::cover::{Builder, Counter, Engine, Method, OptionId, Search, Subproblem};

/// How often a strategy achieved each thing, so that no test passes by its doing nothing.
#[derive(Debug, Default)]
struct Feats {
    finished: usize,
    solved: usize,
    simplified: usize,
}

/// Runs a strategy on each case for up to `patience`, and checks all that it claims.
fn audit<S: Strategy>(patience: Work, start: impl Fn(&Case, &Findings) -> S) -> Feats {
    let mut feats = Feats::default();
    for case in &*CASES {
        let Case { problem, solutions, seed } = case;
        let whole = Part::equal_shares([Subproblem::default()]);
        let findings =
            Findings::new(Cow::Borrowed(problem), whole, Ledger::new(Goal::List, u64::MAX));
        let (mut strategy, mut rng) = (start(case, &findings), case.rng());
        let (mut state, mut spent) = (State::WORKING, 0);
        while matches!(state, State::Working { .. }) && spent < patience {
            let report = strategy.advance(1 << rng.random_range(0..13), &findings);
            (state, spent) = (report.state, spent + report.spent);
        }

        let mut found = Vec::new();
        while let Some(batch) = findings.solutions.next_batch() {
            found.extend(batch.iter().map(<[OptionId]>::to_vec));
        }
        found.sort();
        assert!(found.iter().all(|it| solutions.contains(it)), "seed {seed}");
        assert!(state != State::Finished || found == *solutions, "seed {seed}");
        let useless = findings.ruled_out(&mut 0);
        assert!(!solutions.iter().flatten().any(|option| useless.contains(option)), "seed {seed}");
        if findings.version() > 0 {
            let kept = naive::solutions(&findings.problem(), usize::MAX);
            assert_eq!(kept.as_ref(), Some(solutions), "seed {seed}");
        }
        feats.finished += usize::from(state == State::Finished);
        feats.solved += usize::from(!found.is_empty());
        feats.simplified += usize::from(findings.version() > 0);
    }
    feats
}

fn hasty_learning(rng: &mut Xoshiro256PlusPlus) -> Settings {
    Settings {
        seed: rng.random(),
        restart_interval: rng.random_range(1..20),
        reduce_interval: rng.random_range(5..60),
        ..Settings::default()
    }
}

#[test]
fn the_tree_search_finds_every_solution() {
    for bitsets in [Bitsets::Never, Bitsets::WhereFaster, Bitsets::WhereTheyFit] {
        let start =
            |_: &Case, findings: &Findings| TreeSearch::new(findings, bitsets, Level::new());
        assert_eq!(audit(Work::MAX, start).finished, CASES.len());
    }
}

#[test]
fn learning_finds_every_solution() {
    let feats = audit(Work::MAX, |case, _| {
        Learner::new(&case.problem, vec![Subproblem::default()], hasty_learning(&mut case.rng()))
    });
    assert_eq!(feats.finished, CASES.len());
}

/// A learner that is given random options as a hint at every turn.
struct Misled(Learner, Xoshiro256PlusPlus);

impl Strategy for Misled {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let options = (0..findings.problem().option_count() as u32).map(OptionId);
        if self.1.random_bool(0.05) {
            findings.suggest(options.filter(|_| self.1.random_bool(0.1)).collect());
        }
        self.0.advance(work, findings)
    }
}

#[test]
fn no_hint_changes_what_learning_finds() {
    let feats = audit(Work::MAX, |case, _| {
        let whole = vec![Subproblem::default()];
        Misled(Learner::new(&case.problem, whole, Settings::default()), case.rng())
    });
    assert_eq!(feats.finished, CASES.len());
}

#[test]
fn beliefs_come_close_to_a_latin_square() {
    const ORDER: usize = 20;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut builder = Builder::new(3 * ORDER * ORDER, 0).unwrap();
    for (cell, digit) in (0..ORDER.pow(3)).map(|option| (option / ORDER, option % ORDER)) {
        let (row, column) = (cell / ORDER, cell % ORDER);
        if digit == (row + column) % ORDER || rng.random_bool(0.35) {
            let lines = [ORDER + row, 2 * ORDER + column].map(|line| line * ORDER + digit);
            builder.add_option([cell, lines[0], lines[1]]).unwrap();
        }
    }
    let problem = builder.build();
    let findings = Findings::new(Cow::Borrowed(&problem), Vec::new(), Ledger::new(Goal::List, 1));
    Beliefs::new(&problem, 0).advance(500 * problem.entry_count() as Work, &findings);
    let mut uses = vec![0; problem.item_count()];
    for option in findings.take_hint().unwrap() {
        problem.option(option).iter().for_each(|entry| uses[entry.item.index()] += 1);
    }
    let faults = uses.iter().filter(|&&uses| uses != 1).count();
    assert!(faults < problem.item_count() / 40, "{faults}");
}

#[test]
fn dives_and_local_search_find_only_solutions() {
    let dives = audit(200_000, |case, _| Dives::new(&case.problem, case.seed));
    let local = audit(200_000, |case, _| LocalSearch::new(&case.problem, case.seed));
    assert!(dives.solved > 30 && local.solved > 30, "{dives:?} {local:?}");
}

#[test]
fn a_congruence_refutes_only_what_has_no_solution() {
    let feats = audit(Work::MAX, |case, _| Congruence::new(&case.problem));
    assert!(feats.finished > 10, "{feats:?}");
}

#[test]
fn a_congruence_leaves_out_items_whose_bounds_differ() {
    let mut builder = Builder::new(3, 0).unwrap();
    builder.set_bounds(0, 1..=2).unwrap();
    for option in [[0, 1], [0, 2]] {
        builder.add_option(option).unwrap();
    }
    let problem = builder.build();
    let findings = Findings::new(Cow::Borrowed(&problem), Vec::new(), Ledger::new(Goal::Count, 1));
    assert_eq!(Congruence::new(&problem).advance(Work::MAX, &findings).state, State::Retired);
}

#[test]
fn the_relaxation_refutes_only_what_has_no_solution() {
    let feats = audit(Work::MAX, |case, _| Refuter::new(&case.problem));
    assert!(feats.finished > 0, "{feats:?}");
}

#[test]
fn simplifying_keeps_every_solution() {
    let feats = audit(Work::MAX, |case, _| Simplifier::new(&case.problem));
    assert!(feats.simplified > 10, "{feats:?}");
}

#[test]
fn every_query_is_right_under_any_settings() {
    for case in &*CASES {
        let (Case { problem, solutions, seed }, mut rng) = (case, case.rng());
        let lineup = Lineup {
            threads: rng.random_range(1..=3),
            seed: rng.random(),
            longest_turn: 1 << rng.random_range(9..15),
            learning: hasty_learning(&mut rng),
            ..Lineup::default()
        };
        let any = |rng: &mut Xoshiro256PlusPlus| {
            OptionId(rng.random_range(0..problem.option_count() as u32))
        };
        let given = solutions.choose(&mut rng).and_then(|it| it.choose(&mut rng)).copied();
        let within = match seed % 3 {
            0 => Subproblem { taken: Vec::from_iter(given), excluded: vec![any(&mut rng)] },
            _ => Subproblem::default(),
        };
        let mut expected = solutions.clone();
        expected.retain(|solution| {
            within.taken.iter().all(|option| solution.contains(option))
                && !within.excluded.iter().any(|option| solution.contains(option))
        });
        for limit in [1, 3, u64::MAX] {
            let (count, mut found) = (limit.min(expected.len() as u64), Vec::new());
            let mut search = Search::new(problem).within(&within).limit(limit);
            search.lineup = lineup;
            assert_eq!(search.clone().count().solutions, count, "seed {seed}");
            search.visit(|solution| {
                assert!(!found.contains(&solution.to_vec()), "seed {seed}");
                found.push(solution.to_vec());
                ControlFlow::Continue(())
            });
            assert_eq!(found.len() as u64, count, "seed {seed}");
            assert!(found.iter().all(|it| expected.contains(it)), "seed {seed}");

            let mut counter = Counter::new(problem).within([within.clone()]).limit(limit);
            counter.lineup = lineup;
            assert_eq!(counter.count().solutions, count.into(), "seed {seed}");
            if limit == 3 && seed % 4 == 0 {
                let learnt = counter.method(Method::Visit(Engine::Learn)).count();
                assert_eq!(learnt.solutions, count.into(), "seed {seed}");
            }
        }
    }
}
