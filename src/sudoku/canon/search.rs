//! Finds the canonical arrangement: sort the lines by colour, and try each way to break a tie.
//!
//! Every choice here depends only on colours, so all disguises of a grid reach the same set of
//! arrangements, and the least of them is canonical. Most grids reach just one.

use std::num::Wrapping;
use std::ops::Range;

use super::colours::{Clue, Colour, Colours, blend, mix};
use super::transform::Transform;
use crate::sudoku::{BoxShape, Grid};

/// Refinements between two looks for ties: enough to settle most puzzles at the first look.
const REFINEMENTS: usize = 3;
/// Up to 9x9 the group itself bounds the search. Above, it gives up after this many branches.
const MOST_BRANCHES_ABOVE_9X9: usize = 20_000;

/// The canonical form of `grid`, unless it is large and has too many ties.
pub fn least(grid: &Grid, boxes: BoxShape) -> Option<Grid> {
    let branches_left = if grid.size() > 9 { MOST_BRANCHES_ABOVE_9X9 } else { usize::MAX };
    let mut search = Search { grid, boxes, clues: Clue::all(grid, boxes), branches_left };
    search.least_below(Colours::new(grid, boxes))
}

struct Search<'a> {
    grid: &'a Grid,
    boxes: BoxShape,
    clues: Vec<Clue>,
    branches_left: usize,
}

/// A line, or a whole band or stack, that has the colour of one that it could change places with.
struct Tie {
    colour: Colour,
    side: usize,
    lines: Range<usize>,
}

impl Search<'_> {
    /// Recurses at most once for each line, band and stack.
    fn least_below(&mut self, mut colours: Colours) -> Option<Grid> {
        self.branches_left = self.branches_left.checked_sub(1)?;
        let ties = self.settle(&mut colours);
        let Some(first) = ties.iter().map(|tie| tie.colour).min() else {
            return self.sorted(&colours);
        };
        let mut arrangements = Vec::new();
        for tie in ties.into_iter().filter(|tie| tie.colour == first) {
            let mut colours = colours.clone();
            colours.lines[tie.side][tie.lines].iter_mut().for_each(|line| *line = mix(*line));
            arrangements.push(self.least_below(colours)?);
        }
        arrangements.into_iter().min()
    }

    /// Refines the colours for as long as that breaks ties, and returns those that are left.
    fn settle(&self, colours: &mut Colours) -> Vec<Tie> {
        let mut before = usize::MAX;
        loop {
            (0..REFINEMENTS).for_each(|_| colours.refine(&self.clues, self.boxes));
            let ties = self.ties(colours);
            if ties.is_empty() || ties.len() >= before {
                return ties;
            }
            before = ties.len();
        }
    }

    fn ties(&self, colours: &Colours) -> Vec<Tie> {
        let mut ties = Vec::new();
        for (side, width) in self.widths().into_iter().enumerate() {
            let lines = &colours.lines[side][..self.boxes.size()];
            for (first, chute) in (0..).step_by(width).zip(lines.chunks_exact(width)) {
                let colour = blend(chute);
                if lines.chunks_exact(width).filter(|&other| blend(other) == colour).count() > 1 {
                    ties.push(Tie { colour, side, lines: first..first + width });
                }
                for (line, &colour) in (first..).zip(chute) {
                    // The order of identical lines makes no difference.
                    let rivals = |other: usize| {
                        other != line && lines[other] == colour && self.differ(side, line, other)
                    };
                    if (first..first + width).any(rivals) {
                        ties.push(Tie { colour, side, lines: line..line + 1 });
                    }
                }
            }
        }
        ties
    }

    /// The rows of a band and the columns of a stack.
    fn widths(&self) -> [usize; 2] {
        [self.boxes.rows, self.boxes.columns].map(usize::from)
    }

    fn differ(&self, side: usize, line: usize, other: usize) -> bool {
        let (size, values) = (self.boxes.size(), self.grid.values());
        let (across, along) = if side == 0 { (size, 1) } else { (1, size) };
        (0..size).any(|k| values[line * across + k * along] != values[other * across + k * along])
    }

    /// The grid with its lines in the order of their colours, among which no tie is left.
    fn sorted(&self, colours: &Colours) -> Option<Grid> {
        let size = self.boxes.size();
        let mut lines = Transform::IDENTITY.lines;
        for ((order, colours), width) in lines.iter_mut().zip(&colours.lines).zip(self.widths()) {
            let mut keys = colours.map(|colour| (Wrapping(0), colour));
            for (keys, chute) in keys.chunks_mut(width).zip(colours[..size].chunks(width)) {
                let colour = blend(chute);
                keys.iter_mut().for_each(|key| key.0 = colour);
            }
            order[..size].sort_unstable_by_key(|&line| keys[usize::from(line)]);
        }
        let [rows, columns] = colours.lines.each_ref().map(|lines| blend(&lines[..size]));
        let is_square = self.boxes.rows == self.boxes.columns;
        [(false, !is_square || rows <= columns), (true, is_square && columns <= rows)]
            .into_iter()
            .filter(|&(_, is_tried)| is_tried)
            .map(|(transposed, _)| Transform { lines, transposed }.normalise(self.grid))
            .min()
    }
}
