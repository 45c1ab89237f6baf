//! Tilings: pieces that fill a board, in two or three dimensions.
//!
//! ```
//! use pavane::cover::Search;
//! use pavane::models::tiling::Tiling;
//!
//! let tiling: Tiling = "board 2x3\npiece L 2\n#.\n##".parse()?;
//! let cover = Search::new(tiling.model().problem()).first()?.expect("two Ls fill the board");
//! assert_eq!(tiling.decode(&cover).tiles.len(), 2);
//!
//! // The two tilings are mirror images.
//! assert_eq!(tiling.census().count(), 2u32.into());
//! assert_eq!(tiling.census_up_to_symmetry()?.count(), 1u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod drawing;
mod encode;
mod geometry;
mod read;
mod solution;
mod symmetry;

use std::ops::RangeInclusive;

pub use census::Census;
pub use geometry::Cell;
use geometry::{Board, Motion, Shape, block, volume};
pub use solution::{Solution, Tile};
pub use symmetry::Distinct;

/// The most cells in the box around a board or a piece, and the most copies of a piece.
pub const MAX_CELLS: usize = 1_000_000;
/// The most cells in all the different pieces together.
pub const MAX_PIECE_CELLS: usize = 100_000;
/// The most cells in all the ways to place a piece in the box around the board.
pub const MAX_PLACED_CELLS: usize = 20_000_000;
/// The longest tiling file, in bytes.
pub const MAX_FILE_BYTES: usize = 8 << 20;

/// Why a tiling cannot be read or counted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Something is wrong on one line.
    #[error("line {line}: {message}")]
    At {
        /// The line, from 1.
        line: usize,
        /// What is wrong.
        message: String,
    },
    /// The file has no board.
    #[error("there is no board; add a line such as `board 6x10`, or `board` above a drawing")]
    NoBoard,
    /// The file has no pieces.
    #[error(
        "there are no pieces; add a line such as `pieces pentominoes`, or `piece A` above a drawing"
    )]
    NoPieces,
    /// The tiling passes one of the limits.
    #[error("the tiling is too large: the limit is {limit} {what}")]
    TooLarge {
        /// What there are too many of.
        what: &'static str,
        /// The most that are allowed.
        limit: usize,
    },
}

impl Error {
    fn at(line: usize, message: impl Into<String>) -> Self {
        Self::At { line, message: message.into() }
    }

    fn check_size(size: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if size > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }
}

/// How many copies of a piece a tiling may use.
type Copies = RangeInclusive<usize>;

#[derive(Clone, Debug)]
struct Piece {
    name: String,
    shape: Shape,
    copies: Copies,
}

impl Piece {
    fn size(&self) -> usize {
        self.shape.cells().len()
    }
}

/// A piece at one place on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Placement {
    piece: usize,
    /// The numbers of its cells, in order.
    cells: Box<[u32]>,
}

/// A board and the pieces to fill it with. Copies of one piece are not told apart.
#[derive(Clone, Debug)]
pub struct Tiling {
    board: Board,
    pieces: Vec<Piece>,
    /// Whether a piece may be turned.
    rotations: bool,
    /// Whether a piece may be replaced by its mirror image.
    reflections: bool,
    /// One for each option of the [model](Self::model).
    placements: Vec<Placement>,
}

impl Tiling {
    fn new(
        board: Shape,
        pieces: Vec<Piece>,
        rotations: bool,
        reflections: bool,
    ) -> Result<Self, Error> {
        let board = Board::new(board);
        let mut tiling = Self { board, pieces, rotations, reflections, placements: Vec::new() };
        tiling.placements = tiling.place_pieces()?;
        Ok(tiling)
    }

    /// Why there is no tiling, if adding up the pieces' cells is enough to show it.
    pub fn misfit(&self) -> Option<String> {
        let area = self.board.cells.len();
        let [least, most] = self.piece_cells();
        let free = self.pieces.iter().filter(|piece| piece.copies.start() < piece.copies.end());
        let step = free.map(Piece::size).fold(0, greatest_common_divisor);
        let pieces = match () {
            () if least == most && least != area => least.to_string(),
            () if least > area => format!("at least {least}"),
            () if most < area => format!("at most {most}"),
            () if !(area - least).is_multiple_of(step) && least == 0 => {
                format!("a multiple of {step}")
            }
            () if !(area - least).is_multiple_of(step) => {
                format!("{least} and a multiple of {step}")
            }
            () => return None,
        };
        Some(format!("the board has {area} cells, but the pieces have {pieces}"))
    }

    /// The fewest and the most cells that the pieces may cover.
    fn piece_cells(&self) -> [usize; 2] {
        [Copies::start, Copies::end].map(|copies| {
            let cells =
                self.pieces.iter().map(|piece| piece.size().saturating_mul(*copies(&piece.copies)));
            cells.fold(0, usize::saturating_add)
        })
    }

    /// The ways in which a piece may be turned.
    fn motions(&self) -> impl Iterator<Item = Motion> {
        Motion::all(self.board.shape.is_flat())
            .filter(|motion| self.rotations || [Motion::IDENTITY, Motion::MIRROR].contains(motion))
            .filter(|motion| self.reflections || !motion.reflects())
    }

    fn place_pieces(&self) -> Result<Vec<Placement>, Error> {
        let (mut poses, mut cells) = (Vec::new(), 0usize);
        for (index, piece) in self.pieces.iter().enumerate().filter(|(_, p)| *p.copies.end() > 0) {
            for shape in piece.shape.orientations(self.motions()) {
                let room = [0, 1, 2]
                    .map(|axis| self.board.shape.extent()[axis] - shape.extent()[axis] + 1);
                cells = cells.saturating_add(volume(room).saturating_mul(piece.size()));
                Error::check_size(
                    cells,
                    MAX_PLACED_CELLS,
                    "cells in all the placements of the pieces",
                )?;
                poses.push((index, shape, room));
            }
        }
        let mut placements = Vec::new();
        for (piece, shape, room) in poses.into_iter().filter(|&(.., room)| volume(room) > 0) {
            for offset in block(room) {
                let number = |cell: &Cell| {
                    self.board.number([0, 1, 2].map(|axis| cell[axis] + offset[axis]))
                };
                if let Some(mut cells) =
                    shape.cells().iter().map(number).collect::<Option<Box<[u32]>>>()
                {
                    cells.sort_unstable();
                    placements.push(Placement { piece, cells });
                }
            }
        }
        Ok(placements)
    }
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
