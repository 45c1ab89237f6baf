//! Cycles: a closed chain, in which either every even node is true or every odd one is.

use std::ops::RangeInclusive;

use super::reach::Reach;
use super::surcharge;
use super::trail::{Pursuit, Trail};
use super::web::{Fact, Links, Node, Web};
use crate::sudoku::listing;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells};
use crate::sudoku::logic::{Link, Technique};

pub(super) struct Cycle {
    /// A weak link follows each even node, and a strong link each odd one.
    nodes: Vec<usize>,
    removals: Candidates,
}

impl Cycle {
    /// The first of the shortest cycles that remove something.
    pub fn shortest(
        board: &Board,
        web: &Web,
        reach: &mut Reach,
        links: Links,
        lengths: RangeInclusive<usize>,
    ) -> Option<Self> {
        let (shortest, mut limit) = lengths.into_inner();
        reach.extend_to(limit);
        let mut trail = Trail::new(web);
        let mut best = None;
        for start in 0..web.len() {
            if limit < shortest.max(4) {
                break;
            }
            if may_return(web, reach, links, start, limit) {
                trail.follow(Fact::new(start, true), links, Pursuit::Static(limit - 1));
                if let Some(cycle) = Self::closing(board, &trail, links) {
                    limit = cycle.len() - 2;
                    best = Some(cycle);
                }
            }
        }
        best
    }

    /// The first useful way to lead one of the trail's chains back to its assumption.
    fn closing(board: &Board, trail: &Trail, links: Links) -> Option<Self> {
        let web = trail.web();
        let start = trail.assumption().node();
        trail.facts().skip(1).filter(|fact| fact.is_true()).find_map(|end| {
            let chain = trail.chain_back(end).map(Fact::node);
            let closes = |&last: &usize| {
                web.are_rivals(end.node(), last) && chain.clone().all(|node| node != last)
            };
            web.strong(start, links).filter(closes).find_map(|last| {
                let backwards = std::iter::once(last).chain(chain.clone());
                let removals = removals(board, web, backwards.clone());
                (!removals.is_empty()).then(|| {
                    let mut nodes: Vec<_> = backwards.collect();
                    nodes.reverse();
                    Self { nodes, removals }
                })
            })
        })
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn start(&self) -> usize {
        self.nodes[0]
    }

    pub fn finding(&self, web: &Web, technique: Technique, detail: Detail) -> Option<Finding> {
        let finding = Finding::removing(technique, self.removals)?.harder_by(surcharge(self.len()));
        Some(finding.because(detail, || self.reason(web)))
    }

    fn reason(&self, web: &Web) -> Reason {
        let [even, odd] = [0, 1].map(|parity| {
            let nodes = self.nodes.iter().skip(parity).step_by(2);
            listing(nodes.map(|&node| web.claim(Fact::new(node, true))))
        });
        let mut reason = Reason {
            text: format!(
                "These candidates form a loop in which every second one is true. Either {even}; \
                 or {odd}. Some candidates are ruled out both ways."
            ),
            ..Reason::default()
        };
        for (index, &node) in self.nodes.iter().enumerate() {
            let (next, strong) = (self.nodes[(index + 1) % self.len()], index % 2 == 1);
            let Node { cell, digit, groups } = web.nodes[node];
            reason.pattern.add(Cells::only(cell.into()), digit);
            let (from, to) = (web.candidate(node), web.candidate(next));
            reason.links.push(Link { from, to, strong, chain: 0 });
            let joins =
                |group: &_| web.size_of(*group) == 2 && web.nodes[next].groups.contains(group);
            if let Some(group) = groups.into_iter().find(joins).filter(|_| strong) {
                reason.premises = reason.premises | group.extent();
            }
        }
        reason
    }
}

/// A quick test that every node on a useful cycle of at most `limit` nodes passes: it and the node
/// before it rule out something in common, and it leads round to that node.
fn may_return(web: &Web, reach: &Reach, links: Links, start: usize, limit: usize) -> bool {
    web.strong(start, links).filter(|&last| reach.overlap(start, last, limit)).any(|last| {
        web.weak(start, links).filter(|&second| second != last).any(|second| {
            let mut thirds = web.strong(second, links);
            thirds.any(|third| third != start && reach.denies(third, last, limit - 2))
        })
    })
}

/// The candidates outside a cycle's cells that see their digit on both an even and an odd node.
fn removals(board: &Board, web: &Web, nodes: impl Iterator<Item = usize>) -> Candidates {
    let mut seen = [Candidates::default(); 2];
    let mut outside = Cells::ALL;
    for (index, node) in nodes.enumerate() {
        let Node { cell, digit, .. } = web.nodes[node];
        seen[index % 2].add(Cells::peers(cell.into()), digit);
        outside -= Cells::only(cell.into());
    }
    Candidates((seen[0] & seen[1] & board.candidates()).0.map(|cells| cells & outside))
}
