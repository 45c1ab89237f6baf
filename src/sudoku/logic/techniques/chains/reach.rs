//! Which nodes rule out which, and by how short a chain, for every assumption at once.
//!
//! Following each assumption in turn would walk the same links hundreds of times. Here one round
//! over the links lengthens all the chains together, with one bit for each node that they end at.

use super::web::{Links, Web};

/// A set of nodes from one block. Few boards need a second block.
type Bits = [u64; 4];
const BLOCK: usize = 64 * 4;

pub(super) struct Reach {
    nodes: usize,
    /// Pairs in which the first being true makes the second true, by a weak and a strong link.
    hops: Vec<(u16, u16)>,
    /// For each round, block and node: the nodes that are false if it is true, by a chain of at
    /// most two facts in round 0, four in round 1, and so on.
    rounds: Vec<Vec<Bits>>,
    is_complete: bool,
}

impl Reach {
    pub fn new(web: &Web, links: Links) -> Self {
        let nodes = web.len();
        let mut hops = Vec::with_capacity(8 * nodes);
        let mut rivals = vec![Bits::default(); nodes.div_ceil(BLOCK) * nodes];
        for node in 0..nodes {
            for rival in web.weak(node, links) {
                rivals[node / BLOCK * nodes + rival][node % BLOCK / 64] |= 1 << (node % 64);
            }
            for partner in web.strong(node, links) {
                hops.extend(web.weak(node, links).map(|rival| (rival as u16, partner as u16)));
            }
        }
        Self { nodes, hops, rounds: vec![rivals], is_complete: false }
    }

    /// Covers the chains of up to `length` facts. False if none that long reaches anything new.
    pub fn extend_to(&mut self, length: usize) -> bool {
        while !self.is_complete && self.rounds.len() < length / 2 {
            let last = &self.rounds[self.rounds.len() - 1];
            let mut next = last.clone();
            for (next, last) in next.chunks_mut(self.nodes).zip(last.chunks(self.nodes)) {
                for &(from, to) in &self.hops {
                    let (from, to) = (&mut next[usize::from(from)], last[usize::from(to)]);
                    *from = std::array::from_fn(|word| from[word] | to[word]);
                }
            }
            self.is_complete = next == *last;
            if !self.is_complete {
                self.rounds.push(next);
            }
        }
        length / 2 <= self.rounds.len()
    }

    /// Whether `from` being true makes `to` false, by a chain of at most `length` facts.
    pub fn denies(&self, from: usize, to: usize, length: usize) -> bool {
        let set = &self.round(length)[to / BLOCK * self.nodes + from];
        set[to % BLOCK / 64] >> (to % 64) & 1 != 0
    }

    /// Whether `a` and `b` deny some node in common, each by a chain of at most `length` facts.
    pub fn overlap(&self, a: usize, b: usize, length: usize) -> bool {
        let mut blocks = self.round(length).chunks(self.nodes);
        blocks.any(|sets| sets[a].iter().zip(sets[b]).any(|(a, b)| a & b != 0))
    }

    fn round(&self, length: usize) -> &[Bits] {
        &self.rounds[(length / 2).min(self.rounds.len()) - 1]
    }
}
