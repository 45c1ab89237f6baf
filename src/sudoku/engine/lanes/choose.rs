//! Where a stalled search branches.

use super::board::Board;

/// A cell and one of its candidates: half of a pair in a cell or else in a unit, if there is one.
pub fn choose(board: &Board) -> (usize, u32) {
    let cells: [u32; 81] = std::array::from_fn(|cell| board.digits(cell));
    let lowest = |digits: u32| digits & digits.wrapping_neg();
    let open = (0..81).filter(|&cell| cells[cell].count_ones() > 1);
    let tightest = open.min_by_key(|&cell| cells[cell].count_ones()).expect("an open cell");
    let mut best = None;
    for unit in (0..27).take_while(|_| cells[tightest].count_ones() > 2) {
        let members: [usize; 9] = std::array::from_fn(|k| match unit / 9 {
            0 => unit * 9 + k,
            1 => k * 9 + unit % 9,
            _ => unit % 9 / 3 * 27 + unit % 3 * 3 + k / 3 * 9 + k % 3,
        });
        let mut seen = [0; 3];
        for digits in members.map(|cell| cells[cell]) {
            seen = [seen[0] | digits, seen[1] | seen[0] & digits, seen[2] | seen[1] & digits];
        }
        for cell in members {
            let pairs = cells[cell] & seen[1] & !seen[2];
            if pairs != 0 {
                best = best.max(Some((pairs.count_ones(), cells[cell].count_zeros(), cell, pairs)));
            }
        }
    }
    best.map_or((tightest, lowest(cells[tightest])), |(.., cell, pairs)| (cell, lowest(pairs)))
}
