//! One cell as it is written, before the whole grid shows what it means.

/// What stands in a cell of pencil marks that has none left.
pub(super) const NO_MARKS: char = '∅';

/// A written cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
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
            _ if matches!(word, "null" | "None" | "nan" | "NaN") => Some(Self::Empty),
            _ => {
                let digits = word.as_bytes();
                let is_marks = digits[0] != b'0' && digits.is_sorted_by(|a, b| a < b);
                let fits = is_digits(word) && (digits.len() == 2 || is_marks);
                word.parse().ok().filter(|_| fits).map(Self::Number)
            }
        }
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

/// Whether `text` is one or more ASCII digits.
pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
