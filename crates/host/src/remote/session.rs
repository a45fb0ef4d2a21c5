use std::{fmt::Write, sync::Arc, time::Duration};

use reversi_engine::{FaultKind, PlayerError, TimeControl};

use super::blame::Evidence;
use super::{Dialect, Launch};
use crate::Sandbox;
use crate::limits::Allowance;
use crate::process::{Break, Link, Process};

/// A process that has closed its output is about to be gone, and its exit status tells why.
const TIME_TO_DIE: Duration = Duration::from_millis(500);
/// What a process that starts during its first move gets for that, unless a limit is set. CodinGame allows as much.
const SILENT_START: Duration = Duration::from_secs(2);
/// What is left of a dialect's grace after Ctrl-C.
const HURRIED_GRACE: Duration = Duration::from_millis(100);

/// One process from its start to its first failure.
pub(crate) struct Session<D: Dialect> {
    launch: Arc<Launch>,
    dialect: D,
    process: Option<Process>,
    /// Under a time control, the process is suspended between exchanges: thinking then would give it more time than
    /// its opponent, and take cores from other games. Only a move tells whether there is one, so at first we assume so.
    is_timed: bool,
    has_moved: bool,
}

impl<D: Dialect> Session<D> {
    pub(crate) fn start(launch: &Arc<Launch>, dialect: D) -> Result<Session<D>, PlayerError> {
        // None of the agent's code has run yet, so a failure is not its own.
        let process = launch.spawn().map_err(|error| {
            PlayerError::with_kind(
                FaultKind::Host,
                format_args!("cannot run {}: {error}", launch.program.display()),
            )
        })?;
        Ok(Session {
            launch: Arc::clone(launch),
            dialect,
            process: Some(process),
            is_timed: true,
            has_moved: false,
        })
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.process.is_some()
    }

    pub(super) fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// An exchange that is not a move.
    pub(crate) fn prepare<T>(
        &mut self,
        exchange: impl FnOnce(&mut D, &mut Link<'_>) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        self.exchange(self.launch.limits.to_start(), Duration::ZERO, &|| false, exchange)
    }

    /// An exchange that is a move.
    pub(crate) fn ask<T>(
        &mut self,
        allowance: Allowance,
        cancelled: &dyn Fn() -> bool,
        exchange: impl FnOnce(&mut D, &mut Link<'_>) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        self.is_timed = allowance.is_timed;
        let is_starting = !std::mem::replace(&mut self.has_moved, true) && D::PLAYS_ONE_GAME;
        let free =
            if is_starting { self.launch.limits.start_time.unwrap_or(SILENT_START) } else { Duration::ZERO };
        self.exchange(allowance, free, cancelled, exchange)
    }

    /// The first `free` of it is not charged. If it fails, the process is killed, and the error says why and what it
    /// last printed.
    fn exchange<T>(
        &mut self,
        allowance: Allowance,
        free: Duration,
        cancelled: &dyn Fn() -> bool,
        exchange: impl FnOnce(&mut D, &mut Link<'_>) -> Result<T, PlayerError>,
    ) -> Result<T, PlayerError> {
        let process = self.process.as_mut().ok_or("its process has ended")?;
        let cancelled = || cancelled() || self.launch.host.stop.is_requested();
        let time = allowance.time.saturating_add(TimeControl::MARGIN);
        let mut link = Link::new(process, free, time, allowance.is_timed, &cancelled);
        let error = match exchange(&mut self.dialect, &mut link) {
            Ok(answer) => {
                if self.is_timed {
                    process.suspend();
                }
                return Ok(answer);
            }
            Err(error) => error,
        };
        let broken = link.broken();
        Err(self.end(error, broken, allowance))
    }

    #[cold]
    fn end(&mut self, error: PlayerError, broken: Option<Break>, allowance: Allowance) -> PlayerError {
        let Some(mut process) = self.process.take() else { return error };
        let ending = (broken == Some(Break::Closed)).then(|| process.dismiss(b"", TIME_TO_DIE)).flatten();
        let breach = process.breach();
        let printed = process.kill();
        let (mut kind, mut message) = match (broken, ending) {
            (None, _) => (error.kind(), error.to_string()),
            (Some(Break::Cancelled), _) => {
                return PlayerError::with_kind(FaultKind::Stopped, "it was called off");
            }
            _ if let Some(why) = breach => (FaultKind::Crash, why.to_owned()),
            (Some(Break::Late), _) => (FaultKind::Timeout, lateness(allowance) + D::IF_SILENT),
            (Some(Break::Closed), Some(ending)) => (ending.kind(), ending.to_string()),
            (Some(Break::Closed), None) => (FaultKind::Crash, "it closed its input or output".to_owned()),
        };
        let words = printed.iter().chain([&message]).map(String::as_str).collect();
        let evidence = Evidence { ending, words };
        let limit = self.launch.limits.memory.filter(|&limit| limit < u64::MAX);
        if let Some(shortage) = evidence.shortage(&self.launch) {
            (kind, message) = (FaultKind::Host, format!("{shortage}, and {message}"));
        } else if let Some(limit) = limit.filter(|&limit| evidence.met_memory_limit(limit)) {
            let _ = write!(message, " (it had {} MiB; memory-limit in config.toml allows more)", limit >> 20);
        } else if self.launch.host.sandbox.is_some()
            && evidence.words.iter().any(|line| Sandbox::has_refused(line))
        {
            let _ = write!(message, ", {}", Sandbox::REFUSAL);
        }
        if !printed.is_empty() {
            let _ = write!(message, "\n  the last that it printed:\n  | {}", printed.join("\n  | "));
        }
        PlayerError::with_kind(kind, message)
    }
}

impl<D: Dialect> Drop for Session<D> {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            let grace = if self.launch.host.stop.is_requested() { HURRIED_GRACE } else { D::GRACE };
            process.dismiss(D::FAREWELL, grace);
            process.kill();
        }
    }
}

fn lateness(Allowance { time, key, .. }: Allowance) -> String {
    let way_out = key.map(|key| format!(" ({key} in config.toml allows more)")).unwrap_or_default();
    format!("it gave no answer in {time:?}{way_out}")
}
