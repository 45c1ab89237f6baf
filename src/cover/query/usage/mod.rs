//! Which options are in every solution, in some, or in none: the backbone of a problem.
//!
//! Three kinds of strategy settle them, in one portfolio.
//!
//! | Strategy | Good where |
//! |---|---|
//! | Those that list every solution | Solutions are few |
//! | An oracle, which asks one learner about each option in turn | Answers follow from what was learnt, or lie near the last solution |
//! | Trials, each a whole search that prefers the options not yet seen | Other engines are stronger than the learner |

mod evidence;
mod questions;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::Search;
use super::lineup::{Engine, Lineup};
use super::run::Run;
use crate::budget::Ending;
use crate::cover::engine::learn::{Learner, Settings};
use crate::cover::findings::{Findings, Standing};
use crate::cover::portfolio::Portfolio;
use crate::cover::tally::lock;
use crate::cover::tuning::trials::{ORACLE, TRIALS};
use crate::cover::{Problem, simplify};
use evidence::Evidence;
pub use evidence::Usage;
use questions::{Interview, Trials};

/// How the solutions of a problem use its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    /// The usage of each option, by its index.
    pub options: Vec<Usage>,
    /// Whether a solution was found. If the survey is finished without one, there is none.
    pub is_solvable: bool,
    /// [`Ending::Finished`], unless the budget ran out and some usages are unknown.
    pub ending: Ending,
}

impl Search<'_> {
    /// Finds which options are forced and which are impossible. With no solution, all are
    /// impossible. Any limit, and any subproblems to resume, are ignored.
    ///
    /// ```
    /// use pavane::cover::{Search, Usage, read_dlx};
    ///
    /// let named = read_dlx("a b c\na\nb\nb\nc a\n".as_bytes())?;
    /// let usages = Search::new(named.problem()).survey().options;
    /// assert_eq!(usages, [Usage::Never, Usage::Sometimes, Usage::Sometimes, Usage::Always]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn survey(self) -> Survey {
        let (lineup, meter) = (self.lineup, self.budget.start());
        let problem = simplify::within(self.problem, &self.given);
        let evidence = Arc::new(Mutex::new(Evidence::new(&problem)));
        let take_note = |findings: &Findings| {
            let (mut evidence, ledger) = (lock(&evidence), &findings.solutions);
            for batch in (0..ledger.backlog()).filter_map(|_| ledger.next_batch()) {
                batch.iter().for_each(|solution| evidence.witness(solution));
            }
            self.progress.iter().for_each(|it| it.tally().done = evidence.share_settled());
            evidence.is_complete()
        };

        let ending = match self.whole().budget(meter.rest()).first() {
            Err(stop) => Ending::Stopped(stop),
            Ok(None) => Ending::Finished,
            Ok(Some(first)) => {
                lock(&evidence).witness(&first);
                let mut run = Run::listing(&lineup, problem, u64::MAX, |portfolio, it| {
                    enter_questioners(&lineup, portfolio, it, &evidence)
                });
                let flow = run.advance(&mut |findings, _| match meter.check() {
                    _ if take_note(findings) => ControlFlow::Break(Ending::Finished),
                    Err(stop) => ControlFlow::Break(Ending::Stopped(stop)),
                    Ok(()) => ControlFlow::Continue(()),
                });
                take_note(&run.findings);
                flow.break_value().unwrap_or(Ending::Finished)
            }
        };
        let evidence = lock(&evidence);
        let options = evidence.usages(ending == Ending::Finished);
        Survey { options, is_solvable: evidence.has_witness(), ending }
    }
}

fn enter_questioners(
    lineup: &Lineup,
    portfolio: &mut Portfolio,
    problem: &Problem,
    evidence: &Arc<Mutex<Evidence>>,
) {
    let (setup, threads) = (Learner::setup(problem), lineup.threads);
    let alone = Lineup { threads: 1, memory: lineup.memory / (2 * threads), ..*lineup };
    for copy in 0..threads {
        let seed = lineup.seed.wrapping_add(copy as u64);
        let share = |whole: f64| move |_: &Standing, _| whole / threads as f64;
        if matches!(lineup.engine, Engine::Auto | Engine::Learn) {
            let settings = Settings { seed, memory: alone.memory, ..lineup.learning };
            let evidence = evidence.clone();
            portfolio.enter(setup, share(ORACLE), move |findings| {
                Interview::new(&findings.problem(), settings, evidence)
            });
        }
        let evidence = evidence.clone();
        portfolio
            .enter(setup, share(TRIALS), move |_| Trials::new(Lineup { seed, ..alone }, evidence));
    }
}
