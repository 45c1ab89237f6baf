//! Runs the steps of a plan: the states that a state leads to.

use super::plan::{Bits, Plan};
use crate::cover::tuning::memo::LONGEST_LOOK_AHEAD;

impl<const WORDS: usize> Plan<WORDS> {
    /// The state in which a sweep starts, at step 0.
    pub fn start(&self) -> Bits<WORDS> {
        self.steps.first().map_or([0; WORDS], |step| step.preset)
    }

    /// Shows `arrive` each move that `state` can make at step `from`, with the step and the state
    /// that it leads to.
    #[inline(always)]
    pub fn each_move(
        &self,
        from: usize,
        state: &Bits<WORDS>,
        mut arrive: impl FnMut(usize, usize, Bits<WORDS>),
    ) {
        let moves = self.steps[from].moves.clone();
        for (blockers, first) in self.blockers[moves.clone()].chunks(64).zip(moves.step_by(64)) {
            // Gathered first, since a branch on each move would be unpredictable.
            let mut fitting = blockers.iter().rev().fold(0u64, |fitting, blockers| {
                fitting << 1 | u64::from(disjoint(state, blockers))
            });
            while fitting != 0 {
                let index = first + fitting.trailing_zeros() as usize;
                fitting &= fitting - 1;
                let effect = &self.effects[index];
                let mut next = std::array::from_fn(|w| (state[w] + effect.add[w]) | effect.set[w]);
                if let Some(landing) = self.next_decision(from, &mut next) {
                    arrive(index, landing, next);
                }
            }
        }
    }

    /// Moves `state` out of step `from`, and on past every item that is full. Returns the step at
    /// which it stops, or `None` if it has left an item short.
    #[inline]
    fn next_decision(&self, from: usize, state: &mut Bits<WORDS>) -> Option<usize> {
        let mut step = &self.steps[from];
        if state[step.word % WORDS] & step.field < step.floor {
            return None;
        }
        for (next, index) in self.steps[from + 1..].iter().zip(from + 1..) {
            *state = std::array::from_fn(|word| state[word] & step.keep[word] | next.preset[word]);
            if state[next.word % WORDS] & next.full == 0 {
                return (!next.moves.is_empty()).then_some(index);
            }
            step = next;
        }
        *state = [0; WORDS];
        Some(self.steps.len())
    }

    /// For each step, and for the end, the half of the frontier that stays longest as it is.
    /// Two states that differ there cannot merge soon.
    pub fn lasting_bits(&self) -> Vec<Bits<WORDS>> {
        let touched = Vec::from_iter(self.steps.iter().map(|step| {
            let moves = step.moves.clone().map(|index| (self.blockers[index], self.effects[index]));
            moves.fold([0; WORDS], |all: Bits<WORDS>, (blockers, effect)| {
                std::array::from_fn(|w| all[w] | blockers[w] | effect.set[w] | effect.add[w])
            })
        }));
        let size = |bits: &Bits<WORDS>| bits.iter().map(|word| word.count_ones()).sum::<u32>();
        let mut frontier = [0; WORDS];
        let lasting = self.steps.iter().enumerate().map(|(index, step)| {
            let ahead = touched[index..].iter().take(LONGEST_LOOK_AHEAD);
            let untouched = ahead.scan(frontier, |left: &mut Bits<WORDS>, touched| {
                *left = std::array::from_fn(|w| left[w] & !touched[w]);
                Some(*left)
            });
            let lasting = untouched.take_while(|left| 2 * size(left) >= size(&frontier)).last();
            let lasting = lasting.unwrap_or(frontier);
            frontier = std::array::from_fn(|w| (frontier[w] | touched[index][w]) & step.keep[w]);
            lasting
        });
        lasting.chain([[0; WORDS]]).collect()
    }
}

#[inline]
fn disjoint<const WORDS: usize>(a: &Bits<WORDS>, b: &Bits<WORDS>) -> bool {
    a.iter().zip(b).fold(0, |common, (a, b)| common | a & b) == 0
}
