//! Adds up the results of a split, provided that they are exactly its results.

use std::collections::HashMap;

use super::JobResult;
use crate::budget::Ending;
use crate::cover::Count;

/// Why some results do not add up to a count. Results go by the names that [`merge`] was given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum MergeError {
    #[error("there are no results to merge")]
    Empty,
    #[error("{name} belongs to another problem or another split than {other}")]
    Foreign { name: String, other: String },
    #[error("{name} repeats job {job}, whose result is also in {other}")]
    Repeated { name: String, other: String, job: usize },
    #[error("{name} is unfinished: job {job} was cut short, so count it again")]
    Unfinished { name: String, job: usize },
    #[error("missing the {} of {jobs}", describe(.missing))]
    Missing { missing: Vec<usize>, jobs: usize },
}

fn describe(missing: &[usize]) -> String {
    const MOST_NAMED: usize = 20;
    let named: Vec<_> = missing.iter().take(MOST_NAMED).map(usize::to_string).collect();
    match missing.len() {
        1 => format!("result of job {}", named[0]),
        ..=MOST_NAMED => format!("results of jobs {}", named.join(", ")),
        all => format!("results of jobs {} and {} more", named.join(", "), all - MOST_NAMED),
    }
}

/// The count of the whole problem. Each result comes with a name, such as its file's, for errors.
pub fn merge(results: &[(String, JobResult)]) -> Result<Count, MergeError> {
    // The split with the most results is the one that was meant; at a tie, the first.
    let mut votes = HashMap::<_, usize>::new();
    results.iter().for_each(|(_, result)| *votes.entry(&result.label.split).or_default() += 1);
    let leader = results.iter().rev().max_by_key(|(_, result)| votes[&result.label.split]);
    let (leader, JobResult { label: meant, .. }) = leader.ok_or(MergeError::Empty)?;

    let mut names = vec![None; meant.jobs];
    for (name, JobResult { label, exact, .. }) in results {
        let job = label.job;
        if (&label.split, label.jobs) != (&meant.split, meant.jobs) {
            return Err(MergeError::Foreign { name: name.clone(), other: leader.clone() });
        } else if !exact {
            return Err(MergeError::Unfinished { name: name.clone(), job });
        } else if let Some(other) = names[job - 1].replace(name) {
            return Err(MergeError::Repeated { name: name.clone(), other: other.clone(), job });
        }
    }
    let missing: Vec<_> = (1..=meant.jobs).filter(|job| names[job - 1].is_none()).collect();
    if !missing.is_empty() {
        return Err(MergeError::Missing { missing, jobs: meant.jobs });
    }
    let solutions = results.iter().map(|(_, result)| &result.solutions).sum();
    Ok(Count { solutions, ending: Ending::Finished })
}
