//! `work/class.json`: what a folder of marks remembers, so that the next run does only the new work.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};

use reversi_core::{Error, Result};
use reversi_jobs::{Folder, fresh_seed};
use serde::{Deserialize, Serialize};

use super::examiner::Record;
use super::groups::Groups;
use super::mistakes::Costliest;
use super::programs::ProgramRecord;
use super::request::{Assignment, Options};

const VERSION: u32 = 2;
const FILE: &str = "work/class.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Memory {
    version: u32,
    pub(super) assignment: Assignment,
    pub(super) seed: u64,
    /// Keeps students from working out each other's aliases.
    pub(super) salt: u64,
    pub(super) options: Options,
    /// Where the submissions were, and the keys of the students who have a row.
    pub(super) submissions: Option<PathBuf>,
    pub(super) students: BTreeSet<String>,
    /// By the digest of the agent's files.
    pub(super) agents: BTreeMap<String, Record>,
    /// By the digest of the program's files and of the terms of its check.
    pub(super) programs: BTreeMap<String, ProgramRecord>,
    /// By the digest of the game and the side.
    pub(super) mistakes: BTreeMap<String, Option<Costliest>>,
    /// Tournaments that were set aside, and whose games the league has still to take over.
    pub(super) earlier_groups: Vec<String>,
    /// Version 1 drew groups that do not follow from the class, and they hold while nobody leaves.
    #[serde(rename = "groups", skip_serializing_if = "Option::is_none")]
    pub(super) drawn_groups: Option<Groups>,
    /// Version 1's files in `students`, until they have been written again. Nobody knows if they were edited.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) pages: BTreeSet<String>,
}

/// What only version 1 has.
#[derive(Deserialize)]
struct Version1 {
    /// Such as `sizes 6,8, 0.1 s a move, seed 1, sandbox true`, or empty if no league was played.
    terms: String,
    games: u64,
}

impl Memory {
    /// That of an earlier run, or a new one.
    pub(super) fn read(folder: &Folder, assignment: Assignment) -> Result<Memory> {
        let refuse = |name: &str, why: &str| {
            let path = folder.name().join(name);
            Error::unsuitable(format_args!("{} {why}; choose another folder with --out", path.display()))
        };
        let bytes = match fs::read(folder.path().join(FILE)) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let has = |name: &&str| folder.path().join(name).exists();
                // Version 1 made its lock before all else.
                if let Some(name) =
                    ["league", "work/agents"].into_iter().find(has).filter(|_| !has(&"work/.lock"))
                {
                    return Err(refuse(name, "exists and is not from an earlier marking"));
                }
                let (seed, salt) = (fresh_seed(), fresh_seed() << 32 | fresh_seed());
                return Ok(Memory { version: VERSION, assignment, seed, salt, ..Memory::default() });
            }
            Err(error) => return Err(Error::reading(&folder.name().join(FILE), error)),
        };
        let memory = match (serde_json::from_slice::<Memory>(&bytes), serde_json::from_slice(&bytes)) {
            (Ok(memory), _) if memory.version == VERSION && memory.salt != 0 => memory,
            (Ok(memory), Ok(rest)) if memory.version == 1 => memory.migrated(&rest, folder)?,
            _ => return Err(refuse(FILE, "is damaged or of a later version")),
        };
        if memory.assignment != assignment {
            return Err(refuse("", &format!("holds the marks for {:?}", memory.assignment)));
        }
        Ok(memory)
    }

    fn migrated(mut self, Version1 { terms, games }: &Version1, folder: &Folder) -> Result<Memory> {
        let pages = self.pages.iter().map(|page| format!("students/{page}"));
        folder.adopt(pages.chain(["index.html", "marks.csv"].map(String::from)))?;
        self.students =
            self.pages.iter().map(|page| page.strip_suffix(".html").unwrap_or(page).into()).collect();
        if let [_, sizes, seconds, ..] = Vec::from_iter(terms.split(' '))[..] {
            self.options.sizes = Some(sizes.split(',').flat_map(str::parse).collect());
            self.options.move_time =
                seconds.parse().ok().and_then(|time| Duration::try_from_secs_f64(time).ok());
            self.options.games = Some(*games);
        }
        let leaderboard = fs::read_to_string(folder.path().join("index.html"));
        self.options.hide_names = leaderboard.ok().map(|page| !page.contains("id=\"submissions\""));
        Ok(Memory { version: VERSION, ..self })
    }

    pub(super) fn save(&self, folder: &Folder) -> Result {
        let text = serde_json::to_vec_pretty(self).map_err(|error| folder.writing(FILE)(error.into()))?;
        Ok(folder.save(FILE, text)?)
    }
}
