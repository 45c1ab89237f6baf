//! The branches that a lane has still to search.

use super::board::Branch;

/// A stack that can also be robbed from the bottom. Each guess fills a cell, so 81 slots suffice.
///
/// Branches are written and read where they lie, as moving them costs a fifth of a hard search.
#[derive(Default)]
pub struct Untried {
    slots: Vec<Branch>,
    bottom: usize,
    top: usize,
}

impl Untried {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bottom == self.top
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.bottom, self.top) = (0, 0);
    }

    /// Adds a branch, for the caller to fill in.
    #[inline(always)]
    pub fn push(&mut self) -> &mut Branch {
        if self.top == self.slots.len() {
            self.slots.push(Branch::default());
        }
        self.top += 1;
        self.newest()
    }

    #[inline(always)]
    pub fn newest(&mut self) -> &mut Branch {
        &mut self.slots[self.top - 1]
    }

    #[inline(always)]
    pub fn pop_newest(&mut self) -> Option<&Branch> {
        if self.is_empty() {
            return None;
        }
        self.top -= 1;
        Some(&self.slots[self.top])
    }

    #[inline(always)]
    pub fn pop_oldest(&mut self) -> Option<&Branch> {
        if self.is_empty() {
            return None;
        }
        self.bottom += 1;
        Some(&self.slots[self.bottom - 1])
    }
}
