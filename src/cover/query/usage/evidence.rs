//! What the solutions and refutations so far say of each option, and what to ask next.

use crate::cover::query::trial::first_patience;
use crate::cover::tally::Work;
use crate::cover::tuning::trials::*;
use crate::cover::{OptionId, Problem};

/// Which of a problem's solutions have an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// All of them, and there is one.
    Always,
    /// Some, but not all.
    Sometimes,
    /// None.
    Never,
    /// The budget ran out before that was known.
    Unknown,
}

impl Usage {
    /// `always`, `sometimes`, `never` or `unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Always => "always",
            Self::Sometimes => "sometimes",
            Self::Never => "never",
            Self::Unknown => "unknown",
        }
    }
}

/// Who asks.
#[derive(Clone, Copy)]
pub enum Asker {
    Oracle,
    Trials,
}

/// Whether some solution differs, as to `option`, from all so far.
#[derive(Clone, Copy)]
pub struct Question {
    pub option: OptionId,
    /// Whether all so far have it, rather than none.
    pub is_common: bool,
    /// The work after which to put it off.
    pub patience: Work,
}

#[derive(Clone, Copy, Default)]
struct Record {
    /// The options that it has passed, in all its rounds.
    cursor: usize,
    settled: usize,
    spent: Work,
}

/// An option is *open* while every witness agrees on it, and no refutation shows that all would.
pub struct Evidence {
    usages: Vec<Usage>,
    open: usize,
    is_seen: Vec<bool>,
    /// The open options that every witness has; `None` until there is one.
    common: Option<Vec<OptionId>>,
    first_patience: Work,
    records: [Record; 2],
}

impl Evidence {
    pub fn new(problem: &Problem) -> Self {
        let usage = |(id, _)| if problem.is_choosable(id) { Usage::Unknown } else { Usage::Never };
        Self {
            usages: problem.options().map(usage).collect(),
            open: problem.choosable_options().count(),
            is_seen: vec![false; problem.option_count()],
            common: None,
            first_patience: first_patience(problem),
            records: Default::default(),
        }
    }

    pub fn has_witness(&self) -> bool {
        self.common.is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.open == 0
    }

    pub fn share_settled(&self) -> f64 {
        1.0 - self.open as f64 / self.usages.len().max(1) as f64
    }

    pub fn usage(&self, option: OptionId) -> Usage {
        self.usages[option.index()]
    }

    pub fn is_seen(&self, option: OptionId) -> bool {
        self.is_seen[option.index()]
    }

    /// Each option's usage. If the search `is_exhausted`, no other solution would change any.
    pub fn usages(&self, is_exhausted: bool) -> Vec<Usage> {
        let usage = |(&usage, &is_seen)| match usage {
            Usage::Unknown if is_exhausted => unanimous(is_seen),
            usage => usage,
        };
        self.usages.iter().zip(&self.is_seen).map(usage).collect()
    }

    /// Takes note of a solution, its options in increasing order.
    pub fn witness(&mut self, solution: &[OptionId]) {
        let mut common = self.common.take();
        for &option in solution {
            if !std::mem::replace(&mut self.is_seen[option.index()], true) && common.is_some() {
                self.settle(option, Usage::Sometimes);
            }
        }
        common.get_or_insert_with(|| solution.to_vec()).retain(|&option| {
            if solution.binary_search(&option).is_err() {
                self.settle(option, Usage::Sometimes);
            }
            self.usage(option) == Usage::Unknown
        });
        self.common = common;
    }

    /// Notes that every solution agrees with the witnesses so far on `option`.
    pub fn confirm(&mut self, option: OptionId) {
        self.settle(option, unanimous(self.is_seen(option)));
    }

    fn settle(&mut self, option: OptionId, usage: Usage) {
        if self.usage(option) == Usage::Unknown {
            self.usages[option.index()] = usage;
            self.open -= 1;
        }
    }

    /// The next open option. The two askers start from opposite ends, so that they seldom meet.
    pub fn next_question(&mut self, asker: Asker) -> Option<Question> {
        let count = self.usages.len();
        while !self.is_complete() {
            let cursor = &mut self.records[asker as usize].cursor;
            let (round, place) = (*cursor / count, *cursor % count);
            *cursor += 1;
            let index = if let Asker::Oracle = asker { place } else { count - 1 - place };
            if self.usages[index] == Usage::Unknown {
                let factor = PATIENCE_FACTOR.saturating_pow(round as u32);
                let patience = self.first_patience.saturating_mul(factor);
                let (option, is_common) = (OptionId(index as u32), self.is_seen[index]);
                return Some(Question { option, is_common, patience });
            }
        }
        None
    }

    /// Does `note`, and credits `asker` with the options that this settles.
    pub fn credit(&mut self, asker: Asker, note: impl FnOnce(&mut Self)) {
        let before = self.open;
        note(self);
        self.records[asker as usize].settled += before - self.open;
    }

    /// Charges `asker` with some work, and says how it compares with the other of late.
    pub fn promise(&mut self, asker: Asker, spent: Work) -> f64 {
        let record = &mut self.records[asker as usize];
        record.spent += spent;
        if record.spent > self.first_patience && record.settled >= TELLING_OPTIONS {
            (record.settled, record.spent) = (record.settled / 2, record.spent / 2);
        }
        let rates = self.records.map(|it| (it.settled + 1) as f64 / (it.spent + 1) as f64);
        (rates[asker as usize] / rates[1 - asker as usize]).clamp(PROMISE.0, PROMISE.1)
    }
}

fn unanimous(is_seen: bool) -> Usage {
    if is_seen { Usage::Always } else { Usage::Never }
}
