//! Sparse Gaussian elimination, with the pivots chosen by Markowitz's rule.

use crate::cover::engine::relax::sparse::Sparse;

/// A smaller value is taken for the rounding error of a 0.
const NEGLIGIBLE: f64 = 1e-10;
/// A pivot is at least this part of the largest value in its column, which keeps errors small.
const THRESHOLD: f64 = 0.1;
/// A pivot is looked for in this many of the shortest columns.
const COLUMNS_SEARCHED: usize = 3;

#[derive(Clone, Copy)]
pub struct Pivot {
    pub row: u32,
    pub column: u32,
    pub value: f64,
}

/// What an elimination leaves, with a line of each triangle for each pivot.
#[derive(Default)]
pub struct Triangles {
    pub pivots: Vec<Pivot>,
    /// The multiples of the pivot's row that were taken from other rows.
    pub lower: Sparse<f64>,
    /// The rest of the pivot's row.
    pub upper: Sparse<f64>,
    /// The terms looked at.
    pub steps: usize,
}

/// The part of a matrix that has no pivot yet. It is kept between uses for its memory.
#[derive(Default)]
pub struct Elimination {
    columns: Vec<Vec<(u32, f64)>>,
    /// The columns of each row, among some that have left it.
    rows: Vec<Vec<u32>>,
    row_lengths: Vec<u32>,
    /// The columns of each length, among some whose length has changed.
    by_length: Vec<Vec<u32>>,
    /// No column is shorter.
    shortest: usize,
    /// Rows that have had a length of 1.
    singletons: Vec<u32>,
    /// The pivot's column by row, with 0 elsewhere.
    multipliers: Vec<f64>,
    pivot_row: Vec<(u32, f64)>,
}

impl Elimination {
    /// Eliminates a matrix of any shape. Columns that depend on others get no pivot.
    pub fn run<C: Iterator<Item = (u32, f64)>>(
        &mut self,
        row_count: usize,
        columns: impl ExactSizeIterator<Item = C>,
    ) -> Triangles {
        let mut triangles = Triangles { steps: self.load(row_count, columns), ..<_>::default() };
        while let Some(pivot) = self.row_singleton().or_else(|| self.sparsest_pivot()) {
            self.eliminate(pivot, &mut triangles);
        }
        triangles
    }

    fn load<C: Iterator<Item = (u32, f64)>>(
        &mut self,
        row_count: usize,
        columns: impl ExactSizeIterator<Item = C>,
    ) -> usize {
        fn grow<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.resize(list.len().max(length), T::default());
        }
        grow(&mut self.columns, columns.len());
        grow(&mut self.rows, row_count);
        grow(&mut self.multipliers, row_count);
        self.rows[..row_count].iter_mut().for_each(Vec::clear);
        let mut steps = row_count;
        for (index, column) in columns.enumerate() {
            self.columns[index].extend(column);
            for &(row, _) in &self.columns[index] {
                self.rows[row as usize].push(index as u32);
            }
            steps += self.columns[index].len();
            self.file(index as u32);
        }
        self.row_lengths.clear();
        self.row_lengths.extend(self.rows[..row_count].iter().map(|row| row.len() as u32));
        self.singletons.clear();
        let is_singleton = |&row: &u32| self.row_lengths[row as usize] == 1;
        self.singletons.extend((0..row_count as u32).filter(is_singleton));
        steps
    }

    /// Lists `column` under its present length.
    fn file(&mut self, column: u32) {
        let length = self.columns[column as usize].len();
        if length > 0 {
            if self.by_length.len() <= length {
                self.by_length.resize(length + 1, Vec::new());
            }
            self.by_length[length].push(column);
            self.shortest = self.shortest.min(length);
        }
    }

    /// A pivot that is alone in its row, unless one may be alone in its column, which is cheaper.
    fn row_singleton(&mut self) -> Option<Pivot> {
        while self.by_length.get(1).is_none_or(Vec::is_empty) {
            let row = self.singletons.pop()?;
            if self.row_lengths[row as usize] == 1 {
                let mut columns = self.rows[row as usize].iter();
                let pivot = columns.find_map(|&at| self.pivots(at).find(|pivot| pivot.row == row));
                if pivot.is_some() {
                    return pivot;
                }
            }
        }
        None
    }

    /// The pivot that can cause the least fill, among those of the shortest columns.
    fn sparsest_pivot(&mut self) -> Option<Pivot> {
        while self.by_length.get(self.shortest)?.is_empty() {
            self.shortest += 1;
        }
        let (mut best, mut least_fill, mut searched) = (None, usize::MAX, 0);
        for length in self.shortest..self.by_length.len() {
            for index in (0..self.by_length[length].len()).rev() {
                let column = self.by_length[length][index];
                if self.columns[column as usize].len() != length {
                    self.by_length[length].swap_remove(index);
                    continue;
                }
                for pivot in self.pivots(column) {
                    let fill = (length - 1) * (self.row_lengths[pivot.row as usize] as usize - 1);
                    if fill < least_fill {
                        (best, least_fill) = (Some(pivot), fill);
                    }
                }
                searched += 1;
                if searched == COLUMNS_SEARCHED || least_fill < length {
                    return best;
                }
            }
        }
        best
    }

    /// The terms of `column` that are large enough to be pivots.
    fn pivots(&self, column: u32) -> impl Iterator<Item = Pivot> {
        let terms = self.columns[column as usize].iter();
        let least = THRESHOLD * terms.clone().fold(0.0, |most, term| term.1.abs().max(most));
        let large = terms.filter(move |term| term.1.abs() >= least);
        large.map(move |&(row, value)| Pivot { row, column, value })
    }

    fn eliminate(&mut self, pivot: Pivot, triangles: &mut Triangles) {
        let mut terms = std::mem::take(&mut self.columns[pivot.column as usize]);
        terms.retain(|&(row, _)| row != pivot.row);
        terms.iter_mut().for_each(|(_, value)| *value /= pivot.value);
        self.row_lengths[pivot.row as usize] = 0;
        for index in 0..self.rows[pivot.row as usize].len() {
            let column = self.rows[pivot.row as usize][index];
            let others = &mut self.columns[column as usize];
            triangles.steps += others.len() + terms.len();
            if let Some(at) = others.iter().position(|&(row, _)| row == pivot.row) {
                let (_, value) = others.swap_remove(at);
                self.pivot_row.push((column, value));
                if !terms.is_empty() {
                    self.subtract(column, value, &terms);
                }
                self.file(column);
            }
        }
        terms.iter().for_each(|&(row, _)| self.shorten(row));
        triangles.pivots.push(pivot);
        triangles.upper.push(self.pivot_row.drain(..));
        triangles.lower.push(terms.drain(..));
        self.columns[pivot.column as usize] = terms;
    }

    /// Takes `times` the pivot's column, `terms`, from `column`.
    fn subtract(&mut self, column: u32, times: f64, terms: &[(u32, f64)]) {
        let mut target = std::mem::take(&mut self.columns[column as usize]);
        terms.iter().for_each(|&(row, value)| self.multipliers[row as usize] = value);
        target.retain_mut(|(row, value)| {
            *value -= times * std::mem::take(&mut self.multipliers[*row as usize]);
            let stays = value.abs() > NEGLIGIBLE;
            if !stays {
                self.shorten(*row);
            }
            stays
        });
        for &(row, _) in terms {
            let fill = -times * std::mem::take(&mut self.multipliers[row as usize]);
            if fill.abs() > NEGLIGIBLE {
                target.push((row, fill));
                self.rows[row as usize].push(column);
                self.row_lengths[row as usize] += 1;
            }
        }
        self.columns[column as usize] = target;
    }

    fn shorten(&mut self, row: u32) {
        self.row_lengths[row as usize] -= 1;
        if self.row_lengths[row as usize] == 1 {
            self.singletons.push(row);
        }
    }
}
