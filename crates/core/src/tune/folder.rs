//! What a search keeps: its settings and agents in tune.json, and a line of steps.csv for each step.
//!
//! Only the results are read back. The values follow from them, and are there for the user.

use std::path::Path;
use std::sync::Arc;

use reversi_arena::{AgentRecord, Lineup};
use reversi_jobs::{FileError, Folder, Journal, JournalReader};
use serde_json::{Map, Value, json};

use super::search::Step;
use crate::{Error, Result};

/// The results mean something only to the search that made them, so a change to that needs another version too.
/// Version 1 has `code` in place of `agents`, and no digests of its figures.
const VERSION: u64 = 2;
const SETTINGS: &str = "tune.json";
const STEPS: &str = "steps.csv";
pub(super) const MATCH: &str = "match";
pub(super) const FIGURES: [&str; 2] = ["options.svg", "options.png"];

/// A search's folder, held against other writers.
pub(super) struct TuningFolder {
    pub(super) folder: Arc<Folder>,
    /// The settings of the steps that are there, if there are any.
    stored: Option<Value>,
}

impl TuningFolder {
    pub(super) fn claim(path: &Path) -> Result<TuningFolder> {
        let (folder, settings) = (Arc::new(Folder::claim(path, "tuning")?), path.join(SETTINGS));
        let mut stored = None;
        if settings.exists() {
            let text = reversi_formats::text::read(&settings, 16 << 20)
                .map_err(|error| Error::reading(&settings, error))?;
            let found: Value = serde_json::from_str(&text).unwrap_or_default();
            match found["version"].as_u64() {
                Some(1) => folder.adopt(FIGURES)?,
                Some(VERSION) => {}
                _ => return Err(refusal(&settings, "is damaged or of a later version")),
            }
            stored = has_steps(&path.join(STEPS))?.then_some(found);
        } else {
            folder.check([STEPS, MATCH])?;
        }
        folder.check(FIGURES)?;
        Ok(TuningFolder { folder, stored })
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.stored.as_ref()?["seed"].as_u64()
    }

    /// The agents' files that earlier runs were told to ignore.
    pub(super) fn ignored(&self) -> Vec<String> {
        let stored = self.stored.as_ref().map(|stored| serde_json::from_value(stored["ignore"].clone()));
        stored.and_then(Result::ok).unwrap_or_default()
    }

    /// Checks that the steps in the folder were made with these `settings` and agents.
    pub(super) fn check(&self, settings: &Value, lineup: &mut Lineup) -> Result {
        let (Some(stored), name) = (&self.stored, self.folder.name()) else { return Ok(()) };
        if let Some((key, now)) =
            settings.as_object().into_iter().flatten().find(|(key, now)| stored[key] != **now)
        {
            return Err(refusal(name, &format!("was tuned with {key} {}, and not {now}", stored[key])));
        }
        let agents = stored_agents(stored, &lineup.records());
        let agents =
            agents.ok_or_else(|| refusal(&name.join(SETTINGS), "is damaged or of a later version"))?;
        lineup.recall(&agents);
        match lineup.difference_from(&agents) {
            Some(change) => {
                Err(refusal(name, &format!("was tuned with another version of an agent: {change}")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn save_settings(&self, mut settings: Value, lineup: &Lineup, ignore: &[String]) -> Result {
        settings["version"] = VERSION.into();
        (settings["agents"], settings["ignore"]) = (json!(lineup.records()), json!(ignore));
        if self.stored.as_ref() != Some(&settings) {
            self.folder.save(SETTINGS, format!("{settings:#}\n"))?;
        }
        Ok(())
    }

    /// Shows `replay` the result of each step, and opens the file for more. There may be `most` of them, and `options`
    /// name their columns.
    pub(super) fn open_steps(
        &self,
        options: &[&str],
        most: u64,
        mut replay: impl FnMut(i64),
    ) -> Result<Journal> {
        if self.stored.is_none() {
            self.folder.save(STEPS, format!("step,result,{}\n", options.join(",")))?;
        }
        let mut steps = 0..;
        Journal::open(&self.folder, STEPS, |line| {
            if let Some(step @ 1..) = steps.next().filter(|_| !line.is_unfinished) {
                let damage = format!(
                    "is damaged on line {}, and only the lines before it can be used",
                    line.place.number
                );
                let result = result_of(line.text, step).filter(|_| step <= most);
                replay(result.ok_or_else(|| refusal(&self.folder.name().join(STEPS), &damage))?);
            }
            Ok(!line.is_unfinished)
        })
    }
}

/// The lines of steps.csv for these steps.
pub(super) fn lines(steps: &[Step]) -> String {
    let line = |Step { number, lead, values, .. }: &Step| {
        let values = String::from_iter(values.iter().map(|value| format!(",{value}")));
        format!("{},{lead}{values}\n", number + 1)
    };
    steps.iter().map(line).collect()
}

fn has_steps(path: &Path) -> Result<bool, FileError> {
    if !path.exists() {
        return Ok(false);
    }
    let mut reader = JournalReader::open(path)?;
    Ok(reader.next_line()?.is_some() && reader.next_line()?.is_some())
}

/// Version 1 has `[kind, revision, options, files]` for each agent, and does not say which files are code.
fn stored_agents(stored: &Value, now: &[AgentRecord]) -> Option<Vec<AgentRecord>> {
    let migrate = |(code, now): (&Value, &AgentRecord)| {
        let all = code[3].as_object().cloned().unwrap_or_default();
        let (files, data): (Map<_, _>, Map<_, _>) =
            all.into_iter().partition(|(file, _)| now.files.contains_key(file));
        json!({
            "name": now.name, "command": now.command, "kind": code[0], "revision": code[1], "options": code[2],
            "files": files, "data_files": data,
        })
    };
    let agents = match stored["code"].as_array() {
        Some(code) => code.iter().zip(now).map(migrate).collect(),
        None => stored["agents"].clone(),
    };
    serde_json::from_value(agents).ok().filter(|agents: &Vec<_>| agents.len() == now.len())
}

fn result_of(line: &[u8], step: u64) -> Option<i64> {
    let mut fields = str::from_utf8(line).ok()?.split(',');
    fields.next().filter(|number| number.parse() == Ok(step)).and(fields.next())?.parse().ok()
}

fn refusal(path: &Path, what: &str) -> Error {
    Error::unsuitable(format_args!("{} {what}; choose another folder with --out", path.display()))
}
