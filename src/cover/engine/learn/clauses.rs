//! The clauses, in one arena, with two watched literals each (Moskewicz et al., 2001).

use super::trail::{Literal, Reason, Trail};
use crate::cover::tally::Work;
use crate::cover::tuning::learn::{KEPT_GLUE, LASTING_GLUE};

/// A clause is these words, and then its literals. The first two literals are the watched ones.
const LENGTH: usize = 0;
/// The levels that it spanned when it was learnt; 0 for a clause of the problem itself.
const GLUE: usize = 1;
/// The reductions that it is yet to survive without being used again.
const CREDIT: usize = 2;
/// Where the last search for a literal to watch ended (Gent, 2013).
const RESUME: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be looked at.
    blocker: Literal,
}

pub struct Clauses {
    /// The header words are stored as literals too.
    arena: Vec<Literal>,
    /// Where the learnt clauses start.
    learnt: usize,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { arena: Vec::new(), learnt: 0, watches: vec![Vec::new(); 2 * variables] }
    }

    /// Adds a clause of two or more literals. Those of the problem have no glue, and come first.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.arena.len();
        self.arena.extend([literals.len() as u32, glue, 1, 2].map(Literal));
        self.arena.extend_from_slice(literals);
        if glue == 0 {
            self.learnt = self.arena.len();
        }
        self.watch(clause);
        clause as u32
    }

    fn watch(&mut self, clause: usize) {
        let [first, second] = [0, 1].map(|place| self.arena[clause + HEADER + place]);
        self.watches[first.index()].push(Watch { clause: clause as u32, blocker: second });
        self.watches[second.index()].push(Watch { clause: clause as u32, blocker: first });
    }

    #[inline]
    fn word(&self, clause: usize, field: usize) -> u32 {
        self.arena[clause + field].0
    }

    /// If it is a reason, its true literal is the first.
    #[inline]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        &self.arena[clause as usize + HEADER..][..self.word(clause as usize, LENGTH) as usize]
    }

    /// Notes that `clause` took part in a conflict.
    #[inline]
    pub fn touch(&mut self, clause: u32) {
        let is_lasting = self.word(clause as usize, GLUE) <= LASTING_GLUE;
        self.arena[clause as usize + CREDIT].0 = 1 + u32::from(is_lasting);
    }

    /// Each clause from the one at `start` on.
    pub fn each_from(&self, start: usize) -> impl Iterator<Item = u32> {
        let next = |&clause: &usize| Some(clause + HEADER + self.arena.get(clause)?.index());
        let clauses = std::iter::successors(Some(start), next);
        clauses.take_while(|&clause| clause < self.arena.len()).map(|clause| clause as u32)
    }

    /// The memory that the learnt clauses take, with room for the arena to double.
    pub fn learnt_bytes(&self) -> usize {
        3 * (self.arena.len() - self.learnt) * size_of::<Literal>()
    }

    #[inline]
    pub fn is_watched(&self, literal: Literal) -> bool {
        !self.watches[literal.index()].is_empty()
    }

    /// Visits the clauses that watch `gone`, now false. Fails with one that has no true literal left.
    #[inline]
    pub fn propagate(
        &mut self,
        gone: Literal,
        trail: &mut Trail,
        work: &mut Work,
    ) -> Result<(), u32> {
        let mut watches = std::mem::take(&mut self.watches[gone.index()]);
        let (mut read, mut kept, mut result) = (0, 0, Ok(()));
        let mut visited = 0;
        while let Some(&watch) = watches.get(read) {
            read += 1;
            watches[kept] = watch;
            kept += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            let (header, rest) = self.arena[watch.clause as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[LENGTH].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ gone.0);
            watches[kept - 1].blocker = other;
            visited += 8;
            if trail.is_true(other) {
                continue;
            }
            (literals[0], literals[1]) = (other, gone);
            let resume = header[RESUME].index();
            let is_open = |literal: &Literal| !trail.is_false(*literal);
            let found = literals[resume..].iter().position(is_open).map(|place| resume + place);
            let found = found.or_else(|| Some(2 + literals[2..resume].iter().position(is_open)?));
            if let Some(place) = found {
                visited += if place < resume { literals.len() + place } else { place } - resume;
                header[RESUME].0 = place as u32;
                literals.swap(1, place);
                self.watches[literals[1].index()].push(Watch { blocker: other, ..watch });
                kept -= 1;
            } else if trail.is_false(other) {
                result = Err(watch.clause);
                break;
            } else {
                visited += literals.len();
                trail.assign(other, Reason::Clause(watch.clause));
            }
        }
        *work += (4 + read / 2 + visited / 2) as Work;
        watches.drain(kept..read);
        self.watches[gone.index()] = watches;
        result
    }

    /// Forgets half of the learnt clauses that have not been used lately, those of most glue first
    /// (Audemard and Simon, 2009); or, if `is_cramped`, half of them all. Returns the work.
    pub fn reduce(&mut self, trail: &mut Trail, is_cramped: bool) -> Work {
        let is_reason = |clauses: &Self, trail: &Trail, clause: u32| {
            let first = clauses.literals(clause)[0];
            trail.is_true(first) && trail.of(first).reason == Reason::Clause(clause)
        };
        let learnt: Vec<_> = self.each_from(self.learnt).collect();
        let mut candidates = Vec::new();
        for &clause in &learnt {
            let [length, glue, credit] =
                [LENGTH, GLUE, CREDIT].map(|it| self.word(clause as usize, it));
            self.arena[clause as usize + CREDIT].0 = credit.saturating_sub(1);
            if (is_cramped || credit == 0 && glue > KEPT_GLUE) && !is_reason(self, trail, clause) {
                candidates.push((glue, length, clause));
            }
        }
        candidates.sort_unstable();
        let spared = candidates.len() / 4;
        let mut doomed: Vec<_> = candidates[spared..].iter().map(|&(.., clause)| clause).collect();
        doomed.sort_unstable();

        let start = self.learnt as u32;
        self.watches.iter_mut().for_each(|list| list.retain(|watch| watch.clause < start));
        let (mut end, before) = (self.learnt, self.arena.len());
        for clause in learnt.into_iter().filter(|clause| doomed.binary_search(clause).is_err()) {
            let literals = self.literals(clause);
            let (first, words) = (literals[0], HEADER + literals.len());
            if is_reason(self, trail, clause) {
                trail.assignments[first.variable()].reason = Reason::Clause(end as u32);
            }
            self.arena.copy_within(clause as usize..clause as usize + words, end);
            self.watch(end);
            end += words;
        }
        self.arena.truncate(end);
        (before / 4 + self.watches.len() + 32 * candidates.len()) as Work
    }
}
