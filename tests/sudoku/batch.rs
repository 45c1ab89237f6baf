//! The batch driver keeps order, keeps working, and bounds what it holds.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use pavane::budget::Budget;
use pavane::sudoku::batch::{self, Job};
use pavane::sudoku::{Engine, Rules, Solver};

use crate::random::Random;

fn threads(count: usize) -> NonZeroUsize {
    count.try_into().unwrap()
}

#[test]
fn answers_do_not_depend_on_threads_or_position() {
    let (mut random, six) = (Random::new(9), Rules::for_size(6).unwrap());
    let rules = |n: u32| if n % 500 == 7 { six.clone() } else { Rules::CLASSIC };
    let puzzles: Vec<_> = (0..1500).map(|n| random.puzzle(&rules(n), 0.35)).collect();
    for engine in [Engine::Auto, Engine::Dlx] {
        let mut solver = Solver::new(engine);
        let alone: Vec<_> = puzzles.iter().map(|puzzle| solver.solve(puzzle)).collect();
        for count in [1, 2, 5] {
            let all = batch::count_all(&puzzles, engine, 2, &Budget::default(), threads(count));
            let all = all.unwrap();
            assert_eq!(all.len(), alone.len());
            for (one, other) in all.iter().zip(&alone) {
                assert_eq!((one.status(), &one.solution), (other.status(), &other.solution));
            }
        }
    }
}

/// Passes numbers through, after calling a function on each.
struct Each<F>(F);

impl<F: Fn(usize) + Sync> Job for Each<F> {
    type Item = usize;
    type State = ();
    type Output = Vec<usize>;

    fn start(&self) {}

    fn share(&self, &item: &usize) -> usize {
        if item % 1000 == 0 { 1 } else { 100 }
    }

    fn run(&self, (): &mut (), items: &[usize]) -> Vec<usize> {
        items.iter().copied().inspect(|&item| self.0(item)).collect()
    }
}

#[test]
fn a_slow_item_holds_up_neither_the_others_nor_unbounded_memory() {
    let (done, mut written) = (AtomicUsize::new(0), 0);
    let job = Each(|item| {
        while item == 0 && done.load(SeqCst) < 60_000 {
            std::thread::yield_now();
        }
        done.fetch_add(1, SeqCst);
    });
    let mut unread = 0..500_000;
    let mut read = |items: &mut Vec<_>, most| items.extend(unread.by_ref().take(most));
    batch::run(&job, threads(3), &mut read, &mut |items| {
        assert!(done.load(SeqCst) < written + 80_000);
        assert!(items.iter().copied().eq(written..written + items.len()));
        written += items.len();
        Ok(())
    })
    .unwrap();
    assert_eq!(written, 500_000);
}

#[test]
fn a_failed_write_ends_an_endless_input() {
    let mut read = |items: &mut Vec<_>, most| items.extend(0..most);
    let mut write = |_| Err(io::ErrorKind::StorageFull.into());
    let error = batch::run(&Each(|_| ()), threads(3), &mut read, &mut write).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::StorageFull);
}

#[test]
#[should_panic = "broken invariant"]
fn a_panic_reaches_the_caller() {
    let mut unread = 0..;
    let mut read = |items: &mut Vec<_>, most| items.extend(unread.by_ref().take(most));
    let job = Each(|item| assert_ne!(item, 5000, "broken invariant"));
    batch::run(&job, threads(3), &mut read, &mut |_| Ok(())).unwrap();
}
