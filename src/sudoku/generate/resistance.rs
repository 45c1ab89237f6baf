//! A quick, smooth measure of hardness, for steering towards the hardest classic puzzles.
//!
//! Ratings up there are slow to find and change in jumps. Guess counts change with the engine, and
//! with a shuffle of the puzzle. Instead, this assumes each candidate in turn, follows the singles a
//! few steps, strikes out the candidates that led to a contradiction, and counts the survivors.

use super::draft::Draft;
use super::layout::Layout;

/// The times that every candidate is tried. The survivors of each count.
const PASSES: usize = 4;
/// The steps of singles that a trial is followed for.
const STEPS: usize = 4;

/// A bit for each of the trials that run side by side.
type Trials = u128;

/// The candidates that survive each pass, added up. It is 0 for a puzzle that singles solve at once.
pub fn resistance(draft: &Draft<'_>, layout: &Layout) -> usize {
    let mut board = Board::new(draft, layout);
    let mut total = 0;
    for _ in 0..PASSES {
        board.strike_out_failures();
        total += board.open.len();
    }
    total
}

/// The open part of a puzzle, as candidates of which each group must keep exactly one.
struct Board {
    /// The candidates left, each being `9 * cell + digit - 1`.
    open: Vec<u16>,
    /// The candidates of a cell, or of a digit in a unit. No group has fewer than two.
    groups: Vec<Group>,
}

#[derive(Clone, Copy, Default)]
struct Group {
    members: [u16; 9],
    len: u8,
}

impl Group {
    fn of(candidates: impl Iterator<Item = usize>, is_left: &[bool; 729]) -> Self {
        let mut group = Self::default();
        for candidate in candidates {
            group.members[usize::from(group.len)] = candidate as u16;
            group.len += u8::from(is_left[candidate]);
        }
        group
    }

    fn members(&self) -> impl Iterator<Item = usize> + Clone {
        self.members[..self.len.into()].iter().map(|&member| member.into())
    }
}

impl Board {
    fn new(draft: &Draft<'_>, layout: &Layout) -> Self {
        let mut is_left = [false; 729];
        for cell in (0..81).filter(|&cell| !draft.is_clue(cell)) {
            for digit in draft.candidates(cell).iter() {
                is_left[9 * usize::from(cell) + usize::from(digit - 1)] = true;
            }
        }
        let of_cells = (0..81).map(|cell| Group::of(9 * cell..9 * cell + 9, &is_left));
        let of_units = layout.units.iter().flat_map(|cells| {
            let places = |digit| cells.iter().map(move |&cell| 9 * usize::from(cell) + digit);
            (0..9).map(move |digit| Group::of(places(digit), &is_left))
        });
        let mut board = Self { open: Vec::new(), groups: of_cells.chain(of_units).collect() };
        board.keep(is_left);
        board
    }

    /// Keeps only the candidates that are left, and then places every single.
    fn keep(&mut self, mut is_left: [bool; 729]) {
        loop {
            self.groups.iter_mut().for_each(|group| *group = Group::of(group.members(), &is_left));
            self.groups.retain(|group| group.len > 0);
            let mut is_placed = [false; 729];
            let singles = self.groups.iter().filter(|group| group.len == 1);
            if singles.inspect(|group| is_placed[usize::from(group.members[0])] = true).count() == 0
            {
                break;
            }
            for group in self.groups.iter().filter(|group| group.members().any(|m| is_placed[m])) {
                group.members().for_each(|member| is_left[member] = false);
            }
        }
        self.open.clear();
        self.open.extend((0..729).filter(|&candidate| is_left[usize::from(candidate)]));
    }

    fn strike_out_failures(&mut self) {
        let mut is_left = [false; 729];
        for assumed in self.open.chunks(Trials::BITS as usize) {
            let failed = self.failures(assumed);
            for (trial, &candidate) in assumed.iter().enumerate() {
                is_left[usize::from(candidate)] = failed >> trial & 1 == 0;
            }
        }
        self.keep(is_left);
    }

    /// Which of these candidates, each assumed by itself, soon leave some group with none.
    fn failures(&self, assumed: &[u16]) -> Trials {
        let (mut placed, mut struck, mut failed) = ([0; 729], [0; 729], 0);
        for (trial, &candidate) in assumed.iter().enumerate() {
            placed[usize::from(candidate)] = 1 << trial;
        }
        for _ in 0..STEPS {
            for group in &self.groups {
                let (once, twice) = tally(group.members().map(|member| placed[member]));
                failed |= twice;
                group.members().for_each(|member| struck[member] |= once & !placed[member]);
            }
            for group in &self.groups {
                let (once, twice) = tally(group.members().map(|member| !struck[member]));
                failed |= !once;
                group.members().for_each(|member| placed[member] |= !(twice | struck[member]));
            }
        }
        failed
    }
}

/// The trials that are in at least one of `sets`, and those in at least two.
fn tally(sets: impl Iterator<Item = Trials>) -> (Trials, Trials) {
    sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set))
}
