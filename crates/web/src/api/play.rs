//! Playing: who can play, what a game looks like, and an agent's move.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use reversi_core::Reported;
use reversi_engine::{GameRecord, Position, Side, Size};
use reversi_formats::games::opening_name;
use serde::{Deserialize, Serialize};

use super::game::{Moves, begin, extend, number, numbers};
use super::recorded::reported;
use crate::app::App;
use crate::offer::levels;
use crate::refusal::Refusal;
use crate::seats::{Choice, SeatKey};

#[derive(Serialize)]
pub(super) struct Setup {
    agents: Vec<String>,
    /// Those of them that are levels, each with its title.
    levels: Vec<(String, String)>,
    /// Each size with its starting position.
    boards: Vec<(usize, String)>,
    /// The id of the list to start in.
    opened: Option<String>,
}

pub(super) async fn setup(State(app): State<Arc<App>>) -> Json<Setup> {
    let boards = Size::ALL.map(|size| (size.get(), Position::start(size).to_string()));
    let agents = app.offer.agents().map(str::to_owned).collect();
    let opened = app.lists.opened.as_ref().map(|opened| opened.id.clone());
    Json(Setup { agents, levels: levels().collect(), boards: boards.into(), opened })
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
    fn of(game: &GameRecord) -> Frame {
        let (position, size, ply) = (game.position(), game.size(), game.replay().last());
        Frame {
            cells: position.to_string(),
            side: position.to_move().index(),
            legal: numbers(game.legal_moves(), size),
            last: ply.map(|ply| number(ply.square, size)),
            flips: ply.map(|ply| numbers(ply.flips, size)).unwrap_or_default(),
            passed: !game.is_over() && game.follows_pass(),
            discs: Side::BOTH.map(|side| game.count(side)),
            result: game.is_over().then(|| position.official_margin(Side::Black)),
            opening: opening_name(game, usize::MAX),
        }
    }
}

/// A game with its variations.
#[derive(Deserialize)]
pub(super) struct Tree {
    start: String,
    /// For each move, the earlier step that it follows, from 1 and with 0 for the start, and its square.
    steps: Vec<(usize, usize)>,
}

/// The start, and the game after each step.
pub(super) async fn frames(Json(tree): Json<Tree>) -> Result<Json<Vec<Frame>>, Refusal> {
    let mut games = vec![begin(&tree.start)?];
    for (parent, square) in tree.steps {
        let before =
            games.get(parent).ok_or_else(|| Refusal::bad_request("a move follows no earlier one"))?;
        games.push(extend(before.clone(), square)?);
    }
    Ok(Json(games.iter().map(Frame::of).collect()))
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
        thought: Option<Reported<usize>>,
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
            thought: thought.map(|thought| reported(&thought, Some(time), size)),
        },
        Err(deed) => MoveAnswer::Fault { fault: format!("{} {deed}", question.agent) },
    }))
}

/// What the agent has reported so far on a move that it was asked for, if it is still thinking.
pub(super) async fn thought(
    State(app): State<Arc<App>>,
    Json(question): Json<MoveQuestion>,
) -> Result<Json<Option<Reported<usize>>>, Refusal> {
    let (key, game) = question.resolve(&app)?;
    Ok(Json(app.seats.thought(key).map(|(thought, time)| reported(&thought, Some(time), game.size()))))
}
