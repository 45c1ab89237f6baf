//! Examining a batch of states at once: their forced moves, dead ends and next branches.

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{
    self, Column, LANES, MAX_DIGITS, Mask, Number, Slice, any, apart, once_and_twice, union,
};
use super::row::QUAD;
use super::table::Table;

/// What examining a state found.
#[derive(Clone, Copy, Debug)]
pub struct Verdict(u64);

impl Verdict {
    const RANK: usize = 0;
    const WAYS: usize = 32;
    const SOLVED: usize = 30;
    const BRANCHING: usize = 31;

    #[inline]
    pub fn is_solved(self) -> bool {
        self.0 >> Self::SOLVED & 1 == 1
    }

    /// Whether it is neither solved nor dead.
    #[inline]
    pub fn is_branching(self) -> bool {
        self.0 >> Self::BRANCHING & 1 == 1
    }

    /// The place of its branch in the order of preference.
    #[inline]
    pub fn rank(self) -> usize {
        (self.0 >> Self::RANK) as usize & ((1 << Self::SOLVED) - 1)
    }

    /// The number of ways that it branches.
    #[inline]
    pub fn ways(self) -> u32 {
        (self.0 >> Self::WAYS) as u32
    }
}

/// What the sweeps of a batch did.
#[derive(Default)]
pub struct Sweeps {
    pub count: u32,
    /// The forced moves for each lane in the first of them, and in all.
    pub first_moves: f32,
    pub moves: f32,
}

/// The states being examined, in both of their forms.
#[derive(Debug, Default)]
pub struct Batch {
    pub columns: Vec<Column>,
    pub slices: Vec<Slice>,
    /// Slices on their way to another table.
    pub spare: Vec<Slice>,
    /// The lanes that are neither solved nor dead.
    pub branching: Slice,
    /// Those of them that branch in more than one way.
    pub guessing: Slice,
    verdicts: [Column; 1],
    verdict_slices: Vec<Slice>,
    /// Working memory: a slice for each option, and one for each group.
    per_option: Vec<Slice>,
    per_group: Vec<Slice>,
    /// The numbers from 0, one for each option.
    every_option: Vec<u32>,
}

/// The slices of a batch, by the parts of a row.
struct Parts<'a> {
    live: &'a mut [Slice],
    open: &'a mut [Slice],
    /// Empty if the live options stand for the free ones.
    free: &'a mut [Slice],
}

impl<'a> Parts<'a> {
    #[inline(always)]
    fn new(table: &Table, slices: &'a mut [Slice]) -> Self {
        let (options, items) = (table.options.len(), table.item_count());
        let (front, free) = match table.free_word {
            0 => (slices, &mut [][..]),
            word => {
                let (front, back) = slices.split_at_mut(word * 64);
                (front, &mut back[..options])
            }
        };
        let (live, open) = front[..options + items].split_at_mut(options);
        Self { live, open, free }
    }

    #[inline(always)]
    fn free(&self) -> &[Slice] {
        if self.free.is_empty() { self.live } else { self.free }
    }
}

impl Batch {
    /// Makes room for the rows of `table`.
    pub fn fit(&mut self, table: &Table) {
        fn grow<T: Clone + Default>(vector: &mut Vec<T>, len: usize) {
            vector.resize(vector.len().max(len), T::default());
        }
        grow(&mut self.columns, table.quads() * QUAD);
        grow(&mut self.slices, table.words * 64);
        grow(&mut self.verdict_slices, 64);
        grow(&mut self.per_option, table.options.len());
        grow(&mut self.per_group, table.groups.options.len());
        self.every_option.extend(self.every_option.len() as u32..table.options.len() as u32);
    }

    #[inline]
    pub fn verdict(&self, lane: usize) -> Verdict {
        Verdict(self.verdicts[0].0[lane % LANES])
    }

    pub fn solved_count(&self) -> u32 {
        self.verdict_slices[Verdict::SOLVED].count()
    }

    /// Makes the spare slices the rows of the batch.
    pub fn columns_from_spare(&mut self, level: Level) {
        dispatch!(level, simd => lanes::to_columns(simd, &self.spare, &mut self.columns));
    }

    /// Gives each of the first `count` rows a verdict, preferring items early in `order`.
    ///
    /// Forced moves are made in sweeps, for as long as a sweep makes `worthwhile` moves a lane.
    /// Any that remain become branches of one way.
    #[inline(always)]
    pub fn examine<S: Simd>(
        &mut self,
        simd: S,
        table: &Table,
        order: &[u32],
        count: usize,
        worthwhile: Option<f32>,
    ) -> Sweeps {
        lanes::to_slices(simd, &self.columns[..table.words], &mut self.slices);
        let occupied = Slice::first(count);
        let mut alive = occupied.get(simd);
        let mut sweeps = Sweeps::default();
        let mut sweeping = worthwhile;
        loop {
            if table.free_word > 0 {
                apart!(simd, self.enforce_bounds(table, &mut alive));
            }
            let Some(worthwhile) = sweeping else { break };
            let moves = apart!(simd, self.sweep(table, &mut alive));
            let moves = moves as f32 / occupied.sample() as f32;
            if sweeps.count == 0 {
                sweeps.first_moves = moves;
            }
            sweeps.count += 1;
            sweeps.moves += moves;
            sweeping = sweeping.filter(|_| moves >= worthwhile);
        }
        if sweeps.count > 0 || table.free_word > 0 {
            lanes::to_columns(simd, &self.slices, &mut self.columns[..table.words]);
        }
        apart!(simd, self.choose(table, order, alive));
        lanes::to_columns(simd, &self.verdict_slices, &mut self.verdicts);
        sweeps
    }

    /// Counts the uses of each item that may have several, and closes or fills it accordingly.
    #[inline(always)]
    fn enforce_bounds<S: Simd>(&mut self, table: &Table, alive: &mut Mask<S>) {
        let simd = alive.simd;
        let Parts { live, open, free } = Parts::new(table, &mut self.slices);
        let taken = &mut self.per_option[..];
        for ((taken, live), free) in taken.iter_mut().zip(&*live).zip(&*free) {
            taken.set(live.get(simd) & !free.get(simd));
        }
        let mut uses = Number::greatest(simd, table.longest + 1);
        for ((bounds, options), open) in
            table.groups.bounds.iter().zip(table.groups.options.iter()).zip(open)
        {
            if bounds.upper == 1 {
                continue;
            }
            uses.count(taken, options);
            open.set(!uses.at_least(bounds.lower));
            if bounds.upper as usize >= options.len() {
                continue;
            }
            *alive &= !uses.at_least(bounds.upper + 1);
            let full = uses.at_least(bounds.upper) & *alive;
            if any(full) {
                for &option in options {
                    let (live, free) = (&mut live[option as usize], &mut free[option as usize]);
                    let lost = free.get(simd) & full;
                    live.set(live.get(simd) ^ lost);
                    free.set(free.get(simd) ^ lost);
                }
            }
        }
    }

    /// Takes the last free option of every open item. Returns a sample of the number taken.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, table: &Table, alive: &mut Mask<S>) -> u32 {
        let simd = alive.simd;
        let parts = Parts::new(table, &mut self.slices);
        let (forced, per_group) = (&mut self.per_option[..], &mut self.per_group[..]);

        let (needy, mut sound) = (&mut *per_group, *alive);
        for ((options, open), needy) in
            table.groups.options.iter().zip(&*parts.open).zip(&mut *needy)
        {
            let (once, twice) = once_and_twice(simd, parts.free(), options);
            sound &= once | !open.get(simd);
            needy.set(open.get(simd) & !twice);
        }
        let mut moves = 0;
        for ((items, free), forced) in table.items_of.iter().zip(parts.free()).zip(&mut *forced) {
            forced.set(union(simd, needy, items) & free.get(simd) & sound);
            moves += forced.sample();
        }

        let banned = per_group;
        let mut groups = table.groups.options.iter().zip(&table.groups.shared).zip(&mut *banned);
        for (open, ((options, &shared), banned)) in parts.open.iter_mut().zip(&mut groups) {
            let (once, twice) = once_and_twice(simd, forced, if shared { &[] } else { options });
            banned.set(once);
            open.set(open.get(simd) & !once);
            sound &= !twice;
        }
        for ((options, &shared), banned) in groups {
            let (once, twice) = once_and_twice(simd, forced, options);
            banned.set(once);
            if !shared {
                sound &= !twice;
            }
        }
        for palette in &table.groups.palettes {
            let (mut once, colours) = (Mask::splat(simd, 0), &mut banned[palette.groups.clone()]);
            for colour in &*colours {
                sound &= !(once & colour.get(simd));
                once |= colour.get(simd);
            }
            for colour in &mut *colours {
                colour.set(once & !colour.get(simd));
            }
            if palette.has_plain {
                colours[0].set(once);
            }
        }
        let options = table.groups_of.iter().zip(&*forced).zip(parts.live).enumerate();
        for (option, ((groups, forced), live)) in options {
            let lost = union(simd, banned, groups) & !forced.get(simd);
            live.set(live.get(simd) & !lost);
            if let Some(free) = parts.free.get_mut(option) {
                free.set(free.get(simd) & !(lost | forced.get(simd)));
            }
        }
        *alive = sound;
        moves
    }

    /// Finds each lane's open item with the fewest ways to go on, and writes the verdicts.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, table: &Table, order: &[u32], mut alive: Mask<S>) {
        let simd = alive.simd;
        let parts = Parts::new(table, &mut self.slices);
        let most = if parts.free.is_empty() { table.longest } else { table.options.len() } + 2;
        let (mut fewest, mut ways) = (Number::greatest(simd, most), Number::greatest(simd, most));
        let order = &order[..table.item_count()];
        let better = &mut self.per_group[..order.len()];
        for (&item, better) in order.iter().zip(&mut *better) {
            let open = parts.open[item as usize].get(simd) & alive;
            if !any(open) {
                *better = Slice::default();
                continue;
            }
            ways.count(parts.live, table.groups.options.get(item as usize));
            let lower = table.groups.bounds[item as usize].lower;
            if lower > 1 {
                alive &= ways.offset(1 - lower as i32) | !open;
            }
            better.set(fewest.lower_to(&ways, open));
        }
        alive &= fewest.at_least(1);

        // A lane's choice is the last item that was better. In Gray code one digit changes at each
        // rank, so that digit flips in each lane whose choice is that rank or later.
        let mut gray = [Mask::splat(simd, 0); MAX_DIGITS];
        let mut open = Mask::splat(simd, 0);
        for (rank, better) in better.iter().enumerate().rev() {
            open |= better.get(simd);
            if rank > 0 {
                gray[rank.trailing_zeros() as usize] ^= open;
            }
        }
        let mut solved = alive & !open;
        let mut optional = Mask::splat(simd, 0);
        if !parts.free.is_empty() && any(solved) {
            ways.count(parts.free, &self.every_option[..parts.free.len()]);
            optional = solved & ways.at_least(1);
            solved &= !optional;
            ways.offset(1);
            fewest.lower_to(&ways, optional);
        }

        let verdict = &mut self.verdict_slices[..];
        let mut digit = Mask::splat(simd, 0);
        for (place, &gray) in gray.iter().enumerate().rev() {
            digit ^= gray;
            let of_any_option = table.any_option() >> place & 1 == 1;
            verdict[Verdict::RANK + place].set(if of_any_option {
                digit | optional
            } else {
                digit
            });
        }
        verdict[Verdict::WAYS..][..MAX_DIGITS].fill(Slice::default());
        for (slice, &digit) in verdict[Verdict::WAYS..].iter_mut().zip(fewest.digits()) {
            slice.set(digit);
        }
        self.branching.set(alive & !solved);
        self.guessing.set(alive & !solved & fewest.at_least(2));
        verdict[Verdict::SOLVED].set(solved);
        verdict[Verdict::BRANCHING] = self.branching;
    }
}
