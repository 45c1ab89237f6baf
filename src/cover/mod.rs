//! Exact cover, with colours, multiplicities and costs.

pub mod search;
