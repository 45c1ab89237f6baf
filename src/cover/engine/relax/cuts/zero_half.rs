//! Zero-half cuts (Caprara and Fischetti, 1996): add up rows, halve, and round down.
//!
//! That cuts off a fractional solution if the rows' bounds add up to an odd number, while their
//! slacks and the columns with odd sums come to less than 1. Elimination modulo 2 finds such rows.
//! Among the cuts are a matching's odd sets and a packing's odd cycles.

use super::point::Point;
use crate::cover::engine::integers::ones;
use crate::cover::engine::relax::program::Cut;
use crate::cover::tally::Work;

/// Elimination takes cubic time, so it gets no more rows than this.
const MOST_ROWS: usize = 2000;
/// Slacks and odd columns must come to less than this, or the cut is too shallow.
const MOST_LOSS: f64 = 0.9;
/// Cuts are made of cuts, so their terms could grow without end. A row with a larger one is left out.
const LARGEST_TERM: i32 = 100;

/// A row as `sign` times its sum, which is at most `bound`.
struct Side {
    row: usize,
    sign: i32,
    bound: i64,
    slack: f64,
}

pub fn separate(point: &Point, wanted: usize, work: &mut Work) -> Vec<Cut> {
    let program = &*point.node.program;
    let mut sides: Vec<_> = (0..program.row_count()).filter_map(|row| side(point, row)).collect();
    sides.sort_by(|a, b| a.slack.total_cmp(&b.slack));
    sides.truncate(MOST_ROWS);

    // A sum of sides has a bit for each fractional column, one for each side, and one for its parity.
    let distances = point.fractional.iter().map(|&(_, value)| value.min(1.0 - value));
    let losses: Vec<_> = distances.chain(sides.iter().map(|side| side.slack)).collect();
    let (first_side, parity) = (point.fractional.len(), losses.len());
    let words = parity / 64 + 1;
    let mut sums = vec![vec![0u64; words]; sides.len()];
    for (index, (side, sum)) in sides.iter().zip(&mut sums).enumerate() {
        let mut flip = |bit: usize| sum[bit / 64] ^= 1 << (bit % 64);
        let odd = point.rows.get(side.row).iter().filter(|term| term.1 % 2 != 0);
        odd.for_each(|term| flip(term.0 as usize));
        flip(first_side + index);
        if (side.bound - point.rounded_sums[side.row]) % 2 != 0 {
            flip(parity);
        }
    }

    let has = |sum: &[u64], bit: usize| sum[bit / 64] >> (bit % 64) & 1 == 1;
    let size = |sum: &[u64]| sum.iter().map(|word| word.count_ones()).sum::<u32>();
    let mut found = Vec::new();
    let mut consider = |sum: &[u64]| {
        let add = |loss: f64, bit: usize| Some(loss + losses[bit]).filter(|&loss| loss < MOST_LOSS);
        if has(sum, parity)
            && let Some(loss) =
                ones(sum.iter().copied()).take_while(|&bit| bit < parity).try_fold(0.0, add)
        {
            found.push(((1.0 - loss) / f64::from(size(sum)).sqrt(), sum.to_vec()));
        }
    };
    sums.iter().for_each(|sum| consider(sum));
    let mut order: Vec<_> = (0..parity).filter(|&bit| losses[bit] > 1e-6).collect();
    order.sort_by(|&a, &b| losses[b].total_cmp(&losses[a]));
    for bit in order {
        let holders: Vec<_> = (0..sums.len()).filter(|&index| has(&sums[index], bit)).collect();
        *work += (sums.len() / 4 + holders.len() * (words + 4)) as Work;
        let Some(&pivot) = holders.iter().min_by_key(|&&index| size(&sums[index])) else {
            continue;
        };
        let added = std::mem::take(&mut sums[pivot]);
        for &index in holders.iter().filter(|&&index| index != pivot) {
            sums[index].iter_mut().zip(&added).for_each(|(word, other)| *word ^= other);
            consider(&sums[index]);
        }
        sums.swap_remove(pivot);
    }

    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut totals = vec![0; program.column_count()];
    let cut = |(_, sum): &(f64, Vec<u64>)| {
        let used =
            ones(sum.iter().copied()).filter_map(|bit| sides.get(bit.checked_sub(first_side)?));
        halve(point, &used.collect::<Vec<_>>(), &mut totals, work)
    };
    found.iter().take(wanted).map(cut).collect()
}

/// The nearer bound of a row that has fractional columns, if it is near enough to be of use.
fn side(point: &Point, row: usize) -> Option<Side> {
    let program = &point.node.program;
    let (range, sum) = (program.ranges[row], point.sums[row]);
    let (above, below) = (range.upper as f64 - sum, sum - range.lower as f64);
    let side = match range.is_single() || above <= below {
        true => Side { row, sign: 1, bound: range.upper, slack: above.max(0.0) },
        false => Side { row, sign: -1, bound: -range.lower, slack: below.max(0.0) },
    };
    let is_tame = program.largest[row] <= LARGEST_TERM;
    (is_tame && side.slack < MOST_LOSS && !point.rows.get(row).is_empty()).then_some(side)
}

/// Half the sum of `sides`, in whole numbers. It is valid whichever they are.
fn halve(point: &Point, sides: &[&Side], totals: &mut [i32], work: &mut Work) -> Cut {
    let (program, domain) = (&point.node.program, &point.node.domain);
    for side in sides {
        let line = program.rows.get(side.row);
        line.iter().for_each(|&(column, value)| totals[column as usize] += side.sign * value);
        *work += line.len() as Work / 2;
    }
    let mut bound: i64 = sides.iter().map(|side| side.bound).sum();
    let mut terms = Vec::new();
    for &(column, _) in sides.iter().flat_map(|side| program.rows.get(side.row)) {
        let mut total = std::mem::take(&mut totals[column as usize]);
        if domain.is_taken(column) {
            bound -= i64::from(total);
        } else if domain.is_free(column) {
            // An odd total is made even with whichever bound of its column is nearer.
            if total % 2 != 0 && point.values[column as usize] > 0.5 {
                (total, bound) = (total + 1, bound + 1);
            }
            terms.extend((total >> 1 != 0).then_some((column, total >> 1)));
        }
    }
    Cut { terms, upper: bound >> 1 }
}
