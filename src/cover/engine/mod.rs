//! The engines. Each gives the portfolio a strategy, and none knows another; only `tree` joins two.

mod bitset;
pub mod congruence;
mod history;
pub mod learn;
pub mod links;
pub mod local;
pub mod memo;
pub mod relax;
mod residual;
mod step;
pub mod tree;
