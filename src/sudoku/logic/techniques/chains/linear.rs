//! Chains without branches: the choice between cycles and forcing chains, of each kind of link.

use super::cycle::Cycle;
use super::reach::Reach;
use super::web::{Links, Web};
use super::{forcing, surcharge};
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding};
use crate::sudoku::logic::{Rating, Technique};

/// Orders steps: by rating, then length, then kind of link, then the node that they start from.
type Rank = (Rating, usize, Links, usize);

/// No chain is longer than there are facts.
const LONGEST: usize = 2 * 729;

pub fn find(board: &Board, _: Technique, detail: Detail) -> Option<Finding> {
    let web = Web::new(board)?;
    let mut best: Option<(Rank, Finding)> = None;
    for (links, as_cycle, as_chain) in [
        (Links::X, Technique::XCycle, Some(Technique::XChain)),
        (Links::Y, Technique::YCycle, None),
        (Links::Mixed, Technique::MixedCycle, Some(Technique::ForcingChain)),
    ] {
        // A cycle is rated no higher than a chain of its length.
        let longest_useful = |best: &Option<(Rank, Finding)>| match best {
            None => LONGEST,
            Some((rank, _)) => {
                let wins = |&length: &usize| rank_of(as_cycle, length, links, 0) <= *rank;
                (4..).step_by(2).take_while(wins).last().unwrap_or(0)
            }
        };
        let limit = longest_useful(&best);
        if limit == 0 {
            continue;
        }
        // Whatever a cycle removes refutes itself by a chain at most two facts longer.
        let mut reach = Reach::new(&web, links);
        let Some((refuted, length)) = forcing::shortest(&web, &mut reach, links, limit + 2) else {
            continue;
        };
        if let Some(technique) = as_chain {
            let rank = rank_of(technique, length, links, refuted.node());
            if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                let finding = forcing::finding(&web, technique, links, refuted, length, detail);
                best = Some((rank, finding?));
            }
        }
        let lengths = length - 2..=longest_useful(&best);
        if let Some(cycle) = Cycle::shortest(board, &web, &mut reach, links, lengths) {
            let rank = rank_of(as_cycle, cycle.len(), links, cycle.start());
            if best.as_ref().is_none_or(|(best, _)| rank <= *best) {
                best = Some((rank, cycle.finding(&web, as_cycle, detail)?));
            }
        }
    }
    best.map(|(_, finding)| finding)
}

fn rank_of(technique: Technique, length: usize, links: Links, start: usize) -> Rank {
    (technique.rating().plus(surcharge(length)), length, links, start)
}
