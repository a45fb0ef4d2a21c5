use std::collections::BTreeMap;

use reversi_engine::words::printable;
use serde::{Deserialize, Serialize};

use super::files::{AgentFiles, Hashes, is_ignored};
use crate::Entrant;

/// What a manifest says about an agent: enough to notice that it has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AgentRecord {
    /// Its name in the tables.
    pub name: String,
    /// The text that the user wrote for it, if that is not its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<String>,
    /// The name that its code gives itself.
    pub kind: String,
    /// The options that were set.
    pub options: BTreeMap<String, String>,
    /// The program and arguments that run it, if any.
    pub command: Vec<String>,
    /// The SHA-256 of each file that it is made of, by file name.
    pub files: BTreeMap<String, String>,
    /// The same for the files beside it, such as a model, by their paths in its folder. `None` if it has no files,
    /// or if the release that wrote the manifest did not look.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_files: Option<BTreeMap<String, String>>,
    /// The [revision](reversi_engine::AgentInfo::revision) of its code.
    #[serde(default = "first_revision")]
    pub revision: u32,
}

const fn first_revision() -> u32 {
    1
}

impl AgentRecord {
    pub(crate) fn of(name: String, entrant: &Entrant, files: &AgentFiles) -> AgentRecord {
        let agent = &entrant.agent;
        let record = AgentRecord {
            given: entrant.given.clone().filter(|given| *given != name),
            name,
            kind: agent.info().name().to_owned(),
            options: agent.options().given().map(|(key, value)| (key.into(), value.into())).collect(),
            command: entrant.command.clone(),
            files: files.code_hashes(),
            data_files: files.data_hashes(),
            revision: agent.info().revision(),
        };
        record.made_printable()
    }

    /// A manifest may come from anyone, and its text goes to terminals, pages and tables.
    pub(super) fn made_printable(self) -> AgentRecord {
        let text = |text: String| printable(&text).into_owned();
        let map = |map: Hashes| map.into_iter().map(|(key, value)| (text(key), text(value))).collect();
        AgentRecord {
            name: text(self.name),
            given: self.given.map(text),
            kind: text(self.kind),
            options: map(self.options),
            command: self.command.into_iter().map(text).collect(),
            files: map(self.files),
            data_files: self.data_files.map(map),
            revision: self.revision,
        }
    }

    /// The first file that is not what it was, and what became of it.
    pub(super) fn changed_file<'a>(
        &'a self,
        now: &'a AgentRecord,
        ignore: &[String],
    ) -> Option<(&'a str, &'static str)> {
        let data = self.data_files.as_ref().zip(now.data_files.as_ref());
        [(&self.files, &now.files)].into_iter().chain(data).find_map(|(before, after)| {
            // A manifest of version 1 may list a Mac's `._agent.py`, which is no code.
            let matters = |file: &str| !file.starts_with("._") && !is_ignored(file, ignore);
            let differs = |file: &&String| before.get(*file) != after.get(*file) && matters(file);
            let file = before.keys().chain(after.keys()).find(differs)?;
            let fate = match (before.contains_key(file), after.contains_key(file)) {
                (true, true) => "has changed",
                (true, false) => "is gone",
                (false, _) => "is new",
            };
            Some((&**file, fate))
        })
    }
}
