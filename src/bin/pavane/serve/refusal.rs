//! Why a request gets no answer.

use std::fmt::Display;

use hyper::StatusCode;
use serde::Serialize;

#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, why: impl Display) -> Self {
        Self { status, error: why.to_string() }
    }

    /// The request is well formed, but what it asks cannot be done.
    pub fn unprocessable(why: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, why)
    }
}

/// The library's errors are all about the puzzle that it was given.
impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::unprocessable(error)
    }
}
