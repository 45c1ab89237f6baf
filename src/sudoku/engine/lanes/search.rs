//! The rounds of a call: fill the lanes, sweep them, and act on the verdicts.

use fearless_simd::prelude::*;

use super::board::{Board, Boards, DIGITS, FIELD, LANES, WORDS};
use super::choose::choose;
use super::clock::Clock;
use super::sweep::{Verdict, sweep};
use crate::budget::{Budget, Ending, Stop};
use crate::sudoku::{Answer, Puzzle};

/// The rounds between two looks at the clock and the budget.
const LAP: u32 = 64;

#[derive(Default)]
struct Lane {
    puzzle: usize,
    since: u32,
    untried: Vec<Board>,
}

/// The memory that calls share.
pub struct Workspace {
    boards: Boards,
    lanes: [Lane; LANES],
    clock: Clock,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            boards: Boards([[0; LANES]; WORDS]),
            lanes: std::array::from_fn(|_| Lane::default()),
            clock: Clock::default(),
        }
    }
}

/// One call's progress.
pub struct Search<'a> {
    space: &'a mut Workspace,
    puzzles: &'a [&'a Puzzle],
    limit: u64,
    budget: &'a Budget,
    answers: &'a mut [Answer],
    started: usize,
    busy: u64,
    round: u32,
}

fn each(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

impl<'a> Search<'a> {
    pub fn new(
        space: &'a mut Workspace,
        puzzles: &'a [&'a Puzzle],
        limit: u64,
        budget: &'a Budget,
        answers: &'a mut [Answer],
    ) -> Self {
        Self { space, puzzles, limit, budget, answers, started: 0, busy: 0, round: 0 }
    }

    #[inline(always)]
    pub fn run<S: Simd>(mut self, simd: S) {
        self.space.clock.start();
        while self.busy != 0 || self.started < self.puzzles.len() {
            if self.budget.is_cancelled() {
                let busy = each(self.busy).map(|lane| self.space.lanes[lane].puzzle);
                for puzzle in busy.chain(self.started..self.puzzles.len()) {
                    self.answers[puzzle].ending = Ending::Stopped(Stop::Cancelled);
                }
                return;
            }
            while self.round < LAP && self.fill() {
                let verdict = self.sweep(simd);
                self.act(verdict);
            }
            self.end_lap();
        }
    }

    #[inline(always)]
    fn fill(&mut self) -> bool {
        for (lane, puzzle) in each(!self.busy).zip(&self.puzzles[self.started..]) {
            self.space.boards.set(lane, &Board::of(puzzle));
            let state = &mut self.space.lanes[lane];
            (state.puzzle, state.since) = (self.started, self.round);
            state.untried.clear();
            self.started += 1;
            self.busy |= 1 << lane;
        }
        self.busy != 0
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S) -> Verdict {
        let mut all = Verdict::default();
        for first in (0..LANES).step_by(S::u32s::LEN) {
            let busy = self.busy >> first & ((1 << S::u32s::LEN) - 1);
            if busy != 0 {
                let verdict = sweep(simd, &mut self.space.boards, first);
                all.dead |= (verdict.dead & busy) << first;
                all.solved |= (verdict.solved & busy) << first;
                all.stalled |= (verdict.stalled & busy) << first;
            }
        }
        self.round += 1;
        all
    }

    #[inline(always)]
    fn act(&mut self, verdict: Verdict) {
        for lane in each(verdict.solved) {
            let answer = &mut self.answers[self.space.lanes[lane].puzzle];
            if answer.count == 0 {
                answer.solution = self.space.boards.get(lane).solution();
            }
            answer.count += 1;
            if answer.count == self.limit {
                answer.ending = Ending::Limit;
                self.space.lanes[lane].untried.clear();
            }
        }
        for lane in each(verdict.stalled) {
            let mut other = self.space.boards.get(lane);
            let (cell, digit) = choose(&other);
            let (word, shift) = (cell % WORDS, (cell / WORDS) as u32 * FIELD);
            other.0[word] &= !(digit << shift);
            self.space.boards.0[word][lane] &= !((DIGITS ^ digit) << shift);
            self.space.lanes[lane].untried.push(other);
            self.answers[self.space.lanes[lane].puzzle].guesses += 1;
        }
        for lane in each(verdict.dead | verdict.solved) {
            match self.space.lanes[lane].untried.pop() {
                Some(board) => self.space.boards.set(lane, &board),
                None => {
                    let Lane { puzzle, since, .. } = self.space.lanes[lane];
                    self.space.clock.record(puzzle, self.round - since);
                    self.busy ^= 1 << lane;
                }
            }
        }
    }

    fn end_lap(&mut self) {
        for lane in each(self.busy) {
            let state = &mut self.space.lanes[lane];
            self.space.clock.record(state.puzzle, self.round - std::mem::take(&mut state.since));
        }
        self.round = 0;
        self.space.clock.end_lap(self.answers);
        for lane in each(self.busy) {
            let answer = &mut self.answers[self.space.lanes[lane].puzzle];
            if self.budget.timeout.is_some_and(|timeout| answer.time >= timeout) {
                answer.ending = Ending::Stopped(Stop::TimedOut);
                self.busy ^= 1 << lane;
            }
        }
    }
}
