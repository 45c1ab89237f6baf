//! Finishes a small subtree at fixed duals, where a step costs a few hundredths of a pivot.
//!
//! A solution costs the node's bound plus its columns' reduced costs, so those must fit in the gap
//! between the bound and the cost to beat. A state is the set of columns that are still possible,
//! cheapest first. Taking one clears the others of its rows, and narrows the gap, which cuts off
//! the end of the set.

mod table;

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use rand::{Rng, RngExt};

use super::node::Node;
use super::simplex::Workspace;
use crate::cover::OptionId;
use crate::cover::tally::Work;
use crate::cover::tuning::relax::enumeration::{LEAST_PROBE_WEIGHT, PROBES};
use table::{LANES, ROW_BITS, Table, WORD_BITS, Word};

/// Added to the score of a row that needs no column.
const COVERED: u32 = 1 << 30;

/// A choice among the columns of one row.
#[derive(Clone)]
struct Frame {
    row: usize,
    /// The first column that is yet to be tried. Unless it is 0, the one before it is taken.
    next: usize,
    /// No column from here on is in the state, or to be tried.
    end: usize,
    /// The reduced costs of the columns taken above.
    spent: i64,
}

#[derive(Clone)]
pub struct Enumeration {
    table: Arc<Table>,
    simd: Level,
    /// How many more columns each row has room for.
    rooms: Vec<i64>,
    /// Each required row's score before its columns are counted.
    blanks: Vec<[u32; LANES]>,
    weights: Vec<u32>,
    frames: Vec<Frame>,
    /// The state of each frame, and then the one being made.
    states: Vec<Word>,
    has_begun: bool,
}

impl Enumeration {
    /// Prepares to look for the solutions that cost `most` or less, if `node` is of a kind for it.
    pub fn new(node: &Node, most: i128, simd: Level, space: &mut Workspace) -> Option<Self> {
        let prices = node.prices(space);
        let gap = node.scale.fixed(most).saturating_sub(prices.bound);
        let table = Table::new(node, &prices, gap, &mut space.work)?;
        let mut blanks = vec![[COVERED; LANES]; table.required.div_ceil(LANES)];
        (0..table.required).for_each(|row| blanks[row / LANES][row % LANES] = row as u32);
        Some(Self {
            simd,
            rooms: table.rooms.clone(),
            blanks,
            weights: vec![0; table.words],
            frames: Vec::new(),
            states: vec![Word::MAX; table.words],
            has_begun: false,
            table: Arc::new(table),
        })
    }

    pub fn is_done(&self) -> bool {
        self.has_begun && self.frames.is_empty()
    }

    /// Looks for solutions that cost `most` or less. Stops at one, or when `work` reaches `until`.
    pub fn advance(
        &mut self,
        node: &Node,
        most: i128,
        until: Work,
        work: &mut Work,
    ) -> Option<Vec<OptionId>> {
        let gap = self.gap(node, most);
        while dispatch!(self.simd, simd => self.search(simd, gap, until, work)) {
            let taken = self.frames.iter().filter_map(|frame| self.table.sources[frame.next - 1]);
            if let Some(solution) = node.solution(taken, work) {
                return Some(solution);
            }
        }
        None
    }

    /// Gives up the untried columns of the oldest choice that has any.
    pub fn split_off(&mut self) -> Option<Self> {
        let above_last = 0..self.frames.len().saturating_sub(1);
        let depth = above_last
            .into_iter()
            .find(|&at| self.column_from(at, self.frames[at].next).is_some())?;
        let mut other = self.clone();
        self.frames[depth].end = 0;
        other.frames[depth + 1..].iter_mut().for_each(|frame| frame.end = 0);
        Some(other)
    }

    /// Predicts the work of a search that has not begun, from random paths (Knuth, 1975). It stops
    /// at `enough`.
    pub fn predict(
        &mut self,
        node: &Node,
        most: i128,
        enough: f64,
        random: &mut impl Rng,
        work: &mut Work,
    ) -> f64 {
        let (gap, mut mean) = (self.gap(node, most), 0.0);
        let mut columns = Vec::new();
        for _ in 0..PROBES {
            let (mut breadth, mut before) = (1.0 / f64::from(PROBES), *work);
            dispatch!(self.simd, simd => self.enter(simd, 0, self.table.costs.len(), gap, work));
            while let Some(frame) =
                self.frames.last().filter(|frame| frame.next == 0 && mean < enough)
            {
                // A cheap column has a large subtree, so it is followed more often.
                let (depth, left) = (self.frames.len() - 1, gap - frame.spent);
                let mut total = 0.0;
                columns.clear();
                let mut next = 0;
                while let Some(column) = self.column_from(depth, next) {
                    let share = (left - self.table.costs[column]) as f64 / (left + 1) as f64;
                    let weight = share * share * share + LEAST_PROBE_WEIGHT;
                    (total, next) = (total + weight, column + 1);
                    columns.push((column, weight, total));
                }
                let drawn = random.random::<f64>() * total;
                let (column, weight, _) = columns[columns.partition_point(|it| it.2 < drawn)];
                dispatch!(self.simd, simd => self.take(simd, column, gap, work));
                breadth *= total / weight;
                mean += breadth * (*work - std::mem::replace(&mut before, *work)) as f64;
            }
            while !self.frames.is_empty() {
                self.release();
                self.frames.pop();
            }
        }
        mean
    }

    fn gap(&self, node: &Node, most: i128) -> i64 {
        let gap = node.scale.fixed(most).saturating_sub(self.table.bound) >> self.table.shift;
        gap.clamp(-1, (i64::MAX / 2).into()) as i64
    }

    /// Returns true on giving every required row a column.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, gap: i64, until: Work, work: &mut Work) -> bool {
        let mut is_covered = !std::mem::replace(&mut self.has_begun, true)
            && self.enter(simd, 0, self.table.costs.len(), gap, work);
        while !is_covered && *work < until {
            let Some(&Frame { next, spent, .. }) = self.frames.last() else { break };
            self.release();
            match self.column_from(self.frames.len() - 1, next) {
                Some(column) if spent + self.table.costs[column] <= gap => {
                    is_covered = self.take(simd, column, gap, work);
                }
                _ => drop(self.frames.pop()),
            }
        }
        is_covered
    }

    /// The first column from `start` on that the frame at `depth` could take.
    #[inline(always)]
    fn column_from(&self, depth: usize, start: usize) -> Option<usize> {
        let frame = &self.frames[depth];
        let (state, row) = (&self.states[depth * self.table.words..], self.table.set(frame.row));
        let mut mask = Word::MAX << (start % WORD_BITS);
        (start / WORD_BITS..frame.end.div_ceil(WORD_BITS)).find_map(|word| {
            let common = state[word] & row[word] & std::mem::replace(&mut mask, Word::MAX);
            (common != 0).then(|| WORD_BITS * word + common.trailing_zeros() as usize)
        })
    }

    /// Has the last frame take `column`, and enters the state that follows.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, column: usize, gap: i64, work: &mut Work) -> bool {
        let (table, depth) = (&*self.table, self.frames.len() - 1);
        let frame = &mut self.frames[depth];
        frame.next = column + 1;
        let spent = frame.spent + table.costs[column];
        let end = table.costs[..frame.end].partition_point(|&cost| cost <= gap - spent);
        let (state, child) = self.states[depth * table.words..].split_at_mut(table.words);
        let child = &mut child[..end.div_ceil(WORD_BITS)];
        child.copy_from_slice(&state[..child.len()]);
        for row in table.rows_of.get(column).iter().map(|&row| row as usize) {
            self.rooms[row] -= 1;
            if self.rooms[row] == 0 {
                child.iter_mut().zip(table.set(row)).for_each(|(word, others)| *word &= !others);
            }
            if row < table.required {
                self.blanks[row / LANES][row % LANES] += COVERED;
            }
        }
        self.enter(simd, spent, end, gap, work)
    }

    /// Gives back the last frame's column, if it has taken one.
    #[inline(always)]
    fn release(&mut self) {
        let taken = self.frames.last().and_then(|frame| frame.next.checked_sub(1));
        for &row in taken.map_or(&[][..], |column| self.table.rows_of.get(column)) {
            let row = row as usize;
            self.rooms[row] += 1;
            if row < self.table.required {
                self.blanks[row / LANES][row % LANES] -= COVERED;
            }
        }
    }

    /// Makes a frame for the new state, unless that is dead or has every required row covered.
    /// Returns whether it has.
    #[inline(always)]
    fn enter<S: Simd>(
        &mut self,
        simd: S,
        spent: i64,
        end: usize,
        gap: i64,
        work: &mut Work,
    ) -> bool {
        let table = &*self.table;
        let start = self.frames.len() * table.words;
        let state = &mut self.states[start..][..end.div_ceil(WORD_BITS)];
        if let Some(last) = state.last_mut() {
            *last &= Word::MAX >> (end.wrapping_neg() % WORD_BITS);
        }
        // The row to branch on has the fewest columns, where a dear one counts for less, since it
        // leaves little of the gap to its subtree.
        let (weights, scale) = (&mut self.weights[..state.len()], 1.0 / (gap - spent + 1) as f32);
        for (weight, cost) in weights.iter_mut().zip(&table.word_costs) {
            // Adding 2^23 + 1 leaves a whole number from 1 to 31 in the low bits.
            let share = 1.0 - cost * scale;
            *weight = ((share * share * 30.0 + 8_388_609.0).to_bits() % 32) << ROW_BITS;
        }
        let mut least = u32x16::splat(simd, COVERED);
        for (index, blanks) in self.blanks.iter().enumerate() {
            let mut scores = u32x16::from_slice(simd, blanks);
            let lanes = &table.lanes[index * table.words..];
            for ((rows, &word), &weight) in lanes.iter().zip(&*state).zip(&*weights) {
                scores += (u32x16::from_slice(simd, rows) & word).count_ones() * weight;
            }
            least = least.min(scores);
        }
        *work += ((self.blanks.len() + 3) * (state.len() + 2) / 6 + 16) as Work;
        let least = least.reduce_min();
        if (1 << ROW_BITS..COVERED).contains(&least) {
            self.frames.push(Frame { row: least as usize % (1 << ROW_BITS), next: 0, end, spent });
            self.states.resize(self.states.len().max(start + 2 * table.words), 0);
        }
        least >= COVERED
    }
}
