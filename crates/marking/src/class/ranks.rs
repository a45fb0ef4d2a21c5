//! Ranks that the games support.

use std::collections::HashMap;

/// The chance that a set of equal agents is split anywhere is at most this.
const RISK: f64 = 0.04;

/// A student in the league.
pub(super) struct Contender<'a> {
    pub(super) elo: f64,
    /// Students who handed in the same agent have the same digest, and always share a rank.
    pub(super) digest: &'a str,
}

/// Each contender's rank, from 1. `is_ahead(a, b, tail)` tests whether `a` is the stronger, and errs so for equals
/// in a share `tail` of the cases.
///
/// All begin in one rank. If one of a rank is shown to be stronger than another, the rank is split at the widest gap in
/// Elo between two such, and so on with both parts. Among many, some differ by luck, so the test is the stricter the
/// more pairs the rank holds (Bonferroni's correction).
pub(super) fn ranks(
    contenders: &[Contender<'_>],
    is_ahead: impl Fn(usize, usize, f64) -> bool,
) -> Vec<usize> {
    let mut copies = HashMap::<&str, Vec<usize>>::new();
    contenders.iter().enumerate().for_each(|(place, own)| copies.entry(own.digest).or_default().push(place));
    let mean = |places: &[usize]| {
        places.iter().map(|&place| contenders[place].elo).sum::<f64>() / places.len() as f64
    };
    let mut agents = Vec::from_iter(copies.into_values().map(|places| (mean(&places), places)));
    agents.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    let (mut ranks, mut ranked, mut pending) = (vec![0; contenders.len()], 0, vec![&agents[..]]);
    while let Some(part) = pending.pop() {
        let students = Vec::from_iter(part.iter().flat_map(|(_, places)| places));
        let tail = RISK / (students.len() * students.len().saturating_sub(1)).max(1) as f64;
        let gap = |at: &usize| part[at - 1].0 - part[*at].0;
        let mut is_spanned = vec![false; part.len()];
        for a in 0..part.len() {
            let weaker = (a + 1..part.len()).rfind(|&b| is_ahead(part[a].1[0], part[b].1[0], tail));
            is_spanned[a + 1..weaker.unwrap_or(a) + 1].fill(true);
        }
        match (1..part.len()).filter(|&at| is_spanned[at]).max_by(|a, b| gap(a).total_cmp(&gap(b))) {
            Some(at) => pending.extend([&part[at..], &part[..at]]),
            None => {
                students.iter().for_each(|&&place| ranks[place] = ranked + 1);
                ranked += students.len();
            }
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use reversi_arena::{Forfeit, PlayedGame, Tally};
    use reversi_engine::{GameRecord, Rng, Side, Size};

    use super::super::groups::usual_games;
    use super::*;

    /// About those of the five yardsticks, on a scale where a usual student has 0.
    const YARDSTICKS: [f64; 5] = [-500.0, -420.0, -200.0, 300.0, 700.0];

    /// The ranks of students of these strengths after the usual games, which are decided by lot. An opening favours
    /// one colour by up to 150 Elo.
    fn simulated(students: &[f64], seed: u64) -> Vec<usize> {
        let elo = [students, &YARDSTICKS].concat();
        let names = Vec::from_iter((0..elo.len()).map(|number| number.to_string()));
        let (mut tally, mut rng, mut number) = (Tally::paired(names.clone()), Rng::new(seed), 0);
        let random_moves = |mut record: GameRecord, count: usize, rng: &mut Rng| {
            for _ in 0..count {
                let moves = record.legal_moves();
                moves.iter().nth(rng.below(moves.len().max(1))).map(|square| record.play(square));
            }
            record
        };
        for (a, b) in (0..elo.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            for _ in 0..usual_games(students.len(), 1) / 2 {
                let opening = random_moves(GameRecord::new(Size::STANDARD), 8, &mut rng);
                let bias = rng.below(301) as f64 - 150.0;
                for seats in [[a, b], [b, a]] {
                    let chance = 1.0 / (1.0 + 10_f64.powf((elo[seats[1]] - elo[seats[0]] - bias) / 400.0));
                    let loser = if (rng.below(1 << 20) as f64) < chance * 1048576.0 {
                        Side::White
                    } else {
                        Side::Black
                    };
                    let mut game = PlayedGame::new(number, seats, random_moves(opening.clone(), 4, &mut rng));
                    (game.opening, game.forfeit) =
                        (opening.moves().len(), Some(Forfeit::new(loser, "error", "")));
                    tally.add(&game);
                    number += 1;
                }
            }
        }
        let (rows, comparison) = (tally.standings().overall.rows, tally.comparison());
        let elo_of = |name: &String| rows.iter().find(|row| row.agent == *name).unwrap().rating.elo;
        let contenders = Vec::from_iter(
            names[..students.len()].iter().map(|name| Contender { elo: elo_of(name), digest: name }),
        );
        ranks(&contenders, |a, b, tail| comparison.is_ahead(a, b, tail))
    }

    /// In how many of 100 seeds the first two students get different ranks.
    fn told_apart(students: &[f64], seeds: u64) -> u64 {
        let differ = |seed: &u64| matches!(simulated(students, *seed)[..], [a, b, ..] if a != b);
        let share = 100 * (0..seeds).filter(differ).count() as u64 / seeds;
        println!("{students:?}: {share}%");
        share
    }

    #[test]
    fn equal_agents_share_a_rank() {
        for class in [&[0.0; 2][..], &[0.0; 6], &[0.0, 0.0, 400.0, -300.0]] {
            assert!(told_apart(class, 200) <= 5, "{class:?}");
        }
        let split = (0..20).filter(|&seed| simulated(&[0.0; 30], seed) != [1; 30]).count();
        assert!(split <= 1, "{split}");
    }

    #[test]
    fn agents_200_elo_apart_do_not() {
        for class in [&[200.0, 0.0][..], &[1200.0, 1000.0], &[200.0, 0.0, 200.0, 0.0, 400.0, -200.0]] {
            assert!(told_apart(class, 100) >= 90, "{class:?}");
        }
        let thirty = Vec::from_iter((0..30).map(|number| f64::from(number % 3) * 200.0));
        assert!(told_apart(&thirty, 20) >= 90);
    }

    #[test]
    fn copies_of_one_agent_are_never_parted() {
        let contenders = [(300.0, "a"), (0.0, "b"), (-100.0, "a"), (500.0, "c")]
            .map(|(elo, digest)| Contender { elo, digest });
        assert_eq!(ranks(&contenders, |_, _, _| true), [2, 4, 2, 1]);
    }
}
