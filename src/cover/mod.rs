//! Exact cover, with colours, multiplicities and costs.
//!
//! | To | Use |
//! |---|---|
//! | State a problem | [`NamedBuilder`], [`Builder`], [`read_dlx`], [`read_matrix`] |
//! | List its solutions | [`Search`] |
//! | Count them, or predict the count | [`Counter`] |
//! | Find the cheapest | [`Cheapest`] |
//! | Spread a count over machines | [`split`], [`Job`], [`merge`] |
//! | Check a solution | [`Problem::check`] |

mod best;
mod builder;
mod check;
mod cost;
mod count;
mod format;
mod incidence;
mod memo;
mod named;
mod obstacle;
mod probe;
mod problem;
pub(crate) mod search;
mod stored;

pub use best::{Cheapest, Priced, Ranking};
pub use builder::{Builder, Invalid};
pub use check::Violation;
pub use cost::{Cost, CostError};
pub use count::{Count, Counter, Estimate, Headway, Method, Spread};
pub use format::{MAX_INPUT_BYTES, ReadError, read_dlx, read_matrix, write_dlx};
pub(crate) use incidence::Incidence;
pub use named::{Named, NamedBuilder};
pub use num_bigint::BigUint;
pub use obstacle::{Clash, Obstacle};
pub use problem::{Bounds, Colour, Entry, ItemId, OptionId, Problem};
pub use search::*;
pub use stored::{
    Checkpoint, Exact, Job, JobResult, MergeError, StoredError, is_stored, merge, split,
};
