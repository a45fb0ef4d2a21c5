//! Games that are opened: the rows of a list, and one game of it.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi_core::GameSource;
use reversi_engine::Side;
use reversi_formats::games::{Game, Outcome};
use serde::Serialize;

use super::game::line;
use super::recorded::{Recorded, in_words, names};
use crate::app::App;
use crate::lists::List;
use crate::refusal::Refusal;

#[derive(Serialize)]
pub(super) struct Rows {
    id: String,
    title: String,
    rows: Vec<Row>,
    warnings: Vec<String>,
}

impl Rows {
    fn of(list: &List) -> Rows {
        let rows = list.games.iter().map(|game| Row::of(game, &list.title)).collect();
        Rows { id: list.id.clone(), title: list.title.clone(), rows, warnings: list.warnings.clone() }
    }
}

#[derive(Serialize)]
struct Row {
    id: String,
    number: u64,
    names: [String; 2],
    discs: [usize; 2],
    winner: Option<usize>,
    /// Its size and result.
    about: String,
    warnings: Vec<String>,
    /// Such a game does not replace the user's unasked.
    is_cut_short: bool,
}

impl Row {
    fn of(game: &Game, title: &str) -> Row {
        let (record, size) = (game.record(), game.record().size());
        Row {
            id: study_id(game),
            number: game.number(),
            names: names(game),
            discs: Side::BOTH.map(|side| record.count(side)),
            winner: game.outcome().and_then(Outcome::winner).map(Side::index),
            about: format!("{size}x{size}, {}", game.outcome().map_or("unfinished".to_owned(), in_words)),
            warnings: game.warnings().iter().map(|warning| warning.in_file(title)).collect(),
            is_cut_short: game.is_cut_short(),
        }
    }
}

/// What the page's shelf keeps a game's variations under. It comes from the game alone, so they are found again
/// whatever the file is called and wherever the game stands in it. Shelves hold these ids, so they must not change.
fn study_id(game: &Game) -> String {
    let (record, [black, white]) = (game.record(), names(game));
    let winner = game.outcome().map_or(3, |outcome| outcome.winner().map_or(2, Side::index));
    let facts = format!("{}\n{black}\n{white}\n{winner}\n{}\n", record.start(), game.opening());
    // No board has more than 256 squares.
    let moves = line(record).into_iter().map(|square| square as u8);
    reversi_jobs::sha256(Vec::from_iter(facts.bytes().chain(moves)))[..16].to_owned()
}

/// Reads a file that the page sends, and keeps its games.
pub(super) async fn load(
    State(app): State<Arc<App>>,
    Path(title): Path<String>,
    bytes: Bytes,
) -> Result<Json<Rows>, Refusal> {
    let read = move || {
        let list = GameSource::from_bytes(&title, bytes.into()).and_then(|source| List::read(title, source));
        let list = Arc::new(list.map_err(Refusal::bad_request)?);
        app.lists.add(list.clone());
        Ok(Json(Rows::of(&list)))
    };
    tokio::task::spawn_blocking(read).await.map_err(Refusal::broken)?
}

fn find(app: &App, id: &str) -> Result<Arc<List>, Refusal> {
    app.lists
        .get(id)
        .ok_or_else(|| Refusal::bad_request("The server no longer has that file. Open it again."))
}

pub(super) async fn rows(State(app): State<Arc<App>>, Path(id): Path<String>) -> Result<Json<Rows>, Refusal> {
    let list = find(&app, &id)?;
    tokio::task::spawn_blocking(move || Json(Rows::of(&list))).await.map_err(Refusal::broken)
}

#[derive(Serialize)]
pub(super) struct Listed {
    #[serde(flatten)]
    recorded: Recorded,
    /// The side that made each move, which the page cannot tell where there are passes.
    movers: Vec<usize>,
}

pub(super) async fn game(
    State(app): State<Arc<App>>,
    Path((id, index)): Path<(String, usize)>,
) -> Result<Json<Listed>, Refusal> {
    let list = find(&app, &id)?;
    let game = list.games.get(index).ok_or_else(|| Refusal::bad_request("That game is not in the list."))?;
    let movers = game.record().moves().iter().map(|made| made.side.index()).collect();
    Ok(Json(Listed { recorded: Recorded::of(game), movers }))
}
