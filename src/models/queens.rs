//! Queens that do not attack each other.

use super::{OutOfRange, VALID, check_order, lettered};
use crate::cover::{Named, NamedBuilder};

/// The ways to put `n` queens on an `n` by `n` board, no two in a row, column or diagonal.
///
/// Rows `r1…` and columns `c1…` are primary; the diagonals `a1…` and `b1…` are secondary.
pub fn queens(n: usize) -> Result<Named, OutOfRange> {
    check_order(n)?;
    // Queens in the middle attack the most squares, so ties are best broken from there outwards.
    let mut lines = Vec::from_iter(1..=n);
    lines.sort_by_key(|&line| (2 * line).abs_diff(n + 1));
    let primary = lines.into_iter().flat_map(|line| [('r', line), ('c', line)]);
    let secondary = (1..2 * n).flat_map(|diagonal| [('a', diagonal), ('b', diagonal)]);
    let mut board = NamedBuilder::new(primary, secondary).expect(VALID);
    for row in 1..=n {
        for column in 1..=n {
            let (rising, falling) = (row + column - 1, n + column - row);
            board
                .add_option([('r', row), ('c', column), ('a', rising), ('b', falling)])
                .expect(VALID);
        }
    }
    Ok(board.build().rename(lettered, lettered))
}
