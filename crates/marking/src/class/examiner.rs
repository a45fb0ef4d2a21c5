//! Builds the students' agents, and checks them as `plugin check --sandbox` does.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use reversi_core::registry::{CheckTerms, Rejection};
use reversi_core::{Error, ErrorKind, Registry, Result};
use reversi_engine::{Agent, AgentInfo, Factory, Fault, FaultKind, PlayerError};
use reversi_host::{BuildOptions, LoadErrorKind, Plugin, Sandbox, SharedSdks};
use serde::{Deserialize, Serialize};

use super::handed_in::clear_for_build;
use crate::submission::{Submission, shown};

/// A student's agent. Students who hand in the same files share one build and one check.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) digest: String,
    /// Its plugin, from the root of the submission.
    pub(super) plugin: PathBuf,
}

impl Located {
    /// What its student would call it in a command, in the folder that they handed in or packed.
    pub(super) fn command_name(&self) -> String {
        let path = format!("/{}/", shown(&self.plugin));
        let inside = path.rsplit_once(".unzipped/").map_or(&*path, |(_, inside)| inside);
        format!("./{}", inside.trim_matches('/'))
    }
}

/// What is known of an agent.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    /// The seconds that its build was allowed.
    build_time: f64,
    /// The terms that it was checked on, if it has been.
    checked: Option<String>,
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
    /// Whether the teacher may have mended the cause by the next run, by installing something.
    is_retried: bool,
}

pub(super) struct Examiner<'a> {
    pub(super) registry: &'a Registry,
    pub(super) sandbox: Option<&'a Sandbox>,
    pub(super) terms: CheckTerms,
    pub(super) build_time: Duration,
    pub(super) sdks: SharedSdks,
    /// It has a folder for each agent, named by its digest.
    pub(super) homes: PathBuf,
}

impl Examiner<'_> {
    fn home(&self, agent: &Located) -> PathBuf {
        self.homes.join(&agent.digest)
    }

    fn plugin(&self, agent: &Located) -> Plugin {
        let home = self.home(agent);
        CheckTerms::plugin(&home.join(&agent.plugin), &home, self.sandbox)
    }

    pub(super) fn needs_build(&self, agent: &Located, record: Option<&Record>) -> bool {
        record.is_none_or(|record| match &record.failure {
            Some(failure) if failure.in_build => {
                failure.is_retried || record.build_time < self.build_time.as_secs_f64()
            }
            _ => !self.home(agent).is_dir(),
        })
    }

    /// Moves the copy of a submission to the agent's home, and builds it there.
    pub(super) fn build(&self, agent: &Located, submission: &Submission) -> Result<Record> {
        let home = self.home(agent);
        let settle = || {
            clear_for_build(submission, &agent.plugin)?;
            fs::create_dir_all(&self.homes)?;
            let _ = fs::remove_dir_all(&home);
            fs::rename(&submission.root, &home)
        };
        settle().map_err(|error| Error::writing(&home, error))?;
        let options = BuildOptions::default().with_time(self.build_time).with_shared_sdks(&self.sdks);
        let failure = self.plugin(agent).build(self.registry.host(), &options).err().map(|error| Failure {
            in_build: true,
            summary: format!("It did not build: {}.", self.in_own_paths(agent, &error.to_string())),
            detail: self.in_own_paths(agent, error.output()),
            is_retried: error.may_be_the_machines(),
        });
        // Cargo's folder is large, and the library has been copied out of it.
        let _ = fs::remove_dir_all(home.join(&agent.plugin).join("target"));
        Ok(Record { build_time: self.build_time.as_secs_f64(), checked: None, failure, repeats: true })
    }

    /// Removes the homes of the agents that are no longer `wanted`.
    pub(super) fn sweep(&self, wanted: impl Fn(&str) -> bool) {
        for entry in self.homes.read_dir().into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit()) && !wanted(&name) {
                // What cannot be removed only takes room, and the next run tries again.
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    /// What a check depends on.
    fn terms(&self) -> String {
        let CheckTerms { sizes, time, .. } = &self.terms;
        let sizes = Vec::from_iter(sizes.iter().map(ToString::to_string)).join(",");
        format!(
            "sizes {sizes}, {:?} a move, sandbox {}",
            time.limit().unwrap_or_default(),
            self.sandbox.is_some()
        )
    }

    pub(super) fn needs_check(&self, record: &Record) -> bool {
        match &record.failure {
            Some(failure) if failure.in_build => false,
            Some(failure) if failure.is_retried => true,
            _ => record.checked != Some(self.terms()),
        }
    }

    /// The record after a check, and whether a busy machine could be the cause of its failure.
    pub(super) fn check(&self, agent: &Located, record: &Record) -> Result<(Record, bool)> {
        let failure = |summary: &str, detail: &dyn ToString| Failure {
            in_build: false,
            summary: summary.into(),
            detail: self.in_own_paths(agent, &detail.to_string()),
            is_retried: false,
        };
        let (began, passed) =
            (Instant::now(), Record { checked: Some(self.terms()), failure: None, ..record.clone() });
        let (failure, is_doubtful) =
            match self.registry.check_plugin(&self.plugin(agent), &agent.command_name(), &self.terms) {
                Ok(findings) => {
                    return Ok((
                        Record { repeats: findings.iter().all(|(_, found)| found.repeats), ..passed },
                        false,
                    ));
                }
                Err(Rejection::Load(error)) => match error.kind() {
                    LoadErrorKind::Host => return Err(shortage(error)),
                    LoadErrorKind::NoWorker => {
                        let message = "a compiled agent needs a worker; name one with Registry::with_worker";
                        return Err(Error::new(ErrorKind::Load, message).caused_by(error));
                    }
                    _ => (
                        Failure {
                            is_retried: began.elapsed() < CheckTerms::CLASS_START_TIME,
                            ..failure("It does not load.", &error)
                        },
                        false,
                    ),
                },
                Err(Rejection::Size(error)) => {
                    (failure("It does not play every board of the league.", &error), false)
                }
                Err(Rejection::Fault { fault, .. }) if fault.kind() == FaultKind::Host => {
                    return Err(shortage(fault.error()));
                }
                Err(Rejection::Fault { game, fault }) => {
                    let failure = failure(
                        &format!("It {} in the check.", fault.kind()),
                        &self.tell(agent, &fault, &game),
                    );
                    (failure, matches!(fault.kind(), FaultKind::Timeout | FaultKind::Killed))
                }
            };
        Ok((Record { failure: Some(failure), ..passed }, is_doubtful))
    }

    /// The agent for the league. It is loaded only if it has a game to play, and shows the tournament no files:
    /// its digest stands for them, so an unconfined agent that writes beside its code stops nobody.
    pub(super) fn agent(&self, located: &Located) -> Agent {
        let (plugin, host, loaded) = (self.plugin(located), self.registry.host().clone(), OnceLock::new());
        let create = move |_: &_| match loaded.get() {
            Some(agent) => Agent::create(agent),
            None => {
                let mut factories = plugin.load(&host).map_err(|error| {
                    let is_ours = error.kind() == LoadErrorKind::Host;
                    PlayerError::with_kind(if is_ours { FaultKind::Host } else { FaultKind::Error }, error)
                })?;
                loaded.get_or_init(|| Agent::new(factories.swap_remove(0))).create()
            }
        };
        Agent::new(Factory::new(AgentInfo::new("student", ""), create))
    }

    /// A fault with its traceback and the command that repeats it, in the student's own paths.
    pub(super) fn tell(&self, located: &Located, fault: &Fault, game: &str) -> String {
        let story = self.registry.explain(fault, &self.namesake(located), game, self.terms.time);
        self.in_own_paths(located, &story.to_string())
    }

    /// The agent under the name that its student would type.
    pub(super) fn namesake(&self, located: &Located) -> Agent {
        self.agent(located).named(located.command_name())
    }

    fn in_own_paths(&self, agent: &Located, message: &str) -> String {
        in_own_paths(&self.home(agent), message)
    }
}

/// A message as its student would see it: with paths from the top of the submission, and not from our `copy`.
pub(super) fn in_own_paths(copy: &Path, message: &str) -> String {
    message.replace(&*copy.to_string_lossy(), ".")
}

fn shortage(error: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::System,
        format_args!("{error}\nno student was blamed; mend that, or use fewer --threads"),
    )
}
