//! Writes solutions, with their options' numbers and text, in each format.

use pavane::cover::{Named, OptionId};

use crate::output::{Format, Table, Text, printable, write_json_string};

pub struct Listing<'a> {
    named: &'a Named,
    format: Format,
    table: Table,
    /// Whether the solutions are known to be the cheapest, if they are meant to be.
    proved: Option<bool>,
    /// The options' texts as the format has them, each with what follows it, as they were needed.
    texts: String,
    /// Where each option's text starts and ends; 0 and 0 until then, so that no memory is touched.
    spans: Vec<[usize; 2]>,
    numerals: Numerals,
    written: u64,
}

impl<'a> Listing<'a> {
    /// Starts a listing in `out`.
    pub fn new(named: &'a Named, format: Format, proved: Option<bool>, out: &mut Vec<u8>) -> Self {
        let columns = ["solution", "cost"].into_iter().chain(proved.map(|_| "proved"));
        let table = Table::new(format, columns.chain(["options", "text"]));
        out.extend(table.header());
        let spans = vec![[0; 2]; named.problem().option_count()];
        let numerals =
            Numerals::new(spans.len(), if format == Format::Jsonl { b',' } else { b' ' });
        Self { named, format, table, proved, texts: String::new(), spans, numerals, written: 0 }
    }

    pub fn write(&mut self, options: &[OptionId], out: &mut Vec<u8>) {
        self.written += 1;
        if self.format == Format::Line {
            self.numerals.write(options, out);
            return out.push(b'\n');
        }
        options.iter().for_each(|&option| self.spell(option));
        let texts = options.iter().map(|option| self.spans[option.index()]);
        let texts = texts.map(|[start, end]| &self.texts[start..end]);
        let cost = self.named.problem().total_cost(options);
        if self.format == Format::Text {
            out.text(if self.written > 1 { "\nSolution " } else { "Solution " });
            out.number(self.written);
            if self.named.problem().has_costs() {
                out.show(format_args!(", cost {cost}"));
            }
            out.text(if options.is_empty() { ": no options\n" } else { "\n" });
            return texts.for_each(|line| out.text(line));
        }
        let mut row = self.table.row(out);
        row.number("solution", self.written);
        match self.table.is_csv() {
            true => row.plain("cost", |out| out.show(cost)),
            false => row.value("cost", &cost),
        }
        self.proved.inspect(|&proved| row.flag("proved", proved));
        if self.table.is_csv() {
            row.raw("options", |out| self.numerals.write(options, out));
            let texts: String = texts.collect();
            row.text("text", texts.strip_suffix("; ").unwrap_or_default());
        } else {
            row.raw("options", |out| bracket(out, |out| self.numerals.write(options, out)));
            row.raw("text", |out| bracket(out, |out| texts.for_each(|text| out.text(text))));
        }
    }

    #[inline]
    fn spell(&mut self, option: OptionId) {
        if self.spans[option.index()][1] > 0 {
            return;
        }
        let text = self.named.option_text(option).to_string();
        let (start, width) = (self.texts.len(), self.spans.len().ilog10() as usize + 3);
        self.texts += &match self.format {
            Format::Csv => format!("{text}; "),
            Format::Jsonl => {
                let mut json = Vec::new();
                write_json_string(&mut json, &text);
                format!("{},", String::from_utf8_lossy(&json))
            }
            _ => format!("{:width$}  {}\n", option.number(), printable(&text)),
        };
        self.spans[option.index()] = [start, self.texts.len()];
    }
}

/// Makes a JSON list of the members that `write` appends, the last of which may have a comma too.
fn bracket(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.push(b'[');
    write(out);
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

/// The options' numbers, each spelled once: a search can find options faster than they are spelled.
struct Numerals {
    /// An option's digits and the separator, and in the last byte their length, or 0 until needed.
    slots: Vec<[u8; 16]>,
    separator: u8,
}

impl Numerals {
    fn new(options: usize, separator: u8) -> Self {
        Self { slots: vec![[0; 16]; options], separator }
    }

    fn write(&mut self, options: &[OptionId], out: &mut Vec<u8>) {
        let mut end = out.len();
        out.resize(end + 16 * options.len(), 0);
        for option in options {
            let slot = &mut self.slots[option.index()];
            if slot[15] == 0 {
                let text = format!("{}{}", option.number(), char::from(self.separator));
                slot[..text.len()].copy_from_slice(text.as_bytes());
                slot[15] = text.len() as u8;
            }
            out[end..end + 16].copy_from_slice(slot);
            end += usize::from(slot[15]);
        }
        out.truncate(end - usize::from(!options.is_empty()));
    }
}
