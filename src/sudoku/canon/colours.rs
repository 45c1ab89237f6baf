//! Colours for a grid's lines, boxes and digits that no disguise changes.
//!
//! A colour is a hash of the colours around it, summed so that their order does not matter.
//! Two lines of one colour by chance only cost the search a branch.

use std::num::Wrapping;

use super::transform::MOST_LINES;
use crate::sudoku::{BoxShape, Grid};

pub type Colour = Wrapping<u64>;

/// A given, as the things that it joins.
pub struct Clue {
    row: u8,
    column: u8,
    block: u8,
    digit: u8,
}

impl Clue {
    pub fn all(grid: &Grid, boxes: BoxShape) -> Vec<Self> {
        let mut clues = Vec::with_capacity(grid.values().len());
        for (row, values) in (0..).zip(grid.values().chunks_exact(grid.size())) {
            for (column, &value) in (0..).zip(values).filter(|&(_, &value)| value != 0) {
                let block = row / boxes.rows * boxes.rows + column / boxes.columns;
                clues.push(Self { row, column, block, digit: value - 1 });
            }
        }
        clues
    }
}

/// The colour of everything in a grid.
#[derive(Clone, Default)]
pub struct Colours {
    /// The rows, then the columns.
    pub lines: [[Colour; MOST_LINES]; 2],
    blocks: [Colour; MOST_LINES],
    digits: [Colour; MOST_LINES],
}

/// Scrambles a colour, so that sums of different colours differ.
pub fn mix(colour: Colour) -> Colour {
    let spread = (colour + Wrapping(0x9e37_79b9_7f4a_7c15)) * Wrapping(0xbf58_476d_1ce4_e5b9);
    (spread ^ spread >> 32) * Wrapping(0x94d0_49bb_1331_11eb)
}

/// The colour of some lines taken together.
pub fn blend(lines: &[Colour]) -> Colour {
    lines.iter().sum()
}

impl Colours {
    /// The colours to start from.
    pub fn new(grid: &Grid, boxes: BoxShape) -> Self {
        let mut colours = Self::default();
        if grid.is_full() {
            colours.add_cycles(grid, boxes);
        }
        colours
    }

    /// All lines of a solved grid look alike to [`refine`](Self::refine). What tells them apart
    /// is the cycles in which a line's digits map to those of its neighbours.
    fn add_cycles(&mut self, grid: &Grid, boxes: BoxShape) {
        let size = grid.size();
        let sides = [(boxes.rows, size, 1), (boxes.columns, 1, size)];
        for (lines, (width, across, along)) in self.lines.iter_mut().zip(sides) {
            let digits = |line: usize| grid.values()[line * across..].iter().step_by(along);
            for line in 0..size {
                for other in line - line % usize::from(width)..line {
                    let cycles = cycle_colour(digits(line).zip(digits(other)).take(size), size);
                    lines[line] += cycles;
                    lines[other] += cycles;
                }
            }
        }
    }

    /// Gives everything a new colour, from its own and those of what its clues join it to.
    pub fn refine(&mut self, clues: &[Clue], boxes: BoxShape) {
        let size = boxes.size();
        for (lines, width) in self.lines.iter_mut().zip([boxes.rows, boxes.columns]) {
            for chute in lines[..size].chunks_exact_mut(width.into()) {
                let together = mix(blend(chute));
                chute.iter_mut().for_each(|line| *line = mix(*line + together));
            }
        }
        let old = self.clone();
        for clue in clues {
            let [row, column, block, digit] =
                [clue.row, clue.column, clue.block, clue.digit].map(usize::from);
            let place = old.lines[0][row] + old.lines[1][column] + old.blocks[block] * Wrapping(3);
            let colour = mix(place + old.digits[digit] * Wrapping(5));
            self.lines[0][row] += colour;
            self.lines[1][column] += colour;
            self.blocks[block] += colour;
            self.digits[digit] += colour;
        }
    }
}

/// A colour for the lengths of the cycles in a map of digits, unless it is not one to one.
fn cycle_colour<'a>(pairs: impl Iterator<Item = (&'a u8, &'a u8)>, size: usize) -> Colour {
    let (mut next, mut sources, mut targets) = ([0; MOST_LINES + 1], 0u32, 0u32);
    for (&from, &to) in pairs {
        next[usize::from(from)] = to;
        sources |= 1 << from;
        targets |= 1 << to;
    }
    let (mut colour, mut unvisited) = (Wrapping(0), sources & targets);
    if unvisited.count_ones() as usize != size {
        return colour;
    }
    while unvisited != 0 {
        let (mut digit, mut length) = (unvisited.trailing_zeros() as usize, 0);
        while unvisited >> digit & 1 == 1 {
            unvisited ^= 1 << digit;
            digit = next[digit].into();
            length += 1;
        }
        colour += mix(Wrapping(length));
    }
    colour
}
