//! How two manifests differ, in clauses such as `games is 20 there and 40 here`.

use std::fmt;

use serde_json::{Value, json};

use super::agent::AgentRecord;
use super::manifest::Manifest;
use super::manifest_file::settings_of;
use crate::error::{TournamentError, TournamentErrorKind};

/// A file of an agent that is not what it was. It prints as a clause.
#[derive(Clone, Debug)]
pub struct ChangedFile {
    pub(super) agent: String,
    pub(super) is_code: bool,
    pub(super) file: String,
    /// Such as `is gone`.
    pub(super) fate: &'static str,
}

impl ChangedFile {
    pub(super) fn between(before: &AgentRecord, now: &AgentRecord, ignore: &[String]) -> Option<ChangedFile> {
        let (file, fate) = before.changed_file(now, ignore)?;
        Some(ChangedFile {
            agent: now.name.clone(),
            is_code: before.is_code(file) || now.is_code(file),
            file: file.into(),
            fate,
        })
    }

    /// The end of a message that lists the ways out. It is empty for the agent's own code.
    pub fn offer_to_ignore(&self) -> String {
        let offer = format!(", or add --ignore {} if the file does not affect its play", self.file);
        if self.is_code { String::new() } else { offer }
    }

    /// `outcome` is what it has led to in a tournament.
    pub(crate) fn into_error(self, outcome: &str) -> TournamentError {
        let message = format!(
            "{outcome}: {self}; undo that, or add --extend to play its games again{}",
            self.offer_to_ignore()
        );
        TournamentError::new(TournamentErrorKind::AgentChanged, message)
    }
}

impl fmt::Display for ChangedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the file {} of {} {}", self.file, self.agent, self.fate)
    }
}

/// The first thing, besides which shards they are, that makes them two tournaments.
pub(super) fn between_shards(there: &Manifest, here: &Manifest) -> Option<String> {
    if there.names() != here.names() {
        return Some(of_names(there, here));
    }
    let ignore = [&*there.settings().ignore, &here.settings().ignore].concat();
    let mut agents = there.agents().iter().zip(here.agents());
    let of_agents = agents.find_map(|(there, here)| of_agent(there, here, &ignore));
    of_agents.or_else(|| of_settings(there, here, &["shard", "shards"]))
}

/// What shows `stored` to be no earlier state of `now`. More games, late entrants and changed agents do not.
pub(super) fn beyond_growth(stored: &Manifest, now: &Manifest) -> Option<String> {
    if !now.names().starts_with(&stored.names()) {
        return Some(of_names(stored, now));
    }
    let has_more_games = now.settings().games > stored.settings().games;
    of_settings(stored, now, if has_more_games { &["stages", "games"] } else { &["stages"] })
}

pub(super) fn of_names(there: &Manifest, here: &Manifest) -> String {
    format!("the agents are {} there and {} here", there.names().join(" "), here.names().join(" "))
}

/// Leaves out the manifest's keys in `except`.
pub(super) fn of_settings(there: &Manifest, here: &Manifest, except: &[&str]) -> Option<String> {
    let [there, here] = [there, here].map(|manifest| {
        let mut settings = settings_of(manifest);
        except.iter().for_each(|&key| settings[key] = Value::Null);
        settings
    });
    first("", &there, &here)
}

pub(super) fn of_agent(there: &AgentRecord, here: &AgentRecord, ignore: &[String]) -> Option<String> {
    ChangedFile::between(there, here, ignore).map(|file| file.to_string()).or_else(|| of_set_up(there, here))
}

/// A difference in anything but an agent's files.
pub(super) fn of_set_up(there: &AgentRecord, here: &AgentRecord) -> Option<String> {
    let set_up = |AgentRecord { kind, options, command, revision, .. }: &AgentRecord| json!({"kind": kind, "options": options, "command": command, "revision": revision});
    first(&format!("agent {:?}", here.name), &set_up(there), &set_up(here))
}

fn first(key: &str, a: &Value, b: &Value) -> Option<String> {
    if let (Value::Object(left), Value::Object(right)) = (a, b) {
        let mut keys = left.keys().chain(right.keys());
        return keys.find_map(|inner| first(format!("{key} {inner}").trim_start(), &a[inner], &b[inner]));
    }
    let [there, here] =
        [a, b].map(|value| if value.is_null() { "not set".into() } else { value.to_string() });
    (a != b).then(|| format!("{key} is {there} there and {here} here"))
}
