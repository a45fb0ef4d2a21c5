use std::collections::{BTreeMap, BTreeSet};

use glob::Pattern;
use reversi_engine::words::printable;
use serde::{Deserialize, Serialize};

use super::snapshot::{ABSENT, fate};
use crate::Entrant;

/// SHA-256 by file.
pub(super) type Hashes = BTreeMap<String, String>;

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
    /// The SHA-256 of each file of its code, by the path from its folder, or for an engine by the name.
    pub files: BTreeMap<String, String>,
    /// The same for the other files in its folder, and those that its options name. `None` if it has no files, or if
    /// the release that wrote the manifest did not look.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_files: Option<BTreeMap<String, String>>,
    /// The same for any more that it was seen to read. Another run may have seen others.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) opened: Hashes,
    /// The files that it was seen to write, which are no part of it.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) outputs: BTreeSet<String>,
    /// Which files these are. In the first kind, `files` has a plugin's library and not its source.
    #[serde(default = "first_revision", skip_serializing_if = "is_first")]
    pub(super) fingerprint: u32,
    /// If it goes on from a record of the first kind, the hashes of that record's files. Shards that were finished
    /// before then can still be compared with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) former: Option<Hashes>,
    /// The [revision](reversi_engine::AgentInfo::revision) of its code.
    #[serde(default = "first_revision")]
    pub revision: u32,
}

const fn first_revision() -> u32 {
    1
}

fn is_first(fingerprint: &u32) -> bool {
    *fingerprint == first_revision()
}

impl AgentRecord {
    pub(super) const FINGERPRINT: u32 = 2;

    /// The record of an entrant, as yet without its files.
    pub(crate) fn of(name: String, entrant: &Entrant) -> AgentRecord {
        let agent = &entrant.agent;
        let record = AgentRecord {
            given: entrant.given.clone().filter(|given| *given != name),
            name,
            kind: agent.info().name().to_owned(),
            options: agent.options().given().map(|(key, value)| (key.into(), value.into())).collect(),
            command: entrant.command.clone(),
            files: Hashes::new(),
            data_files: None,
            opened: Hashes::new(),
            outputs: BTreeSet::new(),
            fingerprint: first_revision(),
            former: None,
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
            opened: map(self.opened),
            outputs: self.outputs.into_iter().map(text).collect(),
            former: self.former.map(map),
            ..self
        }
    }

    pub(super) fn all_files(&self) -> impl Iterator<Item = (&String, &String)> {
        // A manifest of version 1 may list a Mac's `._agent.py`, which is no code.
        self.files.iter().chain(self.data_files.iter().flatten()).filter(|(file, _)| !file.starts_with("._"))
    }

    /// Whether a file is code, which a user is never told to ignore.
    pub(super) fn is_code(&self, file: &str) -> bool {
        self.files.contains_key(file) || file.ends_with(".py") || is_library(file)
    }

    /// The first file that is not what it was, and what became of it. Code cannot be ignored.
    pub(super) fn changed_file<'a>(
        &'a self,
        now: &'a AgentRecord,
        ignore: &[String],
    ) -> Option<(&'a str, &'static str)> {
        let counts = |file: &&String| {
            !(is_ignored(file, ignore) || self.outputs.contains(*file) || now.outputs.contains(*file))
        };
        let hash = |record: &'a AgentRecord, file: &str| {
            let all = [
                record.former.as_ref().filter(|_| self.fingerprint != now.fingerprint),
                Some(&record.files),
                record.data_files.as_ref(),
                Some(&record.opened),
            ];
            all.into_iter().flatten().find_map(|hashes| hashes.get(file)).map_or(ABSENT, String::as_str)
        };
        let files: Vec<&String> = if self.fingerprint.min(now.fingerprint) < AgentRecord::FINGERPRINT {
            let old = [self, now].into_iter().filter(|record| record.fingerprint < AgentRecord::FINGERPRINT);
            old.flat_map(AgentRecord::all_files).map(|(file, _)| file).filter(counts).collect()
        } else {
            let data = self
                .data_files
                .iter()
                .zip(&now.data_files)
                .flat_map(|(before, after)| before.keys().chain(after.keys()));
            let opened = self.opened.keys().filter(|file| now.opened.contains_key(*file));
            self.files.keys().chain(now.files.keys()).chain(data.chain(opened).filter(counts)).collect()
        };
        files.into_iter().find_map(|file| Some((&**file, fate(hash(self, file), hash(now, file))?)))
    }
}

pub(super) fn is_library(file: &str) -> bool {
    [".so", ".dylib", ".dll"].iter().any(|ending| file.ends_with(ending))
}

/// Whether a pattern fits some whole names in a row of the path: `trace.txt`, `*.csv`, `runs` or `runs/*.csv`.
pub(super) fn is_ignored(file: &str, patterns: &[String]) -> bool {
    patterns.iter().any(|pattern| {
        let parts: Vec<&str> = pattern.split('/').filter(|part| !["", "."].contains(part)).collect();
        let names: Vec<&str> = file.split('/').collect();
        // A name with brackets in it is also a pattern for itself.
        let fits = |(name, part): (&&str, &&str)| {
            name == part || Pattern::new(part).is_ok_and(|part| part.matches(name))
        };
        !parts.is_empty() && names.windows(parts.len()).any(|names| names.iter().zip(&parts).all(fits))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pattern_fits_whole_names() {
        let ignores = |pattern: &str| super::is_ignored("runs/day[1]/trace.csv", &[pattern.into()]);
        for pattern in
            ["trace.csv", "*.csv", "runs", "./runs/", "runs/*/t*c*.csv", "day*", "day[1]", "*.?s[uv]", "*"]
        {
            assert!(ignores(pattern), "{pattern}");
        }
        for pattern in ["", "/", "[", "trace", "race.csv", "runs/trace.csv", "*.cs", "trace.csv*v", "t*x*v"] {
            assert!(!ignores(pattern), "{pattern}");
        }
    }
}
