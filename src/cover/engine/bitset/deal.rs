//! Making the children of some waiting states, as the rows of a batch.

use super::lanes::{Column, LANES};
use super::row::{QUAD, Quad, SharedBits, has, without};
use super::stack::Fork;
use super::table::{Table, banned_by};
use crate::cover::engine::integers::ones;

/// A child: the place of its parent in the deal, and the option that it takes.
type Pick = (u32, u32);

/// The children that make up a batch.
#[derive(Debug)]
pub struct Deal {
    /// The lanes filled.
    pub len: usize,
    /// The parents, with the ways that were dealt. The last has the first lanes.
    forks: Vec<Fork>,
    /// One for each lane, and a spare.
    picks: [Pick; LANES + 1],
}

impl Default for Deal {
    fn default() -> Self {
        Self { len: 0, forks: Vec::new(), picks: [(0, 0); _] }
    }
}

impl Deal {
    /// The fork of which `lane` is a child.
    #[inline]
    pub fn parent(&self, lane: usize) -> &Fork {
        &self.forks[self.picks[lane % LANES].0 as usize]
    }

    /// Writes the first `len` children of `forks`, which have `rows`, to `columns`. Only the first
    /// fork may have more than that, and its row loses the options tried.
    pub fn make(
        &mut self,
        table: &Table,
        (forks, rows): (&[Fork], &mut [Quad]),
        len: usize,
        columns: &mut [Column],
    ) {
        self.len = len;
        forks.clone_into(&mut self.forks);
        self.forks[0].ways = len as u32 - forks[1..].iter().map(|fork| fork.ways).sum::<u32>();
        // The usual length of a row is worth a copy of the loop in which it is a constant.
        match table.quads() {
            1 => self.pick(table, 1, rows),
            quads => self.pick(table, quads, rows),
        }
        let picks = &self.picks[..len];
        if table.free_word > 0 {
            write_in_turn(table, rows, picks, columns);
            return revive(table, picks, columns);
        }
        match table.words {
            ..=2 => write_together::<2>(table, rows, picks, columns),
            _ => write_together::<QUAD>(table, rows, picks, columns),
        }
        // The options of an item that is used once exclude each other anyway, so only the state
        // that stays on the stack need lose those tried.
        for &(_, option) in &picks[len - self.forks[0].ways as usize..] {
            table.exclude(option as usize, rows.as_flattened_mut());
        }
    }

    /// Finds the option that each child takes, in the way that suits the size of the table.
    #[inline(always)]
    fn pick(&mut self, table: &Table, quads: usize, rows: &[Quad]) {
        let (candidates, lists) = (&table.candidates[..], &table.groups.options);
        let (items, free_word, picks) = (table.item_count(), table.free_word, &mut self.picks);
        let by_list = candidates.is_empty();
        let by_pair = !by_list && table.options.len() <= 128 && free_word + 2 <= quads * QUAD;
        let mut first = 0;
        for (index, fork) in self.forks.iter().enumerate().rev() {
            let (parent, row) = (index as u32, rows[index * quads..][..quads].as_flattened());
            let (branch, lanes) = (fork.branch as usize, first..first + fork.ways as usize);
            let candidates = || candidates[branch * quads..][..quads].as_flattened();
            first = lanes.end;
            if branch >= items {
                let free = if branch == items { &row[free_word..table.words] } else { &[] };
                pick_each(table, free.iter().copied(), parent, &mut picks[lanes]);
            } else if by_pair {
                let word = |at: usize| u128::from(row[at] & candidates()[at]);
                let mut bits = word(free_word) | word(free_word + 1) << 64;
                for lane in lanes {
                    picks[lane % LANES] = (parent, bits.trailing_zeros());
                    bits &= bits.wrapping_sub(1);
                }
            } else if by_list {
                // What overruns is overwritten by the next fork, or lands in the spare place.
                let mut lane = lanes.start;
                for &option in lists.get(branch) {
                    picks[lane.min(LANES)] = (parent, option);
                    lane += usize::from(has(row, free_word * 64 + option as usize));
                }
            } else if row.len() <= SharedBits::MAX_WORDS {
                let mut shared = SharedBits::new(row, candidates());
                for lane in lanes {
                    picks[lane % LANES] = (parent, (shared.next() - free_word * 64) as u32);
                }
            } else {
                let shared = row.iter().zip(candidates()).skip(free_word).map(|(a, b)| a & b);
                pick_each(table, shared, parent, &mut picks[lanes]);
            }
        }
    }
}

/// Picks each of the `options`, and then none.
#[inline(never)]
fn pick_each(table: &Table, options: impl Iterator<Item = u64>, parent: u32, picks: &mut [Pick]) {
    let options = ones(options).chain([table.options.len()]);
    for (pick, option) in picks.iter_mut().zip(options) {
        *pick = (parent, option as u32);
    }
}

/// Makes the children one at a time, each without the options that its elder siblings took.
#[inline(never)]
fn write_in_turn(table: &Table, rows: &mut [Quad], picks: &[Pick], columns: &mut [Column]) {
    let (quads, groups, none) = (table.quads(), table.groups.options.len(), table.options.len());
    for (lane, &(parent, option)) in picks.iter().enumerate().take(LANES) {
        let (row, option) = (&mut rows[parent as usize * quads..][..quads], option as usize);
        if option != none {
            table.exclude(option, row.as_flattened_mut());
        }
        for (quad, (columns, &row)) in columns.as_chunks_mut().0.iter_mut().zip(&*row).enumerate() {
            let banned = match table.option_bans.get(quad * (none + 1) + option) {
                Some(&banned) => banned,
                None => banned_by(&table.group_bans[quad * groups..], table.groups_of.get(option)),
            };
            write::<QUAD>(columns, lane, without(row, banned));
        }
    }
}

/// Makes all the children a quad at a time, which keeps to the nearest cache.
#[inline(never)]
fn write_together<const WORDS: usize>(
    table: &Table,
    rows: &[Quad],
    picks: &[Pick],
    columns: &mut [Column],
) {
    let (quads, groups, none) = (table.quads(), table.groups.options.len(), table.options.len());
    let children = picks
        .iter()
        .take(LANES)
        .map(|&(parent, option)| (parent as usize * quads, option as usize))
        .enumerate();
    for (quad, columns) in columns.as_chunks_mut().0[..quads].iter_mut().enumerate() {
        let rows = &rows[quad..];
        if table.option_bans.is_empty() {
            let bans = &table.group_bans[quad * groups..][..groups];
            for (lane, (row, option)) in children.clone() {
                let banned = banned_by(bans, table.groups_of.get(option));
                write::<WORDS>(columns, lane, without(rows[row], banned));
            }
        } else {
            let bans = &table.option_bans[quad * (none + 1)..][..=none];
            for (lane, (row, option)) in children.clone() {
                write::<WORDS>(columns, lane, without(rows[row], bans[option]));
            }
        }
    }
    if table.option_bans.is_empty() {
        revive(table, picks, columns);
    }
}

/// Makes each child's own option live again, since its groups ban it along with its rivals.
fn revive(table: &Table, picks: &[Pick], columns: &mut [Column]) {
    for (lane, &(_, option)) in picks.iter().enumerate().take(LANES) {
        let is_taken = option as usize != table.options.len();
        columns[option as usize / 64].0[lane] |= u64::from(is_taken) << (option % 64);
    }
}

/// Writes the first `WORDS` words of `quad`.
#[inline(always)]
fn write<const WORDS: usize>(columns: &mut [Column; QUAD], lane: usize, quad: Quad) {
    for (column, word) in columns.iter_mut().zip(quad).take(WORDS) {
        column.0[lane] = word;
    }
}
