//! XML. An element is a record if a grid is among its attributes, its text and its plain children.

use std::mem;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::error::{Error, LONGEST_LINE};
use super::notation::{Field, Look, Role};
use super::output::{Output, Parser};
use super::source::{Source, lossy};
use super::table::keyed::Keyed;

/// An element whose end has not come.
#[derive(Default)]
struct Element {
    name: String,
    line: u64,
    text: String,
    values: Vec<Field<'static>>,
}

/// Reads the elements of one input.
#[derive(Default)]
pub struct Xml {
    records: Keyed,
    open: Vec<Element>,
}

impl Parser for Xml {
    fn step(&mut self, source: &mut Source, output: &mut Output) -> Result<bool, Error> {
        let (pending, line) = (source.pending(), source.line);
        let fail = |cause: &str| Err(Error::at(line, format!("not XML: {cause}")));
        let window = &pending[..pending.len().min(LONGEST_LINE)];
        let may_grow = !source.has_ended() && window.len() < LONGEST_LINE;
        // Bytes that are not UTF-8 stop the library, so it reads a piece once it has measured it.
        let length = if window.starts_with(b"<") {
            let mut reader = quick_xml::Reader::from_reader(window);
            let _ = reader.read_event();
            reader.buffer_position().max(1) as usize
        } else {
            memchr::memchr(b'<', window).unwrap_or(window.len())
        };
        let text = lossy(&window[..length]);
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.config_mut().allow_unmatched_ends = true;
        match text.starts_with('<').then(|| reader.read_event()) {
            None if length == window.len() && may_grow => return Ok(false),
            None if length == 0 && self.open.is_empty() => return Ok(false),
            None if length == 0 => return fail("an element is never closed"),
            None if self.open.is_empty() && !text.trim().is_empty() => return fail("stray text"),
            None => self.add_text(&text),
            Some(Err(_)) if may_grow => return Ok(false),
            Some(Err(error)) => return fail(&error.to_string()),
            Some(Ok(_)) if self.open.len() > 256 => return fail("it is nested too deeply"),
            Some(Ok(Event::Start(tag))) => self.start(line, &tag),
            Some(Ok(Event::Empty(tag))) => {
                self.start(line, &tag);
                self.end(output)?;
            }
            Some(Ok(Event::End(_))) => self.end(output)?,
            Some(Ok(Event::CData(text))) => self.add_text(&text),
            Some(Ok(_)) => {}
        }
        source.consume(length);
        Ok(true)
    }

    fn finish(&mut self, output: &mut Output) -> Result<(), Error> {
        self.records.flush(output)
    }
}

impl Xml {
    fn start(&mut self, line: u64, tag: &BytesStart) {
        let attributes = tag.html_attributes().flatten();
        let values = attributes.map(|pair| field(pair.key.as_ref(), &pair.value)).collect();
        let name = tag.local_name().as_ref().into();
        self.open.push(Element { name, line, values, text: String::new() });
    }

    fn add_text(&mut self, text: &str) {
        if let Some(last) = self.open.last_mut().filter(|last| last.text.len() < LONGEST_LINE) {
            last.text += text;
        }
    }

    fn end(&mut self, output: &mut Output) -> Result<(), Error> {
        let Some(Element { name, line, text, mut values }) = self.open.pop() else { return Ok(()) };
        let own = field(&name, text.trim());
        if let Some(parent) =
            self.open.last_mut().filter(|_| values.is_empty() && !text.contains("\n\n"))
        {
            // A name that comes again starts the next record.
            if !parent.values.iter().take(256).any(|(other, _)| *other == name) {
                parent.values.push(own);
                return Ok(());
            }
            let line = mem::replace(&mut parent.line, line);
            values = mem::replace(&mut parent.values, vec![own]);
            return self.add(line, "", &values, output);
        }
        values.extend((!own.1.is_empty()).then_some(own));
        self.add(line, &name, &values, output)
    }

    fn add(
        &mut self,
        line: u64,
        name: &str,
        values: &[Field],
        output: &mut Output,
    ) -> Result<(), Error> {
        let is_puzzle = |(key, text): &Field| {
            Look::of(text).is_grid() || (Role::of(key) == Role::Puzzle && text.is_empty())
        };
        if name != "game"
            && !values.iter().any(is_puzzle)
            && !self.records.had(values.iter().map(|(key, _)| &**key))
        {
            return Ok(());
        }
        // A record that ends after this one must not be said to come before it.
        self.open.iter_mut().for_each(|element| element.line = line.max(element.line));
        let around = self.open.iter().flat_map(|element| &element.values);
        let stated = around.map(|(key, text)| Role::of(key).rules(key, text)).collect();
        self.records.add(line, values, stated, output)
    }
}

fn field(name: &str, text: &str) -> Field<'static> {
    (name.to_owned().into(), unescape(text).unwrap_or(text.into()).into_owned().into())
}
