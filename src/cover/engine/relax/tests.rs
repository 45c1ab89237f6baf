//! The refuter alone, on problems that only just have a solution or only just lack one.

use std::borrow::Cow;
use std::fmt::Write;

use super::Refuter;
use crate::cover::findings::{Findings, Goal, Ledger};
use crate::cover::read_dlx;
use crate::cover::strategy::{State, Strategy};

/// Whether the problem is refuted. The turns are so short that each has one pivot.
fn is_refuted(dlx: &str) -> bool {
    let problem = read_dlx(dlx.as_bytes()).unwrap().into_problem();
    let mut refuter = Refuter::new(&problem);
    let findings = Findings::new(Cow::Owned(problem), Vec::new(), Ledger::new(Goal::Count, 1));
    let mut states = std::iter::repeat_with(|| refuter.advance(1, &findings).state);
    states.find(|&state| state != State::WORKING) == Some(State::Finished)
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|index| format!("{prefix}{index} ")).collect()
}

/// Bars of `length` on a square board less some `holes`.
fn bars(side: usize, length: usize, holes: &[usize]) -> String {
    let cells = (0..side * side).filter(|cell| !holes.contains(cell));
    let mut dlx: String = cells.map(|cell| format!("{cell} ")).collect();
    for (line, start) in (0..side).flat_map(|line| (0..=side - length).map(move |at| (line, at))) {
        for (across, along) in [(side, 1), (1, side)] {
            let bar = (start..start + length).map(|at| line * across + at * along);
            if !bar.clone().any(|cell| holes.contains(&cell)) {
                dlx.push('\n');
                dlx.extend(bar.map(|cell| format!("{cell} ")));
            }
        }
    }
    dlx
}

/// An option for each person and slot, as `option` writes it.
fn seating(
    items: String,
    people: usize,
    slots: usize,
    option: fn(usize, usize) -> String,
) -> String {
    (0..people * slots).fold(items, |mut dlx, pair| {
        write!(dlx, "\n{}", option(pair / slots, pair % slots)).unwrap();
        dlx
    })
}

#[test]
fn boards_are_refuted_by_their_colourings() {
    assert!(is_refuted(&bars(16, 2, &[0, 255])));
    assert!(!is_refuted(&bars(16, 2, &[0, 15])));
    assert!(is_refuted(&bars(14, 4, &[])));
    assert!(!is_refuted(&bars(12, 4, &[])));
}

#[test]
fn too_few_slots_are_refuted_however_they_are_stated() {
    for slots in [19, 20] {
        let secondary = format!("{}| {}", names("p", 20), names("s", slots));
        let plain = seating(secondary.clone(), 20, slots, |p, s| format!("p{p} s{s}"));
        // A slot takes the colour of a pair of people, so it holds no more than those two.
        let pairs = format!("{}| {}", names("p", 40), names("s", slots));
        let coloured = seating(pairs, 40, slots, |p, s| format!("p{p} s{s}:{}", p / 2));
        let shifts = names("3|p", 40) + &names("2:6|s", slots);
        let counted = seating(shifts, 40, slots, |p, s| format!("p{p} s{s}"));
        assert_eq!([plain, coloured, counted].map(|dlx| is_refuted(&dlx)), [slots < 20; 3]);
    }
}
