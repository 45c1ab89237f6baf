//! Draws filled boards, with the layers of a solid one side by side.

use super::font::Metrics;
use super::layout::{Picture, Section};
use super::outline::Lattice;
use super::shape::{Align, Frame, Ink, Pen, Shape};
use super::{Document, Layout};
use crate::models::tiling::Solution;

/// Half the gap between two tiles, as a fraction of a cell.
const INSET: f32 = 0.045;
/// More layers than this are set in rows.
const LAYERS_IN_A_ROW: i32 = 5;

impl Layout {
    /// Pictures of `solutions`, which are of one board, numbered if there are several.
    pub fn tilings<'a>(&'a self, solutions: &'a [Solution]) -> Document<'a> {
        let picture = |(solution, number): (&'a Solution, usize)| {
            let label = if solutions.len() > 1 { number.to_string() } else { String::new() };
            Box::new(BoardPicture { solution, label }) as Box<dyn Picture>
        };
        let pictures = solutions.iter().zip(1..).map(picture).collect();
        let [width, height] = solutions.first().map_or([1, 1], size);
        let section = Section { heading: &self.title, per_page: self.per_page, pictures };
        self.document(height as f32 / width as f32, vec![section])
    }
}

fn layers_across(layers: i32) -> i32 {
    layers.min(LAYERS_IN_A_ROW.max(layers.isqrt()))
}

/// The width and height of a picture in cells, with one between layers.
fn size(solution: &Solution) -> [i32; 2] {
    let [rows, columns, layers] = solution.extent();
    let across = layers_across(layers);
    [across * (columns + 1) - 1, (layers + across - 1) / across * (rows + 1) - 1]
}

struct BoardPicture<'a> {
    solution: &'a Solution,
    label: String,
}

impl Picture for BoardPicture<'_> {
    fn caption(&self) -> [&str; 2] {
        [&self.label, ""]
    }

    fn draw(&self, frame: Frame, metrics: &Metrics<'_>, shapes: &mut Vec<Shape>) {
        let [rows, columns, layers] = self.solution.extent();
        let across = layers_across(layers);
        let side = frame.width / size(self.solution)[0] as f32;
        let lattice = Lattice { origin: [frame.x, frame.y], side };
        for tile in &self.solution.tiles {
            let squares = tile.cells.iter().map(|&[row, column, layer]| {
                [layer % across * (columns + 1) + column, layer / across * (rows + 1) + row]
            });
            let outline = lattice.outline(squares.clone(), INSET);
            shapes.push(Shape::Fill(outline.clone(), Ink::Rgb(tile.colour)));
            shapes.push(Shape::Stroke(outline, Pen::solid(side / 30.0, Ink::BLACK)));
            // In a solid, only its letter shows which parts belong to one tile.
            shapes.extend(squares.filter(|_| layers > 1).map(|square| Shape::Text {
                text: tile.symbol.into(),
                at: lattice.point(square, [0.5, 0.5 + metrics.digit_height() / 4.0]),
                size: side / 2.0,
                align: Align::Centre,
                ink: Ink::BLACK,
            }));
        }
    }
}
