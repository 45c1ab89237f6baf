//! The only scheduler: it decides which strategy runs next, and for how much work.
//!
//! This is weighted fair queueing. A strategy owes the work of its last turn, and pays that off at
//! a rate in proportion to its share; the first to be out of debt goes next. Each starts by owing
//! its set-up and is built only then, so a short search pays for nothing but the first.

use super::findings::{Findings, Standing};
use super::strategy::{Report, State, Strategy};
use super::tally::Work;
use super::tuning::portfolio::*;
use crate::budget::Ending;

type Start = Box<dyn FnOnce(&Findings) -> Box<dyn Strategy> + Send + Sync>;

/// A strategy's claim on the work, given how the query is going and what it has spent itself.
/// Only the ratios between shares matter, and a share of 0 gets no turn.
type Share = Box<dyn Fn(&Standing, Work) -> f64 + Send + Sync>;

pub struct Portfolio {
    members: Vec<Member>,
    /// The work of every turn so far.
    spent: Work,
    longest_turn: Work,
}

struct Member {
    /// Empty while it runs, and once it has retired.
    slot: Option<Slot>,
    share: Share,
    state: State,
    /// Its set-up counts from the start, so that its share can allow for it.
    spent: Work,
    debt: f64,
    /// Its share times its promise, as of the latest choice.
    weight: f64,
}

enum Slot {
    Unbuilt(Start, Work),
    Built(Box<dyn Strategy>),
}

/// A strategy on loan to a thread.
pub struct Turn {
    member: usize,
    slot: Slot,
    work: Work,
}

/// A turn that has been taken.
pub struct Taken {
    member: usize,
    strategy: Box<dyn Strategy>,
    setup: Work,
    report: Report,
}

impl Turn {
    pub fn take(self, findings: &Findings) -> Taken {
        let (mut strategy, setup) = match self.slot {
            Slot::Unbuilt(start, setup) => (start(findings), setup),
            Slot::Built(strategy) => (strategy, 0),
        };
        let report = strategy.advance(self.work, findings);
        Taken { member: self.member, strategy, setup, report }
    }
}

impl Portfolio {
    pub fn new(longest_turn: Work) -> Self {
        Self { members: Vec::new(), spent: 0, longest_turn }
    }

    /// Enters a strategy that takes about `setup` to build. The first to be entered runs first.
    pub fn enter<S: Strategy + 'static>(
        &mut self,
        setup: Work,
        share: impl Fn(&Standing, Work) -> f64 + Send + Sync + 'static,
        start: impl FnOnce(&Findings) -> S + Send + Sync + 'static,
    ) {
        let first_turn = FIRST_TURN.min(self.longest_turn);
        self.members.push(Member {
            slot: Some(Slot::Unbuilt(Box::new(|findings| Box::new(start(findings))), setup)),
            share: Box::new(share),
            state: State::WORKING,
            spent: setup,
            debt: if self.members.is_empty() { 0.0 } else { (setup + first_turn) as f64 },
            weight: 0.0,
        });
    }

    /// The work of every turn so far.
    pub fn spent(&self) -> Work {
        self.spent
    }

    /// Lends out the strategy whose turn it is, unless all are running or waiting.
    pub fn next_turn(&mut self, findings: &Findings) -> Option<Turn> {
        let standing = *findings.standing();
        for member in &mut self.members {
            member.weight = match (member.state, &member.slot) {
                (State::Working { promise }, Some(_)) => {
                    promise * (member.share)(&standing, member.spent)
                }
                _ => 0.0,
            };
        }
        let ready = self.members.iter().enumerate().filter(|(_, member)| member.weight > 0.0);
        let waits = ready.map(|(index, member)| (index, member.debt / member.weight));
        let (index, wait) = waits.min_by(|a, b| a.1.total_cmp(&b.1))?;
        for member in &mut self.members {
            member.debt = (member.debt - wait * member.weight).max(0.0);
        }
        let member = &mut self.members[index];
        // Turns grow, since each change of strategy empties the caches.
        let work = (member.spent / TURNS_PER_DOUBLING).max(FIRST_TURN).min(self.longest_turn);
        Some(Turn { member: index, slot: member.slot.take()?, work })
    }

    /// Takes a strategy back, and says how the query ended if it has.
    pub fn end_turn(&mut self, taken: Taken, findings: &Findings) -> Option<Ending> {
        let Taken { member, strategy, setup, report: Report { spent, state } } = taken;
        if spent > 0 || state != State::Waiting {
            // This turn may have brought what they are waiting for.
            let waiting = self.members.iter_mut().filter(|member| member.state == State::Waiting);
            waiting.for_each(|member| member.state = State::WORKING);
        }
        self.spent += spent + setup;
        let member = &mut self.members[member];
        member.slot = (state != State::Retired).then_some(Slot::Built(strategy));
        member.state = state;
        member.spent += spent;
        member.debt += spent as f64;
        match findings.solutions.is_at_limit() {
            true => Some(Ending::Limit),
            false => (state == State::Finished).then_some(Ending::Finished),
        }
    }

    /// Has every strategy give back the parts that it holds. None may be running.
    pub fn suspend(&mut self, findings: &Findings) {
        for member in &mut self.members {
            if let Some(Slot::Built(strategy)) = &mut member.slot {
                strategy.suspend(findings);
            }
        }
    }
}
