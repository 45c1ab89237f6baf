//! Runs a command that answers each puzzle: reads, works on every core, writes in order, sums up.

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use pavane::sudoku::read::Record;
use pavane::sudoku::{Puzzle, batch};

use crate::args::{EffortArgs, InputArgs, OutputArgs};
use crate::exit::{self, Exit};
use crate::input::{self, Place, Records};
use crate::output::{Format, RecordTable, Row, Sink, Text, counted, printable};
use crate::summary::Summary;
use crate::{interrupt, progress};

/// The options of every command that answers each puzzle.
#[derive(clap::Args)]
pub struct PipelineArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub effort: EffortArgs,
}

/// What a command does with each puzzle, and how it writes the outcome.
pub trait Task: Sync {
    /// What a thread keeps from one share of the input to the next.
    type State;
    type Outcome;

    /// The columns that [`write_fields`](Self::write_fields) fills. `status` comes before them.
    fn columns(&self) -> Vec<&'static str>;

    fn start(&self) -> Self::State;

    /// See [`batch::Job::share`].
    fn share(&self, puzzle: &Puzzle) -> usize;

    /// Why this command cannot take `puzzle`, if it cannot. The record becomes an error.
    fn refuse(&self, _puzzle: &Puzzle) -> Option<String> {
        None
    }

    /// One outcome for each puzzle, in order.
    fn run(&self, state: &mut Self::State, share: &Share<'_>) -> Vec<Self::Outcome>;

    fn verdict(&self, outcome: &Self::Outcome) -> Verdict;

    /// What standard error should add, when the format has no room to explain.
    fn remark(&self, _outcome: &Self::Outcome) -> Option<String> {
        None
    }

    /// The `line` format, without the newline.
    fn write_line(&self, outcome: &Self::Outcome, out: &mut Vec<u8>);

    /// The `text` format, in whole lines. Unless the puzzle is `alone`, `Line 7: ` stands before it.
    fn write_text(&self, puzzle: &Puzzle, outcome: &Self::Outcome, alone: bool, out: &mut Vec<u8>);

    /// The `csv` and `jsonl` formats.
    fn write_fields(&self, outcome: &Self::Outcome, row: &mut Row);

    /// Words that close the run. They are output as `text`, and go to standard error otherwise.
    fn conclusion(&self) -> Option<String> {
        None
    }
}

/// Puzzles to work on together.
pub struct Share<'a> {
    pub puzzles: Vec<&'a Puzzle>,
    /// The record of each puzzle.
    pub records: Vec<&'a Record>,
    /// Whether the results are for a person who gave a single puzzle.
    pub alone: bool,
}

/// What the summary and the exit status need to know of an outcome.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub status: &'static str,
    /// `Interrupted` marks an unfinished outcome: it is not written, and nor is any after it.
    pub exit: Exit,
    pub time: Option<Duration>,
}

const UNREADABLE: Verdict = Verdict { status: "error", exit: Exit::Trouble, time: None };

pub fn run(task: &impl Task, args: &PipelineArgs) -> anyhow::Result<Exit> {
    let started = Instant::now();
    let OutputArgs { format, quiet, .. } = args.output;
    let mut records = Records::new(&args.input)?;
    let mut sink = Sink::open(args.output.output.as_deref(), records.paths())?;
    if records.peek(0).is_none() {
        return Ok(records.exit());
    }
    let (single, typed, gauge) = (records.is_single(), records.is_typed(), records.gauge());
    let threads = if single { NonZeroUsize::MIN } else { args.effort.threads() };
    let names: Vec<String> = records.paths().iter().map(|path| input::name(path)).collect();
    let table = RecordTable::new(format, &[vec!["status"], task.columns()].concat(), &mut records);
    sink.write_all(&table.header())?;

    let alone = format == Format::Text && (single || typed);
    let pages = Pages { task, format, table, alone, names: &names, blank: Mutex::default() };
    let (mut summary, done) = (Summary::new(&names), AtomicU64::new(0));
    let mut write = |mut page: Page| {
        if summary.exit() == Exit::Interrupted {
            return Ok(());
        }
        // The other threads may be deep in puzzles whose answers now have nowhere to go.
        sink.write_all(&page.text).inspect_err(|_| interrupt::flag().raise())?;
        done.fetch_add(page.verdicts.len() as u64, Relaxed);
        page.verdicts.drain(..).for_each(|(place, verdict)| summary.add(place, verdict));
        page.remarks.drain(..).for_each(|(place, remark)| summary.remark(place, &remark));
        page.text.clear();
        pages.blank().push(page);
        Ok(())
    };
    let reading = || progress::Reading {
        fraction: gauge.fraction(),
        message: counted(done.load(Relaxed), "puzzle"),
    };
    progress::watch(!quiet && !typed, reading, || {
        batch::run(&pages, threads, &mut |share, most| records.read_into(share, most), &mut write)
    })?;

    match task.conclusion() {
        Some(words) if format == Format::Text => writeln!(sink, "{words}")?,
        Some(words) if !quiet => exit::tell(words),
        _ => {}
    }
    // A damaged record has its place in the output, which is whole all the same.
    sink.finish(records.exit())?;
    if !quiet && !single && !typed {
        exit::tell(summary.report(started.elapsed(), threads));
    }
    Ok(summary.exit().max(records.exit()))
}

/// The written form of a share.
#[derive(Default)]
struct Page {
    text: Vec<u8>,
    verdicts: Vec<(Place, Verdict)>,
    remarks: Vec<(Place, String)>,
}

struct Pages<'a, T> {
    task: &'a T,
    format: Format,
    table: RecordTable,
    alone: bool,
    names: &'a [String],
    /// Pages to fill again. Freed, their memory would go back to the system after every share.
    blank: Mutex<Vec<Page>>,
}

impl<T: Task> batch::Job for Pages<'_, T> {
    type Item = Record;
    type State = T::State;
    type Output = Page;

    fn start(&self) -> Self::State {
        self.task.start()
    }

    fn share(&self, record: &Record) -> usize {
        record.puzzle.as_ref().map_or(batch::LARGEST_SHARE, |puzzle| self.task.share(puzzle))
    }

    fn run(&self, state: &mut Self::State, records: &[Record]) -> Page {
        let mut share = Share {
            puzzles: Vec::with_capacity(records.len()),
            records: Vec::with_capacity(records.len()),
            alone: self.alone,
        };
        for record in records {
            if let Ok(puzzle) = self.admit(record) {
                share.puzzles.push(puzzle);
                share.records.push(record);
            }
        }
        let interrupted = interrupt::flag().is_raised();
        let outcomes = if interrupted { Vec::new() } else { self.task.run(state, &share) };

        let mut page = self.blank().pop().unwrap_or_default();
        let mut outcomes = outcomes.iter();
        for record in records {
            let verdict = match self.admit(record) {
                Ok(puzzle) => self.write_outcome(record, puzzle, outcomes.next(), &mut page),
                Err((line, cause)) => self.write_error(record, line, &cause, &mut page),
            };
            page.verdicts.push((Place::of(record), verdict));
            if verdict.exit == Exit::Interrupted {
                break;
            }
        }
        page
    }
}

impl<T: Task> Pages<'_, T> {
    fn blank(&self) -> MutexGuard<'_, Vec<Page>> {
        self.blank.lock().expect("a push or a pop does not panic")
    }

    /// The record's puzzle, or the line and cause of its error.
    #[inline]
    fn admit<'r>(&self, record: &'r Record) -> Result<&'r Puzzle, (u64, String)> {
        let puzzle = record.puzzle.as_ref().map_err(|why| (why.line(), why.cause().to_owned()))?;
        self.task.refuse(puzzle).map_or(Ok(puzzle), |cause| Err((record.line, cause)))
    }

    #[inline]
    fn write_outcome(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        outcome: Option<&T::Outcome>,
        page: &mut Page,
    ) -> Verdict {
        let judged = outcome.map(|outcome| (outcome, self.task.verdict(outcome)));
        let Some((outcome, verdict)) = judged.filter(|(_, v)| v.exit != Exit::Interrupted) else {
            return Verdict { exit: Exit::Interrupted, ..UNREADABLE };
        };
        let out = &mut page.text;
        match self.format {
            Format::Text => {
                let start = out.len();
                if !self.alone {
                    self.write_label(Place::of(record), out);
                }
                let labelled = out.len();
                self.task.write_text(puzzle, outcome, self.alone, out);
                if out.len() == labelled {
                    out.truncate(start);
                }
            }
            Format::Line => {
                self.task.write_line(outcome, out);
                out.push(b'\n');
                page.remarks.extend(self.task.remark(outcome).map(|why| (Place::of(record), why)));
            }
            Format::Csv | Format::Jsonl => self.table.write(record, out, |row| {
                row.plain("status", |out| out.text(verdict.status));
                self.task.write_fields(outcome, row);
            }),
        }
        verdict
    }

    #[cold]
    fn write_error(&self, record: &Record, line: u64, cause: &str, page: &mut Page) -> Verdict {
        let out = &mut page.text;
        match self.format {
            Format::Text => {
                self.write_label(Place { line, ..Place::of(record) }, out);
                out.line(format_args!("error: {cause}"));
            }
            Format::Line => out.line(UNREADABLE.status),
            Format::Csv | Format::Jsonl => self.table.write(record, out, |row| {
                row.plain("status", |out| out.text(UNREADABLE.status));
                row.text("error", &format!("line {line}: {cause}"));
            }),
        }
        if self.format != Format::Text {
            page.remarks.push((Place { line, ..Place::of(record) }, cause.to_owned()));
        }
        UNREADABLE
    }

    fn write_label(&self, Place { input, line }: Place, out: &mut Vec<u8>) {
        if self.names.len() > 1 {
            out.text(&printable(&self.names[input as usize]));
            out.text(", line ");
        } else {
            out.text("Line ");
        }
        out.number(line);
        out.text(": ");
    }
}
