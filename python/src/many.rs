//! Solves a whole array or column of puzzles. Each thread converts the rows that it solves.

use std::fmt::Display;
use std::io;
use std::ops::Range;

use numpy::ndarray::{ArrayView3, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray3, PyFixedUnicode, PyUntypedArray};
use pavane::budget::Budget;
use pavane::sudoku::{Answer, Cell, Engine, Grid, Puzzle, Rules, Solver, batch, read};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};

use crate::args::{self, value_error};
use crate::grid::Variant;
use crate::sudoku::time_ns;
use crate::wait;

/// The rows of an array that are converted together: few enough to stay in the first cache.
const BLOCK: usize = 128;

/// Room for the longest status, `multiple`.
type Word = PyFixedUnicode<8>;
type Columns<'py, T> =
    (Bound<'py, PyArray1<T>>, Bound<'py, PyArray1<Word>>, Bound<'py, PyArray1<i64>>);

/// `first`, `strict`, `threads` and `timeout`, from `pavane.solve_many`.
#[derive(FromPyObject)]
pub struct Settings<'py>(bool, bool, Bound<'py, PyAny>, Option<f64>);

/// An input, and the form that its solutions take.
trait Rows: Sync {
    fn len(&self) -> usize;

    /// Appends the puzzle in each of `rows`, or a message that says where it is wrong.
    fn read(&self, rows: Range<usize>, puzzles: &mut Vec<Result<Puzzle, String>>);

    /// Whether `row` is known, without reading it, to have the rules of the whole input.
    fn is_regular(&self, row: usize) -> bool;

    /// Appends a row's solution, or what stands for none.
    fn write(&self, solution: Option<&Grid>, out: &mut Vec<u8>);
}

struct Arrays<'a, T> {
    grids: ArrayView3<'a, T>,
    /// Whether the caller's array has one row for each puzzle, which decides how to name a cell.
    flat: bool,
    rules: &'a Rules,
}

impl<T: Copy + Display + TryInto<u8>> Arrays<'_, T> {
    /// Copies the values of `grids` in reading order. One that fits no byte then fits no grid.
    fn narrow(grids: ArrayView3<T>, digits: &mut [u8]) {
        let copy = |(digit, &value): (&mut u8, &T)| *digit = value.try_into().unwrap_or(u8::MAX);
        if let Some(values) = grids.as_slice() {
            return digits.iter_mut().zip(values).for_each(copy);
        }
        // Going down the columns reads a Fortran array, or a DataFrame, in the order of its memory.
        let cells = digits.len() / grids.len_of(Axis(0));
        for (cell, column) in grids.lanes(Axis(0)).into_iter().enumerate() {
            for (row, grid) in digits.chunks_exact_mut(cells).enumerate() {
                copy((&mut grid[cell], &column[row]));
            }
        }
    }

    fn fault(&self, row: usize, digits: &[u8]) -> String {
        let size = self.rules.size();
        let index = digits.iter().take_while(|&&digit| usize::from(digit) <= size).count();
        let (cell, y, x) = (Cell::at(index, size), index / size, index % size);
        let place = if self.flat { index.to_string() } else { format!("{y}, {x}") };
        let value = self.grids[[row, y, x]];
        format!("puzzles[{row}, {place}] ({cell}) is {value}, but must be from 0 to {size}")
    }
}

impl<T: Copy + Display + Sync + TryInto<u8>> Rows for Arrays<'_, T> {
    fn len(&self) -> usize {
        self.grids.len_of(Axis(0))
    }

    fn read(&self, rows: Range<usize>, puzzles: &mut Vec<Result<Puzzle, String>>) {
        let (cells, mut digits) = (self.rules.size().pow(2), Vec::new());
        for start in rows.clone().step_by(BLOCK) {
            let block = start..rows.end.min(start + BLOCK);
            digits.resize(block.len() * cells, 0);
            Self::narrow(self.grids.slice_axis(Axis(0), block.clone().into()), &mut digits);
            puzzles.extend(block.zip(digits.chunks_exact(cells)).map(|(row, digits)| {
                let with_rules = |grid| Puzzle::with_rules(grid, self.rules.clone());
                Grid::new(digits).and_then(with_rules).map_err(|_| self.fault(row, digits))
            }));
        }
    }

    fn is_regular(&self, _: usize) -> bool {
        true
    }

    fn write(&self, solution: Option<&Grid>, out: &mut Vec<u8>) {
        match solution {
            Some(grid) => out.extend_from_slice(grid.values()),
            None => out.resize(out.len() + self.rules.size().pow(2), 0),
        }
    }
}

struct Strings {
    texts: Vec<Option<PyBackedStr>>,
    options: read::Options,
}

impl Rows for Strings {
    fn len(&self) -> usize {
        self.texts.len()
    }

    fn read(&self, rows: Range<usize>, puzzles: &mut Vec<Result<Puzzle, String>>) {
        puzzles.extend(rows.map(|row| {
            let missing = || format!("puzzles[{row}] is missing, or is not a string");
            let text = self.texts[row].as_ref().ok_or_else(missing)?;
            read::parse(text, self.options).map_err(|cause| format!("puzzles[{row}]: {cause}"))
        }));
    }

    fn is_regular(&self, row: usize) -> bool {
        // Nine rows with their line endings fit; a larger grid or a map of regions does not.
        self.texts[row].as_ref().is_none_or(|text| text.len() < 100)
    }

    fn write(&self, solution: Option<&Grid>, out: &mut Vec<u8>) {
        solution.inspect(|grid| grid.write_line(out));
        out.push(b'\n');
    }
}

struct Solving<'a> {
    rows: &'a dyn Rows,
    limit: u64,
    strict: bool,
    regular_share: usize,
    budget: &'a Budget,
}

/// The results of some neighbouring rows.
#[derive(Default)]
struct Share {
    solutions: Vec<u8>,
    statuses: Vec<Word>,
    times: Vec<i64>,
}

impl batch::Job for Solving<'_> {
    type Item = usize;
    type State = (Solver, Vec<Result<Puzzle, String>>, Vec<Answer>);
    type Output = Result<Share, String>;

    fn start(&self) -> Self::State {
        (Solver::default().with_budget(self.budget.clone()), Vec::new(), Vec::new())
    }

    fn share(&self, &row: &usize) -> usize {
        if self.rows.is_regular(row) { self.regular_share } else { 1 }
    }

    fn run(&self, (solver, puzzles, answers): &mut Self::State, rows: &[usize]) -> Self::Output {
        puzzles.clear();
        self.rows.read(rows[0]..rows[0] + rows.len(), puzzles);
        let readable: Vec<_> = puzzles.iter().flatten().collect();
        if self.strict && readable.len() < rows.len() {
            return Err(puzzles.drain(..).find_map(Result::err).unwrap_or_default());
        }
        solver.count_each(&readable, self.limit, answers);

        let (mut share, mut unpaired) = (Share::default(), answers.iter());
        for puzzle in puzzles {
            let answer = puzzle.as_ref().ok().and_then(|_| unpaired.next());
            self.rows.write(answer.and_then(|a| a.solution.as_ref()), &mut share.solutions);
            share.statuses.push(word(answer.map_or("error", |answer| answer.status().name())));
            share.times.push(answer.map_or(0, time_ns).cast_signed());
        }
        answers.clear();
        Ok(share)
    }
}

fn word(ascii: &str) -> Word {
    Word::from(std::array::from_fn(|i| ascii.as_bytes().get(i).copied().unwrap_or(0).into()))
}

/// Moves `values` to the start of `rest`, and `rest` past them.
fn fill<T: Copy>(rest: &mut &mut [T], values: &[T]) {
    rest.split_off_mut(..values.len()).expect("each row has room").copy_from_slice(values);
}

/// Solves `rows`, hands their solutions to `keep` in order, and returns the statuses and times.
#[expect(clippy::type_complexity)]
fn solve_rows<'py>(
    rows: &dyn Rows,
    rules: &Rules,
    Settings(first, strict, threads, timeout): &Settings<'py>,
    keep: &mut (dyn FnMut(Vec<u8>) + Send),
) -> PyResult<(Bound<'py, PyArray1<Word>>, Bound<'py, PyArray1<i64>>)> {
    let (py, limit, strict) = (threads.py(), if *first { 1 } else { 2 }, *strict);
    let threads = args::threads(threads)?.min(rows.len().max(1).try_into()?);
    let regular_share = batch::share(&Puzzle::empty(rules.clone()), Engine::Auto, limit);
    let columns = (PyArray1::zeros(py, rows.len(), false), PyArray1::zeros(py, rows.len(), false));
    let (mut statuses, mut times) = (columns.0.readwrite(), columns.1.readwrite());
    let (mut statuses, mut times) = (statuses.as_slice_mut()?, times.as_slice_mut()?);
    let ending = wait::long(py, args::timeout(*timeout)?, |budget| {
        let mut unread = 0..rows.len();
        let mut read = |items: &mut Vec<_>, most| {
            items.extend(unread.by_ref().take(if budget.is_cancelled() { 0 } else { most }));
        };
        let job = Solving { rows, limit, strict, regular_share, budget };
        batch::run(&job, threads, &mut read, &mut |share| {
            let share = share.map_err(|fault| io::Error::new(io::ErrorKind::InvalidData, fault))?;
            fill(&mut statuses, &share.statuses);
            fill(&mut times, &share.times);
            keep(share.solutions);
            Ok(())
        })
    })?;
    match ending {
        Ok(()) => Ok(columns),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(value_error(error)),
        Err(error) => Err(error.into()),
    }
}

/// Solves `grids`, which has the shape (n, size, size) and is aligned, in native byte order.
#[pyfunction]
pub fn solve_arrays<'py>(
    grids: &Bound<'py, PyUntypedArray>,
    flat: bool,
    variant: Variant,
    settings: Settings<'py>,
) -> PyResult<Columns<'py, u8>> {
    let rules = variant.rules(grids.shape().last().copied())?;
    let solvers = [
        solve_as::<u8>,
        solve_as::<i8>,
        solve_as::<u16>,
        solve_as::<i16>,
        solve_as::<u32>,
        solve_as::<i32>,
        solve_as::<u64>,
        solve_as::<i64>,
    ];
    let solved = solvers.iter().find_map(|solve| solve(grids, flat, &rules, &settings).transpose());
    solved.unwrap_or_else(|| {
        Err(PyTypeError::new_err(format!("puzzles must hold integers, not {}", grids.dtype())))
    })
}

/// Solves `grids` if it is an array of `T`.
fn solve_as<'py, T: Element + Copy + Display + TryInto<u8>>(
    grids: &Bound<'py, PyUntypedArray>,
    flat: bool,
    rules: &Rules,
    settings: &Settings<'py>,
) -> PyResult<Option<Columns<'py, u8>>> {
    let Ok(grids) = grids.cast::<PyArray3<T>>() else { return Ok(None) };
    let (grids, solutions) =
        (grids.try_readonly()?, PyArray1::zeros(grids.py(), grids.len(), false));
    let rows = Arrays { grids: grids.as_array(), flat, rules };
    let mut digits = solutions.readwrite();
    let mut digits = digits.as_slice_mut()?;
    let (statuses, times) =
        solve_rows(&rows, rules, settings, &mut |share| fill(&mut digits, &share))?;
    Ok(Some((solutions, statuses, times)))
}

#[pyfunction]
pub fn solve_strings<'py>(
    texts: &Bound<'py, PyList>,
    variant: Variant,
    settings: Settings<'py>,
) -> PyResult<Columns<'py, Py<PyAny>>> {
    let py = texts.py();
    let texts = texts.iter().map(|text| text.cast_into::<PyString>().ok()?.try_into().ok());
    let (rows, mut pages) = (Strings { texts: texts.collect(), options: variant.0 }, Vec::new());
    let (statuses, times) =
        solve_rows(&rows, &variant.rules(None)?, &settings, &mut |page| pages.push(page))?;
    let mut solutions = Vec::with_capacity(rows.len());
    for page in pages {
        py.check_signals()?;
        solutions.extend(str::from_utf8(&page).map_err(value_error)?.lines().map(
            |line| match line {
                "" => py.None(),
                _ => PyString::new(py, line).into_any().unbind(),
            },
        ));
    }
    Ok((solutions.into_pyarray(py), statuses, times))
}
