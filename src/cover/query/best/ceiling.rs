//! Searches the tree again and again, each time under a higher ceiling on the cost.
//!
//! A search that only has a dear solution to beat wastes most of its time. Under a low ceiling the
//! bounds bite from the start, and the first pass that fills the podium has the answer.

use super::Podium;
use super::branch::Tree;

/// The ratio that is aimed for between the work of one pass and of the last.
const GROWTH: f64 = 4.0;

pub struct Passes<'a> {
    tree: Tree<'a>,
    /// Every solution that costs less than this has been offered.
    floor: u128,
    rise: f64,
    /// The tree's work when this pass began, and the work of the pass before.
    work_before: u64,
    last_work: u64,
}

impl<'a> Passes<'a> {
    /// Takes over a tree that has not been searched.
    pub fn new(mut tree: Tree<'a>) -> Self {
        let floor = tree.lower_bound();
        let rise = (floor as f64 / 64.0).max(1.0);
        tree.restart(floor.saturating_add(rise as u128));
        Self { work_before: tree.work(), tree, floor, rise, last_work: u64::MAX }
    }

    pub fn work(&self) -> u64 {
        self.tree.work()
    }

    /// No solution that is yet to be found costs less than this.
    pub fn lower_bound(&self) -> u128 {
        self.floor
    }

    /// Searches until its work passes `until`, and returns whether it is done.
    pub fn advance(&mut self, podium: &mut Podium, until: u64) -> bool {
        while self.tree.advance(podium, until) {
            self.floor = self.tree.ceiling();
            if podium.to_beat().unwrap_or(Tree::NO_CEILING) <= self.floor {
                return true;
            }
            // The work grows about exponentially with the ceiling.
            let work = self.work() - self.work_before;
            let growth = (work as f64 / self.last_work as f64).max(1.01);
            self.rise = (self.rise * GROWTH.log(growth).clamp(0.5, 2.0)).max(1.0);
            (self.work_before, self.last_work) = (self.work(), work);
            self.tree.restart(self.floor.saturating_add(self.rise as u128));
        }
        false
    }
}
