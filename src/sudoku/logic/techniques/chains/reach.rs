//! Which nodes rule out which, and by how short a chain, for every assumption at once.
//!
//! Following each assumption in turn would walk the same links hundreds of times. Here one round
//! over the links lengthens all the chains together, with one bit for each node that they end at.

use std::array;

use super::web::{GROUPS, Links, Web};

/// A set of nodes from one block. Few boards need a second block.
type Bits = [u64; 3];
const BLOCK: usize = 64 * 3;

pub(super) struct Reach<'a> {
    web: &'a Web,
    links: Links,
    /// The strong links, both ways round.
    strong: Vec<(u16, u16)>,
    /// For each round, block and node: the nodes that are false if it is true, by a chain of at
    /// most twice as many facts as rounds.
    rounds: Vec<Vec<Bits>>,
    is_complete: bool,
}

impl<'a> Reach<'a> {
    pub fn new(web: &'a Web, links: Links) -> Self {
        let mut strong = Vec::with_capacity(web.len());
        for node in 0..web.len() {
            strong.extend(web.strong(node, links).map(|other| (node as u16, other as u16)));
        }
        let nothing = vec![Bits::default(); web.len().div_ceil(BLOCK) * web.len()];
        Self { web, links, strong, rounds: vec![nothing], is_complete: false }
    }

    /// Covers the chains of up to `length` facts. False if none that long reaches anything new.
    pub fn extend_to(&mut self, length: usize) -> bool {
        while !self.is_complete && self.rounds.len() <= length / 2 {
            let last = &self.rounds[self.rounds.len() - 1];
            let mut next = Vec::with_capacity(last.len());
            for (block, sets) in last.chunks(self.web.len().max(1)).enumerate() {
                self.lengthen(block, sets, &mut next);
            }
            self.is_complete = next == *last;
            self.rounds.push(next);
        }
        !self.is_complete || length / 2 < self.rounds.len() - 1
    }

    /// Whether `from` being true makes `to` false, by a chain of at most `length` facts.
    pub fn denies(&self, from: usize, to: usize, length: usize) -> bool {
        let round = &self.rounds[(length / 2).min(self.rounds.len() - 1)];
        round[to / BLOCK * self.web.len() + from][to % BLOCK / 64] >> (to % 64) & 1 != 0
    }

    /// Puts a weak and a strong link in front of each chain.
    fn lengthen(&self, block: usize, if_true: &[Bits], next: &mut Vec<Bits>) {
        let start = next.len();
        next.resize(start + self.web.len(), Bits::default());
        let if_false = &mut next[start..];
        for (bit, set) in if_false.iter_mut().skip(block * BLOCK).take(BLOCK).enumerate() {
            set[bit / 64] = 1 << (bit % 64);
        }
        for &(node, other) in &self.strong {
            let set = &mut if_false[usize::from(node)];
            *set = or(*set, if_true[usize::from(other)]);
        }
        // What one node of a group reaches, and what two do: enough to leave any one node out.
        let mut groups = [[Bits::default(); 2]; GROUPS];
        for (node, &set) in self.web.nodes.iter().zip(&*if_false) {
            for group in &node.groups[self.links.weak()] {
                let [once, twice] = groups[group.index()];
                groups[group.index()] =
                    [or(once, set), array::from_fn(|i| twice[i] | once[i] & set[i])];
            }
        }
        for (node, set) in self.web.nodes.iter().zip(if_false) {
            let [mut once, mut twice] = [Bits::default(); 2];
            for group in node.groups {
                once = or(once, groups[group.index()][0]);
                twice = or(twice, groups[group.index()][1]);
            }
            *set = array::from_fn(|i| twice[i] | once[i] & !set[i]);
        }
    }
}

fn or(a: Bits, b: Bits) -> Bits {
    array::from_fn(|i| a[i] | b[i])
}
