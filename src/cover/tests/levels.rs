//! Each instruction set, and the arena used on its own.

use fearless_simd::Level;

use crate::budget::Budget;
use crate::cover::query::lineup::Lineup;
use crate::cover::{Builder, Colour, Dlx, Engine, Entry, OptionId, Problem, Search};

/// The ways to tile a board of 4 by `length` with dominoes. If `fancy`, three or four of them lie
/// across, and those that start in one column agree on its colour.
fn dominoes(length: usize, fancy: bool) -> Problem {
    let cells = 4 * length;
    let mut builder = Builder::new(cells + usize::from(fancy), length).unwrap();
    if fancy {
        builder.set_bounds(cells, 3..=4).unwrap();
    }
    for cell in 0..cells {
        if cell + 4 < cells {
            builder.add_option([cell, cell + 4]).unwrap();
        }
        if cell % 4 < 3 && fancy {
            for colour in (0..3).map(Colour::new) {
                let column = Entry::coloured(cells + 1 + cell / 4, colour);
                builder.add_option([cell.into(), (cell + 1).into(), cells.into(), column]).unwrap();
            }
        } else if cell % 4 < 3 {
            builder.add_option([cell, cell + 1]).unwrap();
        }
    }
    builder.build()
}

#[test]
fn every_instruction_set_makes_the_same_search() {
    let best = Level::new();
    #[allow(unused_mut, reason = "only x86 has several levels")]
    let mut levels = vec![best, Level::baseline(), Level::fallback()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    for problem in [dominoes(12, false), dominoes(10, true)] {
        let search = |simd| {
            let mut search = Search::new(&problem);
            search.lineup = Lineup { simd, engine: Engine::Bitset, ..search.lineup };
            search.count()
        };
        let expected = search(best);
        assert!(expected.solutions > 1000);
        assert_eq!(expected.solutions, Search::new(&problem).engine(Engine::Dlx).count().solutions);
        for &level in &levels {
            assert_eq!(search(level), expected, "{level:?}");
        }
    }
}

#[test]
fn a_restarted_arena_counts_as_a_new_one_does() {
    let problem = dominoes(6, true);
    let (mut reused, mut solved) = (Dlx::new(&problem), 0);
    for round in 0..40 {
        let taken = [OptionId(round), OptionId(round * 7 % 40)][..round as usize % 3].to_vec();
        let (excluded, limit) = (OptionId(round + 20), u64::from(round % 5) * 40);
        reused.restart(taken.iter().copied());
        reused.exclude(excluded);
        let mut first = Vec::new();
        let outcome = reused.count(limit, &Budget::default(), &mut first);
        assert_eq!(problem.check(&first).is_ok(), outcome.solutions > 0);
        let new = Search::new(&problem).given(taken).without([excluded]).limit(limit);
        assert_eq!(outcome.solutions, new.count().solutions);
        solved += usize::from(outcome.solutions > 0);
    }
    assert!(solved > 5);
}
