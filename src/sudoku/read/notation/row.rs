//! Cuts a line into cells, and tells rows from rules and titles.

use super::token::{Token, is_digits, is_padding};

/// The most cells in a line that is one row of a grid, with room for labels and margins.
pub const WIDEST: usize = 30;

/// A line as cells.
#[derive(Default)]
pub struct Row {
    pub cells: Vec<Token>,
    /// Bit `i` is set if a line is drawn before cell `i`.
    pub bars: u32,
    /// Whether each cell has a field of its own, so that it can be empty.
    pub fielded: bool,
    /// Whether spaces cut the line into groups of different lengths.
    pub ragged: bool,
}

impl Row {
    pub fn split(text: &str) -> Self {
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
            return Self { cells: text.chars().map(Token::from_char).collect(), ..Self::default() };
        }
        ['\t', ',', ';']
            .into_iter()
            .find_map(|delimiter| Self::delimited(text, delimiter))
            .or_else(|| Self::barred(text))
            .or_else(|| Self::framed(text))
            .or_else(|| Self::printed(text))
            .unwrap_or_else(|| Self::spaced(text))
    }

    /// `5,3,,,7`, as a spreadsheet or a program's list has it.
    fn delimited(text: &str, delimiter: char) -> Option<Self> {
        text.matches(delimiter).nth(2)?;
        let token = |field| Token::from_field(field).unwrap_or(Token::Text);
        let mut cells = Vec::with_capacity(WIDEST);
        cells.extend(text.split(delimiter).map(token));
        let strays = cells.iter().filter(|&&cell| cell == Token::Text).count();
        let filled = cells.iter().filter(|&&cell| cell != Token::Empty).count();
        // Text in the first field, or alone, is a title.
        let is_slip = strays == 1 && filled > 1 && cells[0] != Token::Text;
        (3 * strays <= filled || is_slip).then(|| Self { cells, fielded: true, ..Self::default() })
    }

    /// `| 5 | 3 |   |`, with a bar after every cell.
    fn barred(text: &str) -> Option<Self> {
        text.matches(is_bar).nth(2)?;
        let mut row = Self { fielded: true, ..Self::default() };
        for piece in text.trim().split_inclusive(is_bar) {
            let field = piece.trim_end_matches(is_bar);
            if !field.is_empty() {
                row.cells.push(Token::from_word(field.trim()).filter(|_| field.trim().len() <= 3)?);
            }
            // Boxes are parted by a double or a heavy bar.
            if field.is_empty() || !piece.ends_with(['|', '│']) {
                row.draw_bar();
            }
        }
        (row.cells.len() >= 4).then_some(row)
    }

    /// `|5 3  |  7  |`, where the frame keeps the spaces that stand for blanks.
    fn framed(text: &str) -> Option<Self> {
        let inner = text.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
        let boxes: Vec<Vec<char>> =
            inner.split(is_bar).map(|part| part.chars().collect()).collect();
        let width = boxes[0].len();
        let are_gaps = |first| {
            let has_gaps = |part: &Vec<char>| part.iter().skip(first).step_by(2).all(|&c| c == ' ');
            boxes.iter().all(|part| part.len() == width && width % 2 == 1 && has_gaps(part))
        };
        // An empty row fits with a space inside each bar and without, so boxes are taken as square.
        let firsts = if width.div_ceil(2) == boxes.len() { [0, 1] } else { [1, 0] };
        let first = firsts.into_iter().find(|&first| are_gaps(1 - first))?;
        let token =
            |&symbol| if symbol == ' ' { Token::Blank(' ') } else { Token::from_char(symbol) };
        let mut row = Self { bars: 1, ..Self::default() };
        for part in &boxes {
            row.cells.extend(part.iter().skip(first).step_by(2).map(token));
            row.draw_bar();
        }
        (boxes.len() > 1 && row.cells.len() >= 4).then_some(row)
    }

    /// `5.0 3.0 -1.0`, as programs print numbers.
    pub fn printed(text: &str) -> Option<Self> {
        text.as_bytes().windows(2).find(|pair| matches!(pair, [b'.', b'0'] | [b'-', b'1']))?;
        let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        words.clone().find(|word| word.contains(".0") || *word == "-1")?;
        let cells: Vec<Token> = words.map(Token::from_field).collect::<Option<_>>()?;
        (cells.len() >= 4).then(|| Self { cells, ..Self::default() })
    }

    /// `5 3 . | . 7 .` or `53.|.7.` or `12 0 4`.
    fn spaced(text: &str) -> Self {
        let is_gap = |character| is_padding(character) || is_bar(character);
        let words = || text.split(is_gap).filter(|word| !word.is_empty());
        // Fewer words than a 9x9 row has are groups of digits, not numbers or pencil marks.
        let by_word = words().all(|word| Token::from_word(word).is_some())
            && (words().count() >= 9 || words().all(|word| word.chars().count() == 1));
        let mut row = Self { cells: Vec::with_capacity(WIDEST), ..Self::default() };
        let mut group = None;
        for part in text.split(is_bar) {
            for word in part.split(is_padding).filter(|word| !word.is_empty()) {
                if by_word {
                    row.cells.extend(Token::from_word(word));
                } else {
                    let length = word.chars().count();
                    row.ragged |= *group.get_or_insert(length) != length;
                    row.cells.extend(word.chars().map(Token::from_char));
                    row.draw_bar();
                }
            }
            row.draw_bar();
        }
        row
    }

    fn draw_bar(&mut self) {
        if self.cells.len() <= WIDEST {
            self.bars |= 1 << self.cells.len();
        }
    }

    /// Whether the cells could be a puzzle's, even a damaged one's.
    pub fn is_plausible(&self) -> bool {
        let width = self.cells.len();
        let plain = self.cells.iter().filter(|cell| cell.is_plain()).count();
        let has = |range: std::ops::RangeInclusive<u8>| {
            self.cells.iter().any(|cell| matches!(cell, Token::Symbol(s) if range.contains(s)))
        };
        let is_lettered = || {
            width >= 4
                && !self.ragged
                && !(has(b'a'..=b'w') && has(b'A'..=b'Z'))
                && (width > 9 || !has(b'1'..=b'9'))
                && self.cells.iter().all(|cell| cell.is_within(width.max(9)))
        };
        // Digits scattered among one other character, which must be meant for a blank.
        let has_odd_blank = || {
            let mut odd = self.cells.iter().filter(|cell| cell.number().is_none());
            let stretches =
                self.cells.chunk_by(|a, b| a.number().is_some() == b.number().is_some());
            let first = odd.next();
            width >= 9
                && !self.ragged
                && stretches.count() > 3
                && odd.all(|cell| Some(cell) == first)
        };
        (plain == width && width > 0)
            || has_odd_blank()
            || (width >= 7 && 4 * plain >= 3 * width)
            || is_lettered()
    }

    /// Whether the line, which is `text`, could also be a title: a number, a date, a time or words.
    pub fn could_be_title(&self, text: &str) -> bool {
        let text = text.trim();
        let is_number = |text: &str| is_digits(text) && text.len() <= 8;
        let count = |test: fn(&Token) -> bool| self.cells.iter().filter(|&cell| test(cell)).count();
        if self.fielded || count(|cell| cell.number().is_some()) > 16 {
            return false;
        }
        let is_date = || {
            let date = text.split([' ', 'T']).next().unwrap_or_default();
            let parts =
                date.split(['-', '.', '/']).map(|part| is_digits(part).then_some(part.len()));
            matches!(parts.collect::<Option<Vec<_>>>().as_deref(), Some([4, 2, 2] | [2, 2, 4]))
        };
        // `12:30` or `7.2/1.2/1.2`.
        let is_measure = || {
            let is_part = |part: &str| {
                let (whole, fraction) = part.split_once('.').unwrap_or((part, "0"));
                [whole, fraction].iter().all(|digits| is_digits(digits) && digits.len() <= 2)
            };
            text.split([':', '/']).all(is_part)
        };
        let is_wordy = || match count(|cell| cell.letter().is_some() && !cell.is_x()) {
            0 | 1 => false,
            _ => self.ragged || count(|cell| matches!(cell, Token::Blank(_))) == 0,
        };
        let is_framed_number = || self.ragged && is_number(text.trim_matches(['-', '*', '_', ' ']));
        self.cells.len() < 4
            || is_number(text)
            || (text.len() >= 10 && is_date())
            || is_measure()
            || is_wordy()
            || is_framed_number()
    }

    /// The character, if the line is one of those that draw rules, repeated.
    pub fn filler(&self) -> Option<char> {
        match *self.cells.first()? {
            first @ Token::Blank(filler @ ('-' | '_' | '*' | ' ')) => {
                self.cells.iter().all(|&cell| cell == first).then_some(filler)
            }
            _ => None,
        }
    }

    /// Whether the cells could be a whole 4x4 puzzle as well as one row of a 16x16 grid.
    pub fn is_4x4(&self) -> bool {
        self.cells.len() == 16
            && self.bars & 1 == 0
            && self.cells.iter().all(|cell| cell.is_within(4))
    }

    /// Whether the row says anything about the width of its grid.
    pub fn is_solid(&self) -> bool {
        self.filler().is_none() && !self.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Token::Empty)
    }
}

/// Whether the line can only be a horizontal rule.
pub fn is_rule(text: &str) -> bool {
    let draws = |c: char| matches!(c, '+' | '=' | '~' | '—' | '─'..='╿') && !is_bar(c);
    let is_corner = |c: char| matches!(c, '.' | '*' | '\'' | ':' | ',');
    !text.contains(char::is_alphanumeric)
        && (text.contains(draws) || (text.contains("--") && text.contains(is_corner)))
}

/// Whether the cells count up from 0, 1 or A, as labels do.
pub fn counts_up(cells: impl IntoIterator<Item = Token>) -> bool {
    let mut values = cells.into_iter().map(|cell| cell.number().or(cell.letter())).peekable();
    let Some(&Some(first @ (0 | 1))) = values.peek() else { return false };
    values.zip(first..).all(|(value, expected)| value == Some(expected))
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | ':' | '/' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}
