//! Exact-cover benchmarks.

fn main() {}
