//! Depth-first branch and bound below one node.

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::Level;

use super::choice::{Choice, Origin};
use super::domain::Conflict;
use super::enumerate::Enumeration;
use super::node::{Fixing, Node, is_fractional};
use super::policy::{Allowance, Policy};
use super::program::is_option;
use super::pseudocosts::Pseudocosts;
use super::rounds::Rounds;
use super::simplex::Workspace;
use crate::cover::OptionId;
use crate::cover::findings::Findings;
use crate::cover::tally::Work;
use crate::cover::tuning::relax::REBUILT_BELOW;

/// A subtree, and how far its top node has come.
#[derive(Clone)]
pub struct Subtree {
    node: Node,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    Solving(Plan, Option<Origin>),
    Cutting(Box<Rounds>),
    Enumerating(Enumeration, Allowance),
    Choosing(Choice),
}

/// What is yet to be tried on a node before it is split.
#[derive(Clone, Copy)]
struct Plan {
    enumerates: bool,
    cuts: bool,
}

impl Plan {
    const ROOT: Self = Self { enumerates: true, cuts: true };
    const CHILD: Self = Self { enumerates: true, cuts: false };
    const SPLIT: Self = Self { enumerates: false, cuts: false };
}

impl Subtree {
    pub fn new(root: Node) -> Self {
        Self { node: root, stage: Stage::Solving(Plan::ROOT, None) }
    }
}

/// A child that waits its turn.
struct Open {
    /// It is the first `depth` fixings of the path, and then its own.
    depth: usize,
    origin: Origin,
    /// The oldest go without, if memory is short, and are made again from their fixings.
    node: Option<Node>,
}

pub struct Tree {
    /// Takes the columns of greatest value, to come to a solution soon. It may then miss others.
    pub is_diving: bool,
    pub space: Workspace,
    /// Whether the present subtree has given a solution.
    pub has_found: bool,
    top: Option<Node>,
    /// The fixings that lead from the top to the current node.
    path: Vec<Fixing>,
    current: Option<Subtree>,
    open: VecDeque<Open>,
    /// The memory that the open nodes take, and may take.
    bytes: usize,
    most_bytes: usize,
    pseudocosts: Arc<Pseudocosts>,
    policy: Policy,
}

impl Tree {
    pub fn new(simd: Level, most_bytes: usize, pseudocosts: Arc<Pseudocosts>) -> Self {
        Self {
            is_diving: false,
            has_found: false,
            space: Workspace::default(),
            top: None,
            path: Vec::new(),
            current: None,
            open: VecDeque::new(),
            bytes: 0,
            most_bytes,
            pseudocosts,
            policy: Policy::new(simd),
        }
    }

    /// Drops what is left of the last subtree, and begins another.
    pub fn start(&mut self, subtree: Subtree) {
        self.path.clear();
        self.open.clear();
        self.policy.forget();
        (self.top, self.bytes, self.has_found) = (Some(subtree.node.clone()), 0, false);
        self.current = Some(subtree);
    }

    pub fn is_done(&self) -> bool {
        self.current.is_none() && self.open.is_empty()
    }

    /// Offers the findings every solution that they want and that costs `ceiling` or less, until
    /// the work reaches `until`.
    pub fn advance(&mut self, ceiling: i128, until: Work, findings: &Findings) {
        while self.space.work < until && !self.is_done() {
            let (most, mut solution) = (ceiling.min(findings.incumbents.most()), None);
            self.current = match self.current.take() {
                Some(subtree) => self.step(subtree, most, until, &mut solution),
                None => self.open.pop_back().and_then(|open| {
                    self.path.truncate(open.depth);
                    self.path.push(open.origin.fixing());
                    self.reopen(open)
                }),
            };
            if self.current.is_none() {
                self.policy.review(self.open.len(), self.space.work);
            }
            if let Some(mut options) = solution {
                self.has_found = true;
                options.sort_unstable();
                findings.incumbents.offer(&findings.problem(), &options);
            }
        }
    }

    /// Gives up its oldest work, if it would still have some.
    pub fn split_off(&mut self) -> Option<Subtree> {
        if self.open.len() + usize::from(self.current.is_some()) > 1 {
            self.policy.lose_oldest();
            return self.open.pop_front().and_then(|open| self.reopen(open));
        }
        self.policy.forget();
        let Subtree { node, stage: Stage::Enumerating(enumeration, allowance) } =
            self.current.as_mut()?
        else {
            return None;
        };
        Some(Subtree {
            stage: Stage::Enumerating(enumeration.split_off()?, *allowance),
            node: node.clone(),
        })
    }

    fn reopen(&mut self, open: Open) -> Option<Subtree> {
        let Some(node) = open.node else {
            let fixings = [&self.path[..open.depth], &[open.origin.fixing()]].concat();
            let node = self.top.as_ref()?.child(&fixings, &mut self.space).ok()?;
            return Some(Subtree { node, stage: Stage::Solving(Plan::CHILD, None) });
        };
        self.bytes -= node.bytes();
        Some(Subtree { node, stage: Stage::Solving(Plan::CHILD, Some(open.origin)) })
    }

    /// Returns what is left of `subtree`, apart from any nodes that it has opened.
    fn step(
        &mut self,
        subtree: Subtree,
        most: i128,
        until: Work,
        solution: &mut Option<Vec<OptionId>>,
    ) -> Option<Subtree> {
        let Subtree { mut node, stage } = subtree;
        if node.bound > most {
            return None;
        }
        let space = &mut self.space;
        let stage = match stage {
            Stage::Solving(plan, origin) => {
                let solved = node.solve(most, until, space);
                if let Some(origin) = origin.filter(|_| !matches!(solved, Ok(false))) {
                    origin.record(solved.is_ok().then(|| node.estimate()), most, &self.pseudocosts);
                }
                match solved.ok()? {
                    true => self.examine(&mut node, plan, most, solution).ok()?,
                    false => Stage::Solving(plan, origin),
                }
            }
            Stage::Cutting(mut rounds) => {
                if node.solve(most, until, space).ok()?
                    && !rounds.advance(&mut node, most, space).ok()?
                {
                    Stage::Solving(Plan::SPLIT, None)
                } else {
                    Stage::Cutting(rounds)
                }
            }
            Stage::Enumerating(mut enumeration, mut allowance) => {
                let (began, left) = (space.work, allowance.most - allowance.spent);
                *solution =
                    enumeration.advance(&node, most, until.min(began + left), &mut space.work);
                allowance.spent += space.work - began;
                if enumeration.is_done() || allowance.spent >= allowance.most {
                    self.policy.settle(&node, allowance);
                    (!enumeration.is_done()).then_some(Stage::Solving(Plan::SPLIT, None))?
                } else {
                    Stage::Enumerating(enumeration, allowance)
                }
            }
            Stage::Choosing(mut choice) => {
                let Some(children) = choice.advance(&node, most, &self.pseudocosts, space) else {
                    return Some(Subtree { node, stage: Stage::Choosing(choice) });
                };
                for child in children {
                    if let Some(node) = child.node {
                        self.push(child.origin, node);
                    }
                }
                return None;
            }
        };
        Some(Subtree { node, stage })
    }

    /// Decides what to do with a node whose relaxation is solved.
    fn examine(
        &mut self,
        node: &mut Node,
        mut plan: Plan,
        most: i128,
        solution: &mut Option<Vec<OptionId>>,
    ) -> Result<Stage, Conflict> {
        let (space, support) = (&mut self.space, node.support());
        if !support.iter().any(|&(_, value)| is_fractional(value)) {
            let columns = support.iter().map(|&(column, _)| column);
            *solution = node.solution(columns.clone(), &mut space.work);
            // The node may hold other solutions, so it is split unless its bound now rules them
            // out. Once the options are settled, more colours would only repeat this one.
            let is_option = |&column: &u32| is_option(node.program.labels[column as usize]);
            let Some(column) = columns.chain(node.domain.free()).find(is_option) else {
                *solution = node.solution([].into_iter(), &mut space.work);
                return Err(Conflict);
            };
            return Ok(Stage::Choosing(Choice::made(node, (column, 0.5))));
        }
        if std::mem::take(&mut plan.enumerates)
            && let Some((enumeration, allowance)) =
                self.policy.consider(node, most, self.open.len(), space)
        {
            return Ok(Stage::Enumerating(enumeration, allowance));
        }
        if (node.domain.free_count() as f64) < REBUILT_BELOW * node.program.column_count() as f64 {
            *node = node.rebuilt(&[], space)?;
            return Ok(Stage::Solving(plan, None));
        }
        if self.is_diving {
            // Taking the whole columns for good costs no pivot, and makes each later one cheaper.
            let whole = support.iter().filter(|(_, value)| !is_fractional(*value) && *value > 0.5);
            let whole: Vec<_> =
                whole.map(|it| (node.program.labels[it.0 as usize], true)).collect();
            if !whole.is_empty() {
                *node = node.child(&whole, space)?;
                return Ok(Stage::Solving(plan, None));
            }
            let fractional = support.iter().filter(|(_, value)| is_fractional(*value));
            let greatest = fractional.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(&support[0]);
            return Ok(Stage::Choosing(Choice::made(node, *greatest)));
        }
        if plan.cuts {
            return Ok(Stage::Cutting(Rounds::new(node).into()));
        }
        Ok(Stage::Choosing(Choice::new(node, &support, &self.pseudocosts, &mut space.work)))
    }

    fn push(&mut self, origin: Origin, node: Node) {
        self.bytes += node.bytes();
        let oldest = self.open.partition_point(|open| open.node.is_none());
        for open in self.open.range_mut(oldest..) {
            if self.bytes <= self.most_bytes {
                break;
            }
            self.bytes -= open.node.take().map_or(0, |node| node.bytes());
        }
        self.open.push_back(Open { depth: self.path.len(), origin, node: Some(node) });
    }
}
