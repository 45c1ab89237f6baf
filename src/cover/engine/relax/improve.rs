//! Looks for good solutions early: by a dive, and then by large neighbourhood search.
//!
//! A neighbourhood keeps most options of the best solution, and frees some that lie close together.
//! Branch and bound then gets a little work in which to do better.

use std::sync::Arc;

use fearless_simd::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::node::{Fixing, Node};
use super::passes::Passes;
use super::tree::{Subtree, Tree};
use crate::cover::OptionId;
use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::relax::improver::*;

pub struct Improver {
    passes: Arc<Passes>,
    tree: Tree,
    random: Xoshiro256PlusPlus,
    /// The work at which the present search is abandoned.
    deadline: Work,
    dives: u32,
    /// The part of a solution that a neighbourhood frees.
    freedom: f64,
    /// The cost to beat when the present search began, and the searches since that last fell.
    most: i128,
    vain_searches: u32,
}

impl Improver {
    pub fn new(passes: Arc<Passes>, simd: Level, memory: usize) -> Self {
        Self {
            passes,
            tree: Tree::new(simd, memory, Arc::default()),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            deadline: 0,
            dives: 0,
            freedom: FIRST_FREEDOM,
            most: i128::MAX,
            vain_searches: 0,
        }
    }

    fn begin_search(&mut self, root: &Node, findings: &Findings) {
        let most = findings.incumbents.most();
        self.vain_searches = if most < self.most { 0 } else { self.vain_searches + 1 };
        self.most = most;
        if !self.tree.is_diving {
            let change = if self.tree.is_done() { FREEDOM_STEP } else { 1.0 / FREEDOM_STEP };
            self.freedom = (self.freedom * change).min(1.0);
        }
        let best = findings.incumbents.best().filter(|_| self.dives > 0);
        self.tree.is_diving = best.is_none();
        let (node, pivots) = match best {
            Some(best) => {
                let kept = self.neighbourhood(root, &best);
                let space = &mut self.tree.space;
                let node = root.child(&kept, space).and_then(|node| node.rebuilt(&[], space));
                (
                    node.ok(),
                    NEIGHBOURHOOD_PIVOTS * (1.0 + f64::from(self.vain_searches) / PATIENCE / 2.0),
                )
            }
            None => {
                // Later dives begin with a random choice, so as to go another way.
                let support = root.support();
                let first = support.choose(&mut self.random).filter(|_| self.dives > 0);
                let first = first.map(|&(column, _)| (root.program.labels[column as usize], true));
                self.dives += 1;
                let pivots = DIVE_PIVOTS * root.program.row_count() as f64 * f64::from(self.dives);
                (root.child(first.as_slice(), &mut self.tree.space).ok(), pivots)
            }
        };
        self.deadline = self.tree.space.work;
        if let Some(node) = node {
            self.deadline += (pivots * node.pivot_work() as f64) as Work;
            self.tree.start(Subtree::new(node));
        }
    }

    /// The options of `best` to keep. Those that are freed stand in the way of a connected set of
    /// columns that the relaxation favours.
    fn neighbourhood(&mut self, root: &Node, best: &[OptionId]) -> Vec<Fixing> {
        let program = &*root.program;
        let rows_of = |column| program.rows_of(column);
        let mut kept: Vec<_> = best.iter().map(|option| program.column(option.0)).collect();
        let mut holders = vec![Vec::new(); program.row_count()];
        for (place, &column) in kept.iter().enumerate() {
            column.into_iter().flat_map(rows_of).for_each(|row| holders[row].push(place));
        }
        let wanted = ((self.freedom * best.len() as f64) as usize + 2).min(best.len());
        let (mut freed_rows, mut freed) = (Vec::new(), 0);
        for attempt in 0..ATTEMPTS * wanted {
            let anywhere = self.random.random_range(0..program.row_count());
            let near =
                freed_rows.choose(&mut self.random).filter(|_| attempt < 2 * freed + ATTEMPTS);
            let row = near.map_or(anywhere, |&row| row);
            let columns = program.rows.get(row);
            let sample = (0..COLUMNS_SAMPLED)
                .filter_map(|_| columns.choose(&mut self.random).map(|it| it.0));
            let margin = |&column: &u32| root.simplex.margin(column);
            let favourite = sample.min_by(|a, b| margin(a).total_cmp(&margin(b)));
            for row in favourite.into_iter().flat_map(rows_of) {
                let place = holders[row].choose(&mut self.random).filter(|_| freed < wanted);
                if let Some(column) = place.and_then(|&place| kept[place].take()) {
                    freed_rows.extend(rows_of(column));
                    freed += 1;
                }
            }
            if freed == wanted {
                break;
            }
        }
        self.tree.space.work += (100 * wanted + 10 * program.row_count()) as Work;
        kept.into_iter().flatten().map(|column| (program.labels[column as usize], true)).collect()
    }
}

impl Strategy for Improver {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let passes = self.passes.clone();
        let Some(root) = passes.root.get() else {
            return Report { spent: 0, state: State::Waiting };
        };
        let began = self.tree.space.work;
        while self.tree.space.work < began + work && !findings.incumbents.is_proved() {
            let has_landed = self.tree.is_diving && self.tree.has_found;
            if self.tree.is_done() || self.tree.space.work >= self.deadline || has_landed {
                self.begin_search(root, findings);
            }
            self.tree.advance(i128::MAX, self.deadline.min(began + work), findings);
        }
        let hope = (1.0 / (1.0 + f64::from(self.vain_searches) / PATIENCE)).max(LEAST_HOPE);
        let state = match findings.incumbents.is_proved() {
            true => State::Finished,
            false => State::Working { promise: hope },
        };
        Report { spent: self.tree.space.work - began, state }
    }
}
