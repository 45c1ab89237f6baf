//! The written forms of variants: rule names, maps of regions and killer cages.

use super::draft::Draft;
use super::token::{Token, is_digits};
use crate::sudoku::{BoxShape, Cage, Cell, Grid};

/// The rules that an input names or draws for one puzzle.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stated {
    pub boxes: Option<BoxShape>,
    pub diagonals: bool,
    pub windows: bool,
    pub jigsaw: bool,
    pub killer: bool,
}

impl Stated {
    /// Adds the rules in a list such as `diagonal windoku 3x2`.
    pub fn with_words(mut self, text: &str) -> Result<Self, String> {
        for word in words(&text.to_ascii_lowercase()) {
            match word {
                "classic" | "standard" | "normal" => {}
                "diagonal" | "x" => self.diagonals = true,
                "windoku" | "hyper" => self.windows = true,
                "jigsaw" => self.jigsaw = true,
                "killer" => self.killer = true,
                _ => {
                    self.boxes =
                        Some(box_shape(word).ok_or(format!("no rule is called {word:.20}"))?)
                }
            }
        }
        Ok(self)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn box_shape(text: &str) -> Option<BoxShape> {
    let (rows, columns) = text.split_once('x')?;
    Some(BoxShape { rows: rows.parse().ok()?, columns: columns.parse().ok()? })
}

/// The cells as the labels of a map, unless one of them is a blank.
pub(super) fn labels(tokens: &[Token]) -> Option<Vec<u32>> {
    let label = |token: &Token| match *token {
        Token::Symbol(symbol) => Some(symbol.into()),
        Token::Number(number) => number.checked_add(256),
        _ => None,
    };
    tokens.iter().map(label).collect()
}

/// Whether labels lie in patches of about `size`, as those of a map do, even a damaged one.
/// In a solution no neighbours are equal, and in a puzzle the zeros far outnumber the rest.
pub(super) fn is_map(labels: &[u32], size: usize) -> bool {
    let equal =
        |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| a == b).count();
    if 2 * (equal(1) + equal(size)) < labels.len() {
        return false;
    }
    let mut sorted = labels.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(|a, b| a == b).all(|region| region.len() <= size + size / 3)
}

/// Whether `text` starts as a list of cages does: with a sum and a cell.
pub(super) fn starts_cages(text: &str) -> bool {
    let mut words = words(text);
    text.trim_start().starts_with(|first: char| first.is_ascii_digit())
        && words.next().is_some_and(is_digits)
        && words.next().and_then(cell).is_some()
}

/// Reads cages such as `10=r1c1+r2c1 8=r1c2+r1c3`, with any punctuation.
pub(super) fn cages(text: &str) -> Result<Vec<Cage>, String> {
    let mut cages: Vec<Cage> = Vec::new();
    for word in words(text) {
        match (word.parse(), cell(word), cages.last_mut()) {
            (Ok(sum), ..) => cages.push(Cage { sum, cells: Vec::new() }),
            (_, Some(cell), Some(cage)) => cage.cells.push(cell),
            _ => return Err(format!("cages are written as 10=r1c1+r2c1, not with {word:.20}")),
        }
    }
    Ok(cages)
}

fn cell(word: &str) -> Option<Cell> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let index = |text: &str| text.parse::<u8>().ok()?.checked_sub(1);
    Some(Cell { row: index(row)?, column: index(column)? })
}

/// Reads the sums of a map's cages, such as `a4,b13` or `a=4 b=13`.
pub(super) fn sums(text: &str) -> Option<Vec<(u32, u16)>> {
    text.trim_start().strip_prefix(|label: char| label.is_ascii_alphabetic())?;
    let sum = |item: &str| {
        let sum = item.strip_prefix(|label: char| label.is_ascii_alphabetic())?;
        let sum = sum.trim_start_matches(['=', ':', ' ']);
        Some((item.as_bytes()[0].into(), sum.parse().ok().filter(|_| sum.len() <= 3)?))
    };
    // With spaces alone between them, the items could be the groups of a row in letters.
    let separators: &[char] = match (text.contains([',', ';']), text.contains(['=', ':'])) {
        (false, true) if text.matches(['=', ':']).count() > 1 => &[' '],
        (false, false) => return None,
        _ => &[',', ';'],
    };
    text.split(separators).map(str::trim).filter(|item| !item.is_empty()).map(sum).collect()
}

/// The cages of a map in which cells with the same label share one, in reading order.
pub(super) fn cages_of_map(
    labels: &[u32],
    sum_of: impl Fn(u32) -> Option<u16>,
) -> Result<Vec<Cage>, String> {
    let size = labels.len().isqrt();
    let mut cages: Vec<(u32, Cage)> = Vec::new();
    for (cell, &label) in Cell::all(size).zip(labels) {
        match cages.iter_mut().find(|(other, _)| *other == label) {
            Some((_, cage)) => cage.cells.push(cell),
            None => {
                let sum = sum_of(label).ok_or_else(|| format!("the cage at {cell} has no sum"))?;
                cages.push((label, Cage { sum, cells: vec![cell] }));
            }
        }
    }
    Ok(cages.into_iter().map(|(_, cage)| cage).collect())
}

/// Reads or refuses a line in the private form of another program.
pub(super) fn program_line(text: &str) -> Option<Result<Draft, String>> {
    let text = text.trim();
    let refuse = |form| Some(Err(format!("{form}, which is not supported; export it as text")));
    if text.starts_with("SumoCue") {
        return refuse("a SumoCue puzzle");
    }
    let (shape, rest) = text.split_once(':')?;
    let is_solo = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    match (box_shape(shape), rest.split_once(":k:")) {
        (Some(boxes), Some((flags, numbers))) => Some(packed_killer(boxes, flags, numbers)),
        _ if shape.starts_with(|first: char| first.is_ascii_digit())
            && shape.contains(['x', 'j'])
            && rest.bytes().all(is_solo)
            && rest.bytes().any(|byte| byte.is_ascii_lowercase())
            && rest.bytes().filter(u8::is_ascii_digit).count() >= 4 =>
        {
            refuse("a game ID of Solo")
        }
        _ => None,
    }
}

/// Reads `3x3::k:…`, where each cell has 256 times its cage's sum plus the cage's number.
fn packed_killer(boxes: BoxShape, flags: &str, numbers: &str) -> Result<Draft, String> {
    let givens = Grid::empty(boxes.size()).map_err(|invalid| invalid.to_string())?;
    let numbers = numbers.trim_end_matches(':').split(':').map(|number| {
        number.parse().map_err(|_| format!("a killer line holds {number:.20} in place of a number"))
    });
    let labels: Vec<u32> = numbers.collect::<Result<_, _>>()?;
    if labels.len() != givens.values().len() {
        return Err(format!("{} cells, expected {}", labels.len(), givens.values().len()));
    }
    if !matches!(flags, "" | "d") {
        return Err(format!("a killer line with the unknown rule {flags:.20}"));
    }
    let cages =
        cages_of_map(&labels, |label| (label / 256).try_into().ok().filter(|&sum| sum > 0))?;
    let stated = Stated { boxes: Some(boxes), diagonals: flags == "d", ..Stated::default() };
    Ok(Draft { cages, stated, ..Draft::new(givens) })
}
