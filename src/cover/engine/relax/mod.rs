//! Reasons with the linear relaxation, in which an option may be taken in part.
//!
//! | Strategy | Does |
//! |---|---|
//! | [`Refuter`] | Shows that there is no solution, where the relaxation has none |
//! | [`Root`] | Solves the relaxation of the whole problem with its costs, for the next two |
//! | [`Prover`] | Branch and bound in [`Passes`], each under a higher ceiling on the cost |
//! | [`Improver`] | Dives for a first solution, and searches near the best so far for better ones |
//!
//! Floating point only proposes. Every bound, refutation and solution is confirmed in integers.

mod certificate;
mod choice;
mod cuts;
mod domain;
mod enumerate;
mod improve;
mod node;
mod passes;
mod policy;
mod program;
mod pseudocosts;
mod rebuild;
mod refute;
mod root;
mod rounds;
mod scale;
mod simplex;
mod sparse;
#[cfg(test)]
mod tests;
mod tree;

pub use improve::Improver;
pub use passes::{Passes, Prover};
pub use refute::Refuter;
pub use root::Root;
