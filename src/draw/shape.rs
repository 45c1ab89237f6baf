//! The shapes that every picture is made of.

/// A position in points (1/72 inch), from the top left corner of the page.
pub(super) type Point = [f32; 2];

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Frame {
    pub fn corners(self) -> Vec<Point> {
        let Self { x, y, width, height } = self;
        vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// From black at 0 to white at 255. Unlike equal parts of red, green and blue, a press prints
    /// it from one plate.
    Grey(u8),
    Rgb([u8; 3]),
}

impl Ink {
    pub const BLACK: Self = Self::Grey(0);
    pub const WHITE: Self = Self::Grey(255);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pen {
    pub width: f32,
    pub ink: Ink,
    /// The length of each dash and of each gap.
    pub dash: Option<f32>,
}

impl Pen {
    pub fn solid(width: f32, ink: Ink) -> Self {
        Self { width, ink, dash: None }
    }
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// Later shapes cover earlier ones.
#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// The inside of polygons. One that runs the other way round is a hole.
    Fill(Vec<Vec<Point>>, Ink),
    /// The edges of polygons. A polygon of two points is a line.
    Stroke(Vec<Vec<Point>>, Pen),
    /// One line of text, on its baseline, with no control characters.
    Text { text: String, at: Point, size: f32, align: Align, ink: Ink },
}

/// `length` to a hundredth of a point, which no printer can tell from it and is shorter to write.
pub(super) fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
