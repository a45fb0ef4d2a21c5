//! The flags that say where `move` and `play` begin.

use std::path::PathBuf;

use reversi_engine::{GameRecord, Size};

use super::{Error, Result, SeedFlag, parse_game_number, parse_position};
use crate::{GameSource, Moment, Registry};

#[derive(clap::Args)]
pub(crate) struct StartFlags {
    /// X, O or - for each square, row by row, then X or O for the side to move; or a game [default: the start]
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, value_parser = parse_position)]
    position: Option<GameRecord>,
    /// The board size [default: 8, or that of the saved game]
    #[arg(long, value_name = "N", conflicts_with = "position", allow_negative_numbers = true)]
    size: Option<Size>,
    /// Begin in a saved game: a game file, or a tournament's folder
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    from: Option<PathBuf>,
    /// Which game of that file, from 1 [default: 1]
    #[arg(long, value_name = "K", requires = "from", value_parser = parse_game_number, allow_negative_numbers = true)]
    game: Option<u64>,
    /// Begin before this move of that game, from 1 [default: where it stops]
    #[arg(long = "move", value_name = "M", requires = "from", allow_negative_numbers = true)]
    number: Option<usize>,
    /// Moves to play from there first, such as f5d6c3
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    seed: SeedFlag,
}

impl StartFlags {
    pub(crate) fn is_saved(&self) -> bool {
        self.from.is_some()
    }

    /// A point of a game at which there is a move to make.
    pub(crate) fn get(&self, registry: &Registry) -> Result<Moment> {
        let mut moment = match &self.from {
            Some(path) => {
                let source = GameSource::open(path, self.size)?;
                source.moment(self.game.unwrap_or(1), self.number, self.seed.or(registry.config().seed()))?
            }
            None => {
                let start = || GameRecord::new(self.size.unwrap_or(Size::STANDARD));
                Moment::new(
                    self.position.clone().unwrap_or_else(start),
                    self.seed.or(registry.config().seed()),
                )
            }
        };
        let moves = self.moves.as_deref().unwrap_or_default();
        moment
            .game
            .play_transcript(moves)
            .map_err(|error| Error::bad_call(format_args!("--moves: {error}")))?;
        if moment.game.is_over() {
            let way_out = if self.is_saved() {
                "choose an earlier move with --move"
            } else {
                "give a position from before the end"
            };
            return Err(Error::bad_call(format_args!("neither side can move there; {way_out}")));
        }
        Ok(moment)
    }
}
