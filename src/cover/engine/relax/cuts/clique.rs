//! Clique cuts: of columns that clash two by two, at most one is taken.

use rustc_hash::FxHashSet;

use super::point::Point;
use crate::cover::engine::integers::ones;
use crate::cover::engine::relax::program::Cut;
use crate::cover::tally::Work;

/// The table of clashes is square, so it has only this many of the fractional columns.
const MOST_COLUMNS: usize = 2000;
/// A clique's values must add up to more than this, or the cut is too shallow.
const LEAST_SUM: f64 = 1.05;

pub fn separate(point: &Point, wanted: usize, work: &mut Work) -> Vec<Cut> {
    let (node, program) = (point.node, &*point.node.program);
    let count = point.fractional.len().min(MOST_COLUMNS);
    let words = count.div_ceil(64);
    if count == 0 {
        return Vec::new();
    }
    // For each row that has room for one column, the fractional ones in it.
    let mut members = vec![0u64; words * program.row_count()];
    for (row, members) in
        members.chunks_mut(words).enumerate().filter(|(row, _)| node.is_packing(*row))
    {
        let places = point.rows.get(row).iter().map(|term| term.0 as usize);
        places
            .filter(|&place| place < count)
            .for_each(|place| members[place / 64] |= 1 << (place % 64));
    }
    let mut clashes = vec![0u64; words * program.column_count()];
    for column in node.domain.free() {
        for &(row, _) in program.columns.get(column as usize) {
            let (own, theirs) = (
                &mut clashes[words * column as usize..][..words],
                &members[words * row as usize..],
            );
            own.iter_mut().zip(theirs).for_each(|(word, other)| *word |= other);
        }
    }
    *work += (program.columns.total() * (words + 2) / 4) as Work;
    let clashes = |column: u32| &clashes[words * column as usize..][..words];

    // The columns are in order of falling value, so the first that fits is the greedy choice.
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    for seed in 0..count {
        let (mut clique, mut fitting, mut sum) = (vec![0u64; words], vec![u64::MAX; words], 0.0);
        let mut next = Some(seed);
        while let Some(place) = next {
            let (column, value) = point.fractional[place];
            clique[place / 64] |= 1 << (place % 64);
            fitting.iter_mut().zip(clashes(column)).for_each(|(word, other)| *word &= other);
            fitting[place / 64] &= !(1 << (place % 64));
            (sum, next) = (sum + value, ones(fitting.iter().copied()).next());
            *work += words as Work + 2;
        }
        if sum > LEAST_SUM && seen.insert(clique.clone()) {
            found.push((sum, clique));
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));

    // Columns at 0 join too, or the next solution would just use them instead.
    let mut holders = vec![0u64; program.row_count()];
    let mut others: Vec<_> =
        node.domain.free().filter(|&column| point.values[column as usize] == 0.0).collect();
    others.sort_by(|&a, &b| node.simplex.margin(a).total_cmp(&node.simplex.margin(b)));
    let cut = |(_, clique): &(f64, Vec<u64>)| {
        let mut terms: Vec<_> =
            ones(clique.iter().copied()).map(|place| (point.fractional[place].0, 1)).collect();
        let mut added = 0u64;
        holders.fill(0);
        for &column in &others {
            let rows = || program.rows_of(column);
            if clique.iter().zip(clashes(column)).all(|(member, clash)| member & !clash == 0)
                && rows().fold(0, |met, row| met | holders[row]) == added
            {
                let bit = added + 1;
                rows().filter(|&row| node.is_packing(row)).for_each(|row| holders[row] |= bit);
                terms.push((column, 1));
                added |= bit;
                if added == u64::MAX {
                    break;
                }
            }
        }
        *work += others.len() as Work / 2;
        Cut { terms, upper: 1 }
    };
    found.iter().take(wanted).map(cut).collect()
}
