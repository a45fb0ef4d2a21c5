//! One line of `games.jsonl`. It is flat, so that it is one row of a table.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use reversi_engine::words::{printable, printable_lines};
use reversi_engine::{GameRecord, Position, Side};
use serde::{Deserialize, Serialize};

use super::manifest::Manifest;
use super::reports::Report;
use crate::game::own_start;
use crate::{Forfeit, PlayedGame, TournamentError, TournamentErrorKind};

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    /// From 1.
    game: u64,
    pair: u64,
    size: usize,
    black: Cow<'a, str>,
    white: Cow<'a, str>,
    /// Black's points.
    result: f64,
    winner: Option<Cow<'a, str>>,
    black_discs: usize,
    white_discs: usize,
    black_seconds: f64,
    white_seconds: f64,
    forfeit: Option<Cow<'a, str>>,
    reason: Option<Cow<'a, str>>,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    opening: usize,
    moves: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    reports: Vec<Report>,
}

impl<'a> Line<'a> {
    fn of(game: &'a PlayedGame, manifest: &'a Manifest, moves: &'a str) -> Line<'a> {
        let name = |side: Side| Cow::from(&manifest.agents()[game.seats[side.index()]].name);
        let [black_seconds, white_seconds] = game.thinking.map(|time| time.as_nanos() as f64 / 1e9);
        Line {
            game: game.number + 1,
            pair: game.number / 2 + 1,
            size: game.record.size().get(),
            black: name(Side::Black),
            white: name(Side::White),
            result: game.winner().map_or(0.5, |winner| f64::from(winner == Side::Black)),
            winner: game.winner().map(name),
            black_discs: game.record.count(Side::Black),
            white_discs: game.record.count(Side::White),
            black_seconds,
            white_seconds,
            forfeit: game.forfeit.as_ref().map(|forfeit| Cow::from(&forfeit.kind)),
            reason: game.forfeit.as_ref().map(|forfeit| Cow::from(&forfeit.reason)),
            seed: game.seed,
            start: own_start(&game.record).map(Position::to_string),
            opening: game.opening,
            moves: moves.into(),
            reports: game.reports.iter().map(Report::of).collect(),
        }
    }
}

pub(crate) fn write_line(game: &PlayedGame, manifest: &Manifest, out: &mut Vec<u8>) {
    let moves = game.record.transcript();
    serde_json::to_writer(&mut *out, &Line::of(game, manifest, &moves)).expect("memory takes any line");
    out.push(b'\n');
}

/// The number that a line gives its game, from 1, without a look at the rest.
pub(super) fn game_number(bytes: &[u8]) -> Option<u64> {
    #[derive(Deserialize)]
    struct Numbered {
        game: u64,
    }
    serde_json::from_slice(bytes).ok().map(|Numbered { game }| game)
}

/// The game on a line of the file at `path`, or `None` if a kill cut the line short.
pub(super) fn read_game(
    line: reversi_jobs::Line<'_>,
    manifest: &Manifest,
    path: &Path,
) -> Result<Option<PlayedGame>, TournamentError> {
    match replay(line.text, manifest) {
        Ok(game) => Ok(Some(game)),
        Err(_) if line.is_unfinished && is_cut_short(line.text) => Ok(None),
        Err(fault) => {
            let (path, number) = (path.display(), line.place.number);
            let way_out = "delete that line, and the tournament's command plays the game again";
            Err(TournamentError::new(
                TournamentErrorKind::Damaged,
                format_args!("{path}:{number}: {fault}; {way_out}"),
            ))
        }
    }
}

/// Whether it is only the start of an object. A power cut can also leave zeros where the last bytes were due.
fn is_cut_short(text: &[u8]) -> bool {
    let written = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let parsed = serde_json::from_slice::<serde_json::Value>(written);
    parsed.map_or_else(|error| error.is_eof(), |_| written.len() < text.len())
}

/// Replays the game, and checks the line against it and against the schedule.
fn replay(bytes: &[u8], manifest: &Manifest) -> Result<PlayedGame, String> {
    let mut line: Line<'_> =
        serde_json::from_slice(bytes).map_err(|error| format!("this is not a game: {error}"))?;
    // The manifest's names were made printable as they were read.
    for text in
        [&mut line.black, &mut line.white].into_iter().chain(&mut line.winner).chain(&mut line.forfeit)
    {
        if let Cow::Owned(safe) = printable(text) {
            *text = safe.into();
        }
    }
    let number = line.game.checked_sub(1).filter(|&number| number < manifest.games());
    let number = number.ok_or_else(|| format!("the tournament has no game {}", line.game))?;
    let fixture = manifest.schedule().fixture(number);
    let start = line.start.as_deref().map(str::parse).transpose().map_err(|error| format!("{error}"))?;
    let mut record = start.map_or_else(|| GameRecord::new(fixture.size), GameRecord::from_position);
    record.play_transcript(&line.moves).map_err(|error| error.to_string())?;
    if record.is_over() == line.forfeit.is_some() || line.opening > record.moves().len() {
        return Err("the moves do not end where the line says".into());
    }
    let duration = |seconds: f64| Duration::from_nanos((seconds * 1e9).round() as u64);
    let reports = line.reports.drain(..).map(|report| report.read(&record)).collect::<Result<_, _>>()?;
    let game = PlayedGame {
        opening: line.opening,
        seed: fixture.seed,
        thinking: [line.black_seconds, line.white_seconds].map(duration),
        forfeit: line.forfeit.as_deref().map(|kind| Forfeit {
            side: if line.result > 0.5 { Side::White } else { Side::Black },
            kind: kind.into(),
            reason: printable_lines(line.reason.as_deref().unwrap_or_default()),
        }),
        ..PlayedGame::new(number, fixture.seats, record)
    };
    let true_line = Line::of(&game, manifest, "");
    if [line.size, true_line.size] != [fixture.size.get(); 2]
        || (&line.black, &line.white, line.seed) != (&true_line.black, &true_line.white, true_line.seed)
    {
        return Err(format!(
            "this is not game {} of this tournament: its size, players or seed differ",
            line.game
        ));
    }
    let outcome = |line: &Line<'_>| (line.result, line.black_discs, line.white_discs);
    if outcome(&line) != outcome(&true_line) || line.winner != true_line.winner {
        let (result, black, white) = outcome(&true_line);
        return Err(format!(
            "the moves give {black}-{white} and the result {result}, but the line says otherwise"
        ));
    }
    Ok(PlayedGame { reports, ..game })
}
