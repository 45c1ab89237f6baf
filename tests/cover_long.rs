//! Searches too big to list: huge counts, cheapest covers, estimates, checkpoints and jobs.

#[path = "cover_long/best.rs"]
mod best;
#[path = "cover_long/count.rs"]
mod count;
#[path = "cover_long/problems.rs"]
mod problems;
#[path = "cover_long/questions.rs"]
mod questions;
#[path = "cover_long/stored.rs"]
mod stored;
