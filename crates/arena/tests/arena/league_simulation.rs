//! Made-up tournaments of three or more agents that share their openings, with a known truth.

use std::collections::{HashMap, HashSet};

use reversi_arena::{PlayedGame, Table, Tally};
use reversi_engine::{GameRecord, Rng, Side, Size};

use crate::simulation::expected_score;

const AGENTS: usize = 8;
/// An agent plays as itself, or as its family does.
const STYLES: usize = AGENTS + 1;
const OPENING: usize = 6;

/// For each opening, distinct 6x6 games that Black won and that White won: one for every two styles.
fn library(openings: usize) -> Vec<[Vec<GameRecord>; 2]> {
    let mut rng = Rng::new(1);
    let mut play_on = |mut game: GameRecord, moves: usize| {
        while game.moves().len() < moves && !game.is_over() {
            game.play(game.legal_moves().iter().nth(rng.below(game.legal_moves().len())).unwrap()).unwrap();
        }
        game
    };
    let (mut library, mut seen) = (Vec::new(), HashSet::new());
    while library.len() < openings {
        let opening = play_on(GameRecord::new(Size::new(6).unwrap()), OPENING);
        if seen.insert(opening.transcript()) {
            library.push(Side::BOTH.map(|side| {
                let games = std::iter::repeat_with(|| play_on(opening.clone(), 99));
                games.filter(|game| game.winner() == Some(side)).take(STYLES * STYLES).collect()
            }));
        }
    }
    library
}

#[derive(Clone, Copy, Debug)]
struct Field {
    /// The first agent's lead. The others are a family, and lie within `range` of zero when they play as themselves.
    lead: f64,
    range: f64,
    /// In what share of the openings a member of the family plays as itself.
    individuality: f64,
    /// Whether games with the same course still differ in some move.
    is_disguised: bool,
    is_gauntlet: bool,
    /// Whether the games come from files, with no pairs and no stated openings.
    is_pooled: bool,
}

impl Field {
    fn all(lead: f64, range: f64) -> impl Iterator<Item = Field> {
        let kinds = [
            (1.0, false, false),
            (0.3, false, false),
            (0.3, true, false),
            (0.0, false, false),
            (0.3, false, true),
        ];
        kinds.into_iter().flat_map(move |(individuality, is_disguised, is_pooled)| {
            [false, true].map(|is_gauntlet| Field {
                lead,
                range,
                individuality,
                is_disguised,
                is_gauntlet,
                is_pooled,
            })
        })
    }

    fn pairings(self) -> impl Iterator<Item = [usize; 2]> {
        (0..if self.is_gauntlet { 1 } else { AGENTS }).flat_map(|a| (a + 1..AGENTS).map(move |b| [a, b]))
    }

    fn elo(self, style: usize) -> f64 {
        match style {
            0 => self.lead,
            AGENTS => 0.0,
            member => self.range * (member as f64 - 4.0) / 3.0,
        }
    }

    /// Each style that an agent has, with its share of the openings.
    fn styles(self, agent: usize) -> [(usize, f64); 2] {
        let own = if agent == 0 { 1.0 } else { self.individuality };
        [(agent, own), (AGENTS, 1.0 - own)]
    }

    /// The ratings after endless games: those at which each agent's expected points are its true ones.
    fn truth(self) -> [f64; AGENTS] {
        let mut ratings = [0.0; AGENTS];
        for _ in 0..2000 {
            let before = ratings;
            for [a, b] in self.pairings() {
                let against = |(style, share): (usize, f64)| {
                    self.styles(b).map(|(other, theirs)| {
                        share * theirs * expected_score(self.elo(style) - self.elo(other))
                    })
                };
                let score: f64 = self.styles(a).into_iter().flat_map(against).sum();
                let step = 50.0 * (score - expected_score(before[a] - before[b]));
                (ratings[a], ratings[b]) = (ratings[a] + step, ratings[b] - step);
            }
        }
        ratings
    }

    fn play(self, openings: &[[Vec<GameRecord>; 2]], rng: &mut Rng) -> Table {
        let names = (0..AGENTS).map(|agent| agent.to_string()).collect();
        let (mut tally, mut number) =
            (if self.is_pooled { Tally::unpaired(names) } else { Tally::paired(names) }, 0);
        for games in openings {
            let style = |agent| self.styles(agent)[usize::from(rng.fraction() >= self.styles(agent)[0].1)].0;
            let styles: [usize; AGENTS] = std::array::from_fn(style);
            // The opening favours one colour, and two styles always play the same game from it.
            let (bias, mut winners) = (1.4 * rng.fraction() - 0.7, HashMap::new());
            for seats in self.pairings().flat_map(|[a, b]| [[a, b], [b, a]]) {
                let [black, white] = seats.map(|agent| styles[agent]);
                let score = expected_score(self.elo(black) - self.elo(white));
                let chance = score + bias * score.min(1.0 - score);
                let winner =
                    *winners.entry([black, white]).or_insert_with(|| usize::from(rng.fraction() >= chance));
                let [row, column] = if self.is_disguised { seats } else { [black, white] };
                let mut game = PlayedGame::new(number, seats, games[winner][row * STYLES + column].clone());
                game.opening = if self.is_pooled { 0 } else { OPENING };
                tally.add(&game);
                number += 1;
            }
        }
        tally.standings().overall
    }
}

#[test]
fn intervals_cover_the_truth_however_alike_the_agents_are() {
    let (library, mut rng, mut misses) = (library(30), Rng::new(2), Vec::new());
    for (field, (openings, runs)) in
        Field::all(80.0, 100.0).flat_map(|field| [(10, 1000), (30, 300)].map(|size| (field, size)))
    {
        let (truth, mut covered) = (field.truth(), [0; 2]);
        for row in (0..runs).flat_map(|_| field.play(&library[..openings], &mut rng).rows) {
            let agent: usize = row.agent.parse().unwrap();
            let covers = (row.rating.low.unwrap_or(f64::MIN)..=row.rating.high.unwrap_or(f64::MAX))
                .contains(&truth[agent]);
            covered[agent.min(1)] += u32::from(covers);
        }
        let covered =
            [(covered[0], runs), (covered[1], 7 * runs)].map(|(count, of)| f64::from(count) / f64::from(of));
        println!("{covered:.3?} of the first and the others, {openings} openings, {field:?}");
        misses.extend(
            covered.iter().filter(|share| !(0.93..=0.98).contains(*share)).map(|_| (field, openings)),
        );
    }
    assert!(misses.is_empty(), "{misses:?}");
}

#[test]
fn among_equals_a_strongest_is_seldom_named() {
    let (library, mut rng) = (library(12), Rng::new(3));
    for (field, openings) in Field::all(0.0, 0.0).flat_map(|field| [2, 12].map(|openings| (field, openings)))
    {
        let named =
            (0..200).filter(|_| field.play(&library[..openings], &mut rng).strongest.is_some()).count();
        println!("{named} of 200, {openings} openings, {field:?}");
        assert!(named <= if openings == 2 { 0 } else { 10 }, "{named}: {openings} openings, {field:?}");
    }
}

#[test]
fn a_clear_lead_is_found() {
    let (library, mut rng) = (library(30), Rng::new(4));
    for field in [300.0, 800.0, 5000.0].into_iter().flat_map(|lead| Field::all(lead, 0.0)) {
        let found =
            (0..20).filter(|_| field.play(&library, &mut rng).strongest.as_deref() == Some("0")).count();
        assert!(found >= 17, "{found}: {field:?}");
    }
}
