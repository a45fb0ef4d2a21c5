//! Games that are opened and saved.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi_engine::{Position, Side};
use reversi_formats::games::{self, Ending, Game, Outcome, Reader, Writer};
use serde::{Deserialize, Serialize};

use super::recorded::{Recorded, in_words};
use crate::app::{App, Opened};
use crate::refusal::Refusal;

/// A file's games all go to the page at once.
const MOST_GAMES: usize = 5000;

#[derive(Serialize)]
pub(super) struct Contents<T> {
    games: Vec<T>,
    /// What was left out, and why.
    problems: Vec<String>,
}

/// What a list shows of a game, besides its players.
#[derive(Serialize)]
struct Summary {
    number: u64,
    discs: [usize; 2],
    /// Its size and result.
    about: String,
    warnings: Vec<String>,
}

impl Summary {
    fn of(game: &Game) -> Summary {
        let (record, size) = (game.record(), game.record().size());
        Summary {
            number: game.number(),
            discs: Side::BOTH.map(|side| record.count(side)),
            about: format!("{size}x{size}, {}", game.outcome().map_or("unfinished".to_owned(), in_words)),
            warnings: game.warnings().iter().map(ToString::to_string).collect(),
        }
    }
}

/// A game of a file that the page sent.
#[derive(Serialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    recorded: Recorded,
    /// Whether its file seems to end too soon. Such a game does not replace the user's unasked.
    is_cut_short: bool,
}

impl Entry {
    fn of(game: &Game, format: games::Format) -> Entry {
        let (record, mut summary) = (game.record(), Summary::of(game));
        let is_only_tags = format == games::Format::Pgn
            && record.moves().is_empty()
            && *record.start() == Position::start(record.size());
        if is_only_tags {
            summary.warnings =
                vec![format!("game {} has no moves; the file may be cut short", game.number())];
        }
        // A bare `0-1` is how many sites record a resignation, but a count of discs needs a board that shows it.
        let counts_discs = |stated: Outcome| {
            stated.ending() == Ending::Normal && stated.margin().is_some_and(|discs| discs != 0)
        };
        let stops_early = !record.is_over() && game.stated_outcome().is_some_and(counts_discs);
        Entry { summary, recorded: Recorded::of(game), is_cut_short: is_only_tags || stops_early }
    }
}

pub(super) async fn load(bytes: Bytes) -> Result<Json<Contents<Entry>>, Refusal> {
    tokio::task::spawn_blocking(move || Json(read(&bytes))).await.map_err(Refusal::broken)
}

fn read(bytes: &[u8]) -> Contents<Entry> {
    let mut contents = Contents { games: Vec::new(), problems: Vec::new() };
    match Reader::new(bytes, None) {
        Ok(mut reader) => {
            let format = reader.format();
            for game in reader.by_ref().take(MOST_GAMES) {
                match game {
                    Ok(game) => contents.games.push(Entry::of(&game, format)),
                    Err(error) => contents.problems.push(error.to_string()),
                }
            }
            if reader.next().is_some() {
                let problem = format!(
                    "only the first {MOST_GAMES} games are listed; `reversi serve --open` takes more"
                );
                contents.problems.insert(0, problem);
            }
        }
        Err(error) => contents.problems.push(error.to_string()),
    }
    if contents.games.is_empty() && bytes.starts_with(b"{") {
        contents
            .problems
            .insert(0, "if this is a tournament's, run `reversi serve --open` with its folder".into());
    }
    contents
}

/// A game that the server was given. Its moves come when it is chosen.
#[derive(Serialize)]
pub(super) struct Row {
    #[serde(flatten)]
    summary: Summary,
    names: [String; 2],
}

fn opened(app: &App) -> Result<&Opened, Refusal> {
    app.opened.as_ref().ok_or_else(|| Refusal::bad_request("The server has no games open. Reload the page."))
}

pub(super) async fn list(State(app): State<Arc<App>>) -> Result<Json<Contents<Row>>, Refusal> {
    let Opened { games, problems, .. } = opened(&app)?;
    let row = |game: &Game| Row {
        summary: Summary::of(game),
        names: Side::BOTH.map(|side| game.name_or_label(side).to_owned()),
    };
    Ok(Json(Contents { games: games.iter().map(row).collect(), problems: problems.clone() }))
}

pub(super) async fn listed_game(
    State(app): State<Arc<App>>,
    Path(index): Path<usize>,
) -> Result<Json<Recorded>, Refusal> {
    let game = opened(&app)?.games.get(index);
    let game = game.ok_or_else(|| Refusal::bad_request("That game is not in the list. Reload the page."))?;
    Ok(Json(Recorded::of(game)))
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Results,
    Transcript,
    Ggf,
    Pgn,
}

#[derive(Deserialize)]
pub(super) struct SaveQuestion {
    #[serde(flatten)]
    recorded: Recorded,
    format: Format,
}

pub(super) async fn save(Json(question): Json<SaveQuestion>) -> Result<Json<String>, Refusal> {
    let mut writer = match question.format {
        Format::Results => Writer::results(),
        Format::Transcript => Writer::transcript(),
        Format::Ggf => Writer::ggf(),
        Format::Pgn => Writer::pgn(),
    };
    let (game, mut text) = (question.recorded.into_game()?, Vec::new());
    writer.write(&game, &mut text).map_err(|error| Refusal::bad_request(error.reason()))?;
    Ok(Json(String::from_utf8_lossy(&text).into_owned()))
}
