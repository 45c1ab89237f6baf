//! Writes a document as SVG.

use svg::Node;
use svg::node::element::path::Data;
use svg::node::element::{Element, Group, Path, Rectangle};
use svg::node::{Blob, Text};

use super::Document;
use super::shape::{Align, Ink, Point, Shape, rounded};

pub(super) fn write(document: &Document<'_>) -> String {
    let metrics = document.font.metrics();
    let [width, height] = document.size.map(rounded);
    let full_height = rounded(height * document.pages.len() as f32);
    let mut file = svg::Document::new()
        .set("width", format!("{width}pt"))
        .set("height", format!("{full_height}pt"))
        .set("viewBox", (0, 0, width, full_height))
        .set("font-family", format!("'{}', Verdana, sans-serif", metrics.family()));
    for (place, page) in document.pages.clone().enumerate() {
        let mut group = Group::new()
            .set("id", format!("page-{}", page + 1))
            .set("transform", format!("translate(0 {})", rounded(height * place as f32)))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
        for shape in (document.paint)(page, &metrics) {
            group.append(element(shape));
        }
        // As text, a page takes a small part of the memory that its elements do.
        file.append(Blob::new(group.to_string()));
    }
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{file}\n")
}

fn element(shape: Shape) -> Box<dyn Node> {
    match shape {
        Shape::Fill(polygons, ink) => path(&polygons).set("fill", colour(ink)).into(),
        Shape::Stroke(polygons, pen) => {
            let mut path = path(&polygons)
                .set("fill", "none")
                .set("stroke", colour(pen.ink))
                .set("stroke-width", rounded(pen.width));
            if let Some(dash) = pen.dash {
                path.assign("stroke-dasharray", rounded(dash));
            }
            path.into()
        }
        Shape::Text { text, at: [x, y], size, align, ink } => {
            let anchor = match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            };
            // The crate's own text element would put line breaks around the text.
            let mut element = Element::new("text");
            element.assign("x", rounded(x));
            element.assign("y", rounded(y));
            element.assign("font-size", rounded(size));
            element.assign("text-anchor", anchor);
            element.assign("fill", colour(ink));
            element.append(Text::new(text));
            element.into()
        }
    }
}

fn path(polygons: &[Vec<Point>]) -> Path {
    let mut data = Data::new();
    for polygon in polygons {
        for (place, &[x, y]) in polygon.iter().enumerate() {
            let point = (rounded(x), rounded(y));
            data = if place == 0 { data.move_to(point) } else { data.line_to(point) };
        }
        if polygon.len() > 2 {
            data = data.close();
        }
    }
    Path::new().set("d", data)
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = match ink {
        Ink::Grey(grey) => [grey; 3],
        Ink::Rgb(rgb) => rgb,
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
