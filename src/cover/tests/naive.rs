//! A search that shares no code with the engines, and keeps no state that could go stale.

use crate::cover::{Entry, OptionId, Problem};

/// The solutions of `problem`, sorted, unless it takes more than `steps` to find them.
pub fn solutions(problem: &Problem, mut steps: usize) -> Option<Vec<Vec<OptionId>>> {
    let is_primary = |entry: &Entry| entry.item.index() < problem.primary_count();
    let options = problem.options().filter(|(_, entries)| entries.iter().any(is_primary));
    let options: Vec<_> = options.map(|(option, _)| option).collect();
    let mut found = Vec::new();
    extend(problem, &[], &options, &mut found, &mut steps)?;
    found.sort();
    Some(found)
}

/// Adds to `found` each solution that is `taken` with some of the `undecided`.
fn extend(
    problem: &Problem,
    taken: &[OptionId],
    undecided: &[OptionId],
    found: &mut Vec<Vec<OptionId>>,
    steps: &mut usize,
) -> Option<()> {
    *steps = steps.checked_sub(1)?;
    let (mut uses, mut colours) = (vec![0; problem.item_count()], vec![None; problem.item_count()]);
    for entry in taken.iter().flat_map(|&option| problem.option(option)) {
        uses[entry.item.index()] += 1;
        colours[entry.item.index()] = entry.colour;
    }
    let fits = |entry: &Entry| {
        let item = entry.item.index();
        uses[item] < problem.bounds().get(item).map_or(1, |bounds| bounds.upper)
            || entry.colour.is_some() && entry.colour == colours[item]
    };
    let mut live = undecided.to_vec();
    live.retain(|&option| problem.option(option).iter().all(fits));

    let mut offers = vec![0; problem.item_count()];
    live.iter().flat_map(|&it| problem.option(it)).for_each(|it| offers[it.item.index()] += 1);
    let open = (0..problem.primary_count()).filter(|&it| uses[it] < problem.bounds()[it].lower);
    let next = match open.min_by_key(|&item| offers[item]) {
        None if live.is_empty() => {
            let mut solution = taken.to_vec();
            solution.sort();
            found.push(solution);
            None
        }
        None => Some(0),
        Some(item) => live.iter().position(|&option| {
            problem.option(option).iter().any(|entry| entry.item.index() == item)
        }),
    };
    let Some(next) = next.map(|place| live.remove(place)) else { return Some(()) };
    extend(problem, &[taken, &[next]].concat(), &live, found, steps)?;
    extend(problem, taken, &live, found, steps)
}
