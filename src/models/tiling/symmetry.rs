//! The symmetries of a board, and what they do to placements.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::Motion;
use super::{Copies, Placement, Tiling};
use crate::cover::OptionId;

/// The motions that map a board onto itself.
///
/// Where pieces may not be reflected, a reflection of the board swaps each piece with its *twin*,
/// the piece that is its mirror image. So the mirror image of a tiling may not be one.
///
/// Where they may not be turned, only the motions count that leave each piece in an allowed pose.
pub(super) struct Symmetries<'a> {
    tiling: &'a Tiling,
    /// The identity is first.
    pub all: Vec<Motion>,
    twins: Vec<Option<usize>>,
    indices: FxHashMap<&'a Placement, usize>,
}

/// A piece that is used once, with one placement from each set that some symmetries permute.
pub(super) struct Pin {
    pub piece: usize,
    /// The number of symmetries that leave the piece the same piece.
    pub order: usize,
    /// The chosen placements, by the symmetries that leave them where they are.
    pub placements: BTreeMap<Vec<Motion>, Vec<usize>>,
}

impl<'a> Symmetries<'a> {
    pub fn new(tiling: &'a Tiling) -> Self {
        let board = &tiling.board.shape;
        let all = Motion::all(board.is_flat()).filter(|&motion| board.moved(motion) == *board);
        let keeps_poses = |&motion: &Motion| {
            tiling.pieces.iter().all(|piece| {
                let poses = piece.shape.orientations(tiling.motions());
                poses.iter().all(|pose| poses.contains(&pose.moved(motion)))
            })
        };
        let all = all.filter(|motion| tiling.rotations || keeps_poses(motion));
        let indices = tiling.placements.iter().zip(0..).collect();
        Self { tiling, all: all.collect(), twins: twins(tiling), indices }
    }

    pub fn rotations(&self) -> Vec<Motion> {
        self.all.iter().copied().filter(|motion| !motion.reflects()).collect()
    }

    /// The copies of each piece in the tilings whose mirror images are tilings too.
    pub fn reflectable_copies(&self) -> Vec<Copies> {
        let pieces = &self.tiling.pieces;
        let shared = |(own, twin): (Copies, &Option<usize>)| {
            let other = twin.map_or(0..=0, |twin| pieces[twin].copies.clone());
            *own.start().max(other.start())..=*own.end().min(other.end())
        };
        self.tiling.copies().into_iter().zip(&self.twins).map(shared).collect()
    }

    /// The symmetries that turn every tiling into a tiling.
    pub fn of_every_tiling(&self) -> Vec<Motion> {
        if self.reflectable_copies() == self.tiling.copies() {
            self.all.clone()
        } else {
            self.rotations()
        }
    }

    pub fn move_piece(&self, motion: Motion, piece: usize) -> Option<usize> {
        if motion.reflects() { self.twins[piece] } else { Some(piece) }
    }

    pub fn move_cell(&self, motion: Motion, cell: u32) -> u32 {
        let board = &self.tiling.board;
        let moved = motion.apply(board.cells[cell as usize], board.shape.extent());
        board.number(moved).expect("a symmetry maps the board onto itself")
    }

    pub fn move_placement(&self, motion: Motion, index: usize) -> Option<usize> {
        let Placement { piece, cells } = &self.tiling.placements[index];
        let mut cells: Box<[u32]> =
            cells.iter().map(|&cell| self.move_cell(motion, cell)).collect();
        cells.sort_unstable();
        self.indices.get(&Placement { piece: self.move_piece(motion, *piece)?, cells }).copied()
    }

    /// The piece whose pinning saves the most, when `group` permutes the `allowed` placements.
    pub fn best_pin(&self, group: &[Motion], allowed: &[usize], copies: &[Copies]) -> Option<Pin> {
        let piece_of = |&index: &usize| self.tiling.placements[index].piece;
        let pins = allowed
            .chunk_by(|a, b| piece_of(a) == piece_of(b))
            .filter(|placements| copies[piece_of(&placements[0])] == (1..=1))
            .map(|placements| (self.pin(group, placements), placements.len()))
            .filter(|(pin, before)| pin.chosen().count() < *before);
        // The search gains only once it has placed the piece, which it does early if there are few ways.
        pins.map(|(pin, _)| pin).min_by_key(|pin| (group.len() / pin.order, pin.chosen().count()))
    }

    fn pin(&self, group: &[Motion], placements: &[usize]) -> Pin {
        let piece = self.tiling.placements[placements[0]].piece;
        let group =
            group.iter().copied().filter(|&motion| self.move_piece(motion, piece) == Some(piece));
        let mut pin = Pin { piece, order: group.clone().count(), placements: BTreeMap::new() };
        for &index in placements {
            let image = |motion| self.move_placement(motion, index);
            if group.clone().all(|motion| image(motion) >= Some(index)) {
                let still = group.clone().filter(|&motion| image(motion) == Some(index));
                pin.placements.entry(still.collect()).or_default().push(index);
            }
        }
        pin
    }
}

impl Pin {
    fn chosen(&self) -> impl Iterator<Item = usize> {
        self.placements.values().flatten().copied()
    }
}

/// Each piece's twin. Pieces of one shape are paired with those of the mirror shape in order.
fn twins(tiling: &Tiling) -> Vec<Option<usize>> {
    let pieces = &tiling.pieces;
    if tiling.reflections || !tiling.rotations {
        return (0..pieces.len()).map(Some).collect();
    }
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let [own, mirrored] = [piece.shape.clone(), piece.shape.moved(Motion::MIRROR)]
            .map(|shape| tiling.motions().map(|motion| shape.moved(motion)).min());
        alike.entry((own, mirrored)).or_default().push(index);
    }
    for indices in alike.values_mut() {
        indices.sort_by_key(|&index| pieces[index].copies.clone().into_inner());
    }
    let mut twins = vec![None; pieces.len()];
    for ((own, mirrored), indices) in &alike {
        let others = alike.get(&(mirrored.clone(), own.clone())).into_iter().flatten();
        indices.iter().zip(others).for_each(|(&index, &twin)| twins[index] = Some(twin));
    }
    twins
}

/// Picks one from each set of tilings that are turned or reflected copies of each other.
pub struct Distinct<'a> {
    symmetries: Symmetries<'a>,
    seen: FxHashSet<Vec<usize>>,
}

impl Tiling {
    /// A filter for the solutions of the [model](Self::model). It remembers each that it passes.
    pub fn distinct(&self) -> Distinct<'_> {
        Distinct { symmetries: Symmetries::new(self), seen: FxHashSet::default() }
    }
}

impl Distinct<'_> {
    /// Options that a search may leave out, and still find a copy of every tiling.
    pub fn needless_options(&self) -> Vec<OptionId> {
        let Symmetries { tiling, .. } = self.symmetries;
        let mut options = Vec::from_iter(0..tiling.placements.len());
        let group = self.symmetries.of_every_tiling();
        let Some(pin) = self.symmetries.best_pin(&group, &options, &tiling.copies()) else {
            return Vec::new();
        };
        let chosen: FxHashSet<usize> = pin.chosen().collect();
        options.retain(|index| {
            tiling.placements[*index].piece == pin.piece && !chosen.contains(index)
        });
        options.into_iter().map(|index| OptionId(index as u32)).collect()
    }

    /// Whether no copy of `cover` has been offered before.
    pub fn is_new(&mut self, cover: &[OptionId]) -> bool {
        let images = self.symmetries.all.iter().filter_map(|&motion| {
            let moved =
                cover.iter().map(|option| self.symmetries.move_placement(motion, option.index()));
            let mut image: Vec<usize> = moved.collect::<Option<_>>()?;
            image.sort_unstable();
            Some(image)
        });
        self.seen.insert(images.min().expect("the identity is a symmetry"))
    }
}
