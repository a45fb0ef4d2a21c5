//! Loads the students' agents, and checks them at the league's own terms.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use reversi_arena::Settings;
use reversi_engine::{Agent, AgentInfo, Factory, Fault, FaultKind, PlayerError};
use reversi_host::{Check, Limits, LoadErrorKind, Plugin, Sandbox};

use super::entry::{Failure, Located, command_name};
use super::folder::Folder;
use super::without_folder;
use reversi_core::registry::check_sizes;
use reversi_core::{Error, ErrorKind, Registry, Result};

/// Enough to import a large library, and little enough that an endless loop there holds nobody up for long.
const START_TIME: Duration = Duration::from_secs(20);
/// One with each colour.
const CHECK_GAMES: u32 = 2;

pub(super) struct Examiner<'a> {
    pub(super) registry: &'a Registry,
    pub(super) sandbox: Option<&'a Sandbox>,
    pub(super) folder: &'a Folder,
    pub(super) settings: &'a Settings,
}

/// How a check went.
pub(super) enum Finding {
    Passed {
        repeats: bool,
    },
    Failed(Failure),
    /// A busy machine could be the cause.
    Doubtful(Failure),
}

impl Examiner<'_> {
    fn home(&self, agent: &Located) -> PathBuf {
        self.folder.agent(&agent.digest)
    }

    fn plugin(&self, agent: &Located) -> Plugin {
        let (home, mut limits) = (self.home(agent), Limits::default());
        limits.start_time = Some(START_TIME);
        let plugin = Plugin::new(home.join(&agent.plugin)).with_limits(limits);
        self.sandbox
            .map(|sandbox| sandbox.clone().reading(&home))
            .into_iter()
            .fold(plugin, Plugin::with_sandbox)
    }

    pub(super) fn check(&self, located: &Located) -> Result<Finding> {
        let failure = |summary: &str, detail: &str| Failure {
            in_build: false,
            summary: summary.into(),
            detail: without_folder(detail, &self.home(located)),
            is_retried: false,
        };
        let began = Instant::now();
        let agent = match self.plugin(located).load(self.registry.host()) {
            Ok(mut factories) => Agent::new(factories.swap_remove(0)).named(command_name(&located.plugin)),
            Err(error) if error.kind() == LoadErrorKind::NotFound => {
                let failure = failure("Its build made no library.", &error.to_string());
                return Ok(Finding::Failed(Failure { in_build: true, ..failure }));
            }
            Err(error) if error.kind() == LoadErrorKind::NoWorker => {
                let message = "a compiled agent needs a worker; name one with Registry::with_worker";
                return Err(Error::new(ErrorKind::Load, message).caused_by(error));
            }
            Err(error) if error.kind() == LoadErrorKind::Host => return Err(shortage(error)),
            Err(error) => {
                let failure = failure("It does not load.", &error.to_string());
                return Ok(Finding::Failed(Failure { is_retried: began.elapsed() < START_TIME, ..failure }));
            }
        };
        if let Err(error) = check_sizes(&agent, &self.settings.sizes) {
            return Ok(Finding::Failed(failure(
                "It does not play every board of the league.",
                &error.to_string(),
            )));
        }
        let (random, stop) = (Agent::new(reversi_agents::Random::factory()), self.registry.stop().clone());
        let check =
            Check::new(agent, random, CHECK_GAMES, self.settings.seed, stop).with_time(self.settings.time);
        let mut repeats = true;
        for &size in &self.settings.sizes {
            let reversi_host::Failure { part, fault, .. } = match check.run(size) {
                Ok(findings) => {
                    repeats &= findings.repeats;
                    continue;
                }
                Err(failure) => failure,
            };
            let story = self.tell(located, &fault, &format!("{part} on size {size}"));
            let failure = failure(&format!("It {} in the check.", fault.kind()), &story);
            return match fault.kind() {
                FaultKind::Host => Err(shortage(fault.error())),
                FaultKind::Timeout | FaultKind::Killed => Ok(Finding::Doubtful(failure)),
                _ => Ok(Finding::Failed(failure)),
            };
        }
        Ok(Finding::Passed { repeats })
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
        let story = self.registry.explain(fault, &self.namesake(located), game, self.settings.time);
        without_folder(&story.to_string(), &self.home(located))
    }

    /// The agent under the name that its student would type.
    pub(super) fn namesake(&self, located: &Located) -> Agent {
        self.agent(located).named(command_name(&located.plugin))
    }
}

fn shortage(error: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::System,
        format_args!("{error}\nno student was blamed; mend that, or use fewer --threads"),
    )
}
