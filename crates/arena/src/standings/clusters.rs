//! Which results depend on each other.
//!
//! Every pairing plays the same openings, and similar agents play nearly the same game from one, so all results from an
//! opening are one cluster. Where there is no opening to draw, the agents' own chance is all that varies: the first
//! distinct result of every pairing is then one cluster, the second another, and so on.

use super::outcome::{Unit, hash};
use crate::stats::Observation;

/// Sorts `units` too. The order of the result does not depend on the order in which the games came.
pub(super) fn observations(units: &mut [&Unit], is_paired: bool) -> Vec<Observation> {
    let series =
        |unit: &Unit| (unit.opening, unit.agents, unit.transcripts.map(|transcript| transcript != 0));
    units.sort_unstable_by_key(|unit| (series(unit), unit.transcripts));
    let mut observations = Vec::with_capacity(units.len());
    for one_pairing in units.chunk_by(|a, b| series(a) == series(b)) {
        for (lap, copies) in one_pairing.chunk_by(|a, b| a.transcripts == b.transcripts).enumerate() {
            observations.extend(copies.iter().map(|unit| observation(unit, lap, is_paired)));
        }
    }
    observations.sort_unstable_by_key(|seen| (seen.cluster, seen.moves, seen.agents, seen.score.to_bits()));
    observations
}

fn observation(unit: &Unit, lap: usize, is_paired: bool) -> Observation {
    // The few openings of 4x4 are no sample: a tournament plays all that there are, again and again.
    let is_drawn = unit.is_opening_given && unit.size.get() > 4;
    let games = unit.games().count() as f32;
    let score = f32::from(unit.half_points) / (2.0 * games);
    let ([a, b], [first, second]) = (unit.agents, unit.transcripts);
    // Whoever played them, the same moves are seen from the same side.
    let (agents, score) = if first >= second { ([a, b], score) } else { ([b, a], 1.0 - score) };
    Observation {
        cluster: hash((unit.opening, if is_drawn { 0 } else { lap })),
        moves: (first != second || score != 0.5).then_some(first.wrapping_add(second)),
        agents,
        score,
        weight: if is_paired { games / 2.0 } else { 1.0 },
    }
}
