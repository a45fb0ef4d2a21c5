//! Playing: who can play, what a game looks like, and an agent's move.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi_engine::{GameRecord, Ply, Position, Side, Size};
use reversi_formats::games::opening_name;
use serde::{Deserialize, Serialize};

use super::game::{Moves, number, numbers};
use super::recorded::Reported;
use crate::app::App;
use crate::refusal::Refusal;
use crate::seats::{Choice, SeatKey};

#[derive(Serialize)]
pub(super) struct Setup {
    agents: Vec<String>,
    levels: Vec<String>,
    /// Each size with its starting position.
    boards: Vec<(usize, String)>,
    /// The title of the games to start in.
    opened: Option<String>,
}

pub(super) async fn setup(State(app): State<Arc<App>>) -> Json<Setup> {
    let boards = Size::ALL.map(|size| (size.get(), Position::start(size).to_string()));
    let agents = app.offer.agents().map(str::to_owned).collect();
    let levels = app.offer.levels().map(str::to_owned).collect();
    let opened = app.opened.as_ref().map(|opened| opened.title.clone());
    Json(Setup { agents, levels, boards: boards.into(), opened })
}

/// The game at one moment, after any forced pass.
#[derive(Serialize)]
pub(super) struct Frame {
    cells: String,
    /// 0 for Black and 1 for White.
    side: usize,
    /// Empty when the game is over.
    legal: Vec<usize>,
    last: Option<usize>,
    flips: Vec<usize>,
    /// Whether the other side has just had to pass.
    passed: bool,
    discs: [usize; 2],
    /// Black's final lead with the empty squares given to the winner, as the expert counts.
    result: Option<i32>,
    opening: Option<&'static str>,
}

impl Frame {
    fn of(game: &GameRecord, ply: Option<Ply>, opening: Option<&'static str>) -> Frame {
        let (position, size) = (game.position(), game.size());
        Frame {
            cells: position.to_string(),
            side: position.to_move().index(),
            legal: numbers(game.legal_moves(), size),
            last: ply.map(|ply| number(ply.square, size)),
            flips: ply.map(|ply| numbers(ply.flips, size)).unwrap_or_default(),
            passed: !game.is_over() && game.follows_pass(),
            discs: Side::BOTH.map(|side| game.count(side)),
            result: game.is_over().then(|| position.official_margin(Side::Black)),
            opening,
        }
    }
}

/// The start, and the game after each move.
pub(super) async fn frames(Json(moves): Json<Moves>) -> Result<Json<Vec<Frame>>, Refusal> {
    let game = moves.replay()?;
    let start = Frame::of(&GameRecord::from_position(*game.start()), None, None);
    let later = (1..).zip(game.replay()).map(|(number, ply)| {
        Frame::of(&GameRecord::from_position(ply.after), Some(ply), opening_name(&game, number))
    });
    Ok(Json([start].into_iter().chain(later).collect()))
}

#[derive(Deserialize)]
pub(super) struct MoveQuestion {
    game: Moves,
    agent: String,
    seed: u64,
}

impl MoveQuestion {
    fn resolve(&self, app: &App) -> Result<(SeatKey, GameRecord), Refusal> {
        let agent = app.offer.find(&self.agent);
        let agent =
            agent.ok_or_else(|| Refusal::bad_request("That agent is not on offer. Reload the page."))?;
        let game = self.game.replay()?;
        if game.is_over() {
            return Err(Refusal::bad_request("The game is over."));
        }
        Ok((SeatKey { seed: self.seed, side: game.position().to_move(), agent }, game))
    }
}

/// An agent's fault is an answer like any other: the request itself was in order.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum MoveAnswer {
    Move {
        square: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        thought: Option<Reported>,
    },
    Fault {
        fault: String,
    },
}

pub(super) async fn agent_move(
    State(app): State<Arc<App>>,
    Json(question): Json<MoveQuestion>,
) -> Result<Json<MoveAnswer>, Refusal> {
    let (key, game) = question.resolve(&app)?;
    let size = game.size();
    Ok(Json(match app.seats.ask(key, game).await? {
        Ok(Choice { square, thought, time }) => MoveAnswer::Move {
            square: number(square, size),
            thought: thought.map(|thought| Reported::of(&thought, Some(time), size)),
        },
        Err(deed) => MoveAnswer::Fault { fault: format!("{} {deed}", question.agent) },
    }))
}

/// What the agent has reported so far on a move that it was asked for, if it is still thinking.
pub(super) async fn thought(
    State(app): State<Arc<App>>,
    Json(question): Json<MoveQuestion>,
) -> Result<Json<Option<Reported>>, Refusal> {
    let (key, game) = question.resolve(&app)?;
    Ok(Json(app.seats.thought(key).map(|(thought, time)| Reported::of(&thought, Some(time), game.size()))))
}
