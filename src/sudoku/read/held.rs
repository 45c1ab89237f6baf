//! A grid that has been read, waiting for any map of regions or cages that follows it.

use super::draft::Draft;
use super::output::Output;
use super::record::Beside;
use super::token::Token;
use super::{Field, RecordError, variant};
use crate::sudoku::Grid;

/// The last grid, and what has followed it.
pub(super) struct Held {
    line: u64,
    title: Option<Field<'static>>,
    draft: Result<Draft, RecordError>,
    /// Jigsaw regions, unless sums follow and make them cages.
    map: Option<Vec<u32>>,
    sums: Vec<(u32, u16)>,
    /// There was no grid, only a list of cages.
    only_cages: bool,
}

impl Held {
    pub fn new(line: u64, mut draft: Result<Draft, RecordError>, output: &mut Output) -> Self {
        let stated = std::mem::take(&mut output.stated);
        if let Ok(draft) = &mut draft {
            draft.stated = variant::Stated { boxes: stated.boxes.or(draft.stated.boxes), ..stated };
        }
        Self {
            line,
            title: output.take_title(),
            draft,
            map: None,
            sums: Vec::new(),
            only_cages: false,
        }
    }

    /// The empty grid that a list of cages implies.
    pub fn for_cages(line: u64, output: &mut Output) -> Self {
        let size = output.options.size.or(output.options.boxes.map(|boxes| boxes.size()));
        let grid = Grid::empty(size.unwrap_or(9)).map_err(|cause| RecordError::new(line, cause));
        Self { only_cages: true, ..Self::new(line, grid.map(Draft::new), output) }
    }

    pub fn givens(&self) -> Option<&Grid> {
        self.draft.as_ref().ok().map(|draft| &draft.givens)
    }

    /// Takes the next grid's cells if they are this one's map. `is_named` if its title says so.
    pub fn take_map(&mut self, cells: &[Token], is_named: bool) -> bool {
        let Some(givens) = self.givens().filter(|givens| givens.values().len() == cells.len())
        else {
            return false;
        };
        let Some(labels) = variant::labels(cells).filter(|_| self.map.is_none()) else {
            return false;
        };
        let size = givens.size();

        let has_cage_letters = || {
            size <= 9
                && cells.iter().filter(|cell| cell.letter() > Some(9) && !cell.is_x()).count()
                    > size
        };
        let is_map = is_named
            || (!givens.is_full() && (variant::is_map(&labels, size) || has_cage_letters()));
        self.map = is_map.then_some(labels);
        is_map
    }

    /// Whether a map of this width could be this grid's, and could not be a grid like it.
    pub fn lacks_map(&self, width: usize) -> bool {
        self.map.is_none()
            && self.givens().is_some_and(|givens| givens.size() == width && width <= 9)
    }

    pub fn spoil(&mut self, error: RecordError) {
        self.draft = Err(error);
    }

    /// Takes sums if they are those of the map's cages.
    pub fn take_sums(&mut self, sums: &[(u32, u16)]) -> bool {
        let Some(map) = &self.map else { return false };
        let has_sum = |label| self.sums.iter().any(|&(other, _)| other == label);
        let fit = sums.iter().all(|&(label, _)| map.contains(&label) && !has_sum(label));
        if fit {
            self.sums.extend(sums);
        }
        fit
    }

    pub fn add_cages(&mut self, line: u64, text: &str) {
        match (&mut self.draft, variant::cages(text)) {
            (Ok(draft), Ok(cages)) => draft.cages.extend(cages),
            (Ok(_), Err(cause)) => self.draft = Err(RecordError::new(line, cause)),
            (Err(_), _) => {}
        }
    }

    /// Whether the cages cover the grid, so that any more belong to another.
    pub fn is_covered(&self) -> bool {
        self.draft.as_ref().is_ok_and(|draft| {
            draft.cages.iter().map(|cage| cage.cells.len().max(1)).sum::<usize>()
                >= draft.size().pow(2)
        })
    }

    /// Whether there is reason to wait for more, even if none is coming yet.
    pub fn expects_more(&self) -> bool {
        let Ok(draft) = &self.draft else { return false };
        let title = self.title.as_ref().map(|(_, title)| title.to_lowercase()).unwrap_or_default();
        draft.stated.jigsaw
            || draft.stated.killer
            || title.contains("jigsaw")
            || title.contains("killer")
            || 5 * draft.givens.filled().count() < draft.size().pow(2)
    }

    pub fn release(self, output: &mut Output) {
        let is_short = self.only_cages && !self.is_covered();
        let Self { line, title, draft, map, sums, .. } = self;
        let fail = |cause: &str| RecordError::new(line, cause);
        let draft = draft.and_then(|mut draft| {
            match map {
                _ if is_short => {
                    return Err(fail("cages that follow no grid must cover every cell"));
                }
                Some(map) if !sums.is_empty() => {
                    let sum_of =
                        |label| sums.iter().find(|(other, _)| *other == label).map(|&(_, sum)| sum);
                    draft
                        .cages
                        .extend(variant::cages_of_map(&map, sum_of).map_err(|cause| fail(&cause))?);
                }
                map => draft.regions = map,
            }
            Ok(draft)
        });
        output.push(line, draft, Beside::parsed(title.into_iter().collect(), None));
    }
}
