//! JSON and JSON Lines, one small value at a time.
//!
//! Arrays and objects that only hold puzzles are stepped into, so a document of any size streams.

use memchr::{memchr, memchr3};

use super::json_value::{self, Found};
use super::output::Output;
use super::record::{Beside, lossy};
use super::roles::Name;
use super::row::WIDEST;
use super::source::Source;
use super::{Error, RecordError};

/// A longer array or object cannot be one record.
const LONGEST_VALUE: usize = 1 << 17;
const DEEPEST: usize = 32;
/// So much of a line is enough to tell whether it [`starts`] JSON.
pub(super) const HEAD: usize = 1 << 10;

/// Whether a line that begins with `head` starts a JSON value, and is not `[Puzzle]` or one row.
pub(super) fn starts(head: &[u8]) -> bool {
    match head.trim_ascii_start() {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'[', rest @ ..] => match rest.trim_ascii_start() {
            [] | [b'[' | b'{', ..] => true,
            [b'"', text @ ..] if memchr(b'"', text).is_none_or(|length| length > 2) => true,
            list @ [b'"' | b'n' | b'0'..=b'9', ..] => {
                let end = memchr(b']', list);
                let commas =
                    list[..end.unwrap_or(list.len())].iter().filter(|&&byte| byte == b',').count();
                commas >= if end.is_some() { WIDEST } else { 1 }
            }
            _ => false,
        },
        _ => false,
    }
}

/// An array or object that has been stepped into.
struct Open {
    closer: u8,
    line: u64,
    /// It holds the solutions of puzzles that are listed elsewhere.
    is_skipped: bool,
    /// It is a list of puzzles, so a member that is none is an error.
    is_list: bool,
}

/// Reads the JSON values of one input.
#[derive(Default)]
pub(super) struct Json {
    open: Vec<Open>,
    /// The key of the next value.
    key: Option<String>,
}

impl Json {
    pub fn is_inside(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads one bracket or value, or returns false if it needs more input.
    pub fn step(&mut self, source: &mut Source, output: &mut Output) -> Result<bool, Error> {
        let is_filler = |byte: &&u8| byte.is_ascii_whitespace() || matches!(byte, b',' | b':');
        source.consume(source.pending().iter().take_while(is_filler).count());
        let (text, line) = (source.pending(), source.line());
        let fail = |line, cause: &str| Err(RecordError::new(line, cause).into());
        let length = match (text.first(), self.open.last()) {
            (None, Some(open)) if source.has_ended() => return fail(open.line, UNFINISHED),
            (None, _) => return Ok(false),
            (Some(&byte), Some(open)) if byte == open.closer => {
                self.open.pop();
                self.key = None;
                1
            }
            (Some(b']' | b'}'), _) => return fail(line, "a JSON bracket does not match"),
            _ if self.open.len() == DEEPEST => return fail(line, "the JSON is nested too deeply"),
            (Some(b'['), None) if text[1..].trim_ascii_start().starts_with(b"{") => {
                self.enter(b'[', line, true)
            }
            (Some(&first), _) => match measure(text, self.open.is_empty()) {
                Extent::Whole(length) => {
                    self.take(&lossy(&text[..length]), line, output)?.unwrap_or(length)
                }
                Extent::Long if first != b'[' && first != b'{' => {
                    return Err(Error::LongLine(line));
                }
                Extent::Long => self.enter(
                    first,
                    line,
                    self.key.as_deref().is_none_or(|key| Name::of(key) == Name::Puzzle),
                ),
                Extent::Open if !source.has_ended() => return Ok(false),
                Extent::Open | Extent::Broken => {
                    // In JSON Lines the next line starts afresh; elsewhere nothing can be trusted.
                    let length = memchr(b'\n', text).unwrap_or(text.len());
                    if self.is_inside()
                        || !matches!(text[length..].trim_ascii_start(), [] | [b'{', ..])
                    {
                        return fail(line, UNFINISHED);
                    }
                    output.push(line, Err(RecordError::new(line, UNFINISHED)), Beside::default());
                    length
                }
            },
        };
        source.consume(length);
        Ok(true)
    }

    /// Steps into an array or object, and returns the length of its bracket.
    fn enter(&mut self, opener: u8, line: u64, is_list: bool) -> usize {
        let is_skipped = self.is_skipping();
        self.key = None;
        let closer = if opener == b'[' { b']' } else { b'}' };
        self.open.push(Open { closer, line, is_skipped, is_list: is_list && opener == b'[' });
        1
    }

    fn is_skipping(&self) -> bool {
        self.open.last().is_some_and(|open| open.is_skipped)
            || self.key.as_deref().is_some_and(|key| Name::of(key) == Name::Solution)
    }

    /// Takes a whole value, or steps into it and returns the length of the step.
    fn take(&mut self, text: &str, line: u64, output: &mut Output) -> Result<Option<usize>, Error> {
        if self.key.is_none() && self.open.last().is_some_and(|open| open.closer == b'}') {
            let key =
                serde_json::from_str(text).map_err(|error| json_value::syntax(&error, line))?;
            self.key = Some(key);
            return Ok(None);
        }
        if self.is_skipping() {
            self.key = None;
            return Ok(None);
        }
        let is_expected = self.open.last().is_none_or(|open| open.is_list);
        match json_value::read(text, line, is_expected) {
            Found::Container => return Ok(Some(self.enter(text.as_bytes()[0], line, true))),
            Found::Nothing => {}
            Found::Record(draft, mut beside) => {
                if let Some(key) = self.key.take().filter(|_| beside.page.is_none()) {
                    beside = Beside::parsed(vec![("id".into(), key.into())], None);
                }
                if let Some(open) = self.open.last_mut() {
                    open.is_list = open.closer == b']';
                }
                output.push(line, draft, beside);
            }
        }
        self.key = None;
        Ok(None)
    }
}

const UNFINISHED: &str = "the JSON that starts here is never finished";

/// How far a value reaches.
enum Extent {
    Whole(usize),
    /// Past [`LONGEST_VALUE`].
    Long,
    /// Past the end of the text.
    Open,
    /// A line ends in a string, or the next record of JSON Lines starts.
    Broken,
}

fn measure(text: &[u8], is_top: bool) -> Extent {
    let unfinished = if text.len() > LONGEST_VALUE { Extent::Long } else { Extent::Open };
    let text = &text[..text.len().min(LONGEST_VALUE)];
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'"' => loop {
                let Some(length) =
                    text.get(at..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest))
                else {
                    return unfinished;
                };
                at += length + 1;
                match text[at - 1] {
                    b'"' if depth == 0 => return Extent::Whole(at),
                    b'"' => break,
                    b'\\' => at += 1,
                    _ => return Extent::Broken,
                }
            },
            b'{' if is_top && at > 1 && text[at - 2] == b'\n' => {
                if !matches!(text[..at - 1].trim_ascii_end(), [.., b'[' | b':'] | [.., b'}', b','])
                {
                    return Extent::Broken;
                }
                depth += 1;
            }
            b'[' | b'{' => depth += 1,
            b']' | b'}' | b',' | b'\n' if depth == 0 => return Extent::Whole(at - 1),
            b']' | b'}' if depth == 1 => return Extent::Whole(at),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    unfinished
}
