//! A tournament's folder: `manifest.json`, and `games.jsonl` with a game a line.

mod agent;
mod difference;
mod files;
mod folder;
mod game_set;
mod line;
mod lineup;
mod manifest;
mod manifest_file;
mod reports;
mod resume;
mod reuse;
mod shards;
mod snapshot;
mod stored;

pub use agent::AgentRecord;
pub use difference::ChangedFile;
pub(crate) use folder::TournamentFolder;
pub(crate) use game_set::GameSet;
pub(crate) use line::write_line;
pub use lineup::Lineup;
pub use manifest::Manifest;
pub(crate) use reuse::reusable;
pub use shards::Shards;
pub use stored::Stored;

const MANIFEST: &str = "manifest.json";
const GAMES: &str = "games.jsonl";
