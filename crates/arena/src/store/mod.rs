//! A tournament's folder: `manifest.json`, and `games.jsonl` with a game a line.

mod agent;
mod difference;
mod files;
mod folder;
mod game_set;
mod journal;
mod line;
mod manifest;
mod manifest_file;
mod reader;
mod reports;
mod sequel;
mod split;
mod stored;

pub use agent::AgentRecord;
pub(crate) use files::AgentFiles;
pub(crate) use folder::Folder;
pub(crate) use game_set::GameSet;
pub(crate) use journal::Journal;
pub(crate) use line::write_line;
pub use manifest::Manifest;
pub(crate) use split::split;
pub use stored::Stored;

const MANIFEST: &str = "manifest.json";
const GAMES: &str = "games.jsonl";
