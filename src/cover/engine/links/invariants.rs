//! What must hold of the arena between moves, worked out afresh from the options taken.

use rand::RngExt;

use super::arena::{Links, SATISFIED};
use crate::cover::tests::threshold::CASES;
use crate::cover::{Entry, ItemId, OptionId, Problem};

impl Links {
    /// Panics unless the arena is that of `problem` after its moves. It is not at a dead end.
    fn check_invariants(&self, problem: &Problem) {
        let mut open = Vec::new();
        for (index, state) in self.items[..problem.item_count()].iter().enumerate() {
            let item = ItemId::from(index);
            let has_item = |&option: &OptionId| {
                problem.option(option).iter().any(|entry: &Entry| entry.item == item)
            };
            assert_eq!(state.uses as usize, self.taken.iter().copied().filter(has_item).count());
            if state.uses >= state.bounds.upper {
                continue;
            }
            let options = problem.options().map(|(option, _)| option);
            let live: Vec<_> = options.filter(has_item).filter(|&it| self.is_live(it)).collect();
            assert_eq!(Vec::from_iter(self.options_of(item)), live);
            let (nodes, mut node) = (&self.rings.nodes, item.0);
            for _ in 0..=live.len() {
                let down = nodes[node as usize].down;
                assert_eq!(nodes[down as usize].up, node);
                node = down;
            }
            let spare = self.rings.spare[index];
            if state.uses < state.bounds.lower {
                assert_eq!(spare, live.len() as i32 - (state.bounds.lower - state.uses) as i32);
                assert!(spare > 0 || self.rings.urgent()[self.settled..].contains(&item.0));
                open.push(item);
            } else {
                assert!(spare > SATISFIED / 2);
            }
        }
        assert_eq!((self.open_count, Vec::from_iter(self.open_items())), (open.len(), open));
    }
}

#[test]
fn they_hold_through_any_moves_and_their_undoing() {
    let mut checks = 0;
    for case in &*CASES {
        let (mut links, mut rng) = (Links::new(&case.problem), case.rng());
        let mut marks = vec![links.mark()];
        for _ in 0..60 {
            let option = OptionId(rng.random_range(0..case.problem.option_count() as u32));
            let is_viable = match rng.random_range(0..4) {
                0 => links.take(option),
                1 => links.settle(),
                _ => links.exclude(option),
            };
            marks.extend(is_viable.then(|| links.mark()));
            if !is_viable || rng.random_bool(0.1) {
                marks.truncate(rng.random_range(1..=marks.len()));
                links.undo(marks[marks.len() - 1]);
            }
            links.check_invariants(&case.problem);
            checks += usize::from(links.taken.len() > 1);
        }
    }
    assert!(checks > 500, "{checks}");
}
