//! Compiles a problem and an order of its items into the steps of a sweep.
//!
//! A state is a few words in which each item of the frontier has a field. A field is handed on to
//! another item once the last option of its own has been passed.
//!
//! | Item | Field | An option |
//! |---|---|---|
//! | Usable once | One bit | Needs it clear, and sets it |
//! | Usable several times | A counter, preset so that its top bit rises when it is full | Needs the top bit clear, and adds 1 |
//! | Usable without limit, needed at most once | One bit | Sets it, if it is needed |
//! | Coloured | A colour's number and its complement | Needs the other bits clear, and sets its own |

use std::ops::Range;

use crate::cover::incidence::Incidence;
use crate::cover::{Bounds, ItemId, OptionId, Problem};

/// A state, or a mask over one.
pub type Bits<const WORDS: usize> = [u64; WORDS];

/// The most words that a state may have.
pub const MAX_WORDS: usize = 8;

/// What choosing an option does to a state.
#[derive(Clone, Copy)]
pub struct Effect<const WORDS: usize> {
    pub set: Bits<WORDS>,
    pub add: Bits<WORDS>,
}

/// One decision: which of some options of one item to take. At most one of them is taken.
#[derive(Clone)]
pub struct Step<const WORDS: usize> {
    /// The choices, as indices into the plan's `blockers` and `effects`.
    pub moves: Range<usize>,
    /// The word that holds the item's field.
    pub word: usize,
    /// The bit that says that the item is full, so that there is nothing to decide; or 0.
    pub full: u64,
    /// A state may leave the step only if its `word`, masked by `field`, is at least `floor`.
    pub field: u64,
    pub floor: u64,
    /// The bits that outlive the step.
    pub keep: Bits<WORDS>,
    /// The starting values of the counters that the step opens.
    pub preset: Bits<WORDS>,
}

/// The whole sweep.
#[derive(Default)]
pub struct Plan<const WORDS: usize> {
    pub steps: Vec<Step<WORDS>>,
    /// For each move, the bits that rule it out.
    pub blockers: Vec<Bits<WORDS>>,
    pub effects: Vec<Effect<WORDS>>,
    /// The option that each move takes, if any.
    pub options: Vec<Option<OptionId>>,
}

/// Where an item lives in a state.
#[derive(Clone, Copy)]
struct Field {
    word: u8,
    shift: u8,
    width: u8,
}

impl Field {
    fn mask(self) -> u64 {
        (u64::MAX >> (64 - self.width)) << self.shift
    }

    fn top_bit(self) -> u64 {
        1 << (self.shift + self.width - 1)
    }
}

/// What a sweep must know of a problem's items, in any order.
pub struct Items<'a> {
    problem: &'a Problem,
    incidence: &'a Incidence,
    /// The colour codes in use on each secondary item, sorted.
    palettes: Vec<Vec<u32>>,
}

/// An order of the items, with a field for each.
pub struct Layout {
    /// Each primary item, with the end of its share of `options`: those that no earlier item has.
    turns: Vec<(ItemId, usize)>,
    options: Vec<OptionId>,
    fields: Vec<Option<Field>>,
    /// The words that a state needs.
    pub words: usize,
    /// A guess at the number of states, good only for comparing layouts.
    pub weight: f64,
}

impl<'a> Items<'a> {
    pub fn new(problem: &'a Problem, incidence: &'a Incidence) -> Self {
        let mut palettes = vec![Vec::new(); problem.item_count() - problem.primary_count()];
        for (_, entries) in problem.choosable_options() {
            for entry in entries.iter().filter(|entry| entry.colour.is_some()) {
                palettes[entry.item.index() - problem.primary_count()].push(entry.colour_code());
            }
        }
        for palette in &mut palettes {
            palette.sort_unstable();
            palette.dedup();
        }
        Self { problem, incidence, palettes }
    }

    fn palette(&self, item: ItemId) -> &[u32] {
        let secondary = item.index().checked_sub(self.problem.primary_count());
        secondary.map_or(&[], |index| &self.palettes[index])
    }

    /// The bounds of `item`, cut down to about what its options can reach.
    fn bounds(&self, item: ItemId) -> Bounds {
        let Some(&Bounds { lower, upper }) = self.problem.bounds().get(item.index()) else {
            return Bounds { lower: 0, upper: 1 };
        };
        let options = self.incidence.options(item).len() as u32;
        let lower = lower.min(options + 1);
        Bounds { lower, upper: upper.min(options).max(lower).max(1) }
    }

    /// Whether all that matters about `item` is whether it has been used.
    fn is_unlimited(&self, item: ItemId) -> bool {
        let Bounds { lower, upper } = self.bounds(item);
        lower <= 1 && upper > 1 && upper as usize == self.incidence.options(item).len()
    }

    fn width(&self, item: ItemId) -> u8 {
        let bits_for = |values: usize| values.next_power_of_two().ilog2() as u8;
        match self.palette(item).len() {
            0 if self.is_unlimited(item) => 1,
            0 => bits_for(self.bounds(item).upper as usize) + 1,
            colours => 2 * bits_for(colours).max(1),
        }
    }

    /// The value that the field of `item` starts with.
    fn preset(&self, item: ItemId, field: Field) -> u64 {
        let upper = u64::from(self.bounds(item).upper);
        if field.width > 1 && upper > 1 { field.top_bit() - (upper << field.shift) } else { 0 }
    }

    /// Gives each item a field for as long as `order` needs it, or fails for want of room.
    pub fn lay_out(&self, order: &[ItemId]) -> Option<Layout> {
        let problem = self.problem;
        let mut layout = Layout {
            turns: Vec::with_capacity(order.len()),
            options: Vec::new(),
            fields: vec![None; problem.item_count()],
            words: 1,
            weight: 0.0,
        };
        let mut waiting = self.option_counts();
        let mut passed = vec![false; problem.option_count()];
        let mut ordered = vec![false; problem.primary_count()];
        let mut occupied = [0; MAX_WORDS];
        let mut ready = Vec::new();
        for &next in order {
            ready.push(next);
            while let Some(item) = ready.pop() {
                if std::mem::replace(&mut ordered[item.index()], true) {
                    continue;
                }
                let first = layout.options.len();
                let options = self.incidence.options(item).iter();
                layout
                    .options
                    .extend(options.filter(|o| !std::mem::replace(&mut passed[o.index()], true)));
                layout.turns.push((item, layout.options.len()));

                let touched = || self.items_of(&layout.options[first..]);
                for item in touched().chain([item]) {
                    if layout.fields[item.index()].is_none() {
                        let field = allocate(&mut occupied, self.width(item))?;
                        layout.words = layout.words.max(usize::from(field.word) + 1);
                        layout.fields[item.index()] = Some(field);
                    }
                }
                let mut release = |item: ItemId| {
                    let field = layout.fields[item.index()].expect("it was touched");
                    occupied[usize::from(field.word)] &= !field.mask();
                };
                release(item);
                for other in touched() {
                    waiting[other.index()] -= 1;
                    match waiting[other.index()] {
                        // Its fate is sealed, so the sooner it is checked the better.
                        0 if problem.is_primary(other) => ready.push(other),
                        0 => release(other),
                        _ => {}
                    }
                }
                let width: u32 = occupied.iter().map(|word| word.count_ones()).sum();
                layout.weight += (f64::from(width) / 2.0).exp2();
            }
        }
        Some(layout)
    }

    fn option_counts(&self) -> Vec<u32> {
        let items = (0..self.problem.item_count()).map(ItemId::from);
        items.map(|item| self.incidence.options(item).len() as u32).collect()
    }

    fn items_of(&self, options: &[OptionId]) -> impl Iterator<Item = ItemId> {
        options.iter().flat_map(|&option| self.problem.option(option)).map(|entry| entry.item)
    }

    /// The steps of `layout`, whose states must fit in `WORDS`.
    pub fn compile<const WORDS: usize>(&self, layout: &Layout) -> Plan<WORDS> {
        let mut plan = Plan::default();
        let field_of = |item: ItemId| layout.fields[item.index()].expect("every used item has one");
        let mut waiting = self.option_counts();
        let mut opened = vec![false; self.problem.item_count()];
        let mut first = 0;
        for &(item, end) in &layout.turns {
            let options = &layout.options[std::mem::replace(&mut first, end)..end];
            let (field, bounds) = (field_of(item), self.bounds(item));

            // Options that do not exclude each other are taken or left one at a time.
            let first_step = plan.steps.len();
            let together = if bounds.upper == 1 { options.len().max(1) } else { 1 };
            for choices in options.chunks(together).chain(options.is_empty().then_some(options)) {
                let first_move = plan.blockers.len();
                for &option in choices {
                    self.add_move(&mut plan, Some(option), field_of);
                }
                if bounds != Bounds::ONCE {
                    self.add_move(&mut plan, None, field_of);
                }
                let to_come =
                    (options.len() - choices.len()).saturating_sub(plan.steps.len() - first_step);
                let needed = u64::from(bounds.lower).saturating_sub(to_come as u64);
                plan.steps.push(Step {
                    moves: first_move..plan.blockers.len(),
                    word: field.word.into(),
                    full: if self.is_unlimited(item) { 0 } else { field.top_bit() },
                    field: field.mask(),
                    floor: self.preset(item, field) + (needed << field.shift),
                    keep: [u64::MAX; WORDS],
                    preset: [0; WORDS],
                });
            }

            for other in self.items_of(options).chain([item]) {
                if !std::mem::replace(&mut opened[other.index()], true) {
                    let field = field_of(other);
                    plan.steps[first_step].preset[usize::from(field.word)] |=
                        self.preset(other, field);
                }
            }
            let finished = self.items_of(options).filter(|other| {
                waiting[other.index()] -= 1;
                waiting[other.index()] == 0 && !self.problem.is_primary(*other)
            });
            let last = plan.steps.last_mut().expect("every item has a step");
            for field in finished.chain([item]).map(field_of) {
                last.keep[usize::from(field.word)] &= !field.mask();
            }
        }
        plan
    }

    fn add_move<const WORDS: usize>(
        &self,
        plan: &mut Plan<WORDS>,
        option: Option<OptionId>,
        field_of: impl Fn(ItemId) -> Field,
    ) {
        let mut blockers = [0; WORDS];
        let mut effect = Effect { set: [0; WORDS], add: [0; WORDS] };
        for entry in option.into_iter().flat_map(|option| self.problem.option(option)) {
            let field = field_of(entry.item);
            let word = usize::from(field.word);
            if self.is_unlimited(entry.item) {
                effect.set[word] |= u64::from(self.bounds(entry.item).lower) << field.shift;
            } else if self.bounds(entry.item).upper > 1 {
                blockers[word] |= field.top_bit();
                effect.add[word] |= 1 << field.shift;
            } else if let Ok(colour) = self.palette(entry.item).binary_search(&entry.colour_code())
            {
                let (half, colour) = (field.width / 2, colour as u64);
                let code = (colour << half | (!colour & ((1 << half) - 1))) << field.shift;
                blockers[word] |= field.mask() & !code;
                effect.set[word] |= code;
            } else {
                blockers[word] |= field.mask();
                effect.set[word] |= field.mask();
            }
        }
        plan.blockers.push(blockers);
        plan.effects.push(effect);
        plan.options.push(option);
    }
}

/// Takes the first run of `width` free bits that lies within one word.
fn allocate(occupied: &mut Bits<MAX_WORDS>, width: u8) -> Option<Field> {
    occupied.iter_mut().zip(0..).find_map(|(bits, word)| {
        let starts = (0..width).fold(u64::MAX, |starts, offset| starts & (!*bits >> offset));
        let field =
            (starts != 0).then(|| Field { word, shift: starts.trailing_zeros() as u8, width })?;
        *bits |= field.mask();
        Some(field)
    })
}
