//! One cell as it is written, before the whole grid shows what it means.

use crate::sudoku::Grid;

/// What stands in a cell of pencil marks that has none left.
pub const NO_MARKS: char = '∅';

/// A written cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Nothing, as in an empty spreadsheet cell or a JSON `null`.
    Empty,
    /// A character that can only be a blank.
    Blank(char),
    /// An ASCII digit or letter. `0` and `x` may turn out to be blanks.
    Symbol(u8),
    /// Several digits: a number in a large grid, pencil marks in a small one.
    Number(u32),
    /// [`NO_MARKS`].
    NoMarks,
    /// A character that belongs in no cell.
    Other(char),
    /// A field that holds no cell.
    Text,
}

impl Token {
    pub fn from_char(character: char) -> Self {
        match character {
            '0'..='9' | 'A'..='Z' | 'a'..='z' => Self::Symbol(character as u8),
            '.' | '_' | '*' | '-' | '?' | '·' | '•' | '∙' | '⋅' => Self::Blank(character),
            NO_MARKS => Self::NoMarks,
            _ => Self::Other(character),
        }
    }

    /// The cell that `word` spells, if it spells exactly one.
    pub fn from_word(word: &str) -> Option<Self> {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::Empty),
            (Some(only), None) => {
                Some(Self::from_char(only)).filter(|token| !matches!(token, Self::Other(_)))
            }
            // SudoCue puts a `u` before a digit that the player entered.
            (Some('u'), Some(digit @ '1'..='9')) if word.len() == 2 => Some(Self::from_char(digit)),
            _ if matches!(word, "null" | "None" | "nil" | "undefined" | "nan" | "NaN" | "NA") => {
                Some(Self::Empty)
            }
            _ => {
                let digits = word.as_bytes();
                let is_marks = digits[0] != b'0' && digits.is_sorted_by(|a, b| a < b);
                let fits = is_digits(word) && (digits.len() == 2 || is_marks);
                word.parse().ok().filter(|_| fits).map(Self::Number)
            }
        }
    }

    /// The cell that a program or a spreadsheet means by `field`: also `"5"`, `5.0` or `-1`.
    pub fn from_field(field: &str) -> Option<Self> {
        let word = field.trim_matches(is_padding);
        Self::from_word(word).or_else(|| match word.parse::<f32>().ok()? {
            -1.0 => Some(Self::Empty),
            value if is_digits(word) || !(0.0..=25.0).contains(&value) => None,
            value => Self::from_word(&value.to_string()),
        })
    }

    /// The place in the alphabet, from 1, of a letter.
    pub fn letter(self) -> Option<usize> {
        match self {
            Self::Symbol(symbol) if symbol.is_ascii_alphabetic() => {
                Some(usize::from(symbol.to_ascii_uppercase() - b'A') + 1)
            }
            _ => None,
        }
    }

    /// The value of a digit or a number.
    pub fn number(self) -> Option<usize> {
        match self {
            Self::Symbol(symbol @ b'0'..=b'9') => Some(usize::from(symbol - b'0')),
            Self::Number(number) => Some(number as usize),
            _ => None,
        }
    }

    pub fn is_x(self) -> bool {
        matches!(self, Self::Symbol(b'x' | b'X'))
    }

    /// Whether this is a blank in a grid of digits.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Blank(_)) || self.is_x() || self.number() == Some(0)
    }

    /// Whether this can stand in a grid of digits.
    pub fn is_plain(self) -> bool {
        self.is_blank() || self.number().is_some() || self == Self::NoMarks
    }

    /// Whether this is a blank, or one of the first `size` digits or letters.
    pub fn is_within(self, size: usize) -> bool {
        self.is_blank() || self.number().or(self.letter()).is_some_and(|value| value <= size)
    }
}

/// The grid that `text` is, if it is 81 digits and dots.
#[inline]
pub fn classic(text: &str) -> Option<Grid> {
    classic_cells(text.as_bytes().try_into().ok()?)
}

#[inline(always)]
pub fn classic_cells(text: &[u8; 81]) -> Option<Grid> {
    let mut values = *text;
    for value in &mut values {
        *value = if *value == b'.' { 0 } else { value.wrapping_sub(b'0') };
    }
    Grid::classic(values).ok()
}

/// Whether so many neighbours are equal, and so few blank, that the text may be a map of regions.
#[inline]
pub fn could_be_map(text: &[u8; 81]) -> bool {
    let equal = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u8::from(a == b)).sum::<u8>();
    // Lengths in multiples of 16 make the shortest vector code.
    equal(&text[..80], &text[1..]) + equal(&text[..64], &text[9..]) > 30
        && text.iter().map(|&byte| u8::from(byte <= b'0')).sum::<u8>() <= 12
}

/// Whether `text` is nothing, or one of the usual ways to say so.
pub fn is_missing(text: &str) -> bool {
    let markers = ["", "\"\"", "n/a", "#n/a", "na", "<na>", "nan", "null", "none", "\\n"];
    let text = text.trim_ascii();
    text.len() <= 4 && markers.iter().any(|marker| text.eq_ignore_ascii_case(marker))
}

pub const fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '"' | '\'' | '[' | ']' | '{' | '}' | '(' | ')')
}

/// The line without any comment at its end.
pub fn uncommented(text: &str) -> &str {
    let start = text.as_bytes().windows(2).position(|pair| matches!(pair, [b' ' | b'\t', b'#']));
    &text[..start.unwrap_or(text.len())]
}

/// The runs of letters and digits.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `text` is one or more ASCII digits.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
