//! Local search: it covers one open item after another, and ejects the options that are in the way.
//!
//! Items that are hard to cover gain weight (the breakout method: Morris, 1993), and each move is
//! the one that leaves most weight covered. It cannot prove anything, but where solutions are
//! plentiful it finds one in about as many moves as there are items.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::cover::findings::Findings;
use crate::cover::strategy::{Report, State, Strategy};
use crate::cover::tally::Work;
use crate::cover::tuning::local::*;
use crate::cover::{Bounds, Entry, Incidence, ItemId, OptionId, Problem};

/// The `tabu_until` of an option that is taken.
const TAKEN: u64 = u64::MAX;

#[derive(Clone, Copy, Default)]
struct Item {
    /// If it is full, one of the options that have it: the one to eject.
    occupant: Option<OptionId>,
    /// The colour code that they give it.
    colour: u32,
    /// 0 if it need not be covered.
    weight: f32,
}

#[derive(Clone, Copy, Default)]
struct OptionState {
    /// The weight of its items, as of when it was taken.
    weight: f32,
    /// The latest appraisal that counted it as ejected.
    counted_in: u32,
    /// It may not be taken again before this move.
    tabu_until: u64,
}

/// # Invariant
///
/// The taken options keep every upper bound and agree on every colour.
pub struct LocalSearch {
    problem: Problem,
    incidence: Incidence,
    items: Vec<Item>,
    options: Vec<OptionState>,
    /// The taken options that have each item.
    holders: Vec<Vec<OptionId>>,
    /// The items below their lower bounds, and the place of each among them.
    open: Vec<ItemId>,
    places: Vec<Option<u32>>,
    moves: u64,
    appraisals: u32,
    rng: Xoshiro256PlusPlus,
    work: Work,
}

impl Strategy for LocalSearch {
    fn advance(&mut self, work: Work, findings: &Findings) -> Report {
        self.work = 0;
        while self.work < work && !findings.solutions.is_at_limit() {
            while self.work < work && !self.open.is_empty() {
                self.make_move();
            }
            if self.open.is_empty() {
                let options = (0..self.options.len() as u32).map(OptionId);
                let taken: Vec<_> =
                    options.filter(|it| self.options[it.index()].tabu_until == TAKEN).collect();
                self.work += self.options.len() as Work;
                if !findings.solutions.add(&taken) || taken.is_empty() {
                    return Report { spent: self.work, state: State::Retired };
                }
                let ejected = taken[self.rng.random_range(0..taken.len() as u32) as usize];
                self.eject(ejected);
            }
        }
        Report::working(self.work)
    }
}

impl LocalSearch {
    /// About the work of [`new`](Self::new).
    pub fn setup(problem: &Problem) -> Work {
        SETUP_PER_ENTRY * (problem.entry_count() + problem.item_count()) as Work
    }

    pub fn new(problem: &Problem, seed: u64) -> Self {
        let items = problem.item_count();
        let mut search = Self {
            problem: problem.clone(),
            incidence: Incidence::new(problem),
            items: vec![Item::default(); items],
            options: vec![OptionState::default(); problem.option_count()],
            holders: vec![Vec::new(); items],
            open: Vec::new(),
            places: vec![None; items],
            moves: 0,
            appraisals: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            work: 0,
        };
        for (item, bounds) in problem.bounds().iter().enumerate() {
            search.items[item].weight = f32::from(bounds.lower > 0);
            search.review(item.into());
        }
        search
    }

    /// Takes the best option of a random open item.
    fn make_move(&mut self) {
        self.moves += 1;
        self.work += MOVE_WORK;
        let item = self.open[self.rng.random_range(0..self.open.len() as u32) as usize];
        let (mut best, mut best_gain) = (None, f32::MIN);
        for place in 0..self.incidence.options(item).len() {
            let option = self.incidence.options(item)[place];
            self.work += 1;
            if self.options[option.index()].tabu_until <= self.moves {
                let gain = self.appraise(option);
                if gain + NOISE > best_gain {
                    let gain = gain + NOISE * self.rng.random::<f32>();
                    (best, best_gain) =
                        if gain > best_gain { (Some(option), gain) } else { (best, best_gain) };
                }
            }
        }
        if best_gain <= NOISE {
            self.items[item.index()].weight += WEIGHT_STEP;
        }
        best.into_iter().for_each(|option| self.take(option));
    }

    /// The weight of `option`, less that of the options which it would eject.
    #[inline]
    fn appraise(&mut self, option: OptionId) -> f32 {
        self.appraisals = self.appraisals.wrapping_add(1);
        let mut gain = 0.0;
        for entry in self.problem.option(option) {
            let item = &self.items[entry.item.index()];
            let ejected = match item.colour {
                0 => item.occupant.as_slice(),
                colour if colour == entry.colour_code() => &[],
                _ => &self.holders[entry.item.index()],
            };
            gain += item.weight;
            self.work += 1 + ejected.len() as Work;
            for other in ejected {
                let other = &mut self.options[other.index()];
                let is_new =
                    std::mem::replace(&mut other.counted_in, self.appraisals) != self.appraisals;
                gain -= other.weight * f32::from(is_new);
            }
        }
        gain
    }

    fn take(&mut self, option: OptionId) {
        let length = self.problem.option(option).len();
        // Ejecting for an item with room for one may also make room in those that hold several.
        for holds_several in [false, true] {
            for place in 0..length {
                let entry = self.problem.option(option)[place];
                while (self.bounds(entry.item).upper > 1) == holds_several
                    && let Some(occupant) = self.obstacle_to(entry)
                {
                    self.eject(occupant);
                }
            }
        }
        let mut weight = 0.0;
        for place in 0..length {
            let entry = self.problem.option(option)[place];
            self.holders[entry.item.index()].push(option);
            self.items[entry.item.index()].colour = entry.colour_code();
            weight += self.items[entry.item.index()].weight;
            self.review(entry.item);
        }
        self.options[option.index()] = OptionState { weight, counted_in: 0, tabu_until: TAKEN };
    }

    fn obstacle_to(&self, entry: Entry) -> Option<OptionId> {
        let item = &self.items[entry.item.index()];
        item.occupant.filter(|_| entry.colour.is_none() || entry.colour_code() != item.colour)
    }

    fn eject(&mut self, option: OptionId) {
        let tenure = self.rng.random_range(1..=LONGEST_TABU);
        self.options[option.index()].tabu_until = self.moves + 1 + tenure;
        for place in 0..self.problem.option(option).len() {
            let item = self.problem.option(option)[place].item;
            self.work += self.holders[item.index()].len() as Work / 4;
            self.holders[item.index()].retain(|&holder| holder != option);
            self.review(item);
        }
    }

    fn bounds(&self, item: ItemId) -> Bounds {
        self.problem.bounds().get(item.index()).copied().unwrap_or(Bounds { lower: 0, upper: 1 })
    }

    /// Brings up to date whether `item` is full, and whether it is open.
    fn review(&mut self, item: ItemId) {
        self.work += REVIEW_WORK;
        let (bounds, holders) = (self.bounds(item), &self.holders[item.index()]);
        let uses = holders.len() as u32;
        self.items[item.index()].occupant =
            (uses >= bounds.upper).then(|| holders[self.rng.random_range(0..uses) as usize]);
        match self.places[item.index()] {
            None if uses < bounds.lower => {
                self.places[item.index()] = Some(self.open.len() as u32);
                self.open.push(item);
            }
            Some(place) if uses >= bounds.lower => {
                self.places[self.open[self.open.len() - 1].index()] = Some(place);
                self.open.swap_remove(place as usize);
                self.places[item.index()] = None;
            }
            _ => {}
        }
    }
}
