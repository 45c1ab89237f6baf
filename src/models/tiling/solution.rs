//! A filled board, with a letter and a colour for each tile.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Tiling;
use super::geometry::{Cell, place, volume};
use crate::cover::OptionId;

const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
/// Light enough for black text, and all in the palette of a 256-colour terminal.
const COLOURS: [[u8; 3]; 12] = [
    [255, 135, 135],
    [135, 175, 255],
    [255, 215, 95],
    [135, 215, 135],
    [215, 135, 255],
    [95, 215, 215],
    [255, 175, 95],
    [255, 175, 215],
    [175, 175, 95],
    [175, 215, 255],
    [215, 255, 135],
    [175, 175, 175],
];

/// A piece where it lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Tile {
    /// The piece's name.
    pub piece: String,
    /// Its cells, in order. They serialize with each coordinate counted from 1.
    #[serde(serialize_with = "from_one")]
    pub cells: Vec<Cell>,
    /// The initial of the piece's name if the piece is used once; otherwise a spare letter.
    #[serde(skip)]
    pub symbol: char,
    /// Red, green and blue: the piece's own colour, unless a neighbour has it.
    #[serde(skip)]
    pub colour: [u8; 3],
}

fn from_one<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|cell| cell.map(|at| at + 1)))
}

/// One way to fill a board. It displays as one line: the tiles' symbols and a `.` for each hole,
/// with `/` between rows and a space between layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The tiles, in the order of their first cells.
    pub tiles: Vec<Tile>,
    extent: [i32; 3],
    /// The tile on each cell of the box around the board.
    owners: Vec<Option<usize>>,
}

impl Solution {
    /// The rows, columns and layers of the box around the board.
    pub fn extent(&self) -> [i32; 3] {
        self.extent
    }

    /// The tile that covers `cell`, unless that is off the board.
    pub fn tile_at(&self, cell: Cell) -> Option<&Tile> {
        self.owner(cell).map(|tile| &self.tiles[tile])
    }

    fn owner(&self, cell: Cell) -> Option<usize> {
        let is_inside = (0..3).all(|axis| (0..self.extent[axis]).contains(&cell[axis]));
        is_inside.then(|| self.owners[place(cell, self.extent)])?
    }

    /// The tiles before `tile` that touch it.
    fn earlier_neighbours(&self, tile: usize) -> Vec<&Tile> {
        let beside = |&[r, c, l]: &Cell| {
            [
                [r - 1, c, l],
                [r + 1, c, l],
                [r, c - 1, l],
                [r, c + 1, l],
                [r, c, l - 1],
                [r, c, l + 1],
            ]
        };
        let owners =
            self.tiles[tile].cells.iter().flat_map(beside).filter_map(|cell| self.owner(cell));
        owners.filter(|&other| other < tile).map(|other| &self.tiles[other]).collect()
    }
}

impl Tiling {
    /// The filled board that a solution of the [model](Self::model) stands for.
    ///
    /// # Panics
    ///
    /// If the model has no such option.
    pub fn decode(&self, cover: &[OptionId]) -> Solution {
        let mut placed = Vec::from_iter(cover.iter().map(|option| {
            let placement = &self.placements[option.index()];
            let mut cells =
                Vec::from_iter(placement.cells.iter().map(|&cell| self.board.cells[cell as usize]));
            cells.sort_unstable();
            (cells, placement.piece)
        }));
        placed.sort_unstable();
        let extent = self.board.shape.extent();
        let mut solution =
            Solution { tiles: Vec::new(), extent, owners: vec![None; volume(extent)] };
        let initials = self.initials();
        let spares = SYMBOLS.iter().copied().map(char::from);
        let spares = Vec::from_iter(spares.filter(|&symbol| !initials.contains(&Some(symbol))));

        for (index, (cells, piece)) in placed.into_iter().enumerate() {
            cells.iter().for_each(|&cell| solution.owners[place(cell, extent)] = Some(index));
            let name = self.pieces[piece].name.clone();
            solution.tiles.push(Tile { piece: name, cells, symbol: '?', colour: COLOURS[0] });
            let neighbours = solution.earlier_neighbours(index);
            let spare = || {
                pick(&spares, index, |symbol| neighbours.iter().any(|tile| tile.symbol == symbol))
            };
            let symbol = initials[piece].or_else(spare);
            let colour =
                pick(&COLOURS, piece, |colour| neighbours.iter().any(|tile| tile.colour == colour));
            let tile = &mut solution.tiles[index];
            (tile.symbol, tile.colour) =
                (symbol.unwrap_or(tile.symbol), colour.unwrap_or(tile.colour));
        }
        solution
    }

    /// The initial of each piece that is used at most once, if no earlier piece has taken it.
    fn initials(&self) -> Vec<Option<char>> {
        let mut free = SYMBOLS.to_vec();
        let initials = self.pieces.iter().map(|piece| {
            let place =
                free.iter().position(|symbol| piece.name.as_bytes().first() == Some(symbol));
            place.filter(|_| *piece.copies.end() == 1).map(|place| free.swap_remove(place).into())
        });
        initials.collect()
    }
}

/// The first of `choices` that is not taken, going round from `start`.
fn pick<T: Copy>(choices: &[T], start: usize, is_taken: impl Fn(T) -> bool) -> Option<T> {
    (0..choices.len())
        .map(|step| choices[(start + step) % choices.len()])
        .find(|&choice| !is_taken(choice))
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [rows, columns, layers] = self.extent;
        let symbol = |cell| self.tile_at(cell).map_or('.', |tile| tile.symbol);
        let layer = |layer| {
            let row =
                |row| String::from_iter((0..columns).map(|column| symbol([row, column, layer])));
            Vec::from_iter((0..rows).map(row)).join("/")
        };
        f.write_str(&Vec::from_iter((0..layers).map(layer)).join(" "))
    }
}
