//! 0/1 matrices.

mod nested;
#[cfg(feature = "containers")]
mod npy;
mod row;
mod rows;
mod text;

#[cfg(feature = "containers")]
pub use npy::read as read_npy;
pub use text::read as read_text;

pub fn is_npy(start: &[u8]) -> bool {
    start.starts_with(b"\x93NUMPY")
}

#[cfg(not(feature = "containers"))]
pub fn read_npy(_: super::Source) -> Result<crate::cover::Named, super::ReadError> {
    Err(super::ReadError::unfit("this is a NumPy file, which needs the cargo feature `containers`"))
}
