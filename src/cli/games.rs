//! What the commands that read games have in common.

use std::path::Path;

use reversi_engine::{GameRecord, Side, Size};
use reversi_formats::games::{Format, Game};
use reversi_jobs::would_replace;
use reversi_report::Notation;

use super::{Error, Result, note};
use crate::GameSource;
use reversi_core::games::is_tournament;
use reversi_core::reading::first_on_board;

/// How `source` names squares.
pub(crate) fn notation_of(source: &GameSource) -> Notation {
    if source.format() == Some(Format::Results) { Notation::RowColumn } else { Notation::Algebraic }
}

/// Refuses to write `output` over the games that it is made from.
pub(crate) fn keep_input(input: &Path, output: &Path) -> Result {
    // A tournament can be named by its folder or by either of its files.
    let folder =
        if is_tournament(input) && input.is_file() { input.parent().unwrap_or(input) } else { input };
    if would_replace(output, [input.to_owned(), folder.join("games.jsonl"), folder.join("manifest.json")]) {
        let output = if output == Path::new("-") { Path::new("the standard output") } else { output };
        return Err(Error::bad_call(format_args!(
            "{} is the input; write to another file",
            output.display()
        )));
    }
    Ok(())
}

/// The game that `--game` names, after its warnings. It is taken whatever its size, if any game is of `size`.
pub(crate) fn named_game(source: GameSource, path: &Path, number: u64, size: Option<Size>) -> Result<Game> {
    let game = source.game(number)?;
    game.warnings().iter().for_each(|doubt| note!("warning: {}", doubt.in_file(path.display())));
    let own = game.record().size();
    if let Some(size) = size.filter(|&size| size != own) {
        first_on_board(path, size)?;
        note!("warning: game {number} is on {own}x{own}, not on {size}x{size}");
    }
    Ok(game)
}

/// Reads the value of `--position`.
pub(crate) fn parse_position(text: &str) -> std::result::Result<GameRecord, String> {
    reversi_formats::parse_position(text).map_err(|error| error.message().to_owned())
}

/// Reads the value of `--game`.
pub(crate) fn parse_game_number(text: &str) -> std::result::Result<u64, &'static str> {
    text.trim().parse().ok().filter(|&number| number > 0).ok_or("games are numbered from 1")
}

/// What `--names` calls Black and White.
#[derive(Clone, Debug)]
pub(crate) struct Names(pub(crate) [String; 2]);

impl Names {
    const LONGEST: usize = 200;

    /// The game under these names, if any were given.
    pub(crate) fn onto(names: Option<&Names>, game: Game) -> Game {
        let Some(Names([black, white])) = names else { return game };
        game.with_name(Side::Black, black).with_name(Side::White, white)
    }

    /// Reads `A,B`. An agent's options may follow its name with commas of their own: `minimax:depth=2,eval=discs,B`.
    pub(crate) fn parse(text: &str) -> std::result::Result<Names, String> {
        let mut names: Vec<String> = Vec::new();
        let has_options = text.matches(',').count() > 1;
        for part in text.split(',').map(str::trim) {
            match names.last_mut() {
                Some(name)
                    if has_options && name.contains(':') && part.contains('=') && !part.contains(':') =>
                {
                    name.extend([",", part]);
                }
                _ => names.push(part.to_owned()),
            }
        }
        let is_usable = |name: &String| {
            (1..=Names::LONGEST).contains(&name.chars().count()) && !name.contains(char::is_control)
        };
        let names = <[String; 2]>::try_from(names).ok().filter(|names| names.iter().all(is_usable));
        names.map(Names).ok_or_else(|| {
            format!(
                "write two names of up to {} characters with a comma between, such as minimax,greedy",
                Names::LONGEST
            )
        })
    }
}
