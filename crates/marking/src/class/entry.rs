//! One student's submission, from the copy to the check.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::builder::{Builder, Unbuilt};
use super::folder::Folder;
use crate::submission::{Refusal, Student, extension, shown};
use crate::{Verdict, Verifier};
use reversi_core::Result;

/// What was handed in.
pub(super) struct Entry {
    pub(super) results: Verdict,
    pub(super) agent: Option<Located>,
    /// What was left out or passed over, in sentences.
    pub(super) remarks: Vec<String>,
    /// Why none of it could be read, if so.
    pub(super) refusal: Option<String>,
}

/// A student's agent. Students who hand in the same files share one build and one check.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) digest: String,
    /// Its plugin, from the root of the submission.
    pub(super) plugin: PathBuf,
}

/// What is known of an agent.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    /// The seconds that its build was allowed.
    build_time: f64,
    /// The terms of the league that it was checked for, if it has been.
    pub(super) checked: Option<String>,
    pub(super) failure: Option<Failure>,
    /// Whether its seed repeated a game.
    pub(super) repeats: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Failure {
    /// Whether it was the build that failed, and not the check.
    pub(super) in_build: bool,
    /// A sentence.
    pub(super) summary: String,
    /// The compiler's message, or the fault's story.
    pub(super) detail: String,
    /// Whether the next run tries again, since the teacher may have installed what was lacking.
    pub(super) is_retried: bool,
}

/// Reads submissions, and builds the agents that are new.
pub(super) struct Intake<'a> {
    pub(super) verifier: &'a Verifier,
    pub(super) builder: Builder<'a>,
    pub(super) build_time: Duration,
    pub(super) folder: &'a Folder,
    pub(super) known: &'a BTreeMap<String, Record>,
    /// The digests of the agents that some thread has seen.
    pub(super) seen: Mutex<HashSet<String>>,
}

impl Intake<'_> {
    /// The entry, with a record if its agent had to be built.
    pub(super) fn take(&self, student: &Student) -> Result<(Entry, Option<Record>)> {
        let results = Verdict::missing(Path::new("results.txt"), "There is no results.txt.".into());
        let mut entry = Entry { results, agent: None, remarks: Vec::new(), refusal: None };
        let submission = match student.open(&std::env::temp_dir()) {
            Ok(submission) => submission,
            Err(Refusal::Unfit(why)) => return Ok((Entry { refusal: Some(why), ..entry }, None)),
            Err(Refusal::Machine(error)) => return Err(error),
        };
        entry.remarks.clone_from(&submission.remarks);
        let results = submission.results();
        if let Some(file) = results {
            entry.results = self.verifier.compare(&submission.root.join(file), Path::new(&shown(file)));
        }
        let agents = submission.agents();
        let Some(code) = agents.first() else { return Ok((entry, None)) };
        if agents.len() > 1 {
            let (count, taken) = (agents.len(), command_name(code.plugin()));
            entry
                .remarks
                .push(format!("There are {count} agents in it, and {taken} is the one that was marked."));
        }
        // A new report or results.txt makes it no other agent.
        let is_part = |file: &Path| Some(file) != results && !["pdf", "docx"].contains(&&*extension(file));
        let digest = submission.digest(is_part);
        entry.agent = Some(Located { digest: digest.clone(), plugin: code.plugin().into() });
        let is_first = self.seen.lock().unwrap_or_else(PoisonError::into_inner).insert(digest.clone());
        if !is_first || self.is_known(&digest) {
            return Ok((entry, None));
        }
        let unbuilt = self.builder.build(&submission, code, &self.folder.agent(&digest))?.err();
        let failure = unbuilt.map(|Unbuilt { summary, output, needs_teacher }| Failure {
            in_build: true,
            summary: format!("It did not build: {summary}."),
            detail: output,
            is_retried: needs_teacher,
        });
        let build_time = self.build_time.as_secs_f64();
        Ok((entry, Some(Record { build_time, checked: None, failure, repeats: true })))
    }

    fn is_known(&self, digest: &str) -> bool {
        self.known.get(digest).is_some_and(|record| match &record.failure {
            Some(failure) if failure.in_build => {
                !failure.is_retried && record.build_time >= self.build_time.as_secs_f64()
            }
            _ => self.folder.agent(digest).is_dir(),
        })
    }
}

/// What a student would call the plugin in a command, from the top of the submission.
pub(super) fn command_name(plugin: &Path) -> String {
    format!("./{}", shown(plugin))
}
