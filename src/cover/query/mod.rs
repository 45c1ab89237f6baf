//! The questions that can be put to a problem. Each picks strategies for the one portfolio.

mod best;
mod count;
pub(super) mod lineup;
mod listing;
mod run;
mod search;
mod shares;

pub use best::{Cheapest, Priced, Ranking};
pub(super) use count::Position;
pub use count::{Count, Counter, Estimate, Headway, Method, Spread};
pub use lineup::Engine;
pub use listing::Solutions;
pub use search::Search;
