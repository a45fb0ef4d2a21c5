use std::{fmt, process::ExitStatus};

use reversi_engine::FaultKind;

use super::system;

/// How a process ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(crate) status: ExitStatus,
    /// The most memory that it held, where the system tells.
    pub(crate) peak_memory: Option<u64>,
    /// Whether the system killed it to free memory.
    pub(crate) was_out_of_memory: bool,
}

impl Ending {
    pub(crate) fn kind(self) -> FaultKind {
        if system::was_killed(self.status) { FaultKind::Killed } else { FaultKind::Crash }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (system::cause_of_death(self.status), self.status.code()) {
            (Some(cause), _) => write!(f, "it died of {cause}"),
            (None, Some(code)) => write!(f, "it exited with status {code}"),
            (None, None) => write!(f, "it was ended by {}", self.status),
        }
    }
}
