//! A node's free columns in order of reduced cost, and for each row the set of those that it has.

use crate::cover::engine::relax::node::{Node, Prices};
use crate::cover::lists::Lists;
use crate::cover::tally::Work;

/// Rows are scored this many at a time.
pub const LANES: usize = 16;
/// A row's score has its number in this many low bits, so that the least score says which it is.
pub const ROW_BITS: u32 = 11;
/// With more columns, a score could overflow.
const MOST_COLUMNS: usize = 8000;
/// Reduced costs are rounded down to this many bits, so that their sums fit in 64.
const COST_BITS: u32 = 36;

/// A set of columns is a run of words.
pub type Word = u32;
pub const WORD_BITS: usize = Word::BITS as usize;

pub struct Table {
    /// The node's bound, and the bits that were rounded off the reduced costs.
    pub bound: i128,
    pub shift: u32,
    /// The reduced costs, none of which is negative, and the first of each word's.
    pub costs: Vec<i64>,
    pub word_costs: Vec<f32>,
    /// Each column's number in the program. A row that may stay empty has a column without one.
    pub sources: Vec<Option<u32>>,
    pub rows_of: Lists<u32>,
    /// How many columns each row has room for.
    pub rooms: Vec<i64>,
    /// The first so many rows get exactly one column each. The others only limit the choice.
    pub required: usize,
    pub words: usize,
    /// The set of each row; and the same for the required rows, with [`LANES`] side by side.
    pub sets: Vec<Word>,
    pub lanes: Vec<[Word; LANES]>,
}

impl Table {
    /// The table of the solutions within `gap` of the bound, if `node` is small and each of its
    /// columns is in a packing row.
    pub fn new(node: &Node, prices: &Prices, gap: i128, work: &mut Work) -> Option<Self> {
        let (program, domain) = (&*node.program, &node.domain);
        if domain.free_count() > MOST_COLUMNS {
            return None;
        }
        let rows_of = |column| program.rows_of(column);
        let is_needed = |row: usize| program.ranges[row].lower > domain.reach(row).lower;
        let idle_cost = |row: usize| -prices.multipliers.get(row).min(0);
        let is_open = |row: usize| !domain.reach(row).is_single();
        let must_choose =
            |row| is_open(row) && node.is_packing(row) && (is_needed(row) || idle_cost(row) > 0);
        let mut is_required: Vec<_> = (0..program.row_count()).map(must_choose).collect();

        // To leave a column of negative cost is to choose another in its row, so those bear its cost.
        let mut surcharges = vec![0; program.row_count()];
        let free = || prices.reduced_costs.iter().filter(|&&(column, _)| domain.is_free(column));
        for &(column, cost) in free() {
            let row = rows_of(column).find(|&row| is_required[row]);
            let row = row.or_else(|| rows_of(column).find(|&row| node.is_packing(row)))?;
            is_required[row] = true;
            surcharges[row] -= cost.min(0);
        }
        let mut rows: Vec<_> = (0..program.row_count()).filter(|&row| is_required[row]).collect();
        let required = rows.len();
        let surcharged = free().map(|&(column, cost)| {
            (cost + rows_of(column).map(|row| surcharges[row]).sum::<i128>(), Ok(column))
        });
        let idle = rows.iter().filter(|&&row| !is_needed(row));
        let idle = idle.map(|&row| (surcharges[row] + idle_cost(row), Err(row)));
        let columns: Vec<_> = surcharged.chain(idle).filter(|&(cost, _)| cost <= gap).collect();

        // Any other row is left to the check of each solution.
        let is_plain = |row: usize| program.reaches[row].lower == 0 && program.largest[row] == 1;
        let limits = |&row: &usize| is_open(row) && is_plain(row) && row < program.first_cut;
        rows.extend((0..program.row_count()).filter(|&row| !is_required[row]).filter(limits));
        if rows.len() >> ROW_BITS > 0 {
            return None;
        }
        let mut places = vec![None; program.row_count()];
        rows.iter().zip(0u32..).for_each(|(&row, place)| places[row] = Some(place));

        let dearest = columns.iter().map(|&(cost, _)| cost).max().unwrap_or(0);
        let shift = (dearest + 1).ilog2().saturating_sub(COST_BITS);
        let key = |(index, &(cost, _)): (usize, &(i128, _))| {
            ((cost >> shift) as i64) << 16 | index as i64
        };
        let mut keys: Vec<_> = columns.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        let sources = keys.iter().map(|key| columns[(key & 0xFFFF) as usize].1);
        let mut lists = Lists::default();
        for source in sources.clone() {
            match source {
                Ok(column) => lists.push(rows_of(column).filter_map(|row| places[row])),
                Err(row) => lists.push(places[row]),
            }
        }
        let costs: Vec<_> = keys.iter().map(|key| key >> 16).collect();
        let words = costs.len().div_ceil(WORD_BITS);
        let mut table = Self {
            bound: prices.bound,
            shift,
            word_costs: costs.iter().step_by(WORD_BITS).map(|&cost| cost as f32).collect(),
            costs,
            sources: sources.map(Result::ok).collect(),
            rows_of: lists,
            rooms: rows
                .iter()
                .map(|&row| program.ranges[row].upper - domain.reach(row).lower)
                .collect(),
            required,
            words,
            sets: vec![0; words * rows.len()],
            lanes: vec![[0; LANES]; words * required.div_ceil(LANES)],
        };
        table.fill_sets();
        *work += (2 * table.rows_of.total()
            + 10 * keys.len()
            + 4 * places.len()
            + table.sets.len() / 16) as Work;
        Some(table)
    }

    fn fill_sets(&mut self) {
        for (column, rows) in self.rows_of.iter().enumerate() {
            let (word, bit) = (column / WORD_BITS, 1 << (column % WORD_BITS));
            for row in rows.iter().map(|&row| row as usize) {
                self.sets[row * self.words + word] |= bit;
                if row < self.required {
                    self.lanes[row / LANES * self.words + word][row % LANES] |= bit;
                }
            }
        }
    }

    #[inline(always)]
    pub fn set(&self, row: usize) -> &[Word] {
        &self.sets[row * self.words..][..self.words]
    }
}
