use reversi_engine::Position;

use super::error::GameError;
use super::game::Game;
use super::{ggf, pgn, transcript};
use crate::results;

/// Writes the games of one file, in one of the formats that can be written.
#[derive(Clone, Debug)]
pub struct Writer(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Results { has_games: bool },
    Transcript,
    Ggf,
    Pgn,
}

impl Writer {
    /// `results.txt`, which holds finished games from the standard start, and no names.
    pub const fn results() -> Writer {
        Writer(Kind::Results { has_games: false })
    }

    /// One line a game, without names. A board string comes first if the moves alone do not tell the start.
    pub const fn transcript() -> Writer {
        Writer(Kind::Transcript)
    }

    /// GGF, which holds any game with its players' names and its result.
    pub const fn ggf() -> Writer {
        Writer(Kind::Ggf)
    }

    /// PGN, which holds any game with its players' names and its result.
    pub const fn pgn() -> Writer {
        Writer(Kind::Pgn)
    }

    /// A warning if the game has a result that its moves do not show, and this format holds only moves.
    pub fn warning(&self, game: &Game) -> Option<GameError> {
        let holds_results = matches!(self.0, Kind::Ggf | Kind::Pgn);
        let lost =
            game.stated_outcome().filter(|stated| !holds_results && !stated.is_shown_by(game.record()))?;
        Some(game.error(format!("this format cannot hold the recorded result ({lost}); GGF and PGN can")))
    }

    /// Appends the next game's text to `out`.
    ///
    /// # Errors
    /// If the format cannot hold the game. Nothing is appended then.
    pub fn write(&mut self, game: &Game, out: &mut Vec<u8>) -> Result<(), GameError> {
        let record = game.record();
        match &mut self.0 {
            Kind::Results { has_games } => {
                let refuse = |fault| game.error(format!("{fault}; GGF and transcripts can hold it"));
                if *record.start() != Position::start(record.size()) {
                    return Err(refuse("results.txt cannot hold a game that begins at another position"));
                }
                if !record.is_over() {
                    return Err(refuse("results.txt cannot hold an unfinished game"));
                }
                if std::mem::replace(has_games, true) {
                    out.push(b'\n');
                }
                results::write_game(record, out);
            }
            Kind::Transcript => transcript::write(record, out),
            Kind::Ggf => ggf::write(game, out),
            Kind::Pgn => pgn::write(game, out),
        }
        Ok(())
    }
}
