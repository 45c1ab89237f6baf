//! Searches the tree again and again, each time under a higher ceiling on the cost.
//!
//! A search that has only a dear solution to beat wastes most of its time. Under a low ceiling most
//! options are ruled out at the root, each pass raises the lower bound, and the first that finds
//! enough solutions has the answer.

use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::Level;

use super::node::Node;
use super::pseudocosts::Pseudocosts;
use super::tree::{Subtree, Tree};
use crate::cover::findings::{Claim, Exchange, Findings, Seat};
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::{Work, lock};
use crate::cover::tuning::relax::passes::*;

/// What the strategies of one query for the cheapest solutions have in common.
pub struct Passes {
    /// The whole problem, once its relaxation is solved.
    pub(super) root: OnceLock<Node>,
    subtrees: Exchange<Subtree>,
    pseudocosts: Arc<Pseudocosts>,
    pass: Mutex<Option<Pass>>,
}

struct Pass {
    /// It looks for the solutions that cost this much or less, which is `rise` more than the last.
    ceiling: i128,
    rise: f64,
    work: Work,
    last_work: Work,
}

impl Default for Passes {
    fn default() -> Self {
        Self {
            root: OnceLock::new(),
            subtrees: Exchange::new(Vec::new()),
            pseudocosts: Arc::default(),
            pass: Mutex::default(),
        }
    }
}

impl Passes {
    /// Gets a subtree and its ceiling for a copy that has finished its last with `work`.
    fn claim(
        &self,
        seat: &mut Seat,
        work: Work,
        findings: &Findings,
    ) -> Result<(Subtree, i128), State> {
        let root = self.root.get().ok_or(State::Waiting)?;
        let mut pass = lock(&self.pass);
        pass.iter_mut().for_each(|pass| pass.work += work);
        loop {
            match self.subtrees.claim(seat) {
                Claim::Got(mut subtrees) => {
                    if let Some((subtree, pass)) = subtrees.pop().zip(pass.as_ref()) {
                        return Ok((subtree, pass.ceiling));
                    }
                }
                Claim::Wait => return Err(State::Waiting),
                Claim::Exhausted => {
                    let floor = pass.as_ref().map_or(root.bound, |pass| pass.ceiling + 1);
                    findings.incumbents.raise_floor(floor);
                    let most = findings.incumbents.most().min(root.scale.dearest);
                    if floor > most {
                        return Err(State::Finished);
                    }
                    *pass = Some(Pass::after(pass.as_ref(), root, floor, most));
                    self.subtrees.offer(vec![Subtree::new(root.clone())]);
                }
            }
        }
    }
}

impl Pass {
    fn after(last: Option<&Self>, root: &Node, floor: i128, most: i128) -> Self {
        let tick = root.scale.tick;
        let rise = last.map_or(root.scale.guess(root.scale.unit) * FIRST_RISE, |last| {
            // The work grows about exponentially with the ceiling.
            let growth = (last.work as f64 / last.last_work.max(1) as f64).max(1.01);
            let factor =
                if last.last_work == 0 { MOST_RISE_FACTOR } else { WORK_GROWTH.log(growth) };
            last.rise * factor.clamp(1.0 / MOST_RISE_FACTOR, MOST_RISE_FACTOR)
        });
        let rise = rise.clamp(tick as f64, (most - floor + tick) as f64);
        // A pass that stops just short of the cost to beat would only have to be repeated.
        let is_last = rise * LAST_STRETCH >= (most - floor) as f64;
        let ceiling = if is_last { most } else { floor + (rise as i128 / tick).max(1) * tick - 1 };
        Self { ceiling, rise, work: 0, last_work: last.map_or(0, |last| last.work) }
    }
}

/// One share of the passes. Copies hand subtrees to each other.
pub struct Prover {
    passes: Arc<Passes>,
    seat: Seat,
    tree: Tree,
    ceiling: i128,
    /// The work so far, when the passes were last told of it.
    told: Work,
}

impl Prover {
    pub fn new(passes: Arc<Passes>, simd: Level, memory: usize) -> Self {
        let tree = Tree::new(simd, memory, passes.pseudocosts.clone());
        Self { passes, seat: Seat::default(), tree, ceiling: 0, told: 0 }
    }
}

impl Strategy for Prover {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        let began = self.tree.space.work;
        let state = loop {
            let now = self.tree.space.work;
            if findings.incumbents.is_proved() {
                break State::Finished;
            } else if self.tree.is_done() {
                let untold = now - std::mem::replace(&mut self.told, now);
                match self.passes.claim(&mut self.seat, untold, findings) {
                    Ok((subtree, ceiling)) => {
                        self.tree.start(subtree);
                        self.ceiling = ceiling;
                    }
                    Err(state) => break state,
                }
            } else if self.passes.subtrees.is_wanted() {
                let spare = std::iter::from_fn(|| self.tree.split_off()).take(SUBTREES_GIVEN);
                spare.for_each(|subtree| self.passes.subtrees.offer(vec![subtree]));
            }
            if now - began >= work {
                break State::WORKING;
            }
            self.tree.advance(self.ceiling, (began + work).min(now + SHARING_INTERVAL), findings);
        };
        Report { spent: self.tree.space.work - began, state }
    }
}
