//! How two manifests differ, in clauses such as `games is 20 there and 40 here`.

use std::fmt::Display;

use serde_json::{Value, json};

use super::manifest_file::settings_of;
use crate::{AgentRecord, Manifest, TournamentError, TournamentErrorKind};

/// The first thing, besides which shards they are, that makes them two tournaments.
pub(super) fn between_shards(there: &Manifest, here: &Manifest) -> Option<String> {
    if there.names() != here.names() {
        return Some(of_names(there, here));
    }
    let ignore = [&*there.settings().ignore, &here.settings().ignore].concat();
    let of_agent = |(there, here): (&AgentRecord, &AgentRecord)| {
        let file = there.changed_file(here, &ignore);
        file.map(|(file, fate)| of_file(&here.name, file, fate)).or_else(|| of_set_up(there, here))
    };
    let of_agents = there.agents().iter().zip(here.agents()).find_map(of_agent);
    of_agents.or_else(|| of_settings(there, here, &["shard", "shards"]))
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

/// A difference in anything but an agent's files.
pub(super) fn of_set_up(there: &AgentRecord, here: &AgentRecord) -> Option<String> {
    let set_up = |agent: &AgentRecord| json!({"kind": agent.kind, "options": agent.options, "command": agent.command, "revision": agent.revision});
    first(&format!("agent {:?}", here.name), &set_up(there), &set_up(here))
}

fn of_file(agent: &str, file: &str, fate: &str) -> String {
    format!("the file {file} of {agent} {fate}")
}

/// `outcome` is what that has led to.
pub(super) fn file_changed(outcome: impl Display, agent: &str, file: &str, fate: &str) -> TournamentError {
    let message = format!(
        "{outcome}: {}; undo that, or add --extend to play its games again, or --ignore {file} if the file does not \
         affect its play",
        of_file(agent, file, fate)
    );
    TournamentError::new(TournamentErrorKind::AgentChanged, message)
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
