//! Writes a document as PDF.

use std::hash::{BuildHasher, Hash};
use std::io::Read;

use flate2::Compression;
use flate2::bufread::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, Stream, TextStr};
use rustc_hash::{FxBuildHasher, FxHashMap};
use subsetter::GlyphRemapper;

use super::Document;
use super::font::Metrics;
use super::shape::{Align, Ink, Point, Shape, rounded};

const FONT_NAME: Name<'_> = Name(b"F");
/// A font's measurements are in thousandths of its size.
const GLYPH_SPACE: f32 = 1000.0;

pub(super) fn write(document: &Document<'_>) -> Vec<u8> {
    let (mut pdf, mut ids) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, font] = std::array::from_fn(|_| ids.bump());
    let metrics = document.font.metrics();
    let mut glyphs = Glyphs::new(&metrics);
    let [width, height] = document.size;

    let mut pages = Vec::new();
    for index in document.pages.clone() {
        let (page, contents) = (ids.bump(), ids.bump());
        let mut content = Content::new();
        // PDF measures upwards from the bottom of the page.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        for shape in (document.paint)(index, &metrics) {
            paint(&mut content, shape, &mut glyphs);
        }
        compressed(&mut pdf, contents, &content.finish(), |_| {});
        pages.push(page);
        let mut page = pdf.page(page);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pair(FONT_NAME, font);
    }

    glyphs.embed(document.font.bytes(), &mut pdf, font, &mut ids);
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(document.title)).producer(TextStr("pavane"));
    pdf.finish()
}

fn paint(content: &mut Content, shape: Shape, glyphs: &mut Glyphs<'_>) {
    let level = |byte: u8| rounded(f32::from(byte) / 255.0);
    let set_ink = |content: &mut Content, ink, [grey_operator, rgb_operator]: [&str; 2]| {
        match ink {
            Ink::Grey(grey) => content.op(grey_operator).operand(level(grey)),
            Ink::Rgb(rgb) => content.op(rgb_operator).operands(rgb.map(level)),
        };
    };
    let (for_fills, for_strokes) = (["g", "rg"], ["G", "RG"]);
    match shape {
        Shape::Fill(polygons, ink) => {
            set_ink(content, ink, for_fills);
            trace(content, &polygons).fill_nonzero();
        }
        Shape::Stroke(polygons, pen) => {
            set_ink(content, pen.ink, for_strokes);
            content.set_line_width(rounded(pen.width)).set_dash_pattern(pen.dash.map(rounded), 0.0);
            trace(content, &polygons).stroke();
        }
        Shape::Text { text, at: [x, y], size, align, ink } => {
            let width = glyphs.metrics.width(&text) * size;
            let left = match align {
                Align::Left => x,
                Align::Centre => x - width / 2.0,
                Align::Right => x - width,
            };
            let codes: Vec<u8> = text.chars().flat_map(|c| glyphs.code(c).to_be_bytes()).collect();
            set_ink(content, ink, for_fills);
            content
                .begin_text()
                .set_font(FONT_NAME, rounded(size))
                .set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(left), rounded(y)])
                .show(Str(&codes))
                .end_text();
        }
    }
}

fn trace<'a>(content: &'a mut Content, polygons: &[Vec<Point>]) -> &'a mut Content {
    for polygon in polygons {
        for (place, point) in polygon.iter().enumerate() {
            let [x, y] = point.map(rounded);
            if place == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
        if polygon.len() > 2 {
            content.close_path();
        }
    }
    content
}

/// Writes a stream, to whose dictionary `describe` may add.
fn compressed(pdf: &mut Pdf, id: Ref, bytes: &[u8], describe: impl FnOnce(&mut Stream<'_>)) {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::new(3)).read_to_end(&mut packed).expect("it is in memory");
    describe(pdf.stream(id, &packed).filter(Filter::FlateDecode));
}

/// The part of a font that a document uses. Code 0 is the box that stands for what it lacks.
struct Glyphs<'a> {
    metrics: &'a Metrics<'a>,
    subset: GlyphRemapper,
    codes: FxHashMap<char, u16>,
    /// A character for each code.
    characters: Vec<char>,
}

impl<'a> Glyphs<'a> {
    const SYSTEM: SystemInfo<'static> =
        SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

    fn new(metrics: &'a Metrics<'a>) -> Self {
        let (subset, codes) = (GlyphRemapper::new(), FxHashMap::default());
        Self { metrics, subset, codes, characters: vec![char::REPLACEMENT_CHARACTER] }
    }

    fn code(&mut self, c: char) -> u16 {
        *self.codes.entry(c).or_insert_with(|| {
            let code = self.subset.remap(self.metrics.glyph(c).unwrap_or(0));
            if usize::from(code) == self.characters.len() {
                self.characters.push(c);
            }
            code
        })
    }

    /// Writes the font as object `font`, with the map that lets a reader search and copy its text.
    fn embed(&self, bytes: &[u8], pdf: &mut Pdf, font: Ref, ids: &mut Ref) {
        let [descendant, descriptor, file, map] = std::array::from_fn(|_| ids.bump());
        let Metrics(face) = self.metrics;
        let is_true_type = face.tables().glyf.is_some();
        let name = format!("{}+{}", tag(&self.characters), self.metrics.family().replace(' ', ""));
        let name = Name(name.as_bytes());

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(map);

        let mut writer = pdf.cid_font(descendant);
        writer.base_font(name).system_info(Self::SYSTEM).font_descriptor(descriptor);
        match is_true_type {
            true => writer.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
            false => writer.subtype(CidFontType::Type0),
        };
        let widths = self.characters[1..].iter().map(|&c| self.metrics.advance(c) * GLYPH_SPACE);
        writer.widths().consecutive(0, [GLYPH_SPACE].into_iter().chain(widths));
        writer.finish();

        let scale = |units: i16| self.metrics.scale(units) * GLYPH_SPACE;
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scale(x_min), scale(y_min), scale(x_max), scale(y_max)))
            .italic_angle(face.italic_angle())
            .ascent(scale(face.ascender()))
            .descent(scale(face.descender()))
            .cap_height(self.metrics.digit_height() * GLYPH_SPACE)
            // The format requires a stem's width, which fonts do not record; 0 says so.
            .stem_v(0.0)
            .pair(Name(if is_true_type { b"FontFile2" } else { b"FontFile3" }), file);

        let subset = subsetter::subset(bytes, 0, &self.subset).expect("every glyph was tried");
        compressed(pdf, file, &subset, |stream| {
            match is_true_type {
                true => stream.pair(Name(b"Length1"), subset.len() as i32),
                false => stream.pair(Name(b"Subtype"), Name(b"OpenType")),
            };
        });

        let mut unicode = UnicodeCmap::<u16>::new(Name(b"Custom"), Self::SYSTEM);
        (0..=u16::MAX).zip(&self.characters).for_each(|(code, &c)| unicode.pair(code, c));
        pdf.cmap(map, &unicode.finish());
    }
}

/// Six capitals that tell one subset of a font from another, when files are merged.
fn tag(subset: impl Hash) -> String {
    let hash = FxBuildHasher.hash_one(subset).to_le_bytes();
    hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
}
