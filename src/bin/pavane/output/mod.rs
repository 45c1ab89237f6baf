//! Where results go, and the formats that they take.

mod records;
mod sink;
mod table;
mod text;

pub use records::RecordTable;
pub use sink::Sink;
pub use table::{Row, Table, write_json_string};
pub use text::{Text, Time, counted, printable};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One bare answer a line
    Line,
    /// A table with a header
    Csv,
    /// One JSON object a line
    Jsonl,
}
