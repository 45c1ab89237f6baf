//! Chooses the column to branch on by pseudocosts, trying out those that are not yet known
//! (reliability branching: Achterberg, Koch and Martin, 2005).

use super::node::{Fixing, Node, is_fractional};
use super::pseudocosts::{Candidate, Pseudocosts};
use super::simplex::{Status, Workspace};
use crate::cover::tally::Work;
use crate::cover::tuning::relax::branching::*;

/// One branch of a node.
#[derive(Clone)]
pub struct Child {
    /// Nothing if its fixing conflicts.
    pub node: Option<Node>,
    pub origin: Origin,
    /// The rise of the objective, as measured or predicted.
    gain: f64,
}

/// Where a child came from.
#[derive(Clone, Copy)]
pub struct Origin {
    candidate: Candidate,
    taken: bool,
    /// The parent's objective.
    estimate: f64,
}

impl Origin {
    pub fn fixing(self) -> Fixing {
        (self.candidate.label, self.taken)
    }

    /// Records and returns the gain of a child that `reached` an objective, or else passed `most`.
    pub fn record(self, reached: Option<f64>, most: i128, pseudocosts: &Pseudocosts) -> f64 {
        let gain = reached.unwrap_or(most as f64 + 1.0) - self.estimate;
        // With no cost to beat, a dead end says nothing of the objective.
        if reached.is_some() || most < i128::MAX {
            pseudocosts.record(self.candidate, self.taken, gain);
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
    /// A choice among the fractional columns of `support`, of which there must be one.
    pub fn new(
        node: &Node,
        support: &[(u32, f64)],
        pseudocosts: &Pseudocosts,
        work: &mut Work,
    ) -> Self {
        let rate = |&(column, value): &(u32, f64)| {
            let candidate = Candidate { label: node.program.labels[column as usize], value };
            let (gains, is_reliable) = pseudocosts.predict(candidate);
            Rated { candidate, gains, is_reliable, score: score(node, gains) }
        };
        let fractional = support.iter().filter(|(_, value)| is_fractional(*value));
        let mut untried: Vec<_> = fractional.map(rate).collect();
        *work += 12 * untried.len() as Work;
        untried.sort_unstable_by(|a, b| a.score.total_cmp(&b.score));
        untried.drain(..untried.len().saturating_sub(MOST_TRIALS));
        Self { untried, best: None, vain_trials: 0 }
    }

    /// A choice that is already made. The column is taken first.
    pub fn made(node: &Node, (column, value): (u32, f64)) -> Self {
        let candidate = Candidate { label: node.program.labels[column as usize], value };
        let untried = vec![Rated { candidate, gains: [0.0; 2], is_reliable: true, score: 0.0 }];
        Self { untried, best: None, vain_trials: 0 }
    }

    /// Tries one candidate. Once the choice is made, returns the children, the cheaper last.
    pub fn advance(
        &mut self,
        parent: &Node,
        most: i128,
        pseudocosts: &Pseudocosts,
        space: &mut Workspace,
    ) -> Option<[Child; 2]> {
        let Rated { candidate, gains, is_reliable, .. } = self.untried.pop()?;
        // A column with a dead branch costs no branching at all.
        let mut is_decisive = false;
        let mut children = [true, false].map(|taken| {
            let origin = Origin { candidate, taken, estimate: parent.estimate() };
            let mut node = parent.child(&[origin.fixing()], space).ok();
            let mut gain = gains[usize::from(taken)];
            if !is_reliable && !is_decisive {
                let until = space.work + (TRIAL_PIVOTS * parent.pivot_work()).min(MOST_TRIAL_WORK);
                let reached = node.as_mut().and_then(|node| {
                    let status = node.pivot(most, until, space);
                    matches!(status, Status::Optimal | Status::Paused).then(|| node.estimate())
                });
                (gain, is_decisive) =
                    (origin.record(reached, most, pseudocosts), reached.is_none());
            }
            Child { node, origin, gain }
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

/// A column is only as good as both its branches.
fn score(node: &Node, gains: [f64; 2]) -> f64 {
    let least = node.scale.tick as f64 / 1000.0;
    gains[0].max(least) * gains[1].max(least)
}
