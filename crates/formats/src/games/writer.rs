use reversi_engine::Position;
use reversi_engine::words::counted;

use super::error::GameError;
use super::format::Format;
use super::game::Game;
use super::{ggf, pgn, transcript};
use crate::results;

/// Writes the games of one file, in one of the formats that can be written.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    has_games: bool,
}

impl Writer {
    /// `results.txt`, which holds finished games from the standard start, and no names.
    pub const fn results() -> Writer {
        Writer { format: Format::Results, has_games: false }
    }

    /// One line a game, without names. A board string comes first if the moves alone do not tell the start.
    pub const fn transcript() -> Writer {
        Writer { format: Format::Transcript, has_games: false }
    }

    /// GGF, which holds any game with its players' names and its result.
    pub const fn ggf() -> Writer {
        Writer { format: Format::Ggf, has_games: false }
    }

    /// PGN, which holds any game with its players' names, its result and its variations.
    pub const fn pgn() -> Writer {
        Writer { format: Format::Pgn, has_games: false }
    }

    /// What this format leaves out or changes: a result that the moves do not show, and variations.
    pub fn warnings(&self, game: &Game) -> Vec<GameError> {
        let unshown = game.stated_outcome().filter(|stated| !stated.is_shown_by(game.record()));
        let result = unshown.and_then(|lost| match self.format {
            Format::Pgn => None,
            Format::Ggf => ggf::becomes_resignation(lost).then(|| {
                format!(
                    "GGF holds a win without a margin ({lost}) only as a resignation; PGN holds it as it is"
                )
            }),
            _ => Some(format!("this format cannot hold the recorded result ({lost}); GGF and PGN can")),
        });
        let lost = if self.format == Format::Pgn { 0 } else { game.variations().len() };
        let variations = (lost > 0)
            .then(|| format!("this format cannot hold the {}; PGN can", counted(lost, "variation")));
        result.into_iter().chain(variations).map(|reason| game.error(reason)).collect()
    }

    /// Appends the next game's text to `out`.
    ///
    /// # Errors
    /// If the format cannot hold the game. Nothing is appended then.
    pub fn write(&mut self, game: &Game, out: &mut Vec<u8>) -> Result<(), GameError> {
        let record = game.record();
        match self.format {
            Format::Results => {
                let refuse = |fault| game.error(format!("{fault}; GGF and transcripts can hold it"));
                if *record.start() != Position::start(record.size()) {
                    return Err(refuse("results.txt cannot hold a game that begins at another position"));
                }
                if !record.is_over() {
                    return Err(refuse("results.txt cannot hold an unfinished game"));
                }
                if std::mem::replace(&mut self.has_games, true) {
                    out.push(b'\n');
                }
                results::write_game(record, out);
            }
            Format::Ggf => ggf::write(game, out),
            Format::Pgn => pgn::write(game, out),
            _ => transcript::write(record, out),
        }
        Ok(())
    }
}
