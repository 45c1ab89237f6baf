//! A Lagrangian lower bound on the cost of completing a partial solution.
//!
//! Give each item any *price*, and call an option's cost less the prices of its items its *reduced
//! cost*. A completion then costs the prices of the uses that it makes, plus its reduced costs. So
//! it costs at least the cheapest uses within the items' bounds, plus every negative reduced cost.
//! Subgradient steps look for prices that make this bound high. A secondary item is priced as one
//! that may be used once, and its coloured uses are free.
//!
//! Costs are scaled to integers and rounded down, so the bound is exact arithmetic and always true.

use crate::budget::Meter;
use crate::cover::engine::links::Links;
use crate::cover::{Bounds, ItemId, OptionId, Problem};

/// No scaled cost or price is larger, so that the longest option cannot overflow 64 bits.
const LARGEST: i64 = 1 << 38;
/// A typical cost is scaled to have at least the first and at most the second number of bits.
const TYPICAL_BITS: (i32, i32) = (20, 30);

/// How hard to look for better prices.
#[derive(Clone, Copy)]
pub struct Effort {
    pub steps: u32,
    /// The step size halves after this many steps that do not raise the bound.
    pub patience: u32,
}

/// The problem that was left when the bound was last tightened.
#[derive(Clone, Copy, Default)]
pub struct Level {
    /// The live options were the first so many of `live`.
    options: usize,
    /// The length of `old_prices` before it.
    logged: usize,
    /// The items that live options had.
    pub items: usize,
}

/// An item that is still in play.
#[derive(Clone)]
struct Row {
    item: usize,
    /// The uses that it still needs, and that it can still have.
    lower: i64,
    upper: i64,
    direction: f64,
    best_price: i64,
}

/// The prices, as they stand at each level of a search.
#[derive(Clone)]
pub struct Relaxation<'a> {
    problem: &'a Problem,
    /// Costs are divided by their common divisor, and multiplied by 2 to the power of `shift`.
    divisor: u64,
    shift: i32,
    typical: i64,
    costs: Vec<i64>,
    prices: Vec<i64>,
    old_prices: Vec<(usize, i64)>,
    live: Vec<OptionId>,
    levels: Vec<Level>,
    /// The current level, packed: its items, and for each option its cost and the end of its share
    /// of `columns`, which index `rows`.
    rows: Vec<Row>,
    row_of: Vec<u32>,
    columns: Vec<u32>,
    packed: Vec<(i64, u32)>,
    /// The entries looked at so far.
    pub work: u64,
}

const NO_ROW: u32 = u32::MAX;

impl<'a> Relaxation<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let live: Vec<_> = problem.choosable_options().map(|(option, _)| option).collect();
        let needed = |option: OptionId| {
            let items = problem.option(option).iter().map(|entry| entry.item.index());
            items.filter(|&item| problem.bounds().get(item).is_some_and(|bounds| bounds.lower > 0))
        };
        let divisor =
            live.iter().map(|&option| problem.scaled_cost(option) as u64).fold(0, gcd).max(1);
        let cost = |option| problem.scaled_cost(option) as u64 / divisor;

        // An item's first price is the least that it costs, if options share out their costs.
        let mut shares = vec![f64::INFINITY; problem.item_count()];
        for &option in &live {
            let share = cost(option) as f64 / needed(option).count() as f64;
            needed(option).for_each(|item| shares[item] = shares[item].min(share));
        }
        shares.iter_mut().filter(|share| share.is_infinite()).for_each(|share| *share = 0.0);
        let least_cost = live.iter().map(|&option| cost(option)).filter(|&cost| cost > 0).min();
        let typical =
            shares.iter().fold(least_cost.unwrap_or(1) as f64, |most, &share| most.max(share));
        let bits = typical.log2() as i32;
        let shift = bits.clamp(TYPICAL_BITS.0, TYPICAL_BITS.1) - bits;

        let scaled_cost =
            |(option, _)| scale(cost(option).into(), shift).min(LARGEST.into()) as i64;
        Self {
            problem,
            divisor,
            shift,
            typical: 1 << (bits + shift),
            costs: problem.options().map(scaled_cost).collect(),
            prices: shares.iter().map(|share| (share * 2f64.powi(shift)) as i64).collect(),
            old_prices: Vec::new(),
            live,
            levels: Vec::new(),
            rows: Vec::new(),
            row_of: vec![NO_ROW; problem.item_count()],
            columns: Vec::new(),
            packed: Vec::new(),
            work: 0,
        }
    }

    /// `cost` in the bound's units, rounded down.
    pub fn scale(&self, cost: u128) -> i128 {
        scale(cost / u128::from(self.divisor), self.shift)
    }

    /// The least cost that is at least `bound` when scaled.
    pub fn unscale(&self, bound: i128) -> u128 {
        let bound = bound.max(0) as u128;
        let units = if self.shift >= 0 {
            bound.div_ceil(1 << self.shift)
        } else {
            bound.saturating_mul(1 << -self.shift)
        };
        units.saturating_mul(self.divisor.into())
    }

    pub fn reduced_cost(&self, option: OptionId) -> i64 {
        let priced = self.problem.option(option).iter().filter(|entry| entry.colour.is_none());
        priced
            .fold(self.costs[option.index()], |cost, entry| cost - self.prices[entry.item.index()])
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The options that were live at the current level.
    pub fn options(&self) -> &[OptionId] {
        &self.live[..self.levels.last().map_or(self.live.len(), |level| level.options)]
    }

    /// Goes back to the prices of the first `depth` levels.
    pub fn return_to(&mut self, depth: usize) {
        if let Some(first) = self.levels.drain(depth..).next() {
            for (item, price) in self.old_prices.drain(first.logged..).rev() {
                self.prices[item] = price;
            }
        }
    }

    /// Starts a level at the state of `links` and returns its bound, which need not pass `room`.
    pub fn tighten(&mut self, links: &Links, room: i128, effort: Effort, meter: &Meter) -> i128 {
        self.pack(links);
        let mut prices: Vec<_> = self.rows.iter().map(|row| row.best_price).collect();
        let mut uses = vec![0; prices.len()];
        let (mut best, mut size, mut stale) = (i128::MIN, 1.0, 0);
        let mut target = None;
        for _ in 0..effort.steps {
            let bound = self.evaluate(&prices, &mut uses);
            if bound > best {
                (best, stale) = (bound, 0);
                self.rows.iter_mut().zip(&prices).for_each(|(row, &price)| row.best_price = price);
            } else if stale == effort.patience {
                (size, stale) = (size / 2.0, 0);
            } else {
                stale += 1;
            }
            // Steps that aim just at `room` never pass it.
            let hope = best + (best.abs() / 2).max(self.typical.into());
            let target = hope.min(*target.get_or_insert(2 * room - bound + 1));
            if best > room
                || size < 0.002
                || !self.step(&mut prices, &uses, size * (target - bound) as f64)
                || (self.columns.len() > 1 << 14 && meter.check().is_err())
            {
                break;
            }
        }
        for row in &self.rows {
            let old = std::mem::replace(&mut self.prices[row.item], row.best_price);
            self.old_prices.push((row.item, old));
        }
        best
    }

    /// Starts a level, and gathers its options and items.
    fn pack(&mut self, links: &Links) {
        self.rows.drain(..).for_each(|row| self.row_of[row.item] = NO_ROW);
        self.columns.clear();
        self.packed.clear();
        let candidates = self.options().len();
        for index in 0..candidates {
            let option = self.live[index];
            if !links.is_live(option) {
                continue;
            }
            self.live.swap(index, self.packed.len());
            for entry in self.problem.option(option).iter().filter(|entry| entry.colour.is_none()) {
                let item = entry.item.index();
                if self.row_of[item] == NO_ROW {
                    self.row_of[item] = self.rows.len() as u32;
                    let best_price = self.prices[item];
                    self.rows.push(Row { item, lower: 0, upper: 0, direction: 0.0, best_price });
                }
                self.rows[self.row_of[item] as usize].upper += 1;
                self.columns.push(self.row_of[item]);
            }
            self.packed.push((self.costs[option.index()], self.columns.len() as u32));
        }
        for row in &mut self.rows {
            let bounds =
                self.problem.bounds().get(row.item).unwrap_or(&Bounds { lower: 0, upper: 1 });
            let uses = links.uses(ItemId::from(row.item));
            row.lower = bounds.lower.saturating_sub(uses).into();
            row.upper = row.upper.min((bounds.upper - uses).into()).max(row.lower);
        }
        self.work += 16 * candidates as u64 + 8 * self.columns.len() as u64;
        let (options, logged, items) = (self.packed.len(), self.old_prices.len(), self.rows.len());
        self.levels.push(Level { options, logged, items });
    }

    /// The bound that `prices` give. Fills `uses` from the options of negative reduced cost.
    fn evaluate(&mut self, prices: &[i64], uses: &mut [i64]) -> i128 {
        uses.fill(0);
        let cheapest = |(row, &price): (&Row, &i64)| {
            i128::from(price) * i128::from(if price > 0 { row.lower } else { row.upper })
        };
        let mut bound: i128 = self.rows.iter().zip(prices).map(cheapest).sum();
        let mut start = 0;
        for &(cost, end) in &self.packed {
            let rows = &self.columns[std::mem::replace(&mut start, end as usize)..end as usize];
            let reduced = rows.iter().fold(cost, |cost, &row| cost - prices[row as usize]);
            if reduced < 0 {
                bound += i128::from(reduced);
                rows.iter().for_each(|&row| uses[row as usize] += 1);
            }
        }
        self.work += (2 * self.columns.len() + 12 * self.rows.len()) as u64;
        bound
    }

    /// Moves `prices` far enough to raise the bound by `gain` if it were linear. Returns false if
    /// they are already the best.
    fn step(&mut self, prices: &mut [i64], uses: &[i64], gain: f64) -> bool {
        /// The weight of the last direction in the next, which damps zigzags.
        const MOMENTUM: f64 = 0.7;
        let (mut norm, mut wanting) = (0.0, false);
        for ((row, &price), &uses) in self.rows.iter_mut().zip(&*prices).zip(uses) {
            let wanted = match price {
                1.. => row.lower,
                0 => uses.clamp(row.lower, row.upper),
                _ => row.upper,
            };
            wanting |= wanted != uses;
            row.direction = (wanted - uses) as f64 + MOMENTUM * row.direction;
            norm += row.direction * row.direction;
        }
        let length = gain / f64::max(norm, 1.0);
        for (row, price) in self.rows.iter().zip(prices) {
            let moved =
                price.saturating_add((length * row.direction) as i64).clamp(-LARGEST, LARGEST);
            // The bound has a corner at 0, unless the item's uses are fixed.
            let stops = row.lower < row.upper
                && (moved.signum() == -price.signum() || (moved > 0 && row.lower == 0));
            *price = if stops { 0 } else { moved };
        }
        wanting
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if a == 0 { b } else { gcd(b % a, a) }
}

fn scale(cost: u128, shift: i32) -> i128 {
    (if shift >= 0 { cost << shift } else { cost >> -shift }) as i128
}
