//! For each item of a problem, the options that contain it.

use super::{ItemId, OptionId, Problem};

/// The transpose of a problem's choosable options.
pub struct Incidence {
    /// The options of item `i` are `options[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    options: Vec<OptionId>,
}

impl Incidence {
    pub fn new(problem: &Problem) -> Self {
        let uses = || {
            let options = problem.choosable_options();
            options.flat_map(|(option, entries)| entries.iter().map(move |e| (e.item, option)))
        };
        // Item `i` is counted two places on, so that filling moves its start into `starts[i + 1]`.
        let mut starts = vec![0; problem.item_count() + 2];
        uses().for_each(|(item, _)| starts[item.index() + 2] += 1);
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut options = vec![OptionId(0); starts[starts.len() - 1] as usize];
        uses().for_each(|(item, option)| {
            let next = &mut starts[item.index() + 1];
            options[*next as usize] = option;
            *next += 1;
        });
        Self { starts, options }
    }

    /// The options that contain `item`, in order.
    pub fn options(&self, item: ItemId) -> &[OptionId] {
        &self.options[self.starts[item.index()] as usize..self.starts[item.index() + 1] as usize]
    }
}
