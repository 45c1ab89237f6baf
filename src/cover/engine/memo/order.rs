//! Orders the primary items so that the sweep's frontier stays narrow, whatever the file's order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::{Meter, Stop};
use crate::cover::incidence::Incidence;
use crate::cover::{ItemId, Problem};

/// How to choose among items that would widen the frontier equally.
#[derive(Clone, Copy, Debug)]
pub enum Tie {
    /// The one that has waited longest: on a board, this tends to diagonals.
    Oldest,
    /// The one beside the last: on a board, this tends to rows.
    Newest,
}

/// The graph in which two items are neighbours if they share an option.
pub struct Neighbours<'a> {
    problem: &'a Problem,
    incidence: &'a Incidence,
    /// `seen[i] == visit` once the current visit has met item `i`.
    seen: Vec<u64>,
    visit: u64,
    meter: Meter,
}

impl<'a> Neighbours<'a> {
    pub fn new(problem: &'a Problem, incidence: &'a Incidence, meter: Meter) -> Self {
        Self { problem, incidence, seen: vec![0; problem.item_count()], visit: 0, meter }
    }

    /// Fills `found` with `item` and its neighbours. Not stored, since that could be quadratic.
    fn list(&mut self, item: ItemId, found: &mut Vec<ItemId>) -> Result<(), Stop> {
        self.visit += 1;
        found.clear();
        for &option in self.incidence.options(item) {
            for entry in self.problem.option(option) {
                if std::mem::replace(&mut self.seen[entry.item.index()], self.visit) != self.visit {
                    found.push(entry.item);
                }
            }
        }
        self.meter.spend(self.incidence.options(item).len())
    }

    /// The number of neighbours of each primary item.
    pub fn degrees(&mut self) -> Result<Vec<u32>, Stop> {
        let mut found = Vec::new();
        let items = 0..self.problem.primary_count();
        let degree = |item| {
            self.list(ItemId::from(item), &mut found)?;
            Ok(found.len() as u32)
        };
        items.map(degree).collect()
    }

    /// Starts in a corner, and takes again and again the item that brings fewest into the frontier.
    pub fn greedy_order(&mut self, degrees: &[u32], tie: Tie) -> Result<Vec<ItemId>, Stop> {
        let primary_count = degrees.len();
        let mut untouched_neighbours = degrees.to_vec();
        let mut touched = vec![false; self.problem.item_count()];
        let mut ordered = vec![false; primary_count];
        let mut ranks = vec![0i64; primary_count];
        let mut clock = 0;
        let mut queue = BinaryHeap::new();
        let corner = (0..primary_count).min_by_key(|&item| degrees[item]);
        let mut restarts = corner.into_iter().chain(0..primary_count).map(ItemId::from);
        let (mut near, mut far) = (Vec::new(), Vec::new());
        let mut order = Vec::with_capacity(primary_count);

        // A key only ever falls, so an item's stale keys come out after it has been ordered.
        while let Some(item) =
            queue.pop().map(|Reverse((_, _, item))| item).or_else(|| restarts.next())
        {
            if std::mem::replace(&mut ordered[item.index()], true) {
                continue;
            }
            order.push(item);
            self.list(item, &mut near)?;
            near.retain(|near| !std::mem::replace(&mut touched[near.index()], true));
            for &newcomer in &near {
                self.list(newcomer, &mut far)?;
                for &other in far.iter().filter(|other| ordered.get(other.index()) == Some(&false))
                {
                    let index = other.index();
                    untouched_neighbours[index] -= 1;
                    clock += 1;
                    match tie {
                        Tie::Newest => ranks[index] = -clock,
                        Tie::Oldest if ranks[index] == 0 => ranks[index] = clock,
                        Tie::Oldest => {}
                    }
                    // Ordering an item that is in the frontier also takes it out.
                    let growth = untouched_neighbours[index] + u32::from(!touched[index]);
                    queue.push(Reverse((growth, ranks[index], other)));
                }
            }
        }
        Ok(order)
    }
}
