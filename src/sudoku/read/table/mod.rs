//! Data sets: rows of values, which a survey gives their roles.

pub mod delimited;
pub mod header;
pub mod keyed;
mod survey;
