//! Reads Knuth's DLX format.

use std::io::Read;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Fault, ReadError, excerpt, read_bytes, to_text, tokens};
use crate::cover::{Cost, CostError, Invalid, Named, NamedBuilder, Problem};

/// Reads a problem in Knuth's DLX format, with colours, multiplicities and costs.
///
/// ```
/// let text = "tea 1:2|cake | cup\ntea cup:B\ncake cup:B |3\ntea cake\n";
/// let menu = pavane::cover::read_dlx(text.as_bytes())?;
/// assert_eq!(menu.items(), ["tea", "cake", "cup"]);
/// assert_eq!(menu.problem().option_count(), 3);
/// # Ok::<(), pavane::cover::ReadError>(())
/// ```
pub fn read_dlx(mut input: impl Read) -> Result<Named, ReadError> {
    parse(&read_bytes(&mut input)?)
}

fn parse(input: &[u8]) -> Result<Named, ReadError> {
    let mut lines = input
        .split(|&byte| byte == b'\n')
        .filter(|line| tokens(line).next().is_some_and(|first| first[0] != b'|'));
    // With CR alone for line ends, the file is one line: a comment, or items that repeat.
    let blame_line_ends = |error| match input.trim_ascii() {
        text if text.contains(&b'\r') && !text.contains(&b'\n') => {
            Fault::new(input, "lines must end in LF or CRLF, not in CR alone").locate(input)
        }
        _ => error,
    };
    let item_line = lines.next().ok_or(ReadError::Empty).map_err(blame_line_ends)?;
    let mut builder =
        declare_items(item_line).map_err(|fault| blame_line_ends(fault.locate(input)))?;
    for line in lines {
        add_option(&mut builder, line).map_err(|fault| fault.locate(input))?;
    }
    Ok(builder.build().rename(to_text, to_text))
}

fn declare_items(line: &[u8]) -> Result<NamedBuilder<&[u8]>, Fault<'_>> {
    let mut names = Vec::new();
    let mut bounded = Vec::new();
    let mut primary_count = None;
    for mut token in tokens(line) {
        while let Some(rest) = token.strip_prefix(b"|") {
            if primary_count.replace(names.len()).is_some() {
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
        names.push(name);
        bounded.extend(bounds.map(|bounds| (token, name, bounds)));
        Invalid::check_size(names.len(), Problem::MAX_ITEMS, "items")
            .map_err(|invalid| Fault::invalid(token, invalid))?;
    }

    // The builder stops at the name that it refuses, so that is the last one handed over.
    let last = std::cell::Cell::new(line);
    let (primary, secondary) = names.split_at(primary_count.unwrap_or(names.len()));
    let [primary, secondary] =
        [primary, secondary].map(|names| names.iter().copied().inspect(|name| last.set(name)));
    let mut builder = NamedBuilder::new(primary, secondary)
        .map_err(|invalid| Fault::invalid(last.get(), invalid))?;
    for (token, name, bounds) in bounded {
        builder.set_bounds(&name, bounds).map_err(|invalid| Fault::invalid(token, invalid))?;
    }
    Ok(builder)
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

fn add_option<'a>(builder: &mut NamedBuilder<&'a [u8]>, line: &'a [u8]) -> Result<(), Fault<'a>> {
    let mut cost = Cost::ZERO;
    for token in tokens(line) {
        if let Some(digits) = token.strip_prefix(b"|") {
            cost = add_cost(cost, digits).map_err(|message| Fault::new(token, message))?;
            continue;
        }
        let (name, colour) = match split_at_first(token, b':') {
            None => (token, None),
            Some((_, [])) => return Err(Fault::new(token, "a colour must follow the `:`")),
            Some((name, colour)) => (name, Some(colour)),
        };
        builder.push_entry(&name, colour).map_err(|invalid| {
            let mut fault = Fault::invalid(token, invalid);
            if name.contains(&b'|') {
                fault.message += " (a cost needs a space before its `|`)";
            }
            fault
        })?;
    }
    builder.end_option(cost).map(drop).map_err(|invalid| Fault::invalid(line, invalid))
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
