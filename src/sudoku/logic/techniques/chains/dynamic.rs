//! Nishio and dynamic forcing chains: chains that may use all that they have found so far.

use super::branching::{self, Cases};
use super::story::Story;
use super::trail::{Pursuit, Trail};
use super::web::{Fact, Links, Web};
use crate::sudoku::logic::Technique;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};

/// A contradiction within one digit.
pub fn nishio(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let web = Web::new(board)?;
    let mut trail = Trail::new(&web);
    let assumptions = (0..web.len()).flat_map(|node| [true, false].map(|is| Fact::new(node, is)));
    let refutations = assumptions.filter_map(|assumption| {
        trail.follow(assumption, Links::X, Pursuit::Dynamic);
        Some((assumption, trail.refutation_length()?))
    });
    let (refuted, length) = refutations.min_by_key(|&(_, length)| length)?;
    let finding = web.conclude(technique, !refuted, length)?;
    Some(finding.because(detail, || refutation(&web, refuted, Links::X)))
}

/// The ways to prove a fact, in the scale's order of preference among equal lengths.
enum Proof {
    /// It follows whether this node is true or false.
    EitherWay(usize),
    Cases(Cases),
    /// Its opposite leads to a contradiction.
    Refutation,
}

impl Proof {
    const fn rank(&self) -> u8 {
        match self {
            Self::EitherWay(_) => 0,
            Self::Cases(_) => 1,
            Self::Refutation => 2,
        }
    }
}

pub fn find(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let web = Web::new(board)?;
    let trails = branching::trails(&web, Pursuit::Dynamic);
    let mut proofs = Vec::new();
    let mut if_false = Trail::new(&web);
    for (node, if_true) in trails.iter().enumerate() {
        if_false.follow(Fact::new(node, false), Links::Mixed, Pursuit::Dynamic);
        for trail in [if_true, &if_false] {
            if let Some(length) = trail.refutation_length() {
                proofs.push((length, !trail.assumption(), Proof::Refutation));
            }
        }
        // With two candidates, the cell's own cases say the same in fewer facts.
        if web.cell_size(node) > 2
            && let Some((fact, length)) =
                branching::shared_outcome(if_true, [&if_false].into_iter())
        {
            proofs.push((length, fact, Proof::EitherWay(node)));
        }
    }
    let cases = Cases::shortest(&web, &trails, 0..web.len());
    proofs.extend(cases.map(|cases| (cases.length, cases.outcome, Proof::Cases(cases))));
    let (length, fact, proof) =
        proofs.into_iter().min_by_key(|(length, _, proof)| (*length, proof.rank()))?;
    Some(web.conclude(technique, fact, length)?.because(detail, || match proof {
        Proof::EitherWay(node) => either_way(&web, node, fact),
        Proof::Cases(cases) => cases.reason(&web, &trails),
        Proof::Refutation => refutation(&web, !fact, Links::Mixed),
    }))
}

fn either_way(web: &Web, node: usize, outcome: Fact) -> Reason {
    let assumption = Fact::new(node, true);
    let mut story = Story::about(web, assumption);
    for case in [assumption, !assumption] {
        story.follow(&Trail::of(web, case, Links::Mixed, Pursuit::Dynamic), outcome);
    }
    story.end("Both cases end the same way.")
}

fn refutation(web: &Web, assumption: Fact, links: Links) -> Reason {
    let trail = Trail::of(web, assumption, links, Pursuit::Dynamic);
    let mut story = Story::about(web, assumption);
    for side in trail.clash().into_iter().flat_map(|clash| [!clash, clash]) {
        story.follow(&trail, side);
    }
    story.end("Both cannot hold, so the assumption is wrong.")
}
