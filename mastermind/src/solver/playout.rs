//! Look-ahead: what a guess costs when every candidate's game is played to its end.

use super::cost::Cost;
use crate::Code;
use crate::partition::{CodePlanes, Layout, Partitioner};

/// The guesses that finding each of `candidates` takes in all, if `guess` comes first and the candidate of
/// least cost on every later turn. It reorders `candidates`.
pub(super) fn total_guesses(layout: &Layout, cost: &Cost, candidates: &mut [Code], guess: Code) -> usize {
    candidates.sort_by_cached_key(|candidate| candidate.score(guess));
    let this_turn = candidates.len();
    let classes = candidates.chunk_by_mut(|a, b| a.score(guess) == b.score(guess));
    this_turn
        + classes.filter(|class| class[0] != guess).map(|class| finish(layout, cost, class)).sum::<usize>()
}

fn finish(layout: &Layout, cost: &Cost, candidates: &mut [Code]) -> usize {
    if candidates.len() <= 2 {
        return 2 * candidates.len() - 1;
    }
    let table = CodePlanes::new(layout, candidates);
    let mut partitioner = Partitioner::new(layout, candidates, &table);
    let best = candidates.iter().copied().min_by_key(|&guess| cost.of(partitioner.class_sizes(guess)));
    best.map_or(0, |guess| total_guesses(layout, cost, candidates, guess))
}
