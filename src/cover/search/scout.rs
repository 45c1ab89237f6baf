//! Random dives for one solution, beside a search that may be stuck under an early mistake.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Subproblem;
use super::links::{Branch, Links, Mark, Walk};
use super::subproblem::Part;
use super::tally::{Step, Tally, WORK_PER_STEP};
use crate::cover::{OptionId, Problem};

/// The scout's allowance for each step of the search beside it.
const ALLOWANCE: i64 = WORK_PER_STEP as i64 / 8;
/// The work of building an arena, for each entry.
const WORK_PER_ENTRY: i64 = 4;

pub struct Scout<'a> {
    problem: &'a Problem,
    given: Subproblem,
    /// Built for the first dive, which most searches never live to see.
    links: Option<Links>,
    rng: Xoshiro256PlusPlus,
    /// The work that it may do now.
    credit: i64,
    /// Options in increasing order.
    pub solution: Option<Vec<OptionId>>,
}

impl<'a> Scout<'a> {
    pub fn new(problem: &'a Problem, given: Subproblem) -> Self {
        let credit = -WORK_PER_ENTRY * problem.entry_count() as i64 - WORK_PER_STEP as i64;
        let rng = Xoshiro256PlusPlus::seed_from_u64(0);
        Self { problem, given, links: None, rng, credit, solution: None }
    }

    /// Dives if it has the credit. Call it at each pause. Returns whether it has a solution.
    pub fn take_turn(&mut self) -> bool {
        self.credit += ALLOWANCE;
        if self.credit > 0 && self.solution.is_none() {
            let links = self.links.get_or_insert_with(|| Links::within(self.problem, &self.given));
            let start = links.mark();
            let (is_solved, work) = dive(links, &mut self.rng);
            self.credit -= work as i64;
            self.solution = is_solved.then(|| {
                let mut solution = links.taken().to_vec();
                solution.sort_unstable();
                solution
            });
            links.undo(start);
        }
        self.solution.is_some()
    }
}

/// Takes random branches down to a dead end, and then searches around it for about as long again.
/// Returns whether `links` is left at a solution, and the work done.
fn dive(links: &mut Links, rng: &mut Xoshiro256PlusPlus) -> (bool, u64) {
    let mut path: Vec<Mark> = vec![links.mark()];
    loop {
        let option = match links.branch() {
            Branch::Solved => return (true, 0),
            Branch::Dead => break,
            Branch::Either(option) => option,
            Branch::OneOf(item) => {
                let options: Vec<_> = links.options_of(item).collect();
                options[rng.random_range(0..options.len() as u32) as usize]
            }
        };
        path.push(links.mark());
        links.take(option);
    }
    let steps = links.take_work(path[0]) / WORK_PER_STEP + 1;
    links.undo(path[path.len() * 3 / 4]);
    let (mut walk, mut tally) = (Walk::default(), Tally::default());
    walk.push_parts(links, Part::equal_shares([Subproblem::default()]));
    let last =
        (0..steps).map(|_| walk.advance(links, &mut tally, 1)).find(|&step| step != Step::Paused);
    (last == Some(Step::Found), 2 * steps * WORK_PER_STEP)
}
