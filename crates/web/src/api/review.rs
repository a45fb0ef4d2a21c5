//! The expert's opinion: hints for a position, and grades for a game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use reversi_core::grading::{self, Story};
use reversi_engine::{Position, Side, Square};
use reversi_expert::MoveValue;
use reversi_formats::games::Game;
use serde::Serialize;
use tokio::task::JoinSet;

use super::game::{Moves, number};
use super::recorded::Recorded;
use crate::app::App;
use crate::refusal::Refusal;

/// A review answers with what it has once it has worked this long, so that the graph can be seen to grow.
const PATIENCE: Duration = Duration::from_millis(300);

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
    let value = |value: MoveValue| Value {
        square: number(value.square, position.size()),
        score: value.score,
        exact: value.exact,
    };
    Ok(Json(app.ratings.clone().rate(position).await?.into_iter().map(value).collect()))
}

#[derive(Serialize)]
pub(super) struct Progress {
    /// How many positions are not rated yet. The page asks again until there are none.
    left: usize,
    /// Black's expected final lead at the start and after each move, where it is known.
    leads: Vec<Option<f64>>,
    review: Option<Findings>,
}

#[derive(Serialize)]
struct Findings {
    verdict: String,
    /// From 1. There is none if a given opening decided the game.
    deciding_move: Option<usize>,
    /// Whether that move lost the game.
    lost_the_game: bool,
    grades: Vec<Grade>,
}

#[derive(Serialize)]
struct Grade {
    score: f64,
    loss: f64,
    best: usize,
    exact: bool,
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Json(recorded): Json<Recorded>,
) -> Result<Json<Progress>, Refusal> {
    let mut game = recorded.into_game()?;
    for side in Side::BOTH {
        if game.name(side).is_none() {
            game = game.with_name(side, &side.to_string());
        }
    }
    let record = game.record();
    let positions: Vec<Position> =
        record.replay().map(|ply| ply.before).chain([*record.position()]).collect();
    rate_some(&app, &positions).await?;
    let ratings: Vec<_> = positions.iter().map(|position| app.ratings.known(position)).collect();
    let mut progress = Progress {
        left: ratings.iter().filter(|values| values.is_none()).count(),
        leads: positions
            .iter()
            .zip(&ratings)
            .map(|(at, values)| values.as_ref().map(|v| lead(at, v)))
            .collect(),
        review: None,
    };
    if progress.left == 0 {
        progress.complete(&game, &grading::grade(record, ratings.into_iter().flatten()));
    }
    Ok(Json(progress))
}

/// Rates those of `positions` that are not known, for about as long as [`PATIENCE`] allows.
async fn rate_some(app: &App, positions: &[Position]) -> Result<(), Refusal> {
    let (began, mut searches) = (Instant::now(), JoinSet::new());
    let mut unknown = positions.iter().filter(|position| app.ratings.known(position).is_none());
    loop {
        while searches.len() < app.ratings.at_once
            && began.elapsed() < PATIENCE
            && let Some(&position) = unknown.next()
        {
            searches.spawn(app.ratings.clone().rate(position));
        }
        let Some(finished) = searches.join_next().await else { return Ok(()) };
        finished.map_err(Refusal::broken)??;
    }
}

fn lead(position: &Position, values: &[MoveValue]) -> f64 {
    let at_the_end = || position.official_margin(Side::Black).into();
    values.first().map_or_else(at_the_end, |best| for_black(position.to_move(), best.score))
}

fn for_black(side: Side, score: f64) -> f64 {
    if side == Side::Black { score } else { -score }
}

impl Progress {
    /// The graph takes the grades' values, so that each step in it is that move's loss.
    fn complete(&mut self, game: &Game, grades: &[grading::Grade]) {
        for (index, grade) in grades.iter().enumerate() {
            self.leads[index] = Some(for_black(grade.side, grade.best_score));
            self.leads[index + 1] = Some(for_black(grade.side, grade.score));
        }
        let Story { text, blamed, lost_the_game } = Story::of(game, grades, Square::algebraic);
        let grades = grades.iter().map(|grade| Grade {
            score: grade.score,
            loss: grade.loss(),
            best: number(grade.best, game.record().size()),
            exact: grade.exact,
        });
        let deciding_move = blamed.map(|index| index + 1);
        self.review =
            Some(Findings { verdict: text, deciding_move, lost_the_game, grades: grades.collect() });
    }
}
