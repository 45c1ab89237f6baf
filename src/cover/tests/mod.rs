//! Tests of what the public interface cannot reach: each strategy alone, and odd settings.

mod levels;
pub mod naive;
mod strategies;
pub mod threshold;
