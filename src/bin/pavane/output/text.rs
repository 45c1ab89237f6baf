//! Numbers, times and users' text, as people read them.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::Write;
use std::time::Duration;

use indicatif::HumanCount;

/// Appending to a buffer, which unlike `write!` cannot fail.
pub trait Text {
    fn text(&mut self, text: &str);
    fn number(&mut self, number: u64);
    fn show(&mut self, value: impl Display);
    /// Appends `value` and a newline.
    fn line(&mut self, value: impl Display) {
        self.show(format_args!("{value}\n"));
    }
}

impl Text for Vec<u8> {
    #[inline]
    fn text(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn number(&mut self, number: u64) {
        self.text(itoa::Buffer::new().format(number));
    }

    fn show(&mut self, value: impl Display) {
        write!(self, "{value}").expect("a vector takes all that is written to it");
    }
}

/// Whether a terminal would obey `c` rather than show it.
pub(super) fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether any byte passes `test`. Having no early exit, this compiles to vector code.
#[inline(always)]
pub(super) fn has_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |found, byte| found | test(byte))
}

/// `text` with whatever a terminal would obey spelled out, as `\n` or `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !has_byte(text, |byte| !(b' '..=b'~').contains(&byte)) || !text.contains(is_command) {
        return text.into();
    }
    let spell = |c: char| if is_command(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Whether a spreadsheet would work out a cell that holds `text`, unless a `'` stood before it.
pub fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite)
}

/// `1 puzzle`, `1,024 puzzles`, `2 guesses`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { plural })
}

/// A duration to three figures, such as `1.25 ms`.
#[derive(Clone, Copy)]
pub struct Time(pub Duration);

impl Time {
    /// Appends the time with integers alone, since formatting a float takes longer than
    /// solving an easy puzzle.
    pub fn write(self, text: &mut Vec<u8>) {
        let nanos = u64::try_from(self.0.as_nanos()).unwrap_or(u64::MAX);
        let (hundredths, unit) = match nanos {
            0..1_000 => (nanos * 100, " ns"),
            1_000..1_000_000 => (nanos / 10, " µs"),
            1_000_000..1_000_000_000 => (nanos / 10_000, " ms"),
            _ => (nanos / 10_000_000, " s"),
        };
        text.number(hundredths / 100);
        let decimals = [b'.', b'0' + (hundredths / 10 % 10) as u8, b'0' + (hundredths % 10) as u8];
        match hundredths {
            _ if nanos < 1_000 => {}
            0..1_000 => text.extend(decimals),
            1_000..10_000 => text.extend(&decimals[..2]),
            _ => {}
        }
        text.text(unit);
    }
}

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}
