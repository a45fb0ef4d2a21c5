//! A game as a file to download.

use axum::Json;
use reversi_engine::Side;
use reversi_formats::games::{Game, Writer};
use serde::{Deserialize, Serialize};

use super::recorded::Recorded;
use crate::refusal::Refusal;

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Format {
    Results,
    Transcript,
    Ggf,
    Pgn,
}

#[derive(Deserialize)]
pub(super) struct Question {
    #[serde(flatten)]
    recorded: Recorded,
    format: Format,
}

#[derive(Serialize)]
pub(super) struct Saved {
    text: String,
    /// What the format cannot hold.
    left_out: Vec<String>,
}

pub(super) async fn save(Json(question): Json<Question>) -> Result<Json<Saved>, Refusal> {
    let mut writer = match question.format {
        Format::Results => Writer::results(),
        Format::Transcript => Writer::transcript(),
        Format::Ggf => Writer::ggf(),
        Format::Pgn => Writer::pgn(),
    };
    let (game, mut text) = (question.recorded.into_game()?, Vec::new());
    writer.write(&game, &mut text).map_err(|error| Refusal::bad_request(error.reason()))?;
    let mut left_out =
        Vec::from_iter(writer.warnings(&game).iter().map(|warning| warning.reason().to_owned()));
    left_out.extend(details_left_out(&game, question.format));
    Ok(Json(Saved { text: String::from_utf8_lossy(&text).into_owned(), left_out }))
}

/// What a writer drops without a warning, since whoever converts a whole file expects as much.
fn details_left_out(game: &Game, format: Format) -> impl Iterator<Item = String> {
    let has_only_moves = matches!(format, Format::Results | Format::Transcript);
    let has_names = Side::BOTH.iter().any(|&side| game.name(side).is_some_and(|name| name != side.label()));
    let details = [
        (has_only_moves && has_names, "the players' names; GGF and PGN can"),
        (has_only_moves && game.opening() > 0, "which moves were a given opening; GGF and PGN can"),
        (format != Format::Ggf && !game.reports().is_empty(), "the agents' scores and times; GGF can"),
    ];
    details
        .into_iter()
        .filter(|(is_lost, _)| *is_lost)
        .map(|(_, what)| format!("this format cannot hold {what}"))
}
