//! Writes solutions, with their options' numbers and text, in each format.

use pavane::cover::{Exact, Named, OptionId};

use crate::output::{Format, Table, Text, printable};

pub struct Listing<'a> {
    named: &'a Named,
    format: Format,
    table: Table,
    /// Whether the solutions are known to be the cheapest, if they are meant to be.
    proved: Option<bool>,
    /// Each option's text, once it has been needed; as a whole line, in the text format.
    texts: Vec<Option<Box<str>>>,
    written: u64,
}

impl<'a> Listing<'a> {
    /// Starts a listing in `out`.
    pub fn new(named: &'a Named, format: Format, proved: Option<bool>, out: &mut Vec<u8>) -> Self {
        let columns = ["solution", "cost"].into_iter().chain(proved.map(|_| "proved"));
        let table = Table::new(format, columns.chain(["options", "text"]));
        out.extend(table.header());
        let texts = vec![None; named.problem().option_count()];
        Self { named, format, table, proved, texts, written: 0 }
    }

    pub fn write(&mut self, options: &[OptionId], out: &mut Vec<u8>) {
        self.written += 1;
        if self.format == Format::Line {
            write_numbers(options, out);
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
        row.value("cost", &Exact(&cost.into()));
        self.proved.inspect(|&proved| row.flag("proved", proved));
        let texts: Vec<_> = texts.collect();
        if self.table.is_csv() {
            row.plain("options", |out| write_numbers(options, out));
            row.text("text", &texts.join("; "));
        } else {
            row.list("options", &options.iter().map(|option| option.number()).collect::<Vec<_>>());
            row.list("text", &texts);
        }
    }

    fn spell(&mut self, option: OptionId) {
        let options = self.texts.len();
        self.texts[option.index()].get_or_insert_with(|| {
            let text = self.named.option_text(option).to_string();
            let width = options.ilog10() as usize + 3;
            match self.format {
                Format::Text => {
                    format!("{:width$}  {}\n", option.number(), printable(&text)).into()
                }
                _ => text.into(),
            }
        });
    }
}

fn write_numbers(options: &[OptionId], out: &mut Vec<u8>) {
    for (place, option) in options.iter().enumerate() {
        out.extend((place > 0).then_some(b' '));
        out.number(option.number() as u64);
    }
}
