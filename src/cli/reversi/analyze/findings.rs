use std::collections::BTreeMap;

use reversi_core::Reported;
use reversi_engine::{Ply, Side};
use reversi_formats::games::{Game, opening_name};
use serde::Serialize;

use super::again::AskAgain;
use crate::{Grade, Losses, Phase, deciding_move, misjudged_moves};

/// How many misjudged moves are named for a game, or for an agent.
pub(super) const MISJUDGED: usize = 3;

#[derive(Default)]
pub(super) struct Findings<'a> {
    pub(super) games: Vec<(&'a Game, Vec<Grade>)>,
    pub(super) agents: BTreeMap<&'a str, Losses>,
}

impl<'a> Findings<'a> {
    pub(super) fn add(&mut self, game: &'a Game, grades: Vec<Grade>) {
        for grade in grades.iter().skip(game.opening()) {
            self.agents.entry(game.name_or_label(grade.side)).or_default().add(grade);
        }
        self.games.push((game, grades));
    }

    pub(super) fn json(&self, again: &AskAgain) -> impl Serialize {
        let games = self.games.iter().map(|(game, grades)| GameJson::of(game, grades, again)).collect();
        let agent = |(&agent, losses): (&&'a str, &Losses)| {
            let [opening, middle, endgame] = Phase::ALL.map(|phase| losses.mean(&[phase]));
            AgentJson {
                agent,
                moves: losses.moves(&Phase::ALL),
                loss: losses.mean(&Phase::ALL),
                opening,
                middle,
                endgame,
            }
        };
        Json { games, agents: self.agents.iter().map(agent).collect() }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    games: Vec<GameJson<'a>>,
    agents: Vec<AgentJson<'a>>,
}

#[derive(Serialize)]
struct AgentJson<'a> {
    agent: &'a str,
    moves: u64,
    loss: Option<f64>,
    opening: Option<f64>,
    middle: Option<f64>,
    endgame: Option<f64>,
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: u64,
    size: usize,
    black: &'a str,
    white: &'a str,
    black_discs: usize,
    white_discs: usize,
    finished: bool,
    opening_name: Option<&'static str>,
    deciding_move: Option<usize>,
    /// What asks the agent for that move again.
    command: Option<String>,
    misjudged_moves: Vec<usize>,
    moves: Vec<MoveJson>,
}

#[derive(Serialize)]
struct MoveJson {
    number: usize,
    side: &'static str,
    phase: Phase,
    #[serde(rename = "move")]
    played: String,
    score: f64,
    best: String,
    best_score: f64,
    loss: f64,
    exact: bool,
    forced: bool,
    position: String,
    reported: Option<Reported<String>>,
}

impl<'a> GameJson<'a> {
    fn of(game: &'a Game, grades: &[Grade], again: &AskAgain) -> GameJson<'a> {
        let record = game.record();
        let entry = |(number, (ply, grade)): (usize, (Ply, &Grade))| MoveJson {
            number,
            side: if grade.side == Side::Black { "black" } else { "white" },
            phase: grade.phase,
            played: grade.played.algebraic(),
            score: grade.score,
            best: grade.best.algebraic(),
            best_score: grade.best_score,
            loss: grade.loss(),
            exact: grade.exact,
            forced: grade.forced,
            position: ply.before.to_string(),
            reported: game
                .report(number - 1)
                .map(|report| Reported::algebraic(report.thought(), report.time())),
        };
        GameJson {
            game: game.number(),
            size: record.size().get(),
            black: game.name_or_label(Side::Black),
            white: game.name_or_label(Side::White),
            black_discs: record.count(Side::Black),
            white_discs: record.count(Side::White),
            finished: record.is_over(),
            opening_name: opening_name(record, usize::MAX),
            deciding_move: deciding_move(grades).map(|index| index + 1),
            command: deciding_move(grades)
                .filter(|&index| index >= game.opening())
                .map(|index| again.command(game, index)),
            misjudged_moves: misjudged_moves(game, grades)
                .into_iter()
                .take(MISJUDGED)
                .map(|(index, _)| index + 1)
                .collect(),
            moves: (1..).zip(record.replay().zip(grades)).map(entry).collect(),
        }
    }
}
