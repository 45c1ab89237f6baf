//! The candidates as numbered nodes, in groups that each hold exactly one true candidate.
//!
//! A group is a cell, or a digit in a house. Any two nodes of a group are *weakly* linked: they are
//! not both true. If the group has no others they are *strongly* linked too: not both false.

use std::fmt;
use std::ops::{Not, Range};

use crate::sudoku::Digits;
use crate::sudoku::logic::board::Board;
use crate::sudoku::logic::finding::Finding;
use crate::sudoku::logic::geometry::{Candidates, Cells, House, NINE, name};
use crate::sudoku::logic::{Candidate, Technique};

const GROUPS: usize = 81 + 27 * 9;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Links {
    /// Those within houses, so that the chain keeps to one digit.
    X,
    /// Any weak link, but strong links only within cells.
    Y,
    Mixed,
}

impl Links {
    /// Which of a node's groups may give it strong links.
    pub const fn strong(self) -> Range<usize> {
        match self {
            Self::X => 1..4,
            Self::Y => 0..1,
            Self::Mixed => 0..4,
        }
    }
}

/// The claim that a node is true, or that it is false.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Fact(u16);

impl Fact {
    pub const fn new(node: usize, is_true: bool) -> Self {
        Self((node as u16) << 1 | is_true as u16)
    }

    pub const fn node(self) -> usize {
        self.index() >> 1
    }

    pub const fn is_true(self) -> bool {
        self.0 & 1 != 0
    }

    /// A number under twice the number of nodes.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A cell, or a digit in a house.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Group(u16);

impl Group {
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The house and the digit, unless the group is a cell.
    pub fn house(self) -> Option<(House, u8)> {
        let index = self.index().checked_sub(81)?;
        Some((House::all().nth(index / 9)?, (index % 9) as u8 + 1))
    }

    /// The candidates that the group has on an empty grid.
    pub fn extent(self) -> Candidates {
        match self.house() {
            Some((house, digit)) => Candidates::of_digit(house.cells(), digit),
            None => Candidates::of(Cells::only(self.index()), NINE),
        }
    }
}

/// How many nodes a group has left, in the low four bits, and the wrapping sum of their numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Remainder(u16);

impl Remainder {
    const fn share(node: usize) -> u16 {
        (node as u16) << 4 | 1
    }

    pub const fn len(self) -> usize {
        (self.0 & 15) as usize
    }

    pub const fn without(self, node: usize) -> Self {
        Self(self.0.wrapping_sub(Self::share(node)))
    }

    /// The node, if just one is left.
    pub const fn last(self) -> Option<usize> {
        if self.len() == 1 { Some((self.0 >> 4) as usize) } else { None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cell: u8,
    pub digit: u8,
    /// The node's cell, and its digit in its box, its row and its column.
    pub groups: [Group; 4],
}

pub(super) struct Web {
    /// In reading order.
    pub nodes: Vec<Node>,
    pub remainders: [Remainder; GROUPS],
    members: [[u16; 9]; GROUPS],
    /// For each node in turn, the other nodes of its groups, each once and those of its cell first.
    rivals: Vec<u16>,
    /// Where each node's rivals start, and then where the last node's end.
    rivals_start: Vec<u16>,
}

impl Web {
    /// The web of `board`, if it has any candidates.
    pub fn new(board: &Board) -> Option<Self> {
        let mut web = Self {
            nodes: Vec::with_capacity(256),
            remainders: [Remainder::default(); GROUPS],
            members: [[0; 9]; GROUPS],
            rivals: Vec::new(),
            rivals_start: Vec::new(),
        };
        for cell in board.empty().iter() {
            for digit in board.digits(cell).iter() {
                let in_house = |house: House| 81 + house.index() * 9 + usize::from(digit - 1);
                let [a, b, c] = House::of(cell).map(in_house);
                let node = web.nodes.len();
                for group in [cell, a, b, c] {
                    let remainder = &mut web.remainders[group];
                    web.members[group][remainder.len()] = node as u16;
                    remainder.0 = remainder.0.wrapping_add(Remainder::share(node));
                }
                let groups = [cell, a, b, c].map(|group| Group(group as u16));
                web.nodes.push(Node { cell: cell as u8, digit, groups });
            }
        }
        (web.rivals, web.rivals_start) = web.list_rivals();
        (web.len() > 0).then_some(web)
    }

    fn list_rivals(&self) -> (Vec<u16>, Vec<u16>) {
        // Room for 8 rivals in the cell and 20 outside it, and to write one more that is not kept.
        let mut rivals = vec![0; self.len() * 28 + 1];
        let mut starts = Vec::with_capacity(self.len() + 1);
        let mut listed_for = vec![usize::MAX; self.len()];
        let mut end = 0;
        for (node, Node { groups, .. }) in self.nodes.iter().enumerate() {
            starts.push(end as u16);
            listed_for[node] = node;
            for &group in groups {
                for rival in self.members(group) {
                    rivals[end] = rival as u16;
                    end += usize::from(std::mem::replace(&mut listed_for[rival], node) != node);
                }
            }
        }
        starts.push(end as u16);
        (rivals, starts)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn size_of(&self, group: Group) -> usize {
        self.remainders[group.index()].len()
    }

    /// The number of candidates in the cell of `node`.
    pub fn cell_size(&self, node: usize) -> usize {
        self.size_of(self.nodes[node].groups[0])
    }

    /// The nodes of `group`, in reading order.
    pub fn members(&self, group: Group) -> impl Iterator<Item = usize> + Clone {
        self.members[group.index()][..self.size_of(group)].iter().map(|&node| node.into())
    }

    /// The nodes that are false if `node` is true.
    pub fn weak(&self, node: usize, links: Links) -> impl Iterator<Item = usize> {
        let skipped = if links == Links::X { self.cell_size(node) - 1 } else { 0 };
        let [start, end] = [node, node + 1].map(|node| usize::from(self.rivals_start[node]));
        self.rivals[start + skipped..end].iter().map(|&rival| rival.into())
    }

    /// The nodes that are true if `node` is false. Some come twice.
    pub fn strong(&self, node: usize, links: Links) -> impl Iterator<Item = usize> + Clone {
        let groups = self.nodes[node].groups[links.strong()].iter();
        groups.filter_map(move |group| self.remainders[group.index()].without(node).last())
    }

    /// Whether two nodes share a group.
    pub fn are_rivals(&self, a: usize, b: usize) -> bool {
        let (a, b) = (self.nodes[a].groups, self.nodes[b].groups);
        a.iter().zip(b).fold(false, |shared, (&a, b)| shared | (a == b))
    }

    pub fn candidate(&self, node: usize) -> Candidate {
        let Node { cell, digit, .. } = self.nodes[node];
        Candidate { cell: name(cell.into()), digit }
    }

    /// "r1c1 is 1", or "r1c1 is not 1".
    pub fn claim(&self, fact: Fact) -> impl fmt::Display {
        let Candidate { cell, digit } = self.candidate(fact.node());
        format!("{cell} is {}{digit}", if fact.is_true() { "" } else { "not " })
    }

    /// The move that acts on a `fact` proved by chains of this total `length`.
    pub fn conclude(&self, technique: Technique, fact: Fact, length: usize) -> Option<Finding> {
        let Node { cell, digit, .. } = self.nodes[fact.node()];
        let finding = if fact.is_true() {
            Finding::placing(technique, cell.into(), digit)
        } else {
            let removal = Candidates::of(Cells::only(cell.into()), Digits::only(digit));
            Finding::removing(technique, removal)?
        };
        Some(finding.harder_by(super::surcharge(length)))
    }
}
