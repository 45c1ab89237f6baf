//! Forcing chains: an assumption that leads, link by link, to its own opposite.

use super::reach::Reach;
use super::story::Story;
use super::trail::{Pursuit, Trail};
use super::web::{Fact, Links, Web};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::finding::{Detail, Finding};

/// The length of the X-chain that players call a turbot fish.
const TURBOT: usize = 6;

/// The first assumption with the shortest such chain, and that chain's length, up to `limit`.
pub(super) fn shortest(
    web: &Web,
    reach: &mut Reach,
    links: Links,
    limit: usize,
) -> Option<(Fact, usize)> {
    for length in (4..=limit).step_by(2) {
        if !reach.extend_to(length) {
            break;
        }
        // A node that must be true has a partner that must be false, by a chain just as long.
        let Some(first) = (0..web.len()).find(|&node| reach.denies(node, node, length)) else {
            continue;
        };
        let must_be_true = |&node: &usize| {
            let partners = web.strong(node, links);
            partners.clone().any(|a| partners.clone().any(|b| reach.denies(a, b, length - 2)))
        };
        let earlier = (0..first).find(must_be_true).map(|node| Fact::new(node, false));
        return Some((earlier.unwrap_or(Fact::new(first, true)), length));
    }
    None
}

pub(super) fn finding(
    web: &Web,
    technique: Technique,
    links: Links,
    refuted: Fact,
    length: usize,
    detail: Detail,
) -> Option<Finding> {
    let is_turbot = links == Links::X && length == TURBOT;
    let technique = if is_turbot { Technique::TurbotFish } else { technique };
    Some(web.conclude(technique, !refuted, length)?.because(detail, || {
        let mut story = Story::about(web, refuted);
        story.follow(&Trail::of(web, refuted, links, Pursuit::STATIC), !refuted);
        story.end("That contradicts the assumption.")
    }))
}
