//! Writes solutions, with their options' numbers and text, in each format.

use pavane::cover::{Named, OptionId};

use crate::output::{Format, Table, Text, printable, write_json_string};

pub struct Listing<'a> {
    named: &'a Named,
    format: Format,
    table: Table,
    /// Whether the solutions are known to be the cheapest, if they are meant to be.
    proved: Option<bool>,
    /// Each option's text as the format has it, with what follows it, once it has been needed.
    texts: Vec<Option<Box<str>>>,
    numerals: Numerals,
    written: u64,
}

impl<'a> Listing<'a> {
    /// Starts a listing in `out`.
    pub fn new(named: &'a Named, format: Format, proved: Option<bool>, out: &mut Vec<u8>) -> Self {
        let columns = ["solution", "cost"].into_iter().chain(proved.map(|_| "proved"));
        let table = Table::new(format, columns.chain(["options", "text"]));
        out.extend(table.header());
        let texts = vec![None; named.problem().option_count()];
        let numerals =
            Numerals::new(texts.len(), if format == Format::Jsonl { b',' } else { b' ' });
        Self { named, format, table, proved, texts, numerals, written: 0 }
    }

    pub fn write(&mut self, options: &[OptionId], out: &mut Vec<u8>) {
        self.written += 1;
        if self.format == Format::Line {
            self.numerals.write(options, out);
            return out.push(b'\n');
        }
        options.iter().for_each(|&option| self.spell(option));
        let texts = options.iter().filter_map(|option| self.texts[option.index()].as_deref());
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
        let options = self.texts.len();
        self.texts[option.index()].get_or_insert_with(|| {
            let text = self.named.option_text(option).to_string();
            let width = options.ilog10() as usize + 3;
            match self.format {
                Format::Csv => format!("{text}; ").into(),
                Format::Jsonl => {
                    let mut json = Vec::new();
                    write_json_string(&mut json, &text);
                    format!("{},", String::from_utf8_lossy(&json)).into()
                }
                _ => format!("{:width$}  {}\n", option.number(), printable(&text)).into(),
            }
        });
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
