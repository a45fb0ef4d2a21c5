use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi_engine::{GameRecord, Ply, Position, Side, Size};
use serde::{Deserialize, Serialize};

use super::game::{Moves, number, numbers};
use crate::refusal::Refusal;
use crate::seats::SeatKey;
use crate::server::App;

#[derive(Serialize)]
pub(super) struct Setup {
    agents: Vec<String>,
    /// Each size with its starting position.
    boards: Vec<(usize, String)>,
}

pub(super) async fn setup(State(app): State<Arc<App>>) -> Json<Setup> {
    let boards = Size::ALL.map(|size| (size.get(), Position::start(size).to_string()));
    Json(Setup { agents: app.roster.names().into(), boards: boards.into() })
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
}

impl Frame {
    fn of(game: &GameRecord, ply: Option<Ply>) -> Frame {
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
        }
    }
}

/// The start, and the game after each move.
pub(super) async fn frames(Json(moves): Json<Moves>) -> Result<Json<Vec<Frame>>, Refusal> {
    let game = moves.replay()?;
    let later = game.replay().map(|ply| Frame::of(&GameRecord::from_position(ply.after), Some(ply)));
    Ok(Json([Frame::of(&GameRecord::from_position(*game.start()), None)].into_iter().chain(later).collect()))
}

#[derive(Deserialize)]
pub(super) struct MoveQuestion {
    game: Moves,
    agent: String,
    seed: u64,
}

/// An agent's fault is an answer like any other: the request itself was in order.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum MoveAnswer {
    Square(usize),
    Fault(String),
}

pub(super) async fn agent_move(
    State(app): State<Arc<App>>,
    Json(question): Json<MoveQuestion>,
) -> Result<Json<MoveAnswer>, Refusal> {
    let MoveQuestion { game, agent: name, seed } = question;
    let agent = app.roster.names().iter().position(|known| *known == name);
    let agent = agent.ok_or_else(|| Refusal::bad_request("That agent is not on offer. Reload the page."))?;
    let game = game.replay()?;
    if game.is_over() {
        return Err(Refusal::bad_request("The game is over."));
    }
    let (size, side) = (game.size(), game.position().to_move());
    Ok(Json(match app.seats.ask(SeatKey { seed, side, agent }, game).await? {
        Ok(square) => MoveAnswer::Square(number(square, size)),
        Err(deed) => MoveAnswer::Fault(format!("{name} {deed}")),
    }))
}

/// The final lead in discs that a move gives the side that makes it.
#[derive(Serialize)]
pub(super) struct Value {
    square: usize,
    score: f64,
    exact: bool,
}

pub(super) async fn values(
    State(app): State<Arc<App>>,
    Json(moves): Json<Moves>,
) -> Result<Json<Vec<Value>>, Refusal> {
    let position = *moves.replay()?.position();
    let values = app.judge.rate(position).await?.into_iter();
    let value = |value: reversi_expert::MoveValue| Value {
        square: number(value.square, position.size()),
        score: value.score,
        exact: value.exact,
    };
    Ok(Json(values.map(value).collect()))
}
