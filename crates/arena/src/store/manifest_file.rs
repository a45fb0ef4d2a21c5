//! `manifest.json`, version 1.

use std::path::Path;
use std::time::Duration;

use reversi_engine::{Size, TimeControl};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{AgentRecord, Manifest, Settings, Sprt, TournamentError};

const FORMAT: &str = "reversi-tournament";
const VERSION: u64 = 1;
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
            version: VERSION,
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
        };
        let mut manifest = Manifest::checked(self.agents, settings, self.openings)?;
        manifest.is_split = self.shard.is_none();
        Ok(manifest)
    }
}

pub(super) fn text(manifest: &Manifest) -> String {
    serde_json::to_string_pretty(&File::of(manifest)).expect("a manifest has only text keys") + "\n"
}

pub(super) fn read(path: &Path) -> Result<Manifest, TournamentError> {
    let name = path.display();
    let text = reversi_formats::text::read(path, LIMIT)
        .map_err(|error| TournamentError::new(error.in_file(&name)))?;
    let damaged = |error: &dyn std::fmt::Display| {
        TournamentError::new(format_args!(
            "{name} is not a tournament's manifest: {error}; restore it, or use another folder"
        ))
    };
    let head: Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    if head["format"] != FORMAT {
        return Err(damaged(&format_args!("its format is not {FORMAT:?}")));
    }
    if head["version"] != VERSION {
        return Err(TournamentError::new(format_args!(
            "{name} has version {}, and this program reads version {VERSION}; install a newer Reversi Lab",
            head["version"]
        )));
    }
    let file: File = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    file.into_manifest().map_err(|error| damaged(&error))
}

/// The first setting in which two manifests differ, as a clause such as `games is 20 there and 40 here`.
pub(super) fn difference(a: &Manifest, b: &Manifest, with_shards: bool) -> Option<String> {
    if a.names() != b.names() {
        return Some(format!(
            "the agents are {} there and {} here",
            a.names().join(" "),
            b.names().join(" ")
        ));
    }
    for (a, b) in a.agents().iter().zip(b.agents()) {
        if let Some(file) =
            a.files.keys().chain(b.files.keys()).find(|&file| a.files.get(file) != b.files.get(file))
        {
            return Some(format!("the file {file} of {} has changed", a.name));
        }
    }
    let [a, b] = [a, b].map(|manifest| {
        let file = File::of(manifest);
        let file = if with_shards { file } else { File { shard: None, shards: 1, ..file } };
        // Numbers compare as they read back.
        serde_json::to_string(&file).and_then(|text| serde_json::from_str(&text)).unwrap_or(Value::Null)
    });
    first_difference("", &a, &b)
}

fn first_difference(key: &str, a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        (Value::Object(left), Value::Object(right)) => left
            .keys()
            .chain(right.keys())
            .find_map(|inner| first_difference(format!("{key} {inner}").trim_start(), &a[inner], &b[inner])),
        (Value::Array(left), Value::Array(right)) if key == "agents" => {
            left.iter().zip(right).find_map(|(a, b)| first_difference(&format!("agent {}", a["name"]), a, b))
        }
        _ => {
            let [there, here] =
                [a, b].map(|value| if value.is_null() { "not set".into() } else { value.to_string() });
            (a != b).then(|| format!("{key} is {there} there and {here} here"))
        }
    }
}
