//! The engines. Each gives the portfolio a strategy, and none knows another; only `tree` joins two.

pub mod beliefs;
mod bitset;
pub mod congruence;
mod history;
mod integers;
pub mod learn;
pub mod links;
pub mod local;
pub mod memo;
pub mod relax;
mod residual;
mod rough;
mod step;
pub mod tree;
