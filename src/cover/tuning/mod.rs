//! Every constant that was chosen by measurement, with its reason. None affects an answer.

pub mod relax;

use super::tally::Work;

/// The work between two pauses of a tree search: about a tenth of a millisecond.
pub const WORK_PER_STEP: Work = 1 << 15;

pub mod portfolio {
    use super::{WORK_PER_STEP, Work};

    pub const FIRST_TURN: Work = WORK_PER_STEP;
    /// About a millisecond, so that a budget is looked at often and threads end together.
    pub const LONGEST_TURN: Work = 16 * WORK_PER_STEP;
    /// A strategy's turn is this part of all that it has spent.
    pub const TURNS_PER_DOUBLING: Work = 8;
    /// Starting threads costs about as much as this, so a query first goes on for as long alone.
    pub const WORK_ALONE: Work = 4 * WORK_PER_STEP;
}

/// The strategies' shares of the work, against the tree search's 1.
pub mod shares {
    use super::Work;

    /// The share of a strategy that tends to succeed early or not at all. It is `first` until that
    /// has spent `work_per_entry`, and then falls towards `last`.
    #[derive(Clone, Copy)]
    pub struct Fading {
        pub first: f64,
        pub work_per_entry: f64,
        pub last: f64,
    }

    /// However small the problem, a share lasts for this much work.
    pub const LEAST_ALLOWANCE: f64 = 150_000.0;
    pub const SIMPLIFIER: Fading = Fading { first: 0.25, work_per_entry: 4.0, last: 0.02 };
    pub const CONGRUENCE: Fading = Fading { first: 0.25, work_per_entry: 10.0, last: 0.02 };
    /// Its pivots grow in number and in cost with the items, so it needs longer than the others.
    pub const RELAXATION: Fading = Fading { first: 0.3, work_per_entry: 2000.0, last: 0.03 };
    pub const LOCAL_SEARCH: Fading = Fading { first: 2.0, work_per_entry: 10.0, last: 0.03 };
    pub const DIVES: Fading = Fading { first: 1.0, work_per_entry: 200.0, last: 0.1 };
    pub const BELIEFS: Fading = Fading { first: 0.6, work_per_entry: 3000.0, last: 0.3 };
    /// Those three have their whole shares once the tree search seems to need this many doublings of
    /// its work so far, and never less than this part of them.
    pub const HOPELESS_DOUBLINGS: f64 = 36.0;
    pub const LEAST_NEED: f64 = 0.05;
    /// The relaxation then has this many times its own.
    pub const HOPELESS_RELAXATION: f64 = 3.0;
    /// Learning is dear to set up, so it has less while the cheaper ways have their first tries.
    pub const EARLY_LEARNER: f64 = 0.1;
    pub const LEARNER_WAIT_PER_ENTRY: Work = 60;
    pub const LEAST_LEARNER_WAIT: Work = 700_000;
    /// One who asks for every solution seldom has a problem with none, so the others get less.
    pub const BESIDE_VISITING: f64 = 0.35;
    /// Copies with other seeds are for threads that would otherwise do something less promising.
    pub const SPARE_COPY: f64 = 0.15;
    /// The least work in which any but the tree search finds a solution.
    pub const SOLUTION_PER_ENTRY: f64 = 50.0;

    /// Once a strategy has spent `head_start` of the work predicted for the whole tree, its share
    /// is multiplied by `factor`. So a wrong prediction either way costs a small multiple.
    #[derive(Clone, Copy)]
    pub struct Doubt {
        pub head_start: f64,
        pub factor: f64,
    }

    pub const LEARNER_DOUBT: Doubt = Doubt { head_start: 0.15, factor: 0.3 };
    /// Those that succeed early or not at all need less.
    pub const AIDE_DOUBT: Doubt = Doubt { head_start: 0.05, factor: 0.07 };
    /// When every solution is wanted and there are some, the tree search is seldom beaten.
    pub const VISITING_DOUBT: Doubt = Doubt { head_start: 0.02, factor: 0.03 };

    pub const PREDICTION: f64 = 0.01;
    /// The memo gets this much of what visiting is sure to take: the work so far or, if more,
    /// that of visiting as many solutions as are predicted.
    pub const MEMO: f64 = 0.05;
    /// The least work in which a solution can be visited.
    pub const WORK_PER_VISIT: f64 = 3.0;
    /// The share of a strategy that is all but sure to win. The rest still find a first solution.
    pub const FAVOURITE: f64 = 20.0;
    /// Listing seldom proves anything about costs, so the strategies that bound them get nearly all.
    pub const BOUNDS: f64 = 60.0;
    /// Less while no solution is known, since there may be none, or the hard part may be to find one.
    pub const BOUNDS_UNSOLVED: Fading = Fading { first: 40.0, work_per_entry: 1000.0, last: 10.0 };
    /// Listing is left to finish if it is likely to need less than this part of their work so far.
    pub const LISTING_LEFT: f64 = 0.25;
    /// The improver's part of their share. It shortens few proofs, but a stopped search needs it.
    pub const IMPROVER: f64 = 0.1;
    /// The search for a solution of each later factor of a count starts with this much work,
    /// since without them a partial count proves nothing.
    pub const VETTING_HEAD_START: Work = 1 << 25;
}

pub mod ledger {
    /// Once the tree search has listed this many solutions, it needs no help to find more.
    pub const MOST_VISITS_REMEMBERED: u64 = 1 << 12;
    /// The solutions kept to tell repeats take no more than 64 MB.
    pub const MOST_OPTIONS_REMEMBERED: usize = 1 << 24;
    /// The overhead of keeping one.
    pub const OPTIONS_PER_ENTRY: usize = 12;
    /// What listing a solution is charged to the budget, so that a slow visitor is stopped in time.
    pub const VISIT_COST: usize = 64;
}

pub mod simplify {
    use super::Work;

    pub const SETUP_PER_ENTRY: Work = 4;
    /// A new form of the problem has at most this share of the entries of the last.
    pub const WORTHWHILE_SIZE: f64 = 0.95;
    /// An item is compared with no more of the others in one option, so that long ones stay cheap.
    pub const MOST_ITEMS_COMPARED: usize = 32;
    /// Items with more options are less often blocked, so a round ends after this much vain work.
    pub const PATIENCE_PER_ENTRY: Work = 8;
}

pub mod tree {
    use super::Work;

    pub const SETUP_PER_ENTRY: Work = 3;
    /// The states of bitsets are moved to a simpler form only if this many times that work has
    /// been done, and this many times is likely to be left: the gain may be a mere twentieth of it.
    pub const DONE_PER_SPLITTING: Work = 4;
    pub const LEFT_PER_SPLITTING: f64 = 60.0;
    /// A turn ends when its solutions have this many options between them.
    pub const BATCH_OPTIONS: usize = 1 << 14;
}

pub mod learn {
    use super::Work;

    pub const SETUP_PER_ENTRY: Work = 5;
    pub const SETUP_PER_OPTION: Work = 15;
    /// The search for supports looks at no more than this many entries for each of the problem's.
    pub const SUPPORTS_PER_ENTRY: usize = 8;
    pub const DECISION_WORK: Work = 10;
    /// What the engine's own count of work is worth, in quarters of a unit.
    pub const QUARTERS_PER_TICK: Work = 7;
    /// The promise of learning goes by how many of the decisions a conflict does not depend on, for
    /// each one that it does. Its limits leave the loser of a wrong guess a fair part of the work.
    pub const PROMISE_PER_SKIPPED: f64 = 6.0;
    pub const PROMISE: (f64, f64) = (0.25, 2.5);
    /// The averages behind it are over this many conflicts.
    pub const CONFLICTS_AVERAGED: u64 = 4096;
    /// What is left of a variable's activity after each conflict.
    pub const DECAY: f32 = 0.95;
    pub const RESTART_INTERVAL: u64 = 100;
    /// A hint is followed for this many restarts, before the search is let drift from it.
    pub const RESTARTS_HELD: u32 = 15;
    pub const REDUCE_INTERVAL: u64 = 500;
    /// Clauses of no more glue than this are kept for good, memory allowing.
    pub const KEPT_GLUE: u32 = 2;
    /// Those of no more than this survive one more reduction after each use.
    pub const LASTING_GLUE: u32 = 6;
    /// Minimising a clause follows reasons no further than this, which bounds the stack.
    pub const DEEPEST_MINIMISING: u32 = 100;
    /// Learnt clauses always have this much room, so that there is progress under any cap.
    pub const LEAST_MEMORY: usize = 1 << 20;
    /// More would overflow the arena's 32-bit indices.
    pub const MOST_MEMORY: usize = u32::MAX as usize;
}

pub mod dives {
    use super::Work;

    /// A dive searches around its first dead end until it has met this many.
    pub const DEAD_ENDS: u32 = 200;
    /// An option's score is in doublings of scarcity. These are what chance adds to it at most,
    /// what an item adds for each time that it was left over, and how much of that lasts a dive.
    pub const NOISE: f32 = 0.2;
    pub const BLAME: f32 = 0.1;
    pub const BLAME_KEPT: f32 = 0.99;
    /// The work of scoring an entry, and of handing over an option of a solution.
    pub const ENTRY_WORK: Work = 1;
    pub const SOLUTION_WORK: Work = 8;
}

pub mod local {
    use super::Work;

    pub const SETUP_PER_ENTRY: Work = 2;
    /// The work of a move besides its appraisals, and of each item that it changes.
    pub const MOVE_WORK: Work = 16;
    pub const REVIEW_WORK: Work = 3;
    /// An item starts with weight 1, and gains this whenever no move on it is a gain.
    pub const WEIGHT_STEP: f32 = 0.05;
    /// Chance adds up to this to a move's gain, which only breaks ties.
    pub const NOISE: f32 = 0.01;
    /// An ejected option stays out for up to this many moves, so that a move is not just undone.
    pub const LONGEST_TABU: u64 = 3;
}

pub mod congruence {
    /// The weights are two bytes for each pair of items, so these bound its memory.
    pub const WEIGHTS_PER_ENTRY: usize = 256;
    pub const MOST_WEIGHTS: usize = 1 << 24;
    pub const WEIGHTS_PER_WORK: usize = 6;
}

pub mod history {
    /// A new item counts as this many tries, so that one result moves it little.
    pub const PRIOR_TRIES: f32 = 16.0;
    /// Its rate is low, so that items which have failed come before those never tried.
    pub const PRIOR_RATE: f32 = 0.1;
    /// Old results fade once there are this many, since the search has moved on.
    pub const MEMORY: f32 = 4096.0;
    /// No item is taken to fail less often than this.
    pub const LEAST_RATE: f32 = 1.0 / 1024.0;
}

pub mod links {
    use super::Work;

    /// About as many nodes as a core's own cache holds.
    pub const CACHED_ENTRIES: usize = 1 << 15;
    /// The work of a node, besides its links.
    pub const NODE_WORK: Work = 8;
    /// A choice looks at every open item of a problem that has no more primary items than this.
    pub const FEW_ITEMS: usize = 4096;
    /// In a larger problem it looks at this many, and at this many more for each link changed since
    /// the last choice, so that choosing never costs much more than moving did.
    pub const ITEMS_SCANNED: usize = 128;
    pub const ITEMS_PER_LINK: usize = 4;
    /// If that leaves some out, it also looks at the items of this many of the latest hidden options.
    pub const HIDDEN_SCANNED: usize = 64;
    /// Scanning this many items in a row costs as much as following one link of the open ones.
    pub const ITEMS_PER_LINKED_ITEM: usize = 4;
    /// The fixed cost of such a scan, in items.
    pub const SCAN_OVERHEAD: usize = 32;
    /// More probes than this would add little to a prediction.
    pub const MOST_PROBES: u32 = 4096;
}

pub mod bitset {
    /// Learning where to branch matters most at first. It thins out by one notch in this many
    /// steps, until the history is told of one lane in `MOST_LANES_PER_LESSON`, and so on.
    pub const STEPS_PER_NOTCH: u64 = 64;
    pub const MOST_LANES_PER_LESSON: u64 = 31;
    pub const MOST_STEPS_PER_SORT: u64 = 16;
    /// Each sweep tends to make fewer moves than the last, so the last must have paid by this factor.
    pub const NEXT_SWEEP_MARGIN: f32 = 2.5;
    /// The steps between trials of sweeping, while it does not pay.
    pub const STEPS_PER_TRIAL: u64 = 32;
    /// Progress is reported when this much work has been done for each waiting state.
    pub const WORK_PER_STATE_ADDED: u64 = 64;
    /// The steps that it takes to fill the batches, and to empty them at the end.
    pub const WARM_UP_STEPS: u64 = 8;
    /// The most states given away at once: enough to fill another thread's batches in a step or two.
    pub const STATES_GIVEN: usize = 128;
    /// A first look at what a batch has left is at one option in this many.
    pub const SAMPLE_STRIDE: usize = 11;
    /// A batch with fewer branching states than this, a quarter of its lanes, is not worth a table.
    pub const FEWEST_STATES: usize = 128;
}

pub mod memo {
    use super::Work;

    /// The moves tried between two looks at the memory in use.
    pub const BURST: usize = 1 << 12;
    pub const WORK_PER_MOVE: Work = 3;
    /// New states are delivered in groups of about this many.
    pub const ARRIVALS: usize = 128;
    /// Passing from one step to the next costs about as much as this many moves.
    pub const MOVES_PER_STEP: usize = 24;
    /// Tables this large outgrow the fast caches.
    pub const UNCACHED_BYTES: usize = 1 << 19;
    /// With tables this large, a step takes far longer than its threads take to meet at its end.
    pub const SHARED_BYTES: usize = 1 << 20;
    /// With this many, hands seldom want the same one. Each costs every hand a parcel's memory.
    pub const SHARDS_PER_HAND: usize = 32;
    pub const MOST_SHARDS: usize = 1024;
    /// Bits that no step touches for this long count as lasting, which keeps finding them linear.
    pub const LONGEST_LOOK_AHEAD: usize = 256;
    /// The tables always have this much room, so that there is progress under any cap.
    pub const LEAST_ROOM: usize = 1 << 16;
    /// A table this large shows whether states merge.
    pub const TELLING_ROWS: usize = 200_000;
    /// Planning takes this for each pair of items in an option, and more past this many entries.
    pub const PLANNING_WORK: Work = 3;
    pub const CACHED_ENTRIES: usize = 100_000;
}

pub mod split {
    use super::Work;

    /// The pieces wanted for each job: as many as make `PIECES` in all, within these limits.
    pub const FEWEST_PIECES_PER_JOB: usize = 8;
    pub const MOST_PIECES_PER_JOB: usize = 64;
    pub const PIECES: usize = 16_384;
    /// The probes for each piece: as many as make `PROBES` in all, within these limits.
    pub const FEWEST_PROBES_PER_PIECE: usize = 4;
    pub const MOST_PROBES_PER_PIECE: usize = 64;
    pub const PROBES: usize = 1 << 15;
    /// Probing ends after this work, about half a second, or after this much for each job if more.
    pub const LEAST_ALLOWANCE: Work = 1 << 27;
    pub const ALLOWANCE_PER_JOB: Work = 1 << 19;
    /// A few probes can all miss the bulk of a large piece, which would then never be cut. So each
    /// level near the root shares out more effort: that of all the pieces, divided by this.
    pub const ROOT_EFFORT_DIVISOR: usize = 3;
    /// No such level takes more than this part of the allowance.
    pub const LEVELS_PER_ALLOWANCE: Work = 12;
    /// An item with more options than this is cut in halves, rather than into single options.
    pub const WIDEST: usize = 32;
    /// Cutting ends when the pieces name this many options between them.
    pub const MOST_OPTIONS: usize = 1 << 24;
}

pub mod sample {
    use super::Work;

    /// Visiting more solutions than this would take hours, so a sampler gives up on the probes' word
    /// once the tree search has had about a tenth of a second.
    pub const MOST_VISITS: f64 = 1e11;
    pub const LEAST_TRIAL: Work = 1 << 25;
    /// The share of the tree that is done is a far rougher guide, and is trusted after seconds.
    pub const MOST_EXTRAPOLATED_VISITS: f64 = 1e15;
    pub const FULL_TRIAL: Work = 1 << 29;
    /// The solutions that wait to be chosen from take no more than 64 MB.
    pub const MOST_OPTIONS_IN_BLOCK: usize = 1 << 24;
}

/// For queries that put many questions to a search.
pub mod trials {
    use super::Work;

    /// A question is put off after this much work, in case the answers to others settle it.
    pub const PATIENCE_PER_ENTRY: Work = 256;
    pub const LEAST_PATIENCE: Work = 1 << 22;
    /// Each round is this much more patient, so that starting afresh wastes little.
    pub const PATIENCE_FACTOR: Work = 8;
    /// Fewer items tend to be harder to refute, so a core waits this many times its longest refutation.
    pub const PATIENCE_PER_REFUTATION: Work = 3;
    /// Making a problem for one question takes about this much.
    pub const EXCERPT_PER_ENTRY: Work = 10;
    /// The shares of the strategies that settle options, against a plain listing's 1.
    pub const ORACLE: f64 = 8.0;
    pub const TRIALS: f64 = 8.0;
    /// Their records fade once they have settled this many options.
    pub const TELLING_OPTIONS: usize = 8;
    /// The least and the most by which either's success scales its share.
    pub const PROMISE: (f64, f64) = (0.125, 2.0);
}

pub mod estimate {
    use std::time::Duration;

    /// The first probes only size the samples, so that each has about this many nodes.
    pub const PILOTS: u32 = 32;
    pub const FIRST_SAMPLE_NODES: f64 = 1000.0;
    /// The time in which the engine must finish a sample, besides that of starting.
    pub const SAMPLE_TIME: Duration = Duration::from_millis(3);
    /// About the seconds of a node above a sample.
    pub const NODE_TIME: f64 = 1e-7;
    /// What the spreads of nodes and time allow for the ways in which a sample differs from a
    /// whole search, which learns where to branch and keeps its caches warm.
    pub const MODEL_ERROR: f64 = 2.0;
    /// With a larger standard error than this, as a share of the mean, a few samples outweigh the rest.
    pub const ROUGH: f64 = 0.3;
}

pub mod beliefs {
    use super::Work;

    pub const SETUP_PER_ENTRY: Work = 3;
    pub const WORK_PER_ENTRY: Work = 1;
    /// A slower guess comes closer, so each has twice the sweeps of the last, between these.
    pub const FIRST_SWEEPS: u32 = 64;
    pub const MOST_SWEEPS: u32 = 512;
    /// The power to which beliefs are fed back by the last sweep. By then they have frozen.
    pub const LAST_FEEDBACK: f32 = 0.5;
    pub const NOISE: f64 = 0.1;
}
