//! XY-wings and XYZ-wings: whatever a pivot holds, it or one of its two wings holds a given digit.

use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::{Detail, Finding, Reason};
use crate::sudoku::logic::geometry::{Candidates, Cells, NINE, name};
use crate::sudoku::logic::{Technique, wording};

pub(super) fn find(board: &Board, technique: Technique, detail: Detail) -> Option<Finding> {
    let [_, _, pairs, triples] = board.by_count();
    let pivots = if technique == Technique::XyWing { pairs } else { triples };
    for pivot in pivots.iter() {
        let mut wings = (pairs & Cells::peers(pivot)).iter();
        while let Some(left) = wings.next() {
            for right in wings.clone() {
                let (a, b) = (board.digits(left), board.digits(right));
                let shared = a & b;
                if a == b || shared.is_empty() || board.digits(pivot) | shared != a | b {
                    continue;
                }
                let cells = Cells::from_iter([pivot, left, right]);
                let holders = board.among(cells, shared).cells();
                if pivots == pairs && holders.contains(pivot) {
                    continue;
                }
                let removals = board.among(holders.common_peers(), shared);
                if let Some(finding) = Finding::removing(technique, removals) {
                    return Some(finding.because(detail, || reason(board, pivot, [left, right])));
                }
            }
        }
    }
    None
}

fn reason(board: &Board, pivot: usize, wings: [usize; 2]) -> Reason {
    let shared: Digits = board.digits(wings[0]) & board.digits(wings[1]);
    let cells = Cells::from_iter(wings) | Cells::only(pivot);
    let digit = wording::digits(shared);
    let [left, right] = wings.map(|wing| {
        format!("{}, then {} is {digit}", wording::digits(board.digits(wing) - shared), name(wing))
    });
    Reason {
        text: format!(
            "{} is {}. If it is {left}; if it is {right}. So {} is {digit}, and no cell that sees \
             all of those can be.",
            name(pivot),
            wording::any_digit(board.digits(pivot)),
            wording::any_cell(board.among(cells, shared).cells())
        ),
        pattern: Candidates::of(cells, NINE),
        premises: Candidates::of(cells, NINE),
        ..Reason::default()
    }
}
