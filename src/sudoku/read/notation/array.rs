//! Finds the rows in arrays as programs print them: `{{5, 3, 0}, …};` or `array([[5. 3. 0.] …])`.

use super::row::Row;
use super::token::Token;

const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];

/// The innermost lists of `text`, if it has any that hold cells.
pub fn rows(text: &str) -> Option<Vec<Row>> {
    let lists = text.split(OPENERS).skip(1).filter_map(|list| list.split_once(CLOSERS));
    // What is shorter than a row is an index or a shape.
    let rows: Vec<Row> =
        lists.map(|(list, _)| row(list)).filter(|row| row.cells.len() >= 4).collect();
    let has_word = |row: &Row| row.cells.contains(&Token::Text);
    (!rows.iter().all(has_word)).then_some(rows)
}

/// Whether `text` ends inside an innermost list that could be one of cells.
pub fn is_unclosed(text: &str) -> bool {
    text.rsplit_once(OPENERS).is_some_and(|(_, list)| !list.contains(CLOSERS) && holds_cells(list))
}

/// Whether `text` could be the next line of an innermost list.
pub fn continues(text: &str) -> bool {
    !text.contains(OPENERS) && holds_cells(text.split(CLOSERS).next().unwrap_or_default())
}

fn holds_cells(list: &str) -> bool {
    !row(list).cells.contains(&Token::Text)
}

fn row(list: &str) -> Row {
    let is_end = |character: char| character.is_whitespace() || matches!(character, ';' | '|');
    let token = |word: &str| Token::from_field(word.trim_matches(is_end)).unwrap_or(Token::Text);
    let cells = match list.contains(',') {
        true => list.trim_matches(is_end).split_terminator([',', ';']).map(token).collect(),
        false => list.split(is_end).filter(|word| !word.is_empty()).map(token).collect(),
    };
    Row { cells, ..Row::default() }
}
