//! Sparse matrices.

use crate::cover::lists::Lists;

/// The rows or the columns of a matrix. A term is a place along its line, and a value.
pub type Sparse<T> = Lists<(u32, T)>;

/// The same matrix by its other lines, of which there are `count`. Their terms are in order.
pub fn transpose<T: Copy>(matrix: &Sparse<T>, count: usize) -> Sparse<T> {
    let lines = matrix.iter().enumerate();
    let terms = lines.flat_map(|(index, line)| {
        line.iter().map(move |&(place, value)| (place, (index as u32, value)))
    });
    Lists::sorted(count, terms)
}
