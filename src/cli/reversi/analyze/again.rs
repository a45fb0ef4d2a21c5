use std::collections::BTreeMap;
use std::path::Path;

use reversi_engine::Side;
use reversi_formats::games::{Format, Game};

use crate::GameSource;
use crate::cli::shell_word;

/// Writes the commands that ask an agent again at a move of one source's games.
pub(super) struct AskAgain {
    /// The flags that name the source.
    from: String,
    /// How a tournament's agents were given, where that is not their name in the tables.
    given: BTreeMap<String, String>,
    /// Whether the players are the configuration's alg1 and alg2, whatever they are called.
    is_run: bool,
}

impl AskAgain {
    pub(super) fn new(source: &GameSource, path: &Path) -> AskAgain {
        let agents = source.manifest().into_iter().flat_map(|manifest| manifest.agents());
        // A name that starts with a hyphen would pass for a flag.
        let path = if path.to_string_lossy().starts_with('-') { &Path::new(".").join(path) } else { path };
        AskAgain {
            from: format!("--from {}", shell_word(&path.to_string_lossy())),
            given: agents.filter_map(|agent| Some((agent.name.clone(), agent.given.clone()?))).collect(),
            is_run: source.format() == Some(Format::Results),
        }
    }

    /// The command for the move at `index`. If the game does not say who played it, the user must.
    pub(super) fn command(&self, game: &Game, index: usize) -> String {
        let side: Side = game.record().moves()[index].side;
        let name = game.name(side).map(|name| self.given.get(name).map_or(name, String::as_str));
        let agent = if self.is_run {
            side.label()
        } else {
            name.filter(|name| !name.starts_with('-')).unwrap_or("AGENT")
        };
        format!(
            "reversi move {} {} --game {} --move {}",
            shell_word(agent),
            self.from,
            game.number(),
            index + 1
        )
    }
}
