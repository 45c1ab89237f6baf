//! Between rows and the rest of the search: subproblems in, subproblems and solutions out.

use super::lanes::LANES;
use super::row::has;
use super::stack::Fork;
use super::table::Table;
use super::{Bitset, Level, Size, select};
use crate::cover::OptionId;
use crate::cover::Subproblem;
use crate::cover::engine::history::NO_ITEM;
use crate::cover::engine::residual::Residual;
use crate::cover::subproblem::Part;
use crate::cover::tally::Work;
use crate::cover::tuning::bitset::STATES_GIVEN;

impl Bitset {
    /// Starts on `parts` of `residual`, which has no forced moves, from the last part.
    /// `links_pace` is the work that links take for a node. Returns false if they do not fit.
    pub fn start(&mut self, residual: &impl Residual, parts: &[Part], links_pace: u64) -> bool {
        let Level { table, stack, .. } = &mut self.levels[0];
        table.options = residual.live_options();
        if !table.build(residual, false, &mut self.workshop) {
            return false;
        }
        self.effort.work += Size::of(table).build();
        (self.links_pace, self.lag) = (links_pace, 0);
        self.unfinished = parts.iter().map(|part| part.share).sum();
        let start = table.start();
        for Part { subproblem, share } in parts {
            if let Some(row) = row_of(table, residual, start.clone(), subproblem) {
                let (branch, share) = (table.no_option(), *share as f32);
                stack.push(&row, Fork { branch, ways: 1, share, cause: NO_ITEM, seed: 0 });
            }
        }
        self.enter_level();
        true
    }

    /// Adds the options of the solution just found, but for those already taken in the residual problem.
    pub fn add_solution(&mut self, options: &mut Vec<OptionId>) {
        if self.solved.is_empty() {
            self.solved.resize(LANES, 0);
            select(&mut self.solved, self.deal.len, |lane| self.batch.verdict(lane).is_solved());
        }
        let (depth, lane) = (self.depth - 1, usize::from(self.solved[self.unreported as usize]));
        let table = &self.levels[depth].table;
        let row = self.batch.columns[..table.words].iter().map(|column| column.0[lane]);
        options.extend(table.live(row).map(|option| table.options[option]));
        self.add_inherited(depth, self.deal.parent(lane).seed, options);
    }

    /// Adds the taken options that the table at `depth` lacks.
    fn add_inherited(&self, depth: usize, mut seed: u32, options: &mut Vec<OptionId>) {
        for pair in self.levels[..=depth].windows(2).rev() {
            let (table, seeds) = (&pair[0].table, &pair[1].seeds);
            let row = seeds.row(seed as usize, table).iter().copied();
            options.extend(table.live(row).map(|option| table.options[option]));
            seed = seeds.forks[seed as usize].seed;
        }
    }

    /// Gives up some of the oldest states, if that leaves others. Call it only at a pause.
    pub fn split_off_some(&mut self, residual: &impl Residual) -> Vec<Part> {
        let waiting = |level: &Level| level.stack.forks.len();
        let Some(depth) = self.levels[..self.depth].iter().position(|level| waiting(level) > 0)
        else {
            return Vec::new();
        };
        let count = (waiting(&self.levels[depth]) + usize::from(depth + 1 < self.depth)) / 2;
        self.split_off(residual, depth, count.min(STATES_GIVEN))
    }

    /// About the work of [`split_off_all`](Self::split_off_all).
    pub fn work_of_splitting(&self) -> Work {
        let states = self.levels[..self.depth].iter().map(|level| level.stack.forks.len());
        (states.sum::<usize>() * self.levels[0].table.options.len()) as Work
    }

    /// Gives up every state, oldest first. Call it only at a pause.
    pub fn split_off_all(&mut self, residual: &impl Residual) -> Vec<Part> {
        let depth = std::mem::take(&mut self.depth);
        (0..depth).flat_map(|depth| self.split_off(residual, depth, usize::MAX)).collect()
    }

    fn split_off(&mut self, residual: &impl Residual, depth: usize, count: usize) -> Vec<Part> {
        let (root, Level { table, stack, .. }) = (&self.levels[0].table, &self.levels[depth]);
        let start = root.start();
        let mut parts = Vec::new();
        for (index, fork) in stack.forks.iter().take(count).enumerate() {
            let (mut taken, free) = table.taken_and_free(stack.row(index, table));
            self.add_inherited(depth, fork.seed, &mut taken);
            let mut subproblem = Subproblem { taken, excluded: Vec::new() };
            // Only the options that the taken ones would allow need be named as excluded.
            let row =
                row_of(root, residual, start.clone(), &subproblem).expect("a state is consistent");
            (_, subproblem.excluded) = root.taken_and_free(&row);
            let mut free = free.into_iter().peekable();
            subproblem.excluded.retain(|option| free.next_if_eq(option).is_none());
            self.unfinished -= fork.total_share().min(self.unfinished);
            parts.push(Part { subproblem, share: fork.total_share() });
        }
        let Level { table, stack, .. } = &mut self.levels[depth];
        stack.drop_oldest(parts.len(), table);
        parts
    }
}

/// Narrows `row` to `subproblem`, unless its options clash with each other or with `residual`.
fn row_of(
    table: &Table,
    residual: &impl Residual,
    mut row: Vec<u64>,
    subproblem: &Subproblem,
) -> Option<Vec<u64>> {
    for &option in &subproblem.excluded {
        match table.options.binary_search(&option) {
            Ok(option) => table.exclude(option, &mut row),
            Err(_) if residual.is_taken(option) => return None,
            Err(_) => {}
        }
    }
    for option in subproblem.taken.iter().filter(|&&option| !residual.is_taken(option)) {
        let option =
            table.options.binary_search(option).ok().filter(|&option| has(&row, option))?;
        table.take(option, &mut row);
    }
    Some(row)
}
