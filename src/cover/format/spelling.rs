//! Names on their way in and out: numbering those that are read, and mending those to be written.

use std::collections::HashSet;
use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::error::to_text;

/// Numbers names in the order in which they first appear.
#[derive(Default)]
pub struct Names {
    pub texts: Vec<String>,
    /// Nearly all names fit a word, which is quicker to hash and to compare than a slice.
    short: FxHashMap<u64, u32>,
    long: FxHashMap<Box<[u8]>, u32>,
}

impl Names {
    pub fn reserve(&mut self, names: usize) {
        self.texts.reserve(names);
        self.short.reserve(names);
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<u32> {
        match pack(name) {
            Some(word) => self.find_packed(word),
            None => self.long.get(name).copied(),
        }
    }

    /// Finds the name whose bytes, none of them 0, are the low bytes of `word`.
    #[inline]
    pub fn find_packed(&self, word: u64) -> Option<u32> {
        self.short.get(&word).copied()
    }

    /// The index of `name`, and whether it is new.
    #[inline]
    pub fn intern(&mut self, name: &[u8]) -> (u32, bool) {
        if let Some(index) = self.find(name) {
            return (index, false);
        }
        let index = self.texts.len() as u32;
        self.texts.push(to_text(name));
        match pack(name) {
            Some(word) => self.short.insert(word, index),
            None => self.long.insert(name.into(), index),
        };
        (index, true)
    }
}

#[inline]
fn pack(name: &[u8]) -> Option<u64> {
    let append = |word: u64, &byte: &u8| (byte != 0).then(|| word << 8 | u64::from(byte));
    if name.len() <= 8 { name.iter().rev().try_fold(0, append) } else { None }
}

/// Gives out names that are single tokens, and all different.
pub struct Speller {
    taken: HashSet<String>,
    forbidden: &'static [char],
    clashes: usize,
}

impl Speller {
    /// No name will be one of `reserved`, or hold one of `forbidden`.
    pub fn new(reserved: &[&str], forbidden: &'static [char]) -> Self {
        Self { taken: reserved.iter().map(|&name| name.into()).collect(), forbidden, clashes: 0 }
    }

    /// `wanted`, with `_` for what it may not hold, and a number after it if it is taken.
    pub fn spell(&mut self, wanted: impl Display) -> String {
        let is_unfit = |c: char| c.is_whitespace() || c.is_control() || self.forbidden.contains(&c);
        let stem = wanted.to_string().replace(is_unfit, "_");
        let mut name = stem.clone();
        while name.is_empty() || !self.taken.insert(name.clone()) {
            self.clashes += 1;
            name = format!("{stem}_{}", self.clashes);
        }
        name
    }
}
