//! Moving a batch to a table of just the options that it has left, and back.
//!
//! In slices, dropping options from every row is only a matter of not copying them.

use fearless_simd::{dispatch, prelude::*};

use super::batch::Batch;
use super::lanes::{self, LANES, Slice};
use super::row::{QUAD, clear};
use super::stack::Fork;
use super::table::Table;
use super::{Bitset, Level, Size};
use crate::cover::engine::residual::Residual;
use crate::cover::tuning::bitset::{FEWEST_STATES, SAMPLE_STRIDE};

/// The source of a bit that stands for nothing.
const PADDING: u32 = u32::MAX;

impl Bitset {
    /// Moves the branching `lanes`, whose forks are on the stack, if another level would be faster.
    pub(super) fn change_level(&mut self, residual: &impl Residual, dealt: usize, lanes: &[u16]) {
        let [outer @ .., level] = &self.levels[..self.depth] else { return };
        let is_draining = dealt < LANES / 2
            && lanes.len() < FEWEST_STATES
            && level.stack.forks.len() == lanes.len()
            && level.steps > 1;
        if is_draining && outer.iter().any(|level| !level.stack.forks.is_empty()) {
            self.move_out(lanes);
        } else if self.plan_smaller_table(lanes.len()) {
            self.move_in(residual, lanes);
        }
    }

    /// Lists the options that the batch needs, as the next level's sources. Returns whether a
    /// table of them is likely to repay its cost.
    fn plan_smaller_table(&mut self, lanes: usize) -> bool {
        if self.levels.len() == self.depth {
            self.levels.push(Level::default());
        }
        let [.., outer, inner] = &mut self.levels[..=self.depth] else { return false };
        let (table, batch, needed) = (&outer.table, &self.batch, &mut inner.sources);
        if table.words <= 1 || lanes < FEWEST_STATES {
            return false;
        }
        [SAMPLE_STRIDE, 1].into_iter().all(|stride| {
            dispatch!(self.simd, simd => list_needed(simd, table, batch, stride, needed));
            self.forecast.pays(Size::of(table), needed.len() * stride, self.sweeps)
        })
    }

    /// Builds the planned table, and makes `lanes` the seeds of its level.
    fn move_in(&mut self, residual: &impl Residual, lanes: &[u16]) {
        let [.., outer, inner] = &mut self.levels[..=self.depth] else { return };
        let Level { table, sources, stack, seeds, .. } = inner;
        table.options.clear();
        table.options.extend(sources.iter().map(|&option| outer.table.options[option as usize]));
        let fits = table.build(residual, outer.table.free_word > 0, &mut self.workshop);
        assert!(fits, "a table is no larger than the one before");
        self.effort.work += Size::of(table).build();

        let (options, outer_options) = (table.options.len(), outer.table.options.len() as u32);
        let outer_items = self.workshop.places(&outer.table.groups.items, &table.groups.items);
        sources.extend(outer_items.iter().map(|item| outer_options + item));
        sources.resize(table.words * 64, PADDING);
        if table.free_word > 0 {
            for option in 0..options {
                sources[table.free_word * 64 + option] =
                    outer.table.free_word as u32 * 64 + sources[option];
            }
        }

        let mut dropped = vec![0; outer.table.quads() * QUAD];
        dropped[..outer.table.words].fill(u64::MAX);
        for &bit in sources.iter().filter(|&&bit| bit != PADDING) {
            clear(&mut dropped, bit as usize);
        }
        seeds.forks.clear();
        seeds.forks.extend(outer.stack.forks.drain(outer.stack.forks.len() - lanes.len()..));
        seeds.collect(&outer.table, &self.batch.columns, lanes);
        seeds.keep(&dropped);
        let mut branches = vec![table.any_option(); outer.table.item_count() + 1];
        for (item, &bit) in (0..table.any_option()).zip(&sources[options..]) {
            branches[(bit - outer_options) as usize] = item;
        }
        stack.forks.extend((0..).zip(&seeds.forks).map(|(seed, fork)| Fork {
            branch: branches[fork.branch as usize],
            seed,
            ..*fork
        }));

        let Batch { slices, spare, .. } = &mut self.batch;
        spare.clear();
        spare.extend(
            sources.iter().map(|&bit| slices.get(bit as usize).copied().unwrap_or_default()),
        );
        self.batch.columns_from_spare(self.simd);
        self.enter_level();
    }

    /// Gives `lanes`, the last states of this level, to the level before.
    fn move_out(&mut self, lanes: &[u16]) {
        let [.., outer, inner] = &mut self.levels[..self.depth] else { return };
        let Batch { slices, spare, .. } = &mut self.batch;
        spare.clear();
        spare.resize(outer.table.words * 64, Slice::default());
        for (&bit, slice) in inner.sources.iter().zip(slices) {
            if let Some(target) = spare.get_mut(bit as usize) {
                *target = *slice;
            }
        }
        self.batch.columns_from_spare(self.simd);
        let open_bits = &inner.sources[inner.table.options.len()..][..inner.table.item_count()];
        for (fork, &lane) in inner.stack.forks.drain(..).zip(lanes) {
            let seed = fork.seed as usize;
            for (column, &word) in
                self.batch.columns.iter_mut().zip(inner.seeds.row(seed, &outer.table))
            {
                column.0[usize::from(lane)] |= word;
            }
            let item = |&bit: &u32| bit - outer.table.options.len() as u32;
            outer.stack.forks.push(Fork {
                branch: open_bits.get(fork.branch as usize).map_or(outer.table.any_option(), item),
                seed: inner.seeds.forks[seed].seed,
                ..fork
            });
        }
        self.leave_level();
    }

    /// Starts on the next level, whose table is built.
    pub(super) fn enter_level(&mut self) {
        let level = &mut self.levels[self.depth];
        level.order.clear();
        level.order.extend(0..=level.table.any_option());
        (level.steps, level.began) = (0, self.odometer);
        self.batch.fit(&level.table);
        self.depth += 1;
    }

    pub(super) fn leave_level(&mut self) {
        self.depth -= 1;
        let level = &self.levels[self.depth];
        // The first table is there whether or not it pays, and so says nothing.
        if self.depth > 0 {
            self.forecast.record(level.table.options.len(), level.began, self.odometer);
        }
    }
}

/// Lists the options that are free in some branching lane, or that count toward a multiplicity.
#[inline(always)]
fn list_needed<S: Simd>(
    simd: S,
    table: &Table,
    batch: &Batch,
    stride: usize,
    needed: &mut Vec<u32>,
) {
    let (branching, mut count) = (batch.branching.get(simd), 0);
    needed.resize(table.options.len(), 0);
    for (option, live) in batch.slices[..table.options.len()].iter().enumerate().step_by(stride) {
        let mut lanes = live.get(simd) & branching;
        let is_counted = |&item: &u32| table.groups.shared[item as usize];
        if table.free_word == 0 || !table.items_of.get(option).iter().any(is_counted) {
            lanes &= batch.slices[table.freedom(option)].get(simd);
        }
        needed[count] = option as u32;
        count += usize::from(lanes::any(lanes));
    }
    needed.truncate(count);
}
