//! What must hold of the trail once it is propagated. Tests check it at the end of every turn.

use super::constraints::Constraints;
use super::trail::{Literal, Reason};

impl Constraints {
    /// Panics unless each value follows from earlier ones, and nothing more follows from them all.
    pub fn check_invariants(&self) {
        let trail = &self.trail;
        for (place, &literal) in (0..).zip(&trail.literals) {
            let assignment = trail.of(literal);
            assert!(trail.is_true(literal) && trail.is_false(!literal));
            assert_eq!(assignment.place, place);
            assert_eq!(assignment.level as usize, trail.starts.partition_point(|&it| it <= place));
            match assignment.reason {
                Reason::None => assert!(assignment.level == 0 || trail.starts.contains(&place)),
                Reason::Clause(clause) => assert_eq!(self.clauses.literals(clause)[0], literal),
                Reason::Literal(_) | Reason::Cardinality(_) => {}
            }
            let mut causes = Vec::new();
            self.explain((literal, assignment.reason), &mut causes);
            assert!(causes.iter().all(|&it| trail.is_false(it) && trail.of(it).place < place));
        }
        // The numbers that are true, false and free.
        let census = |literals: &[Literal]| {
            let yes = literals.iter().filter(|&&it| trail.is_true(it)).count();
            let no = literals.iter().filter(|&&it| trail.is_false(it)).count();
            (yes, no, literals.len() - yes - no)
        };
        let variables = (0..trail.assignments.len()).map(|it| Literal::new(it, true));
        assert_eq!(variables.filter(|&it| !trail.is_free(it)).count(), trail.literals.len());
        for clause in self.clauses.each_from(0) {
            assert!(matches!(census(self.clauses.literals(clause)), (1.., _, _) | (_, _, 2..)));
        }
        for negations in self.groups.iter() {
            assert!(matches!(census(negations), (_, 0, _) | (_, 1, 0)));
        }
        for (literals, &slack) in self.cardinalities.iter().zip(&self.slack) {
            assert!(slack > 0 || slack == 0 && census(literals).2 == 0);
        }
    }
}
