use axum::Json;
use axum::body::Bytes;
use reversi_engine::Side;
use reversi_formats::games::{Game, Reader, Writer};
use serde::{Deserialize, Serialize};

use super::game::Moves;
use crate::refusal::Refusal;

/// More would not fit in a list to choose from.
const MOST_GAMES: usize = 5000;

#[derive(Default, Serialize)]
pub(super) struct Contents {
    games: Vec<Entry>,
    /// What was left out, and why.
    problems: Vec<String>,
}

#[derive(Serialize)]
struct Entry {
    number: u64,
    names: [String; 2],
    discs: [usize; 2],
    game: Moves,
}

pub(super) async fn load(bytes: Bytes) -> Result<Json<Contents>, Refusal> {
    tokio::task::spawn_blocking(move || Json(read(&bytes))).await.map_err(Refusal::broken)
}

fn read(bytes: &[u8]) -> Contents {
    let mut contents = Contents::default();
    if bytes.starts_with(b"{") {
        let problem =
            "to review a tournament here, run `reversi convert DIR --to ggf -o games.ggf` and open that";
        return Contents { problems: vec![problem.into()], ..contents };
    }
    let mut reader = match Reader::new(bytes, None) {
        Ok(reader) => reader,
        Err(error) => return Contents { problems: vec![error.to_string()], ..contents },
    };
    for game in reader.by_ref().take(MOST_GAMES) {
        match game {
            Ok(game) => contents.games.push(Entry {
                number: game.number(),
                names: Side::BOTH.map(|side| game.name_or_label(side).to_owned()),
                discs: Side::BOTH.map(|side| game.record().count(side)),
                game: Moves::of(game.record()),
            }),
            Err(error) => contents.problems.push(error.to_string()),
        }
    }
    if reader.next().is_some() {
        contents.problems.insert(0, format!("only the first {MOST_GAMES} games are listed"));
    }
    contents
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Results,
    Transcript,
    Ggf,
}

#[derive(Deserialize)]
pub(super) struct SaveQuestion {
    game: Moves,
    names: [String; 2],
    format: Format,
}

pub(super) async fn save(Json(question): Json<SaveQuestion>) -> Result<Json<String>, Refusal> {
    let [black, white] = &question.names;
    let game = Game::new(question.game.replay()?).with_name(Side::Black, black).with_name(Side::White, white);
    let mut writer = match question.format {
        Format::Results => Writer::results(),
        Format::Transcript => Writer::transcript(),
        Format::Ggf => Writer::ggf(),
    };
    let mut text = Vec::new();
    writer.write(&game, &mut text).map_err(|error| Refusal::bad_request(error.reason()))?;
    Ok(Json(String::from_utf8_lossy(&text).into_owned()))
}
