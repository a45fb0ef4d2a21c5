use std::collections::BTreeMap;

use reversi_engine::Size;

use super::tally::{Cell, Totals};
use super::{Pairing, Row, Table, verdict};
use crate::stats::Fit;
use crate::{Rating, Sample};

pub(super) fn build(
    names: &[String],
    size: Option<Size>,
    cells: &BTreeMap<[usize; 2], Cell>,
    is_paired: bool,
) -> Table {
    let mut sums = vec![(Totals::default(), Sample::empty(is_paired)); names.len()];
    for (agents, cell) in cells {
        for (place, sample) in [cell.sample, cell.sample.reversed()].iter().enumerate() {
            sums[agents[place]].0.merge(&cell.totals[place]);
            sums[agents[place]].1.merge(sample);
        }
    }
    let samples: Vec<_> = cells.iter().map(|(&agents, cell)| (agents, cell.sample)).collect();
    let fit = (names.len() > 2).then(|| Fit::new(names.len(), &origin(&sums), &samples));
    let row = |(agent, (totals, sample)): (usize, &(Totals, Sample))| {
        (agent, row(&names[agent], totals, sample, fit.as_ref().map(|fit| fit.rating(agent))))
    };
    let mut rows: Vec<(usize, Row)> = sums.iter().enumerate().map(row).collect();
    // A game whose partner is missing counts in the score and not in the Elo.
    let strength = |row: &Row| if fit.is_some() { (row.rating.elo * 1e4).round() + 0.0 } else { row.score };
    rows.sort_by(|(_, a), (_, b)| {
        (b.games > 0).cmp(&(a.games > 0)).then(strength(b).total_cmp(&strength(a)))
    });

    let beats = |a: usize, b: usize| {
        let direct = cells
            .get(&[a, b])
            .map(|cell| cell.sample)
            .or(cells.get(&[b, a]).map(|cell| cell.sample.reversed()));
        direct.and_then(|sample| sample.estimate()).is_some_and(|estimate| estimate.rating.is_positive())
            || fit.as_ref().is_some_and(|fit| fit.lead(a, b).is_positive())
    };
    let rivals: Vec<&Row> =
        rows.iter().skip(1).filter(|(agent, _)| !beats(rows[0].0, *agent)).map(|(_, row)| row).collect();
    let rivals: Vec<String> = rivals.iter().map(|row| row.agent.clone()).collect();
    let rows: Vec<Row> = rows.into_iter().map(|(_, row)| row).collect();
    Table {
        size: size.map(Size::get),
        games: rows.iter().map(|row| row.games).sum::<u64>() / 2,
        distinct_games: rows.iter().map(|row| row.distinct_games).sum::<u64>() / 2,
        verdict: verdict::sentence(&rows, &rivals),
        strongest: rows.first().filter(|row| row.games > 0 && rivals.is_empty()).map(|row| row.agent.clone()),
        pairings: cells
            .iter()
            .map(|(agents, cell)| pairing(agents.map(|agent| &names[agent]), cell, is_paired))
            .collect(),
        rows,
    }
}

/// The agents whose average is zero Elo. One that won or lost every game could be of any strength, and would pass
/// that doubt on to all the others.
fn origin(sums: &[(Totals, Sample)]) -> Vec<usize> {
    let is_bounded = |&agent: &usize| {
        sums[agent].1.estimate().is_some_and(|estimate| 0.0 < estimate.score && estimate.score < 1.0)
    };
    let bounded: Vec<usize> = (0..sums.len()).filter(is_bounded).collect();
    if bounded.len() < 2 { (0..sums.len()).collect() } else { bounded }
}

fn row(name: &str, totals: &Totals, sample: &Sample, joint: Option<Rating>) -> Row {
    let [losses, draws, wins] = totals.results;
    let games = losses + draws + wins;
    let estimate = sample.estimate();
    let own = estimate.map_or(Rating::UNKNOWN, |estimate| estimate.rating);
    // An agent that won or lost every game has no bound on that side, whatever the fit says.
    let rating = joint.map_or(own, |joint| Rating {
        low: own.low.and(joint.low),
        high: own.high.and(joint.high),
        ..joint
    });
    Row {
        agent: name.to_owned(),
        games,
        wins,
        draws,
        losses,
        forfeits: totals.forfeits,
        score: (2 * wins + draws) as f64 / (2 * games).max(1) as f64,
        score_low: estimate.map_or(0.0, |estimate| estimate.score_low),
        score_high: estimate.map_or(1.0, |estimate| estimate.score_high),
        margin: (totals.finished > 0).then(|| totals.margin as f64 / totals.finished as f64),
        rating,
        seconds: totals.thinking.as_secs_f64(),
        moves: totals.moves,
        distinct_games: totals.distinct,
    }
}

fn pairing([agent, opponent]: [&String; 2], cell: &Cell, is_paired: bool) -> Pairing {
    let [losses, draws, wins] = cell.totals[0].results;
    let (pairs, estimate) = (is_paired.then(|| cell.sample.counts()), cell.sample.estimate());
    Pairing { agent: agent.clone(), opponent: opponent.clone(), wins, draws, losses, pairs, estimate }
}
