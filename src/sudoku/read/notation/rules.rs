//! The names of rules. Every form comes here, so a rule is applied or refused, and never ignored.

use super::token::{is_digits, is_missing, words};
use crate::sudoku::BoxShape;

/// Well-known rules that cannot be applied. Any unknown word is refused where only rules may
/// stand; these are refused also in the name of a column, and among other words.
const UNSUPPORTED: &str = "antiknight knight antiking thermo thermometer arrow sandwich kropki \
    consecutive nonconsecutive renban whisper palindrome xv disjoint disjointgroup littlekiller \
    samurai latinsquare calcudoku kenken extraregion oddeven evenodd greaterthan";

/// Words that add nothing to a list of rules.
const FILLERS: &str =
    "classic standard normal regular vanilla usual basic sudoku rule apply and true";

/// The other words that it takes to state the classic rules in a sentence.
const PROSE: &str = "a all an appear at block box boxes by cell column contain digit each empty \
    every exactly fill from grid has have hold in into is it least must nine number of once one \
    only or place put region row so square subgrid such that the through time to with within";

const REPEATS: &str = "repeat repeated repeating repetition duplicate";
const NEGATIONS: &str = "no not never cannot without";

/// The rules that an input names or draws for one puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stated {
    pub boxes: Option<BoxShape>,
    pub diagonals: bool,
    pub windows: bool,
    pub jigsaw: bool,
    pub killer: bool,
    /// The first rule that cannot be applied.
    pub refused: Option<String>,
}

impl Stated {
    /// What a line such as `Rules: diagonal` says, even in a comment.
    pub fn of_line(line: &str) -> Option<Self> {
        let (name, text) = line.split_once(':')?;
        match &*name.trim_matches(['#', '/', '"', ' ']).to_ascii_lowercase() {
            "rules" => Some(Self::of_text(text)),
            "rule" | "variant" => Some(Self::mentioned_in(text)).filter(|it| !it.is_empty()),
            _ => None,
        }
    }

    /// Reads a list such as `diagonal windoku 3x2`, or a sentence that states the classic rules.
    pub fn of_text(text: &str) -> Self {
        let text = if is_missing(text) { String::new() } else { text.to_lowercase() };
        let has = |list| words(&text).any(|word| is_in(list, word));
        let (mut stated, mut is_prose) = (Self::mentioned_in(&text), false);
        for word in words(&text).filter(|word| !is_in(FILLERS, word)) {
            if is_digits(word) || [PROSE, REPEATS, NEGATIONS].iter().any(|list| is_in(list, word)) {
                is_prose = true;
            } else if !stated.apply(word) {
                stated.refuse(word);
            }
        }
        // The same words can take a rule away, or speak of just one diagonal.
        let is_classic = has(REPEATS) == has(NEGATIONS)
            && has("row") == has("box boxes block region square subgrid grid")
            && Self { boxes: None, ..stated.clone() } == Self::default();
        if is_prose && !is_classic {
            stated.refuse(&text);
        }
        stated
    }

    /// The known rules in text that may be about anything, such as the value of a key `type`.
    pub fn mentioned_in(text: &str) -> Self {
        let mut stated = Self::default();
        for word in words(&text.to_lowercase()) {
            if is_in(UNSUPPORTED, word) {
                stated.refuse(word);
            } else if box_shape(word).is_none() {
                stated.apply(word);
            }
        }
        stated
    }

    /// Adds the rule that `word` names, if there is one.
    fn apply(&mut self, word: &str) -> bool {
        match word.trim_start_matches("sudoku").trim_end_matches("sudoku") {
            "diagonal" | "diagonals" | "x" => self.diagonals = true,
            "windoku" | "hyper" => self.windows = true,
            "jigsaw" | "irregular" => self.jigsaw = true,
            "killer" | "killercage" | "killercages" => self.killer = true,
            word => match box_shape(word) {
                // Square boxes are the usual ones, and the word may as well be the size of the grid.
                Some(boxes) if boxes.rows == boxes.columns => {}
                Some(boxes) => self.boxes = Some(boxes),
                None => return false,
            },
        }
        true
    }

    pub fn refuse(&mut self, name: &str) {
        self.refused.get_or_insert_with(|| name.trim().chars().take(40).collect());
    }

    /// Adds the rules of `other`, whose boxes take the place of any here.
    pub fn add(&mut self, other: Self) {
        self.boxes = other.boxes.or(self.boxes);
        self.diagonals |= other.diagonals;
        self.windows |= other.windows;
        self.jigsaw |= other.jigsaw;
        self.killer |= other.killer;
        self.refused = self.refused.take().or(other.refused);
    }

    pub fn and(mut self, other: Self) -> Self {
        self.add(other);
        self
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl FromIterator<Self> for Stated {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}

/// Whether `word`, or its singular, is one of those in `list`.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| matches!(word.strip_prefix(known), Some("" | "s")))
}

pub fn box_shape(text: &str) -> Option<BoxShape> {
    let (rows, columns) = text.split_once('x')?;
    Some(BoxShape { rows: rows.parse().ok()?, columns: columns.parse().ok()? })
}
