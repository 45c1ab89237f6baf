//! Chains put into words and links.

use super::trail::Trail;
use super::web::{Fact, Group, Node, Web};
use crate::sudoku::logic::finding::Reason;
use crate::sudoku::logic::geometry::{Cells, name};
use crate::sudoku::logic::{Link, wording};

/// A [`Reason`] that is told one chain at a time.
pub(super) struct Story<'a> {
    web: &'a Web,
    reason: Reason,
    chains: usize,
}

impl<'a> Story<'a> {
    /// A story that starts from one candidate.
    pub fn about(web: &'a Web, start: Fact) -> Self {
        let start = web.candidate(start.node());
        let focus = Some(format!("the candidate {} in {}", start.digit, start.cell));
        Self { web, reason: Reason { focus, ..Reason::default() }, chains: 0 }
    }

    /// A story that goes through the cases of `group`.
    pub fn over(web: &'a Web, group: Group) -> Self {
        let cases = web.members(group).map(|node| web.candidate(node));
        let (focus, text) = match group.house() {
            Some((house, digit)) => {
                let cells = wording::one_of(cases.map(|case| case.cell));
                (
                    format!("the {digit}s in {house}"),
                    format!("The {digit} of {house} goes in {cells}. "),
                )
            }
            None => {
                let digits = wording::one_of(cases.map(|case| case.digit));
                (name(group.index()).to_string(), format!("{} is {digits}. ", name(group.index())))
            }
        };
        let houses = group.house().map(|(house, _)| house).into_iter().collect();
        let premises = group.extent();
        let reason = Reason { focus: Some(focus), text, houses, premises, ..Reason::default() };
        Self { web, reason, chains: 0 }
    }

    /// Tells how the trail's assumption leads to `goal`. The words name only the digits placed on
    /// the way, as a player would; the links have the candidates ruled out too.
    pub fn follow(&mut self, trail: &Trail, goal: Fact) {
        let web = self.web;
        let mut clauses = Vec::new();
        for fact in trail.proof(goal) {
            let Node { cell, digit, .. } = web.nodes[fact.node()];
            self.reason.pattern.add(Cells::only(cell.into()), digit);
            if fact == trail.assumption() {
                continue;
            }
            self.reason.links.extend(trail.causes(fact).map(|cause| Link {
                from: web.candidate(cause.node()),
                to: web.candidate(fact.node()),
                strong: fact.is_true(),
                chain: self.chains,
            }));
            if fact.is_true() {
                let group = trail.group(fact);
                self.reason.premises = self.reason.premises | group.extent();
                clauses.push(match group.house() {
                    Some((house, _)) => format!("{} (its last place in {house})", web.claim(fact)),
                    None => format!("{} (the cell's last candidate)", web.claim(fact)),
                });
            } else if fact == goal {
                clauses.push(format!("so {}", web.claim(fact)));
            }
        }
        let assumption = web.claim(trail.assumption());
        self.reason.text += &match clauses[..] {
            [] => format!("Suppose that {assumption}. "),
            [_] if !goal.is_true() => format!("If {assumption}, then {}. ", web.claim(goal)),
            _ => format!("If {assumption}, then {}. ", clauses.join(", ")),
        };
        self.chains += 1;
    }

    pub fn end(mut self, moral: &str) -> Reason {
        self.reason.text += moral;
        self.reason
    }
}
