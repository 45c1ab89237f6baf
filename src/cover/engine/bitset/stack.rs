//! The states that are waiting to branch.

use super::deal::Deal;
use super::lanes::{Column, LANES};
use super::row::{QUAD, Quad};
use super::table::Table;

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

impl Fork {
    /// The part of the whole tree that its children stand for.
    pub fn total_share(&self) -> f64 {
        f64::from(self.share) * f64::from(self.ways)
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
        let (len, rows) = (children.min(width), &mut self.rows[bottom * table.quads()..]);
        deal.make(table, (&self.forks[bottom..], rows), len, columns);
        self.forks[bottom].ways = (children - len) as u32;
        self.forks.truncate(bottom + usize::from(children > len));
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
