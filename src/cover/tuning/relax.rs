//! The constants of the strategies that reason with the linear relaxation.

use crate::cover::tally::Work;

pub const SETUP_PER_ENTRY: Work = 6;
pub const SETUP_PER_ITEM: Work = 30;
/// A node moves to a program of its own once no more than this part of the columns is free.
pub const REBUILT_BELOW: f64 = 0.6;

pub mod refuter {
    /// Sparse factors stay well within this; dense ones make pivots too slow to be of use.
    pub const BYTES_PER_ENTRY: usize = 256;
    /// Enough for dense factors of some 700 rows.
    pub const LEAST_BYTES: usize = 1 << 24;
}

pub mod passes {
    use super::Work;

    /// The first ceiling is above the root's bound by this part of a typical option's cost.
    pub const FIRST_RISE: f64 = 0.002;
    /// Each pass aims at this many times the work of the last, which balances the passes that are
    /// repeated against the last one's overshoot.
    pub const WORK_GROWTH: f64 = 4.0;
    /// Each rise is within this factor of the last, since the work of small passes is mostly noise.
    pub const MOST_RISE_FACTOR: f64 = 2.0;
    /// A rise is stretched by up to this factor if that makes its pass the last.
    pub const LAST_STRETCH: f64 = 1.5;
    /// A prover looks for idle copies after this much work, a small part of a turn.
    pub const SHARING_INTERVAL: Work = 1 << 16;
    /// It then offers this many subtrees, since most turn out to be small.
    pub const SUBTREES_GIVEN: usize = 4;
}

pub mod branching {
    use super::Work;

    /// A column's pseudocost follows its last few gains, since they change with the depth.
    pub const COLUMN_MEMORY: f32 = 8.0;
    /// That of all columns, which stands in for those never tried, is steadier.
    pub const OVERALL_MEMORY: f32 = 1000.0;
    /// Trials cost more than the nodes that they save beyond this many at one node,
    pub const MOST_TRIALS: usize = 30;
    /// or beyond this many in a row that find nothing better.
    pub const LOOKAHEAD: u32 = 4;
    /// Most of a branch's gain shows within this many pivots.
    pub const TRIAL_PIVOTS: Work = 20;
    /// A trial cannot be paused, so it takes no longer than a turn.
    pub const MOST_TRIAL_WORK: Work = 1 << 19;
}

pub mod cuts {
    /// A round is undone unless it closes this part of the gap for each doubling of a pivot's work.
    pub const GAIN_PER_SLOWDOWN: f64 = 0.4;
    /// Another round follows one that closed this part of the gap.
    pub const WORTHWHILE_ROUND: f64 = 0.02;
    /// A relaxation may have many optima, so its bound may stand still for a few rounds.
    pub const MOST_VAIN_ROUNDS: u32 = 5;
    /// A round has this many cuts for each fractional column, and a few more; most others overlap.
    pub const CUTS_PER_FRACTION: f64 = 0.25;
    pub const LEAST_CUTS: usize = 5;
    /// Its cuts have this many terms for each of the program's, and a few more, so pivots stay fast.
    pub const TERMS_PER_TERM: f64 = 0.25;
    pub const LEAST_TERMS: usize = 100;
    /// A shallower cut seldom moves the bound, and is often dense.
    pub const LEAST_EFFICACY: f64 = 0.04;
}

pub mod enumeration {
    /// Random paths for a prediction, which need only be right within a small factor.
    pub const PROBES: u32 = 8;
    /// Even the dearest column is followed now and then, or its subtree would count for too much.
    pub const LEAST_PROBE_WEIGHT: f64 = 0.03;
    /// The free columns up to which a node is worth a prediction, at first.
    pub const FIRST_MOST_COLUMNS: f64 = 4000.0;
    /// That limit creeps up with each node over it, and falls below one that proved hopeless, so
    /// about one prediction in ten nodes is wasted.
    pub const COLUMNS_CREEP: f64 = 1.02;
    pub const COLUMNS_SETBACK: f64 = 0.8;
    /// What an enumeration may cost, in pivots: at first, and whatever is learnt.
    pub const FIRST_MOST_PIVOTS: f64 = 300.0;
    pub const LEAST_PIVOTS: f64 = 20.0;
    pub const MOST_PIVOTS: f64 = 1e6;
    /// That limit is for a node that needs this many more options. Predictions are surer in a shallower
    /// tree, and bounds have less time to pay, so it goes by the inverse cube, within these factors.
    pub const USUAL_DEPTH: f64 = 36.0;
    pub const DEEP_FACTOR: f64 = 0.4;
    pub const SHALLOW_FACTOR: f64 = 30.0;
    /// A subtree within this factor of that limit shows whether branching was the better choice.
    pub const TRIAL_RANGE: f64 = 16.0;
    /// An enumeration is abandoned at this many times its prediction.
    pub const OVERRUN: f64 = 8.0;
    /// One subtree is weak evidence, so it counts for no more than this factor, to this power.
    pub const MOST_CORRECTION: f64 = 4.0;
    pub const LEARNING_RATE: f64 = 0.25;
    /// Predictions are corrected by the errors of about this many of the last.
    pub const CAUTION_MEMORY: f64 = 10.0;
}

pub mod improver {
    /// The first dive may take this many pivots for each row, the second twice as many, and so on.
    pub const DIVE_PIVOTS: f64 = 5.0;
    /// The part of a solution that the first neighbourhood frees.
    pub const FIRST_FREEDOM: f64 = 0.3;
    /// It grows or shrinks by this factor, so that about half of the searches finish.
    pub const FREEDOM_STEP: f64 = 1.1;
    /// Many short searches find more than a few long ones, until they stop finding anything.
    pub const NEIGHBOURHOOD_PIVOTS: f64 = 300.0;
    /// A neighbourhood grows towards the cheapest of this many columns of a row.
    pub const COLUMNS_SAMPLED: u32 = 8;
    /// The tries to free each option. After as many vain ones, the next begins anywhere.
    pub const ATTEMPTS: usize = 8;
    /// After this many vain searches its share is halved, but it never falls under this part.
    pub const PATIENCE: f64 = 10.0;
    pub const LEAST_HOPE: f64 = 0.2;
}
