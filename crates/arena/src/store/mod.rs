//! A tournament's folder: `manifest.json`, and `games.jsonl` with a game a line.

mod agent;
mod game_set;
mod journal;
mod line;
mod manifest;
mod manifest_file;
mod stored;

pub use agent::AgentRecord;
pub(crate) use game_set::GameSet;
pub(crate) use journal::{Journal, claim};
pub(crate) use line::write_line;
pub use manifest::Manifest;
pub use stored::Stored;

const MANIFEST: &str = "manifest.json";
const GAMES: &str = "games.jsonl";
