//! Cell and region forcing chains: every case of a cell, or of a digit in a house, ends alike.

use super::story::Story;
use super::trail::{Pursuit, Trail};
use super::web::{Fact, Group, Links, Web};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};

pub fn find(board: &Board, _: Technique, detail: Detail) -> Option<Finding> {
    let web = Web::new(board)?;
    let trails = trails(&web, Pursuit::STATIC);
    // The scale starts no static chains from a group whose first cell has only two candidates.
    let starts = (0..web.len()).filter(|&node| web.cell_size(node) > 2);
    let cases = Cases::shortest(&web, &trails, starts)?;
    let technique = if cases.is_region() { Technique::RegionChains } else { Technique::CellChains };
    let finding = web.conclude(technique, cases.outcome, cases.length)?;
    Some(finding.because(detail, || cases.reason(&web, &trails)))
}

/// For each node, what follows if it is true.
pub(super) fn trails(web: &Web, pursuit: Pursuit) -> Vec<Trail<'_>> {
    (0..web.len())
        .map(|node| Trail::of(web, Fact::new(node, true), Links::Mixed, pursuit))
        .collect()
}

/// The first of the shortest sets of chains, one from each trail, to a fact that they all reach.
/// Placements come before eliminations.
pub(super) fn shared_outcome<'a>(
    first: &Trail,
    others: impl Iterator<Item = &'a Trail<'a>> + Clone,
) -> Option<(Fact, usize)> {
    let shared = first.facts().filter_map(|fact| {
        let rest: usize = others.clone().map(|trail| trail.length_to(fact)).sum::<Option<_>>()?;
        Some((fact, rest + first.length_to(fact)?))
    });
    shared.min_by_key(|&(fact, length)| (length, !fact.is_true()))
}

/// Each node of `group` forces `outcome`.
pub(super) struct Cases {
    group: Group,
    pub outcome: Fact,
    pub length: usize,
}

impl Cases {
    /// The shortest among the groups whose first node is in `starts`; cells before regions.
    pub fn shortest(
        web: &Web,
        trails: &[Trail],
        starts: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let groups = starts.flat_map(|node| {
            let is_first = move |&group: &Group| web.members(group).next() == Some(node);
            web.nodes[node].groups.into_iter().filter(is_first)
        });
        let all = groups.filter_map(|group| {
            let mut cases = web.members(group).map(|node| &trails[node]);
            let (outcome, length) = shared_outcome(cases.next()?, cases)?;
            Some(Self { group, outcome, length })
        });
        all.min_by_key(|cases| (cases.length, cases.is_region()))
    }

    fn is_region(&self) -> bool {
        self.group.house().is_some()
    }

    pub fn reason(&self, web: &Web, trails: &[Trail]) -> Reason {
        let mut story = Story::over(web, self.group);
        for node in web.members(self.group) {
            story.follow(&trails[node], self.outcome);
        }
        story.end("Every case ends the same way.")
    }
}
