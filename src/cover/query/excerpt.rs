//! A problem made of some of another's options, in a new order.

use crate::cover::{Bounds, Builder, Entry, OptionId, Problem};

const VALID: &str = "a part of a valid problem is valid";

pub struct Excerpt {
    builder: Builder,
    numbering: Numbering,
}

/// For each option of an excerpt, the one that it stands for.
pub struct Numbering(Vec<OptionId>);

impl Excerpt {
    /// Starts one whose primary items have `bounds`.
    pub fn new(bounds: &[Bounds], secondary: usize) -> Self {
        let mut builder = Builder::new(bounds.len(), secondary).expect(VALID);
        for (item, bounds) in bounds.iter().enumerate() {
            builder.set_bounds(item, bounds.lower..=bounds.upper).expect(VALID);
        }
        Self { builder, numbering: Numbering(Vec::new()) }
    }

    /// The items of `problem`, and its `options` in this order. Most engines try the first first.
    pub fn reordered(problem: &Problem, options: &[OptionId]) -> (Problem, Numbering) {
        let secondary = problem.item_count() - problem.primary_count();
        let mut excerpt = Self::new(problem.bounds(), secondary);
        excerpt.builder.reserve(options.len(), problem.entry_count());
        options.iter().for_each(|&it| excerpt.add(it, problem.option(it).iter().copied()));
        excerpt.build()
    }

    pub fn add(&mut self, original: OptionId, entries: impl IntoIterator<Item = Entry>) {
        self.builder.add_option(entries).expect(VALID);
        self.numbering.0.push(original);
    }

    pub fn build(self) -> (Problem, Numbering) {
        (self.builder.build(), self.numbering)
    }
}

impl Numbering {
    /// A solution of the excerpt as options of the original, in increasing order.
    pub fn restore(&self, solution: &[OptionId]) -> Vec<OptionId> {
        let mut restored: Vec<_> = solution.iter().map(|option| self.0[option.index()]).collect();
        restored.sort_unstable();
        restored
    }
}
