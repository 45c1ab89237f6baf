//! Exact cover, with colours, multiplicities and costs.
//!
//! | To | Use |
//! |---|---|
//! | State a problem | [`NamedBuilder`], [`Builder`], [`read_dlx`], [`read_matrix`], [`read_mps`] |
//! | Hand it to another solver | [`export`] |
//! | List its solutions | [`Search`] |
//! | Count them, or predict the count | [`Counter`] |
//! | Draw uniform ones | [`Sampler`] |
//! | Find the forced and the impossible options | [`Search::survey`] |
//! | Say why there is none | [`Search::why`] |
//! | Find the cheapest | [`Cheapest`] |
//! | Spread a count over machines | [`split`], [`Job`], [`merge`] |
//! | Check a solution | [`Problem::check`] |

mod builder;
mod check;
mod colour_pairs;
mod cost;
mod engine;
mod findings;
mod format;
mod incidence;
mod lists;
mod named;
mod parallel;
mod portfolio;
mod problem;
mod query;
mod simplify;
mod stored;
mod strategy;
mod subproblem;
mod tally;
#[cfg(test)]
mod tests;
mod tuning;

pub use builder::{Builder, Invalid};
pub use check::Violation;
pub use cost::{Cost, CostError};
pub(crate) use engine::links::Dlx;
pub use format::{
    Export, Format, MAX_INPUT_BYTES, ReadError, Reading, Source, export, read_dlx, read_matrix,
    read_mps, write_dlx,
};
use incidence::Incidence;
pub use named::{Named, NamedBuilder};
pub use num_bigint::BigUint;
pub use problem::{Bounds, Colour, Entry, ItemId, OptionId, Problem};
pub use query::*;
pub use simplify::{Clash, Obstacle};
pub use stored::{
    Checkpoint, Exact, Job, JobResult, MergeError, Split, StoredError, is_stored, merge, split,
};
pub use subproblem::Subproblem;
pub use tally::{Outcome, Progress};
