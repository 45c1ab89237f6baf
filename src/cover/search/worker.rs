//! One thread's share of a search: its subproblems, and the hand-over between the engines.

use fearless_simd::Level;

use super::bitset::Bitset;
use super::links::{Links, Mark, Subtree, Walk};
use super::subproblem::Part;
use super::tally::{Step, Tally};
use super::{Engine, Subproblem};
use crate::cover::OptionId;

pub struct Worker {
    engine: Engine,
    simd: Level,
    links: Links,
    /// The state of `links` in which only the search's given options are taken.
    base: Mark,
    walk: Walk,
    /// Made when first needed. While it is busy, it stands for the walk's newest choices.
    bitset: Option<Box<Bitset>>,
    /// Bitsets are not tried on this many options, since twice as many did not fit.
    too_many_options: usize,
    solution: Vec<OptionId>,
    /// What has been done since the owner last took this.
    pub tally: Tally,
}

impl Worker {
    /// A worker with nothing to do yet, whose every subproblem lies within the state of `links`.
    pub fn new(links: Links, engine: Engine, simd: Level) -> Self {
        Self {
            engine,
            simd,
            base: links.mark(),
            links,
            walk: Walk::default(),
            bitset: None,
            too_many_options: usize::MAX,
            solution: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Gives an idle worker subproblems, the last of which it searches first.
    pub fn assign(&mut self, parts: Vec<Part>) {
        self.links.undo(self.base);
        self.links.enter(&Subproblem::around(&parts));
        let taken = self.links.taken().len();
        let is_viable = self.links.settle();
        self.tally.nodes += (self.links.taken().len() - taken) as u64;
        if !is_viable {
            self.tally.done += parts.iter().map(|part| part.share).sum::<f64>();
            return;
        }
        self.walk.push_parts(&self.links, parts);
        if self.engine == Engine::Bitset {
            self.hand_over();
        }
    }

    /// Searches until it has found `wanted` more solutions, has no more work or should pause.
    pub fn advance(&mut self, wanted: u64) -> Step {
        let target = self.tally.solutions.saturating_add(wanted);
        if let Some(bitset) = busy(&mut self.bitset) {
            let step = bitset.advance(&mut self.links, &mut self.tally, target);
            if step == Step::Found {
                return step;
            }
            self.walk.credit(bitset.take_effort());
            if step == Step::Paused {
                if self.engine == Engine::Auto && bitset.lags() {
                    self.walk.push_parts(&self.links, bitset.shed_all(&self.links));
                }
                return step;
            }
        }
        let step = self.walk.advance(&mut self.links, &mut self.tally, target);
        if step == Step::Paused && self.engine != Engine::Dlx {
            self.hand_over();
        }
        step
    }

    /// Hands over the largest subtree of the walk that bitsets are likely to finish sooner. It has
    /// already cost as much as starting them would, and is broad enough to fill their lanes.
    fn hand_over(&mut self) {
        let pace = self.walk.pace();
        let pays = |&Subtree { size, work, breadth, .. }: &Subtree| {
            self.engine == Engine::Bitset || (work >= size.start() && size.node(breadth) <= pace)
        };
        let subtrees = self
            .walk
            .subtrees(&self.links)
            .filter(|subtree| subtree.size.options < self.too_many_options);
        if let Some(subtree) = subtrees.filter(pays).last() {
            let parts = self.walk.shed_newest(&mut self.links, subtree.choices);
            let bitset = self.bitset.get_or_insert_with(|| Bitset::new(self.simd).into());
            if !bitset.start(&self.links, &parts, pace) {
                // The size was only an estimate, and the options left are the long ones.
                self.too_many_options = subtree.size.options / 2;
                self.walk.push_parts(&self.links, parts);
            }
        }
    }

    /// The options of the solution just found, in order.
    pub fn solution(&mut self) -> &[OptionId] {
        self.solution.clear();
        self.solution.extend_from_slice(self.links.taken());
        if let Some(bitset) = busy(&mut self.bitset) {
            bitset.add_solution(&mut self.solution);
        }
        self.solution.sort_unstable();
        &self.solution
    }

    /// Gives up some of its oldest work, if it would still have some. Call it only at a pause.
    pub fn shed_some(&mut self) -> Vec<Part> {
        match (self.walk.depth(), busy(&mut self.bitset)) {
            (0 | 1, None) => Vec::new(),
            (0, Some(bitset)) => within(&self.links, bitset.shed_some(&self.links)),
            _ => self.walk.shed_oldest(&self.links, self.walk.older_half()),
        }
    }

    /// Gives up all of its work, with what it would have searched next at the end. Call it only
    /// at a pause.
    pub fn shed_all(&mut self) -> Vec<Part> {
        let mut parts = self.walk.shed_oldest(&self.links, self.walk.depth());
        if let Some(bitset) = busy(&mut self.bitset) {
            parts.extend(within(&self.links, bitset.shed_all(&self.links)));
        }
        parts
    }
}

fn busy(bitset: &mut Option<Box<Bitset>>) -> Option<&mut Bitset> {
    bitset.as_deref_mut().filter(|bitset| bitset.is_busy())
}

/// Makes parts of the state of `links` into parts of the whole problem.
fn within(links: &Links, mut parts: Vec<Part>) -> Vec<Part> {
    for Part { subproblem, .. } in &mut parts {
        subproblem.taken.extend_from_slice(links.taken());
        subproblem.excluded.extend_from_slice(links.excluded());
    }
    parts
}
