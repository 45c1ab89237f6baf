//! Dancing Links: Knuth's Algorithm X, as an arena, a branching rule and a depth-first walk.

mod arena;
mod branch;
mod dive;
mod dlx;
#[cfg(test)]
mod invariants;
mod probe;
mod restart;
mod rings;
mod view;
mod walk;

pub use arena::{Links, Mark};
pub use branch::Branch;
pub use dive::Dives;
pub use dlx::Dlx;
pub use probe::{End, Prediction, Prober};
pub use walk::{Subtree, Walk};
