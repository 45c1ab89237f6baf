//! How hard a classic puzzle is for a search.
//!
//! An engine's guess counts change as it is tuned, and a seed's puzzles must not. So this is a small
//! search of its own, with singles and locked candidates. It runs under several branching rules,
//! lest a climb find the weak spot of one.

use std::array::from_fn;

use crate::sudoku::Grid;

/// A set of cells. A cell's index has four digits in base 3, which have these weights.
type Cells = u128;
const COLUMN: u32 = 1;
const STACK: u32 = 3;
const ROW: u32 = 9;
const BAND: u32 = 27;
const EVERY_CELL: Cells = (1 << 81) - 1;

/// The places of each digit.
type Board = [Cells; 9];

/// A way to choose the candidate to branch on.
#[derive(Clone, Copy)]
enum Rule {
    /// Of the cells with two candidates, the one with the most open peers.
    OpenPeers,
    /// Of those, the one whose peers most often have two candidates, or share its own.
    WeakPeers,
    /// Of the digits with two places in a unit, the place that rules out the most candidates.
    TwoPlaces,
}

/// The guesses that it takes to search all of a puzzle, as a harmonic mean over the rules,
/// in hundredths.
pub fn centiguesses(givens: &Grid) -> usize {
    let mut board = [EVERY_CELL; 9];
    for (cell, digit) in givens.filled() {
        fix(&mut board, 1 << cell.index(9), usize::from(digit - 1));
    }
    deduce(&mut board, [0; 9]);
    let [a, b, c] =
        [Rule::OpenPeers, Rule::WeakPeers, Rule::TwoPlaces].map(|rule| guesses(board, rule));
    (300 * a * b * c).checked_div(a * b + b * c + c * a).unwrap_or(0)
}

/// The guesses below a board on which nothing more can be deduced. Each rules out a candidate,
/// which bounds the recursion.
fn guesses(board: Board, rule: Rule) -> usize {
    let Some((cell, digit)) = choose(&board, rule) else { return 0 };
    let (mut with, mut without) = (board, board);
    fix(&mut with, cell, digit);
    without[digit] ^= cell;
    let below = |mut branch| if deduce(&mut branch, board) { guesses(branch, rule) } else { 0 };
    1 + below(with) + below(without)
}

/// The cell and digit to branch on, unless the board is solved.
fn choose(board: &Board, rule: Rule) -> Option<(Cells, usize)> {
    let [_, open, crowded] = tally(board);
    let pairs = open & !crowded;
    let digits = |cell: Cells| (0..9).filter(move |&digit| board[digit] & cell != 0);
    let by_cell = |cells| {
        let cell = each(cells).max_by_key(|&cell| match rule {
            Rule::WeakPeers => {
                let shared = digits(cell).fold(0, |shared, digit| shared | board[digit]);
                (peers(cell) & shared).count_ones() + 3 * (peers(cell) & pairs).count_ones()
            }
            _ => (peers(cell) & open).count_ones(),
        })?;
        digits(cell).next().map(|digit| (cell, digit))
    };
    let by_unit = || {
        let twins = board.map(|places| {
            twins::<COLUMN, STACK>(places)
                | twins::<ROW, BAND>(places)
                | twins::<COLUMN, ROW>(places)
        });
        let [_, twice, _] = tally(&twins);
        let candidates = (0..9).flat_map(|digit| each(twins[digit]).map(move |cell| (cell, digit)));
        candidates.max_by_key(|&(cell, digit)| {
            (peers(cell) & board[digit]).count_ones() + 4 * u32::from((twice | pairs) & cell != 0)
        })
    };
    match rule {
        Rule::TwoPlaces => by_unit().or_else(|| by_cell(pairs)),
        _ => by_cell(pairs).or_else(by_unit),
    }
    .or_else(|| by_cell(open))
}

fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn peers(cell: Cells) -> Cells {
    let (row, column) = (spread::<COLUMN>(cell), spread::<ROW>(cell));
    spread::<STACK>(row) | spread::<BAND>(column) | spread::<ROW>(row)
}

/// Those of `cells` that have just one other in their unit, which spans these two coordinates.
fn twins<const NEAR: u32, const FAR: u32>(cells: Cells) -> Cells {
    let [a, b] = turns::<NEAR>(cells);
    let ([c, d], [e, f], [g, h]) = (turns::<FAR>(cells), turns::<FAR>(a), turns::<FAR>(b));
    let [some, several, _] = tally(&[a, b, c, d, e, f, g, h]);
    cells & some & !several
}

/// Takes every digit but `digit` out of `cells`.
fn fix(board: &mut Board, cells: Cells, digit: usize) {
    *board = from_fn(|other| if other == digit { board[other] } else { board[other] & !cells });
}

/// Deduces all that follows from the changes since `before`; false on a contradiction.
fn deduce(board: &mut Board, mut before: Board) -> bool {
    let mut settled = 0;
    loop {
        let [some, open, ..] = tally(board);
        if some != EVERY_CELL {
            return false;
        }
        let (singles, mut is_done) = (!open & !settled, true);
        for digit in 0..9 {
            let mut places = board[digit];
            if places & singles != 0 {
                places &= !rest_of_boxes(places & !open);
            }
            if places != before[digit] {
                (before[digit], is_done) = (places, false);
                places &= fitting::<ROW, STACK>(spread::<COLUMN>(places));
                places &= fitting::<COLUMN, BAND>(spread::<ROW>(places));
                if places == 0 {
                    return false;
                }
                board[digit] = places;
                fix(board, places & !rest_of_boxes(places), digit);
            }
        }
        if is_done {
            return true;
        }
        settled = !open;
    }
}

/// The cells that are in at least one, two and three of `sets`.
fn tally(sets: &[Cells]) -> [Cells; 3] {
    sets.iter()
        .fold([0; 3], |[one, two, three], set| [one | set, two | one & set, three | two & set])
}

/// A digit crosses a band in three triads, one in each line and each box. Given those that have
/// room for it, these are the triads that two others can complete. Likewise for a stack.
fn fitting<const LINE: u32, const BOX: u32>(triads: Cells) -> Cells {
    let [next, last] = turns::<LINE>(triads);
    let ([next_next, next_last], [last_next, last_last]) = (turns::<BOX>(next), turns::<BOX>(last));
    next_next & last_last | next_last & last_next
}

/// The cells that share a box with another of `cells`.
fn rest_of_boxes(cells: Cells) -> Cells {
    let [a, b] = turns::<COLUMN>(cells);
    let [c, d] = turns::<ROW>(cells | a | b);
    a | b | c | d
}

/// The cells that differ from one of `cells` at most in the coordinate of this weight.
fn spread<const WEIGHT: u32>(cells: Cells) -> Cells {
    let [once, twice] = turns::<WEIGHT>(cells);
    cells | once | twice
}

/// The cells moved on by one and by two, modulo 3, in the coordinate of this weight.
fn turns<const WEIGHT: u32>(cells: Cells) -> [Cells; 2] {
    let first = const { EVERY_CELL / ((1 << (3 * WEIGHT)) - 1) * ((1 << WEIGHT) - 1) };
    let last = first << (2 * WEIGHT);
    [
        (cells & !last) << WEIGHT | (cells & last) >> (2 * WEIGHT),
        (cells & !first) >> WEIGHT | (cells & first) << (2 * WEIGHT),
    ]
}
