//! The techniques, and the order in which they are tried.
//!
//! Each may assume that those before it have found nothing.

mod aligned;
mod alone;
mod chains;
mod fish;
mod grave;
mod hidden;
mod intersections;
mod locked;
mod naked;
pub(super) mod singles;
pub(super) mod trial;
mod unique;
mod wings;

use super::board::Board;
use super::finding::{Detail, Finding};
use super::{Rating, Technique};
use crate::budget::{Meter, Stop};

/// Which steps are wanted, and in what detail.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub detail: Detail,
    /// Steps up to this rating cannot change the result, so they may come in any order.
    pub paid: Rating,
    /// Steps above this rating are not wanted.
    pub ceiling: Rating,
}

impl Search {
    /// Strictly the easiest step, with its reason.
    pub const FOR_A_PLAYER: Self =
        Self { detail: Detail::Reason, paid: Rating::from_tenths(0), ceiling: Rating::MAX };
}

/// Looks for a step of the technique, or of the family that it is the easiest of.
type Find = fn(&Board, Technique, Detail) -> Option<Finding>;

const LADDER: &[(Technique, Find)] = &[
    (Technique::LastCell, singles::last_cell),
    (Technique::HiddenSingle, singles::hidden),
    (Technique::DirectPointing, intersections::direct),
    (Technique::DirectClaiming, intersections::direct),
    (Technique::DirectHiddenPair, hidden::direct::<2>),
    (Technique::NakedSingle, singles::naked),
    (Technique::DirectHiddenTriple, hidden::direct::<3>),
    (Technique::Pointing, intersections::find),
    (Technique::Claiming, intersections::find),
    (Technique::NakedPair, naked::find::<2>),
    (Technique::XWing, fish::find::<2>),
    (Technique::HiddenPair, hidden::find::<2>),
    (Technique::NakedTriple, naked::find::<3>),
    (Technique::Swordfish, fish::find::<3>),
    (Technique::HiddenTriple, hidden::find::<3>),
    (Technique::XyWing, wings::find),
    (Technique::XyzWing, wings::find),
    (Technique::UniqueRectangle, unique::find),
    (Technique::NakedQuad, naked::find::<4>),
    (Technique::Jellyfish, fish::find::<4>),
    (Technique::HiddenQuad, hidden::find::<4>),
    (Technique::BivalueGrave, grave::find),
    (Technique::AlignedPair, aligned::pair),
    (Technique::XCycle, chains::linear::find),
    (Technique::AlignedTriple, aligned::triple),
    (Technique::Nishio, chains::dynamic::nishio),
    (Technique::CellChains, chains::branching::find),
    (Technique::DynamicChains, chains::dynamic::find),
];

/// The next step on `board`, unless there is none under the ceiling.
pub(super) fn easiest(
    board: &Board,
    search: Search,
    meter: &Meter,
) -> Result<Option<Finding>, Stop> {
    meter.check()?;
    let found = LADDER
        .iter()
        .take_while(|(technique, _)| technique.rating() <= search.ceiling)
        .filter(|&&(technique, _)| long_way(technique).is_none_or(|way| way.rating() > search.paid))
        .find_map(|&(technique, find)| find(board, technique, search.detail));
    Ok(found.filter(|finding| finding.rating <= search.ceiling))
}

/// The technique that, with singles, does all that a direct one does.
fn long_way(direct: Technique) -> Option<Technique> {
    match direct {
        Technique::DirectPointing => Some(Technique::Pointing),
        Technique::DirectClaiming => Some(Technique::Claiming),
        Technique::DirectHiddenPair => Some(Technique::HiddenPair),
        Technique::DirectHiddenTriple => Some(Technique::HiddenTriple),
        _ => None,
    }
}
