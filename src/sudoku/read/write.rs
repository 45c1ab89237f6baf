//! Spells puzzles so that they read back the same.

use crate::sudoku::Puzzle;

/// Appends a puzzle as one line, with no line ending.
#[inline]
pub fn write_line(puzzle: &Puzzle, line: &mut Vec<u8>) {
    puzzle.givens().write_line(line);
}

/// Appends a drawing of a puzzle. Every line of it ends with a newline.
pub fn write_grid(puzzle: &Puzzle, text: &mut Vec<u8>) {
    for row in puzzle.givens().values().chunks(puzzle.size()) {
        text.extend(row.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }));
        text.push(b'\n');
    }
}

/// The rules that [`write_line`] cannot spell, such as `diagonal windoku 3x2`, for a `rules` field.
pub fn unwritten_rules(puzzle: &Puzzle) -> Option<String> {
    let rules = puzzle.rules();
    let mut words = Vec::new();
    words.extend(rules.has_diagonals().then(|| "diagonal".to_owned()));
    words.extend(rules.has_windows().then(|| "windoku".to_owned()));
    let usual = crate::sudoku::BoxShape::usual(rules.size());
    words
        .extend(rules.boxes().filter(|&boxes| Some(boxes) != usual).map(|boxes| boxes.to_string()));
    (!words.is_empty()).then(|| words.join(" "))
}
