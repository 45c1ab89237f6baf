//! Pages of shapes, ready to be written in either format.

use std::rc::Rc;

use super::font::{Font, Metrics};
use super::shape::Shape;
use super::{pdf, svg};

/// Gives the shapes of a page, by its index.
type Painter<'a> = dyn Fn(usize, &Metrics<'_>) -> Vec<Shape> + 'a;

/// One or more pages of one size. Each is drawn only when it is written.
#[derive(Clone)]
pub struct Document<'a> {
    /// The width and height of a page, in points.
    pub(super) size: [f32; 2],
    pub(super) font: &'a Font,
    pub(super) title: &'a str,
    pub(super) pages: std::ops::Range<usize>,
    pub(super) paint: Rc<Painter<'a>>,
}

impl Document<'_> {
    /// Each page as a document of its own.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = Self> {
        self.pages.clone().map(|page| Self { pages: page..page + 1, ..self.clone() })
    }

    /// The document as a PDF file, with its font embedded.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(self)
    }

    /// The document as an SVG file. SVG has no pages, so each stands below the one before.
    pub fn svg(&self) -> String {
        svg::write(self)
    }
}
