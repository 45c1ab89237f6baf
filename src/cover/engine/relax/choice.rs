//! Chooses a node's split by pseudocosts, trying out those that are not yet known (reliability
//! branching: Achterberg, Koch and Martin, 2005).

use super::node::{Fixing, Node};
use super::pseudocosts::Pseudocosts;
use super::simplex::{Status, Workspace};
use super::split::Candidate;
use crate::cover::tally::Work;
use crate::cover::tuning::relax::branching::*;

/// One side of a split.
#[derive(Clone)]
pub struct Child {
    pub fixings: Vec<Fixing>,
    /// Nothing if the fixings conflict.
    pub node: Option<Node>,
    pub origin: Origin,
    /// The rise of the objective, as measured or predicted.
    gain: f64,
}

/// Where a child came from, so that the pseudocosts can learn from it.
#[derive(Clone, Copy)]
pub struct Origin {
    candidate: Candidate,
    side: bool,
    estimate: f64,
}

impl Origin {
    /// Records and returns the gain of a child that `reached` an objective, or else passed `most`.
    pub fn record(self, reached: Option<f64>, most: i128, pseudocosts: &mut Pseudocosts) -> f64 {
        let gain = reached.unwrap_or(most as f64 + 1.0) - self.estimate;
        // With no cost to beat, a dead end says nothing of the objective.
        if reached.is_some() || most < i128::MAX {
            pseudocosts.record(self.candidate, self.side, gain);
        }
        gain
    }
}

#[derive(Clone)]
struct Rated {
    candidate: Candidate,
    gains: [f64; 2],
    is_reliable: bool,
    score: f64,
}

/// A choice that is under way.
#[derive(Clone)]
pub struct Choice {
    /// With the most promising last.
    untried: Vec<Rated>,
    best: Option<(f64, Box<[Child; 2]>)>,
    /// The trials since the best so far.
    vain_trials: u32,
}

impl Choice {
    /// A choice among one or more candidates.
    pub fn new(
        node: &Node,
        candidates: &[Candidate],
        pseudocosts: &Pseudocosts,
        work: &mut Work,
    ) -> Self {
        let rate = |&candidate: &Candidate| {
            let (gains, is_reliable) = pseudocosts.predict(candidate);
            Rated { candidate, gains, is_reliable, score: score(node, gains) }
        };
        let mut untried: Vec<_> = candidates.iter().map(rate).collect();
        let order = |a: &Rated, b: &Rated| a.score.total_cmp(&b.score);
        let surplus = untried.len().saturating_sub(MOST_TRIALS);
        untried.select_nth_unstable_by(surplus, order);
        untried.drain(..surplus);
        untried.sort_unstable_by(order);
        *work += 8 * candidates.len() as Work;
        Self { untried, best: None, vain_trials: 0 }
    }

    /// A choice that is already made, with the second side first.
    pub fn made(candidate: Candidate) -> Self {
        let untried = vec![Rated { candidate, gains: [0.0; 2], is_reliable: true, score: 0.0 }];
        Self { untried, best: None, vain_trials: 0 }
    }

    /// Tries one candidate. Once the choice is made, returns the children, the cheaper last.
    pub fn advance(
        &mut self,
        parent: &Node,
        most: i128,
        pseudocosts: &mut Pseudocosts,
        space: &mut Workspace,
    ) -> Option<[Child; 2]> {
        let Rated { candidate, gains, is_reliable, .. } = self.untried.pop()?;
        // A split with a dead side costs no branching at all.
        let mut is_decisive = false;
        let mut children = [true, false].map(|side| {
            let origin = Origin { candidate, side, estimate: parent.estimate() };
            let fixings = candidate.split.fixings(side, parent);
            let mut node = parent.child(&fixings, space).ok();
            let mut gain = gains[usize::from(side)];
            if !is_reliable && !is_decisive {
                let until = space.work + (TRIAL_PIVOTS * parent.pivot_work()).min(MOST_TRIAL_WORK);
                let reached = node.as_mut().and_then(|node| {
                    let status = node.pivot(most, until, space);
                    matches!(status, Status::Optimal | Status::Paused).then(|| node.estimate())
                });
                (gain, is_decisive) =
                    (origin.record(reached, most, pseudocosts), reached.is_none());
            }
            Child { fixings, node, origin, gain }
        });
        if children[0].gain <= children[1].gain {
            children.reverse();
        }
        let score = score(parent, [children[0].gain, children[1].gain]);
        self.vain_trials += 1;
        if is_decisive || self.best.as_ref().is_none_or(|(best, _)| score > *best) {
            (self.best, self.vain_trials) = (Some((score, children.into())), 0);
        }
        let best = self.best.as_ref().map_or(0.0, |best| best.0);
        self.untried.retain(|rated| !rated.is_reliable || rated.score > best);
        let is_made =
            is_decisive || is_reliable || self.vain_trials == LOOKAHEAD || self.untried.is_empty();
        self.best.take_if(|_| is_made).map(|(_, children)| *children)
    }
}

/// A split is only as good as both its sides.
fn score(node: &Node, gains: [f64; 2]) -> f64 {
    let least = node.scale.tick as f64 / 1000.0;
    gains[0].max(least) * gains[1].max(least)
}
