//! Arranges captioned pictures on pages.

use std::rc::Rc;

use super::font::{Font, Metrics};
use super::shape::{Align, Frame, Ink, Shape};
use super::{Document, Entry, sudoku};

const MILLIMETRE: f32 = 72.0 / 25.4;
const MARGIN: f32 = 18.0 * MILLIMETRE;
/// The space between two pictures.
const GUTTER: f32 = 9.0 * MILLIMETRE;
const HEADING_SIZE: f32 = 18.0;
const PAGE_NUMBER_SIZE: f32 = 9.0;
/// The height of a line of text with the space below it, for a size of 1.
const LEADING: f32 = 1.6;

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// One picture, 10 cm wide, with no margin, heading or page number: to place in a layout.
    Cropped,
}

/// How many pictures share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PerPage {
    One = 1,
    Two = 2,
    Four = 4,
    Six = 6,
    Twelve = 12,
}

impl PerPage {
    /// The most grids with `size` rows that leave a pencil room to write, up to four.
    pub fn for_puzzles(size: usize) -> Self {
        match size {
            ..=9 => Self::Four,
            10..=12 => Self::Two,
            _ => Self::One,
        }
    }

    /// The most grids with `size` rows that can still be read, up to six.
    pub fn for_answers(size: usize) -> Self {
        if size <= 16 { Self::Six } else { Self::Two }
    }

    fn columns(self) -> usize {
        (self as usize).isqrt()
    }
}

/// How pictures are set on pages.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The size of the pages. The default is A4.
    pub paper: Paper,
    /// The puzzles or tilings on a page. The default is one.
    pub per_page: PerPage,
    /// The answers on a page. The default is six.
    pub answers_per_page: PerPage,
    /// The heading of each page of puzzles or tilings; none by default.
    pub title: String,
    /// The heading of each page of answers.
    pub answers_title: String,
    /// What to show for the digits from 1 upwards. A digit with no symbol is shown as its number.
    pub symbols: Vec<char>,
    /// The typeface of all text.
    pub font: Font,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            per_page: PerPage::One,
            answers_per_page: PerPage::Six,
            title: String::new(),
            answers_title: "Answers".into(),
            symbols: Vec::new(),
            font: Font::default(),
        }
    }
}

/// Something to draw under a caption.
pub(super) trait Picture {
    /// The texts at the left and at the right above it. Either may be empty.
    fn caption(&self) -> [&str; 2];

    /// Draws it to fill `frame`.
    fn draw(&self, frame: Frame, metrics: &Metrics<'_>, shapes: &mut Vec<Shape>);
}

/// Pictures that start on a fresh page.
pub(super) struct Section<'a> {
    pub heading: &'a str,
    pub per_page: PerPage,
    pub pictures: Vec<Box<dyn Picture + 'a>>,
}

impl Layout {
    /// The puzzles of `entries`, and then on pages of their own the answers of those that have one.
    pub fn puzzles<'a>(&'a self, entries: &'a [Entry]) -> Document<'a> {
        let section = |heading, per_page, answers| Section {
            heading,
            per_page,
            pictures: sudoku::pictures(entries, answers, &self.symbols),
        };
        let puzzles = section(&self.title, self.per_page, false);
        self.document(1.0, vec![puzzles, section(&self.answers_title, self.answers_per_page, true)])
    }

    /// Every picture is `aspect` times as high as it is wide. With none, there is one blank page.
    pub(super) fn document<'a>(&'a self, aspect: f32, sections: Vec<Section<'a>>) -> Document<'a> {
        let mut pictures = sections.iter().flat_map(|section| &section.pictures);
        let captioned = pictures.any(|picture| picture.caption() != ["", ""]);
        let sheet = Sheet { paper: self.paper, aspect, captioned };
        let mut pages = Vec::new();
        for (index, section) in sections.iter().enumerate() {
            let per_page = if self.paper == Paper::Cropped { 1 } else { section.per_page as usize };
            let starts = (0..section.pictures.len()).step_by(per_page);
            pages.extend(starts.map(|start| (index, start)));
        }
        Document {
            size: sheet.size(),
            font: &self.font,
            title: &self.title,
            pages: 0..pages.len().max(1),
            paint: Rc::new(move |page, metrics| {
                let Some(&(section, start)) = pages.get(page) else { return Vec::new() };
                let number = (pages.len() > 1).then_some(page + 1);
                sheet.paint(&sections[section], start, number, metrics)
            }),
        }
    }
}

/// What the pages of a document have in common.
#[derive(Clone, Copy)]
struct Sheet {
    paper: Paper,
    aspect: f32,
    captioned: bool,
}

impl Sheet {
    const CROPPED_WIDTH: f32 = 100.0 * MILLIMETRE;
    /// Room for the outer half of a picture's border.
    const CROPPED_MARGIN: f32 = 2.0;

    fn size(self) -> [f32; 2] {
        match self.paper {
            Paper::A4 => [210.0 * MILLIMETRE, 297.0 * MILLIMETRE],
            Paper::Letter => [612.0, 792.0],
            Paper::Cropped => {
                let width = Self::CROPPED_WIDTH - 2.0 * Self::CROPPED_MARGIN;
                let height = width * self.aspect + self.caption_size(width) * LEADING;
                [Self::CROPPED_WIDTH, height + 2.0 * Self::CROPPED_MARGIN]
            }
        }
    }

    fn caption_size(self, width: f32) -> f32 {
        if self.captioned { (width / 22.0).clamp(8.0, 13.0) } else { 0.0 }
    }

    /// The shapes of the page that starts with the picture at `start`.
    fn paint(
        self,
        section: &Section<'_>,
        start: usize,
        number: Option<usize>,
        metrics: &Metrics<'_>,
    ) -> Vec<Shape> {
        let mut page = Page { sheet: self, metrics, shapes: Vec::new() };
        let [width, height] = self.size();
        let inside = |margin: f32| Frame {
            x: margin,
            y: margin,
            width: width - 2.0 * margin,
            height: height - 2.0 * margin,
        };
        if self.paper == Paper::Cropped {
            page.place(&*section.pictures[start], inside(Self::CROPPED_MARGIN));
            return page.shapes;
        }

        let mut body = inside(MARGIN);
        if page.write(section.heading, body, HEADING_SIZE, Align::Centre) > 0.0 {
            body.y += HEADING_SIZE + GUTTER / 2.0;
            body.height -= HEADING_SIZE + GUTTER / 2.0;
        }
        if let Some(number) = number {
            let foot = Frame { y: height - MARGIN + PAGE_NUMBER_SIZE, ..body };
            page.write(&number.to_string(), foot, PAGE_NUMBER_SIZE, Align::Centre);
        }
        let (count, columns) = (section.per_page as usize, section.per_page.columns());
        let across = (body.width + GUTTER) / columns as f32;
        let down = (body.height + GUTTER) / (count / columns) as f32;
        for (place, picture) in section.pictures[start..].iter().take(count).enumerate() {
            let x = body.x + across * (place % columns) as f32;
            let y = body.y + down * (place / columns) as f32;
            page.place(&**picture, Frame { x, y, width: across - GUTTER, height: down - GUTTER });
        }
        page.shapes
    }
}

/// A page that is being drawn.
struct Page<'a> {
    sheet: Sheet,
    metrics: &'a Metrics<'a>,
    shapes: Vec<Shape>,
}

impl Page<'_> {
    /// Draws `picture` and its caption as large as they fit, in the middle of `slot`.
    fn place(&mut self, picture: &dyn Picture, slot: Frame) {
        let size = self.sheet.caption_size(slot.width);
        let width = slot.width.min((slot.height - size * LEADING) / self.sheet.aspect);
        let height = width * self.sheet.aspect;
        let top = slot.y + (slot.height - height - size * LEADING) / 2.0;
        let line = Frame { x: slot.x + (slot.width - width) / 2.0, y: top, width, height };

        // The note may take half of the line, and whatever more the label leaves it.
        let [label, note] = picture.caption();
        let spare = (width - (self.metrics.width(label) + 1.0) * size).max(width / 2.0);
        let right = Frame { x: line.x + width - spare, width: spare, ..line };
        let taken = self.write(note, right, size, Align::Right);
        self.write(label, Frame { width: width - taken - size / 2.0, ..line }, size, Align::Left);
        picture.draw(Frame { y: top + size * LEADING, ..line }, self.metrics, &mut self.shapes);
    }

    /// Fits a user's `text` along the top of `frame`, and returns its width.
    fn write(&mut self, text: &str, frame: Frame, size: f32, align: Align) -> f32 {
        let (text, fitted) = self.metrics.fit(text, size, frame.width.max(2.0 * size));
        let width = self.metrics.width(&text) * fitted;
        let x = match align {
            Align::Left => frame.x,
            Align::Centre => frame.x + frame.width / 2.0,
            Align::Right => frame.x + frame.width,
        };
        if !text.is_empty() {
            let at = [x, frame.y + size];
            self.shapes.push(Shape::Text { text, at, size: fitted, align, ink: Ink::BLACK });
        }
        width
    }
}
