//! `manifest.json`. Version 2 adds `stages`, which change the numbers of the games, and version 3 `by_name`, which
//! changes their seeds. A manifest has the lowest version that it needs.

use std::path::Path;
use std::time::Duration;

use reversi_engine::words::printable;
use reversi_engine::{Size, TimeControl};
use reversi_formats::ReadError;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MANIFEST;
use super::agent::AgentRecord;
use super::manifest::Manifest;
use crate::TournamentErrorKind::{Damaged, NewerVersion};
use crate::schedule::{Settings, Stage};
use crate::{Sprt, TournamentError};

const FORMAT: &str = "reversi-tournament";
const LATEST_VERSION: u64 = 3;
const LIMIT: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    /// For the record only: another release may resume the tournament.
    written_by: String,
    seed: u64,
    sizes: Vec<usize>,
    games: u64,
    gauntlet: bool,
    openings: String,
    move_microseconds: Option<u64>,
    /// The time at the start, and the increment.
    clock_microseconds: Option<[u64; 2]>,
    sprt: Option<Sprt>,
    /// Absent in the folder that holds all the shards.
    shard: Option<u32>,
    shards: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_name: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stages: Vec<Stage>,
    agents: Vec<AgentRecord>,
}

impl File {
    fn of(manifest: &Manifest) -> File {
        let settings = manifest.settings();
        let micros = |time: Duration| time.as_micros() as u64;
        let (move_microseconds, clock_microseconds) = match settings.time {
            TimeControl::PerMove(limit) => (Some(micros(limit)), None),
            TimeControl::Clock { remaining, increment } => (None, Some([remaining, increment].map(micros))),
            _ => (None, None),
        };
        File {
            format: FORMAT.into(),
            version: if settings.by_name {
                3
            } else if manifest.stages.is_empty() {
                1
            } else {
                2
            },
            written_by: concat!("reversi-lab ", env!("CARGO_PKG_VERSION")).into(),
            seed: settings.seed,
            sizes: settings.sizes.iter().map(|size| size.get()).collect(),
            games: settings.games,
            gauntlet: settings.gauntlet,
            openings: manifest.openings().into(),
            move_microseconds,
            clock_microseconds,
            sprt: settings.sprt,
            shard: (!manifest.is_split).then_some(settings.shard.index()),
            shards: settings.shard.count(),
            ignore: settings.ignore.clone(),
            by_name: settings.by_name,
            stages: manifest.stages.clone(),
            agents: manifest.agents().into(),
        }
    }

    fn into_manifest(self) -> Result<Manifest, Box<dyn std::error::Error>> {
        let time = match (
            self.move_microseconds,
            self.clock_microseconds.map(|times| times.map(Duration::from_micros)),
        ) {
            (Some(limit), _) => TimeControl::PerMove(Duration::from_micros(limit)),
            (None, Some([remaining, increment])) => TimeControl::Clock { remaining, increment },
            (None, None) => TimeControl::Unlimited,
        };
        let settings = Settings {
            seed: self.seed,
            sizes: self.sizes.into_iter().map(Size::new).collect::<Result<_, _>>()?,
            games: self.games,
            gauntlet: self.gauntlet,
            time,
            sprt: self.sprt.map(|test| Sprt::new(test.elo0, test.elo1, test.model)).transpose()?,
            shard: format!("{}/{}", self.shard.unwrap_or(1), self.shards).parse()?,
            ignore: self.ignore,
            by_name: self.by_name,
        };
        let agents = self.agents.into_iter().map(AgentRecord::made_printable).collect();
        let mut manifest =
            Manifest::checked(agents, settings, printable(&self.openings).into(), self.stages)?;
        manifest.is_split = self.shard.is_none();
        Ok(manifest)
    }
}

pub(super) fn text(manifest: &Manifest) -> String {
    serde_json::to_string_pretty(&File::of(manifest)).expect("a manifest has only text keys") + "\n"
}

impl Manifest {
    /// The manifest in a folder, or `None` if there is none.
    ///
    /// # Errors
    /// If it is damaged, or of a later version.
    pub fn read(folder: &Path) -> Result<Option<Manifest>, TournamentError> {
        let path = folder.join(MANIFEST);
        path.exists().then(|| read(&path)).transpose()
    }
}

fn read(path: &Path) -> Result<Manifest, TournamentError> {
    let name = path.display();
    let text = reversi_formats::text::read(path, LIMIT).map_err(|error| match error {
        ReadError::Io(error) => TournamentError::reading(path)(error),
        other => TournamentError::new(Damaged, other.in_file(&name)),
    })?;
    let damaged = |error: &dyn std::fmt::Display| {
        TournamentError::new(
            Damaged,
            format_args!("{name} is not a tournament's manifest: {error}; restore it, or use another folder"),
        )
    };
    let head: Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    if head["format"] != FORMAT {
        return Err(damaged(&format_args!("its format is not {FORMAT:?}")));
    }
    if head["version"].as_u64().is_none_or(|version| !(1..=LATEST_VERSION).contains(&version)) {
        return Err(TournamentError::new(
            NewerVersion,
            format_args!(
                "{name} has version {}, and this program reads up to version {LATEST_VERSION}; install a newer Reversi Lab",
                head["version"]
            ),
        ));
    }
    let file: File = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    file.into_manifest().map_err(|error| damaged(&error))
}

/// Everything but the agents, for comparing.
pub(super) fn settings_of(manifest: &Manifest) -> Value {
    let file = File { version: 0, agents: Vec::new(), ignore: Vec::new(), ..File::of(manifest) };
    // Numbers compare as they read back.
    serde_json::to_string(&file).and_then(|text| serde_json::from_str(&text)).unwrap_or(Value::Null)
}
