//! Why there is no solution: a set of items that cannot all be covered, made minimal by deletion.
//!
//! Items are dropped in chunks that grow after a refutation and shrink after a solution. An item
//! that a solution alone leaves short cannot be dropped, and rotating that solution finds more such.

mod relaxation;
mod rotation;

use super::Search;
use super::lineup::Lineup;
use super::trial::{Trial, Verdict, first_patience};
use crate::budget::{Ending, Meter, Stop};
use crate::cover::tally::Work;
use crate::cover::tuning::trials::*;
use crate::cover::{ItemId, Problem};
use relaxation::Relaxation;
use rotation::Rotation;

/// Primary items that cannot all be covered as often as they must be, even if every other item may
/// fall short of its lower bound. Upper bounds, colours, and given and forbidden options all hold.
///
/// It is empty if the given options clash with each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Core {
    /// The items, in order.
    pub items: Vec<ItemId>,
    /// [`Ending::Finished`], unless the budget ran out and some of the items may be needless.
    pub ending: Ending,
}

impl Core {
    /// Every item that `problem` needs, for one that is known to have no solution.
    pub fn whole(problem: &Problem, stop: Stop) -> Self {
        Self { items: needy_items(problem), ending: Ending::Stopped(stop) }
    }

    /// Whether the others can be covered once any one of the items is dropped.
    pub fn is_minimal(&self) -> bool {
        self.ending == Ending::Finished
    }
}

impl Search<'_> {
    /// Says why there is no solution, or returns `None` if there is one. Any limit, and any
    /// subproblems to resume, are ignored.
    ///
    /// ```
    /// use pavane::cover::{ItemId, Search, read_dlx};
    ///
    /// let seating = read_dlx("ann bob cy | s1 s2\nann s1\nbob s1\nbob s2\ncy s1\n".as_bytes())?;
    /// let core = Search::new(seating.problem()).why()?.expect("Ann and Cy want one seat");
    /// assert_eq!(core.items, [ItemId(0), ItemId(2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the budget ran out before the search could tell whether there is a solution.
    pub fn why(self) -> Result<Option<Core>, Stop> {
        let mut shrinker = Shrinker {
            relaxation: Relaxation::new(self.problem, &self.given),
            lineup: self.lineup,
            meter: self.budget.start(),
            core: needy_items(self.problem),
            is_vital: vec![false; self.problem.primary_count()],
            patience: first_patience(self.problem),
        };
        if !shrinker.refute()? {
            return Ok(None);
        }
        let ending = shrinker.shrink().map_or_else(Ending::Stopped, |()| Ending::Finished);
        Ok(Some(Core { items: shrinker.core, ending }))
    }
}

fn needy_items(problem: &Problem) -> Vec<ItemId> {
    let items = (0..problem.primary_count()).filter(|&item| problem.bounds()[item].lower > 0);
    items.map(ItemId::from).collect()
}

struct Shrinker<'a> {
    relaxation: Relaxation<'a>,
    lineup: Lineup,
    meter: Meter,
    /// In order.
    core: Vec<ItemId>,
    /// Whether the rest of the core is known to have a solution without each item.
    is_vital: Vec<bool>,
    /// The work after which a trial is put off.
    patience: Work,
}

impl Shrinker<'_> {
    /// Whether there is no solution. If forced options show that, it starts from their items.
    fn refute(&mut self) -> Result<bool, Stop> {
        let problem = self.relaxation.problem;
        if let Some(obstacle) = problem.obstacle() {
            let causes = obstacle.clashes.iter().map(|clash| clash.forced_by);
            let mut items: Vec<_> = causes.chain([obstacle.item]).collect();
            items.sort_unstable();
            items.dedup();
            if let Ok(Some(Verdict::Refuted)) = self.try_to_cover(&items, self.patience) {
                self.core = items;
            }
            return Ok(true);
        }
        Ok(matches!(self.try_to_cover(&self.core.clone(), Work::MAX)?, Some(Verdict::Refuted)))
    }

    fn shrink(&mut self) -> Result<(), Stop> {
        let mut chunk = self.core.len().div_ceil(2);
        while self.core.iter().any(|item| !self.is_vital[item.index()]) {
            self.drop_what_can_be(chunk)?;
            (chunk, self.patience) = (1, self.patience.saturating_mul(PATIENCE_FACTOR));
        }
        Ok(())
    }

    /// Tries to drop each item once, starting with `chunk` together.
    fn drop_what_can_be(&mut self, mut chunk: usize) -> Result<(), Stop> {
        let mut untried = self.core.clone();
        loop {
            self.meter.check()?;
            untried.retain(|item| !self.is_vital[item.index()]);
            if untried.is_empty() {
                return Ok(());
            }
            chunk = chunk.min(untried.len());
            let (kept, dropped) = untried.split_at(untried.len() - chunk);
            let (kept, mut rest) = (kept.len(), self.core.clone());
            rest.retain(|item| dropped.binary_search(item).is_err());
            match self.try_to_cover(&rest, self.patience)? {
                Some(Verdict::Refuted) => {
                    untried.truncate(kept);
                    (self.core, chunk) = (rest, 2 * chunk);
                    continue;
                }
                Some(Verdict::Solved(solution)) => {
                    Rotation::new(&self.relaxation, &self.core, &solution)
                        .mark(&mut self.is_vital, &mut self.meter)?;
                }
                None if chunk == 1 => untried.truncate(kept),
                None => {}
            }
            chunk = chunk.div_ceil(2);
        }
    }

    fn try_to_cover(&mut self, items: &[ItemId], patience: Work) -> Result<Option<Verdict>, Stop> {
        let mut trial = Trial::new(&self.lineup, self.relaxation.needing(items));
        let verdict = trial.pursue(patience, &self.meter)?;
        if let Some(Verdict::Refuted) = verdict {
            self.patience =
                self.patience.max(trial.spent().saturating_mul(PATIENCE_PER_REFUTATION));
        }
        Ok(verdict)
    }
}
