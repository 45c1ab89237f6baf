//! The states that are waiting to branch, and their way into and out of a batch.

use super::lanes::{Column, LANES};
use super::row::{QUAD, Quad, SharedBits, has, ones, without};
use super::table::{Table, banned_by};

/// How a waiting state branches, and what its children inherit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fork {
    /// See [`Table::any_option`].
    pub branch: u32,
    /// The children yet to be made: at least 1.
    pub ways: u32,
    /// The part of the whole tree that each child stands for.
    pub share: f32,
    /// The item of the latest guess.
    pub cause: u32,
    /// The state of the enclosing table from which it descends.
    pub seed: u32,
}

/// States in depth-first order, the next on top. A row has lost the options already tried.
#[derive(Debug, Default)]
pub struct Stack {
    pub forks: Vec<Fork>,
    /// A row for each fork, and then spare room.
    rows: Vec<Quad>,
}

/// The children that make up a batch.
#[derive(Debug)]
pub struct Deal {
    /// The lanes filled.
    pub len: usize,
    /// The top of the stack as it was, with the ways that were dealt.
    forks: Vec<Fork>,
    /// For each lane, its place in `forks` and the option that it takes.
    picks: [(u32, u32); LANES + 1],
}

impl Default for Deal {
    fn default() -> Self {
        Self { len: 0, forks: Vec::new(), picks: [(0, 0); _] }
    }
}

impl Fork {
    /// The part of the whole tree that its children stand for.
    pub fn total_share(&self) -> f64 {
        f64::from(self.share) * f64::from(self.ways)
    }
}

impl Deal {
    /// The fork of which `lane` is a child.
    #[inline]
    pub fn parent(&self, lane: usize) -> &Fork {
        &self.forks[self.picks[lane % LANES].0 as usize]
    }
}

impl Stack {
    pub fn row(&self, index: usize, table: &Table) -> &[u64] {
        self.rows[index * table.quads()..][..table.quads()].as_flattened()
    }

    pub fn push(&mut self, row: &[u64], fork: Fork) {
        let row = row.as_chunks().0;
        self.rows.truncate(self.forks.len() * row.len());
        self.rows.extend_from_slice(row);
        self.forks.push(fork);
    }

    /// Clears the bits of every row that `mask` lacks.
    pub fn keep(&mut self, mask: &[u64]) {
        for row in self.rows.as_flattened_mut().chunks_exact_mut(mask.len()).take(self.forks.len())
        {
            row.iter_mut().zip(mask).for_each(|(word, mask)| *word &= mask);
        }
    }

    /// Forgets the `count` states at the bottom.
    pub fn drop_oldest(&mut self, count: usize, table: &Table) {
        self.rows.copy_within(count * table.quads()..self.forks.len() * table.quads(), 0);
        self.forks.drain(..count);
    }

    /// Writes up to `width` children of the top states to `columns`. The stack must not be empty.
    pub fn deal(&mut self, table: &Table, width: usize, deal: &mut Deal, columns: &mut [Column]) {
        let (mut bottom, mut children) = (self.forks.len(), 0);
        while bottom > 0 && children < width {
            bottom -= 1;
            children += self.forks[bottom].ways as usize;
        }
        deal.len = children.min(width);
        let undealt = (children - deal.len) as u32;
        deal.forks.clear();
        deal.forks.extend_from_slice(&self.forks[bottom..]);
        deal.forks[0].ways -= undealt;
        self.forks[bottom].ways = undealt;
        self.forks.truncate(bottom + usize::from(undealt > 0));

        let rows = &mut self.rows[bottom * table.quads()..];
        match table.quads() {
            1 => pick(table, 1, rows, deal),
            2 => pick(table, 2, rows, deal),
            quads => pick(table, quads, rows, deal),
        }
        let picks = &deal.picks[..deal.len];
        if table.free_word > 0 {
            write_in_turn(table, rows, picks, columns);
            return revive(table, picks, columns);
        }
        if table.words <= 2 {
            write_together::<2>(table, rows, picks, columns);
        } else {
            write_together::<QUAD>(table, rows, picks, columns);
        }
        // The options of an item that is used once exclude each other anyway, so only the state
        // that stays on the stack need lose those tried.
        for &(_, option) in &picks[picks.len() - deal.forks[0].ways as usize..] {
            table.exclude(option as usize, rows.as_flattened_mut());
        }
    }

    /// Copies in the rows of `lanes`, whose forks have just been pushed.
    pub fn collect(&mut self, table: &Table, columns: &[Column], lanes: &[u16]) {
        let quads = table.quads();
        self.rows.resize(self.rows.len().max(self.forks.len() * quads), Quad::default());
        let rows = &mut self.rows[(self.forks.len() - lanes.len()) * quads..];
        for (quad, columns) in columns.as_chunks::<QUAD>().0[..quads].iter().enumerate() {
            for (row, &lane) in rows.chunks_exact_mut(quads).zip(lanes) {
                row[quad] = columns.each_ref().map(|column| column.0[usize::from(lane) % LANES]);
            }
        }
    }
}

/// Finds the option that each child takes.
#[inline(always)]
fn pick(table: &Table, quads: usize, rows: &[Quad], deal: &mut Deal) {
    let (candidates, lists) = (&table.candidates[..], &table.groups.options);
    let (items, free_word, picks) = (table.item_count(), table.free_word, &mut deal.picks);
    let mut first = 0;
    for (index, fork) in deal.forks.iter().enumerate().rev() {
        let row = rows[index * quads..][..quads].as_flattened();
        let (branch, lanes) = (fork.branch as usize, first..first + fork.ways as usize);
        first = lanes.end;
        if branch >= items {
            let free = &row[free_word..if branch == items { table.words } else { free_word }];
            pick_any(table, free, index as u32, &mut picks[lanes]);
        } else if candidates.is_empty() {
            // What overruns is overwritten by the next fork, or lands in the spare place.
            let mut lane = lanes.start;
            for &option in lists.get(branch) {
                picks[lane.min(LANES)] = (index as u32, option);
                lane += usize::from(has(row, free_word * 64 + option as usize));
            }
        } else if row.len() > 64 {
            let candidates = candidates[branch * quads..][..quads].as_flattened();
            let shared = ones(row.iter().zip(candidates).map(|(row, candidates)| row & candidates));
            for (lane, bit) in lanes.zip(shared) {
                picks[lane] = (index as u32, (bit - free_word * 64) as u32);
            }
        } else {
            let mut shared =
                SharedBits::new(row, candidates[branch * quads..][..quads].as_flattened());
            for lane in lanes {
                picks[lane % LANES] = (index as u32, (shared.next() - free_word * 64) as u32);
            }
        }
    }
}

/// Picks each of the `free` options, and then none.
#[inline(never)]
fn pick_any(table: &Table, free: &[u64], parent: u32, picks: &mut [(u32, u32)]) {
    for (pick, option) in
        picks.iter_mut().zip(ones(free.iter().copied()).chain([table.options.len()]))
    {
        *pick = (parent, option as u32);
    }
}

/// Makes the children one at a time, each without the options that its elder siblings took.
#[inline(never)]
fn write_in_turn(table: &Table, rows: &mut [Quad], picks: &[(u32, u32)], columns: &mut [Column]) {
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
    picks: &[(u32, u32)],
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
                write::<WORDS>(
                    columns,
                    lane,
                    without(rows[row], banned_by(bans, table.groups_of.get(option))),
                );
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
fn revive(table: &Table, picks: &[(u32, u32)], columns: &mut [Column]) {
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
