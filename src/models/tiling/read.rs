//! Reads a tiling file.

use std::collections::HashSet;
use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::drawing::{Drawing, check_extent};
use super::geometry::{Shape, block};
use super::{Copies, Error, MAX_CELLS, MAX_FILE_BYTES, MAX_PIECE_CELLS, Piece, Tiling};

const SETS: [(&str, &str); 4] = [
    ("hexominoes", include_str!("sets/hexominoes.txt")),
    ("pentominoes", include_str!("sets/pentominoes.txt")),
    ("tetrominoes", include_str!("sets/tetrominoes.txt")),
    ("soma", include_str!("sets/soma.txt")),
];
const LONGEST_NAME: usize = 32;
const TIMES: [char; 3] = ['x', 'X', '×'];

impl Tiling {
    /// Reads a tiling file, in UTF-8 or, after a byte-order mark, UTF-16.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        let mut bytes = Vec::new();
        decoder.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        String::from_utf8_lossy(&bytes).parse()
    }
}

impl FromStr for Tiling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Error::check_size(text.len(), MAX_FILE_BYTES, "bytes in a file")?;
        let File { board, pieces, rotations, reflections, solid_piece, .. } = File::parse(text)?;
        let board = board.ok_or(Error::NoBoard)?;
        if pieces.is_empty() {
            return Err(Error::NoPieces);
        }
        if let Some(line) = solid_piece.filter(|_| board.is_flat()) {
            return Err(Error::at(line, "a piece has several layers, but the board has only one"));
        }
        let rotations = rotations.unwrap_or(true);
        // A flat piece can be flipped over, but no hand can make a solid one's mirror image.
        let reflections = reflections.unwrap_or(rotations && board.is_flat());
        Self::new(board, pieces, rotations, reflections)
    }
}

/// What a shape is for.
enum Role {
    Board,
    Piece(String, Copies),
}

/// What the lines so far have said.
#[derive(Default)]
struct File {
    board: Option<Shape>,
    pieces: Vec<Piece>,
    rotations: Option<bool>,
    reflections: Option<bool>,
    names: HashSet<String>,
    piece_cells: usize,
    /// The line of the first piece with layers.
    solid_piece: Option<usize>,
    /// The drawing under way, and the line of its heading.
    open: Option<(Role, Drawing, usize)>,
}

impl File {
    fn parse(text: &str) -> Result<Self, Error> {
        let mut file = Self::default();
        for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            file.read_line(line, text)?;
        }
        file.close_drawing()?;
        Ok(file)
    }

    fn read_line(&mut self, line: usize, whole: &str) -> Result<(), Error> {
        let text = whole.split("//").next().unwrap_or_default().trim_end();
        let statement = text.split('#').next().unwrap_or_default().replace([':', '=', ','], " ");
        let words: Vec<&str> = statement.split_whitespace().collect();
        let keyword = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        if matches!(&*keyword, "board" | "piece" | "pieces" | "rotations" | "reflections") {
            self.close_drawing()?;
        }
        let is_at_top = self.board.is_none() && self.pieces.is_empty() && self.open.is_none();
        let outcome = match (&*keyword, &mut self.open) {
            ("board", _) => self.read_board(line, &words[1..]),
            ("piece", _) => self.read_piece(line, &words[1..]),
            ("pieces", _) => self.read_set(line, &words[1..]),
            ("rotations", _) => read_switch(&mut self.rotations, &keyword, &words[1..]),
            ("reflections", _) => read_switch(&mut self.reflections, &keyword, &words[1..]),
            ("layer", Some((_, drawing, _))) => {
                drawing.start_layer();
                Ok(())
            }
            (_, Some((_, drawing, _))) if whole.trim().is_empty() => {
                drawing.add_blank_line();
                Ok(())
            }
            _ if text.is_empty() || is_comment(text.trim_start(), is_at_top) => Ok(()),
            (_, Some((_, drawing, _))) => drawing.add_row(text),
            (_, None) => Err(format!(
                "expected `board`, `piece`, `pieces`, `rotations` or `reflections`, not {:?}; a comment starts with //",
                excerpt(text.trim_start())
            )),
        };
        outcome.map_err(|why| Error::at(line, why))
    }

    fn read_board(&mut self, line: usize, words: &[&str]) -> Result<(), String> {
        if words.is_empty() {
            self.open = Some((Role::Board, Drawing::default(), line));
            return Ok(());
        }
        let size = words.join(" ");
        let expected =
            || format!("expected a size such as 6x10 or 3x4x5, not {:?}", excerpt(&size));
        self.add(line, Role::Board, cuboid(&size).ok_or_else(expected)??)
    }

    fn read_piece(&mut self, line: usize, words: &[&str]) -> Result<(), String> {
        let (&name, words) = words.split_first().ok_or("a piece needs a name, as in `piece A`")?;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_-'".contains(c));
        if !is_plain || name.chars().count() > LONGEST_NAME {
            let name = excerpt(name);
            return Err(format!(
                "a name has up to {LONGEST_NAME} letters, digits, _, - and ', unlike {name:?}"
            ));
        }
        let shape = words.first().and_then(|word| cuboid(word)).transpose()?;
        let role = Role::Piece(name.into(), copies(&words[usize::from(shape.is_some())..])?);
        match shape {
            Some(shape) => return self.add(line, role, shape),
            None => self.open = Some((role, Drawing::default(), line)),
        }
        Ok(())
    }

    fn read_set(&mut self, line: usize, words: &[&str]) -> Result<(), String> {
        let is_named =
            |name: &str| words.first().is_some_and(|word| word.eq_ignore_ascii_case(name));
        let (set, text) = SETS.into_iter().find(|(name, _)| is_named(name)).ok_or(
            "expected `pieces` and `tetrominoes`, `pentominoes`, `hexominoes` or `soma`; \
             for a piece of your own, write `piece NAME`",
        )?;
        let all = Self::parse(text).expect("the built-in sets are valid").pieces;
        let is_letter = |word: &&&str| match word.as_bytes() {
            [letter] => letter.is_ascii_alphabetic(),
            [b'H' | b'h', number @ ..] => number.iter().all(u8::is_ascii_digit),
            _ => false,
        };
        let (letters, rest) = words[1..].split_at(words[1..].iter().take_while(is_letter).count());
        let find = |letter: &&str| {
            all.iter().find(|piece| piece.name.eq_ignore_ascii_case(letter)).ok_or_else(|| {
                let names = Vec::from_iter(all.iter().map(|piece| &*piece.name)).join(" ");
                format!("the set {set} has no piece {letter}, only {names}")
            })
        };
        let chosen: Vec<&Piece> = match letters {
            [] => all.iter().collect(),
            _ => letters.iter().map(find).collect::<Result<_, _>>()?,
        };
        let copies = copies(rest)?;
        // Sets share letters, so a second set's T is t.
        let is_second = chosen.iter().any(|piece| {
            self.pieces.iter().any(|other| other.name == piece.name && other.shape != piece.shape)
        });
        chosen.into_iter().try_for_each(|Piece { name, shape, .. }| {
            let name = if is_second { name.to_lowercase() } else { name.clone() };
            self.add(line, Role::Piece(name, copies.clone()), shape.clone())
        })
    }

    fn close_drawing(&mut self) -> Result<(), Error> {
        let Some((role, drawing, line)) = self.open.take() else { return Ok(()) };
        self.add(line, role, drawing.finish(line)?).map_err(|why| Error::at(line, why))
    }

    fn add(&mut self, line: usize, role: Role, shape: Shape) -> Result<(), String> {
        let Role::Piece(name, copies) = role else {
            return self.board.replace(shape).map_or(Ok(()), |_| Err("a second board".into()));
        };
        if !self.names.insert(name.clone()) {
            return Err(format!(
                "a second piece named {name}; for two alike, write `piece {name} 2`"
            ));
        }
        self.piece_cells += shape.cells().len();
        if self.piece_cells > MAX_PIECE_CELLS {
            return Err(format!("the pieces may have at most {MAX_PIECE_CELLS} cells in all"));
        }
        self.solid_piece = self.solid_piece.or((!shape.is_flat()).then_some(line));
        self.pieces.push(Piece { name, shape, copies });
        Ok(())
    }
}

/// Reads the `yes` or `no` after `keyword`.
fn read_switch(switch: &mut Option<bool>, keyword: &str, words: &[&str]) -> Result<(), String> {
    let allowed = match &*words.join(" ").to_lowercase() {
        "yes" | "on" | "true" => true,
        "no" | "off" | "false" => false,
        _ => return Err(format!("expected `{keyword} yes` or `{keyword} no`")),
    };
    match switch.replace(allowed) {
        Some(_) => Err(format!("`{keyword}` holds for every piece, so it may be given only once")),
        None => Ok(()),
    }
}

/// `#` also draws cells, so below the top of the file it takes words to make a comment.
fn is_comment(text: &str, is_at_top: bool) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphanumeric());
    let has_words = letters.next().is_some_and(|first| letters.any(|other| other != first));
    text.starts_with('#') && (is_at_top || has_words)
}

/// The shape that `text` gives the size of, if it is a size, such as `6x10`.
fn cuboid(text: &str) -> Option<Result<Shape, String>> {
    let side =
        |side: &str| Some(i32::try_from(side.trim().parse::<u64>().ok()?).unwrap_or(i32::MAX));
    let extent = match text.split(TIMES).map(side).collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] | [rows, columns, 1] | [rows, 1, columns] | [1, rows, columns] => {
            [rows, columns, 1]
        }
        [rows, columns, layers] => [rows, columns, layers],
        _ => return None,
    };
    Some(check_extent(extent).map(|()| Shape::new(block(extent).collect())))
}

/// Reads `2`, `x2`, `2 copies`, `0-3`, `0..3` or `any`. No words mean one copy.
fn copies(words: &[&str]) -> Result<Copies, String> {
    let text = words.join(" ").to_lowercase();
    let bare = text.replace("copies", "").replace("copy", "").replace("..", "-").replace('–', "-");
    let bare = bare.trim_matches(|c| c == ' ' || TIMES.contains(&c));
    let number = |text: &str| text.trim().parse().ok();
    let (least, most) = match bare.split_once('-') {
        _ if words.is_empty() => (Some(1), Some(1)),
        _ if bare == "any" => (Some(0), Some(MAX_CELLS)),
        Some((least, most)) => (number(least), number(most)),
        None => (number(bare), number(bare)),
    };
    match least.zip(most) {
        Some((least, most)) if least <= most && most <= MAX_CELLS => Ok(least..=most),
        _ => Err(format!(
            "expected copies such as 2, 0-3 or any, up to {MAX_CELLS}, not {:?}",
            excerpt(&text)
        )),
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
