//! Reads Knuth's DLX format.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::cover::format::error::{Fault, ReadError, excerpt};
use crate::cover::format::lines::{BARE_CR, Line, Lines, has_bare_cr, is_space, tokens};
use crate::cover::format::spelling::Names;
use crate::cover::{Builder, Colour, Cost, CostError, Entry, Invalid, ItemId, Named, Problem};

pub fn read(mut lines: Lines) -> Result<Named, ReadError> {
    let mut failure = ReadError::Empty;
    let mut parser = loop {
        let Some(Line { number, text, .. }) = lines.next()? else { return Err(failure) };
        let parser = (!is_skipped(text)).then(|| Parser::declare_items(text));
        // With CR alone for line ends, the file is one line: a comment, or items that repeat.
        let has_cr = has_bare_cr(text);
        let blame_cr = || ReadError::on_line(number, BARE_CR);
        match parser {
            Some(Ok(parser)) => break parser,
            Some(Err(fault)) => {
                return Err(if has_cr { blame_cr() } else { fault.locate(number, text) });
            }
            None if has_cr => failure = blame_cr(),
            None => {}
        }
    };
    while let Some(line) = lines.next()? {
        if !is_skipped(line.text) {
            parser.add_option(&line).map_err(|fault| fault.locate(line.number, line.text))?;
        }
    }
    let Parser { builder, items, colours } = parser;
    Ok(Named { problem: builder.build(), items: items.texts, colours: colours.texts })
}

/// Whether `line` is blank or a comment.
fn is_skipped(line: &[u8]) -> bool {
    line.iter().find(|&&byte| !is_space(byte)).is_none_or(|&first| first == b'|')
}

struct Parser {
    builder: Builder,
    items: Names,
    colours: Names,
}

impl Parser {
    fn declare_items(line: &[u8]) -> Result<Self, Fault<'_>> {
        let (mut items, mut bounded, mut primary) = (Names::default(), Vec::new(), None);
        items.reserve(memchr::memchr_iter(b' ', line).count().min(Problem::MAX_ITEMS));
        for mut token in tokens(line) {
            while let Some(rest) = token.strip_prefix(b"|") {
                if primary.replace(items.texts.len()).is_some() {
                    return Err(Fault::new(
                        token,
                        "a second `|`; one is enough to start the secondary items",
                    ));
                }
                token = rest;
            }
            if token.is_empty() {
                continue;
            }
            let (name, bounds) = split_bounds(token)?;
            let (item, true) = items.intern(name) else {
                return Err(Fault::new(name, Invalid::DeclaredTwice(excerpt(name))));
            };
            bounded.extend(bounds.map(|bounds| (token, name, item as usize, bounds)));
            Invalid::check_size(items.texts.len(), Problem::MAX_ITEMS, "items")
                .map_err(blame(token, name))?;
        }
        let primary = primary.unwrap_or(items.texts.len());
        let mut builder =
            Builder::new(primary, items.texts.len() - primary).map_err(blame(line, line))?;
        for (token, name, item, bounds) in bounded {
            builder.set_bounds(item, bounds).map_err(blame(token, name))?;
        }
        Ok(Self { builder, items, colours: Names::default() })
    }

    fn add_option<'a>(&mut self, &Line { text, onward, .. }: &Line<'a>) -> Result<(), Fault<'a>> {
        let (mut at, mut cost) = (0, Cost::ZERO);
        while at < text.len() {
            if let Some((entry, length)) = self.short_entry(&onward[at..])
                && self.builder.push_entry(entry).is_ok()
            {
                at += length + 1;
                continue;
            }
            let token = text[at..].split(|&byte| is_space(byte)).next().unwrap_or_default();
            match token {
                [] => {}
                [b'|', number @ ..] => {
                    cost = add_cost(cost, number).map_err(|why| Fault::new(token, why))?
                }
                _ => self.add_entry(token)?,
            }
            at += token.len() + 1;
        }
        self.builder.end_option(cost).map(drop).map_err(blame(text, text))
    }

    /// The entry at the start of `bytes`, and its length, if its names are short and have been seen.
    /// Nearly every token is such.
    #[inline]
    fn short_entry(&self, bytes: &[u8]) -> Option<(Entry, usize)> {
        let (name, length, end) = short_name(bytes)?;
        let item = ItemId(self.items.find_packed(name)?);
        if end != b':' {
            return is_space(end).then_some((item.into(), length));
        }
        let (colour, more, end) = short_name(&bytes[length + 1..])?;
        let colour = Colour::new(self.colours.find_packed(colour)?);
        is_space(end).then_some((Entry::coloured(item, colour), length + 1 + more))
    }

    fn add_entry<'a>(&mut self, token: &'a [u8]) -> Result<(), Fault<'a>> {
        let (name, colour) = match split_at_first(token, b':') {
            None => (token, None),
            Some((_, [])) => return Err(Fault::new(token, "a colour must follow the `:`")),
            Some((name, colour)) => (name, Some(Colour::new(self.colours.intern(colour).0))),
        };
        let Some(item) = self.items.find(name) else {
            let mut fault = Fault::new(token, Invalid::Undeclared(excerpt(name)));
            if name.contains(&b'|') {
                fault.message += " (a cost needs a space before its `|`)";
            }
            return Err(fault);
        };
        self.builder.push_entry(Entry { item: ItemId(item), colour }).map_err(blame(token, name))
    }
}

/// Turns what the builder says of the item `name` into a fault at `place`.
fn blame<'a>(place: &'a [u8], name: &[u8]) -> impl FnOnce(Invalid) -> Fault<'a> {
    move |invalid| Fault::new(place, invalid.map(|_| excerpt(name)))
}

/// Up to 8 bytes from the start of `bytes`, as far as a `:`, a space or below: as the low bytes of
/// a word, with their number, which is not 0, and the byte after them.
#[inline]
fn short_name(bytes: &[u8]) -> Option<(u64, usize, u8)> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let bytes = bytes.first_chunk::<9>()?;
    let word = u64::from_le_bytes(*bytes.first_chunk()?);
    // The lowest bit of this is in the first byte of `word` that is below `limit`.
    let below = |word: u64, limit: u64| word.wrapping_sub(limit * ONES) & !word & (0x80 * ONES);
    let ends = below(word, 0x21) | below(word ^ (u64::from(b':') * ONES), 1);
    let length = ends.trailing_zeros() as usize / 8;
    (length > 0).then(|| (word & (u64::MAX >> (64 - 8 * length)), length, bytes[length]))
}

/// Splits `2:5|name` into the name and its bounds.
fn split_bounds(token: &[u8]) -> Result<(&[u8], Option<RangeInclusive<u32>>), Fault<'_>> {
    let (name, bounds) = match split_at_first(token, b'|') {
        None => (token, None),
        Some((prefix, name)) => {
            let (lower, upper) = split_at_first(prefix, b':').unwrap_or((prefix, prefix));
            let lower = if lower.is_empty() { Some(0) } else { decimal(lower) };
            let (Some(lower), Some(upper)) = (lower, decimal(upper)) else {
                let message = format!(
                    "{:?} is not a multiplicity such as `3|` or `2:5|`, with bounds below 2^32; \
                     the `|` before the secondary items needs a space in front",
                    excerpt(&token[..=prefix.len()])
                );
                return Err(Fault::new(token, message));
            };
            (name, Some(lower..=upper))
        }
    };
    if name.is_empty() {
        return Err(Fault::new(token, "a multiplicity needs its item straight after the `|`"));
    }
    match memchr::memchr2(b':', b'|', name) {
        Some(at) => Err(Fault::new(&name[at..], "an item's name cannot contain `:` or `|`")),
        None => Ok((name, bounds)),
    }
}

fn add_cost(cost: Cost, number: &[u8]) -> Result<Cost, String> {
    let sum =
        Cost::from_ascii(number).and_then(|more| cost.checked_add(more).ok_or(CostError::TooLarge));
    sum.map_err(|error| match error {
        CostError::NotANumber => "a cost is `|` and a number, such as `|25` or `|-2.5`; \
                                  a comment needs a line of its own"
            .into(),
        error => error.to_string(),
    })
}

fn split_at_first(token: &[u8], separator: u8) -> Option<(&[u8], &[u8])> {
    let at = token.iter().position(|&byte| byte == separator)?;
    Some((&token[..at], &token[at + 1..]))
}

/// The value of `digits`, which may not have a sign.
fn decimal<T: FromStr>(digits: &[u8]) -> Option<T> {
    str::from_utf8(digits).ok().filter(|digits| !digits.starts_with('+'))?.parse().ok()
}
