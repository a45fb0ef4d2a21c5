use std::collections::BTreeMap;

use reversi_engine::Size;

use super::clusters;
use super::model::{Pairing, Row, Table};
use super::outcome::{Cell, Totals, Unit};
use super::verdict::{self, Summary};
use crate::Sample;
use crate::stats::{League, Strength, TAIL};

/// The games of one table.
pub(super) struct Games<'a> {
    pub(super) names: &'a [String],
    pub(super) is_paired: bool,
    pub(super) size: Option<Size>,
    pub(super) cells: BTreeMap<[usize; 2], Cell>,
    pub(super) units: Vec<&'a Unit>,
}

impl Games<'_> {
    /// `tables` is how many such tables the reader will look through.
    pub(super) fn summary(mut self, tables: usize) -> Summary {
        let (names, is_paired) = (self.names, self.is_paired);
        let mut sums = vec![(Totals::default(), Sample::empty(is_paired)); names.len()];
        for (agents, cell) in &self.cells {
            for (place, sample) in [cell.sample, cell.sample.reversed()].iter().enumerate() {
                sums[agents[place]].0.merge(&cell.totals[place]);
                sums[agents[place]].1.merge(sample);
            }
        }
        let (distinct_games, distinct) = self.distinct_games();
        let league = (names.len() > 2).then(|| self.league());
        let row = |(agent, (totals, sample)): (usize, &(Totals, Sample))| {
            let strength =
                league.as_ref().map_or_else(|| Strength::of(sample), |league| league.strength(agent));
            (agent, row(&names[agent], totals, strength, distinct[agent]))
        };
        let mut rows: Vec<(usize, Row)> = sums.iter().enumerate().map(row).collect();
        // Rounding keeps equals in the order of entry.
        let elo = |row: &Row| (row.rating.elo * 1e4).round() + 0.0;
        rows.sort_by(|(_, a), (_, b)| (b.games > 0).cmp(&(a.games > 0)).then(elo(b).total_cmp(&elo(a))));

        // The first must beat every other. That is so hard for any one of many equals that each test needs no
        // stricter level for the sake of the rest.
        let rivals = |tail: f64| {
            let beats = |first: usize, other: usize| match &league {
                Some(league) => league.beats(first, other, tail),
                None => sums[first].1.is_ahead(tail),
            };
            let unbeaten = rows.iter().skip(1).filter(|(agent, _)| !beats(rows[0].0, *agent));
            unbeaten.map(|(_, row)| row.agent.clone()).collect::<Vec<_>>()
        };
        let (rivals, stands_out) = (rivals(TAIL), rivals(TAIL / tables as f64).is_empty());
        let rows: Vec<Row> = rows.into_iter().map(|(_, row)| row).collect();
        let pairing =
            |(agents, cell): (&[usize; 2], _)| pairing(agents.map(|agent| &names[agent]), cell, is_paired);
        let table = Table {
            size: self.size.map(Size::get),
            games: rows.iter().map(|row| row.games).sum::<u64>() / 2,
            distinct_games,
            verdict: verdict::sentence(&rows, &rivals),
            strongest: rows
                .first()
                .filter(|row| row.games > 0 && rivals.is_empty())
                .map(|row| row.agent.clone()),
            pairings: self.cells.iter().map(pairing).collect(),
            rows,
        };
        Summary { table, stands_out, few_openings: league.and_then(|league| league.too_few_clusters()) }
    }

    pub(super) fn league(&mut self) -> League {
        let samples: Vec<_> = self.cells.iter().map(|(&agents, cell)| (agents, cell.sample)).collect();
        League::new(self.names.len(), &samples, &clusters::observations(&mut self.units, self.is_paired))
    }

    /// How many different transcripts there are in all, and among each agent's games.
    fn distinct_games(&self) -> (u64, Vec<u64>) {
        let mut games: Vec<(u64, [u32; 2])> = self
            .units
            .iter()
            .flat_map(|unit| unit.games().map(|transcript| (transcript, unit.agents)))
            .collect();
        games.sort_unstable_by_key(|game| game.0);
        let (mut each, mut latest) = (vec![0; self.names.len()], vec![0; self.names.len()]);
        for &(transcript, agents) in &games {
            for agent in agents.map(|agent| agent as usize) {
                each[agent] += u64::from(std::mem::replace(&mut latest[agent], transcript) != transcript);
            }
        }
        (games.chunk_by(|a, b| a.0 == b.0).count() as u64, each)
    }
}

fn row(name: &str, totals: &Totals, strength: Strength, distinct_games: u64) -> Row {
    let [losses, draws, wins] = totals.results;
    let games = losses + draws + wins;
    Row {
        agent: name.to_owned(),
        given: name.to_owned(),
        games,
        wins,
        draws,
        losses,
        forfeits: totals.forfeits,
        score: (2 * wins + draws) as f64 / (2 * games).max(1) as f64,
        score_low: strength.score[0],
        score_high: strength.score[1],
        margin: (totals.finished > 0).then(|| totals.margin as f64 / totals.finished as f64),
        rating: strength.rating,
        seconds: totals.thinking.as_secs_f64(),
        moves: totals.moves,
        distinct_games,
    }
}

fn pairing([agent, opponent]: [&String; 2], cell: &Cell, is_paired: bool) -> Pairing {
    let [losses, draws, wins] = cell.totals[0].results;
    let (pairs, estimate) = (is_paired.then(|| cell.sample.counts()), cell.sample.estimate());
    Pairing { agent: agent.clone(), opponent: opponent.clone(), wins, draws, losses, pairs, estimate }
}
