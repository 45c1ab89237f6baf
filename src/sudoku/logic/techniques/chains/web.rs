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

pub(super) const GROUPS: usize = 81 + 27 * 9;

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
    /// Which of a node's groups give it weak links.
    pub const fn weak(self) -> Range<usize> {
        match self {
            Self::X => 1..4,
            Self::Y | Self::Mixed => 0..4,
        }
    }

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
}

impl Web {
    pub fn new(board: &Board) -> Self {
        let mut web = Self {
            nodes: Vec::with_capacity(256),
            remainders: [Remainder::default(); GROUPS],
            members: [[0; 9]; GROUPS],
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
        web
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn size_of(&self, group: Group) -> usize {
        self.remainders[group.index()].len()
    }

    /// The nodes of `group`, in reading order.
    pub fn members(&self, group: Group) -> impl Iterator<Item = usize> + Clone {
        self.members[group.index()][..self.size_of(group)].iter().map(|&node| node.into())
    }

    /// The nodes that are false if `node` is true. Some come twice.
    pub fn weak(&self, node: usize, links: Links) -> impl Iterator<Item = usize> {
        let groups = self.nodes[node].groups[links.weak()].iter();
        groups.flat_map(|&group| self.members(group)).filter(move |&other| other != node)
    }

    /// The nodes that are true if `node` is false. Some come twice.
    pub fn strong(&self, node: usize, links: Links) -> impl Iterator<Item = usize> + Clone {
        let groups = self.nodes[node].groups[links.strong()].iter();
        groups.filter_map(move |group| self.remainders[group.index()].without(node).last())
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
