//! One share of a count that is spread over machines, and its result.

use std::io::{self, Read, Write};
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{StoredError, decimal};
use crate::cover::format::read_bytes;
use crate::cover::{Count, Counter, Named, Subproblem};

/// Which job of which split.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Label {
    /// The fingerprint of the problem and of all the split's jobs.
    pub split: String,
    /// From 1 to `jobs`.
    pub job: usize,
    pub jobs: usize,
}

impl Label {
    fn checked(self) -> Result<Self, StoredError> {
        match (1..=self.jobs).contains(&self.job) && self.jobs <= Job::MAX_JOBS {
            true => Ok(self),
            false => Err(StoredError::Damaged(format!("it is job {} of {}", self.job, self.jobs))),
        }
    }
}

/// A share of a count, complete with its problem. See [`split`](super::split).
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) label: Label,
    pub(super) problem: Arc<Shared>,
    pub(super) subproblems: Vec<Subproblem>,
}

/// The problem of a split.
#[derive(Debug)]
pub(super) struct Shared {
    named: Named,
    /// The last field of each job, which is nearly all of it and so is spelled only once.
    json: OnceLock<Vec<u8>>,
}

impl Shared {
    pub fn new(named: Named) -> Arc<Self> {
        Arc::new(Self { named, json: OnceLock::new() })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredJob<P, S> {
    label: Label,
    subproblems: S,
    #[serde(skip_serializing)]
    problem: P,
}

impl Job {
    /// The most jobs that a split may have.
    pub const MAX_JOBS: usize = 100_000;

    /// The job's number, from 1.
    pub fn number(&self) -> usize {
        self.label.job
    }

    /// The whole problem.
    pub fn problem(&self) -> &Named {
        &self.problem.named
    }

    /// The job's share of the problem.
    pub fn subproblems(&self) -> &[Subproblem] {
        &self.subproblems
    }

    /// A counter of the job's solutions.
    pub fn counter(&self) -> Counter<'_> {
        Counter::new(self.problem().problem()).within(self.subproblems.iter().cloned())
    }

    /// Labels the `count` that [`counter`](Self::counter) gave, for [`merge`](super::merge).
    pub fn result(&self, count: &Count) -> JobResult {
        JobResult {
            label: self.label.clone(),
            solutions: count.solutions.clone(),
            exact: count.is_exact(),
        }
    }

    /// Reads a job that this or an earlier release wrote.
    pub fn read(mut input: impl Read) -> Result<Self, StoredError> {
        let StoredJob { label, subproblems, problem } = super::read("job", &mut input)?;
        Ok(Self { label: label.checked()?, problem: Shared::new(problem), subproblems })
    }

    /// Writes the job.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let problem = self.problem.json.get_or_init(|| {
            let mut json = br#","problem":"#.to_vec();
            serde_json::to_writer(&mut json, self.problem()).expect("a problem is plain data");
            json
        });
        let job =
            StoredJob { label: self.label.clone(), subproblems: &self.subproblems, problem: () };
        super::write_with("job", &job, problem, &mut out)
    }
}

/// The count of one [`Job`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobResult {
    pub(super) label: Label,
    pub(super) solutions: BigUint,
    pub(super) exact: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    label: Label,
    count: String,
    exact: bool,
}

impl JobResult {
    /// Reads the results in `input`, one on each line and at least one, that this or an earlier
    /// release wrote.
    pub fn read_all(mut input: impl Read) -> Result<Vec<Self>, StoredError> {
        let parse = |line| {
            let StoredResult { label, count, exact } = super::parse("result", line)?;
            Ok(Self { label: label.checked()?, solutions: decimal(&count)?, exact })
        };
        let bytes = read_bytes(&mut input)?;
        if bytes.trim_ascii().is_empty() {
            return Err(StoredError::Damaged("it is empty, as if its job never ended".into()));
        }
        let lines = bytes.split(|&byte| byte == b'\n');
        lines.filter(|line| !line.trim_ascii().is_empty()).map(parse).collect()
    }

    /// Writes the result, as one line.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (label, count) = (self.label.clone(), self.solutions.to_string());
        super::write("result", &StoredResult { label, count, exact: self.exact }, &mut out)
    }
}
