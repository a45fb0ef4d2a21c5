use std::time::Duration;

use reversi_engine::TimeControl;

const MINUTE: Duration = Duration::from_secs(60);

/// How much time and memory an agent's process gets. A limit that is left as `None` has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The time for one move. The default is what the game's time control allows, or else 60 s.
    pub move_time: Option<Duration>,
    /// The time to start, and to prepare for each game. The default is 60 s.
    pub start_time: Option<Duration>,
    /// Bytes of memory. The default is 2 GiB for a plugin, and no limit for an engine.
    pub memory: Option<u64>,
}

/// How long a process may take over one request, and the key of config.toml that says so, if one does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub(crate) time: Duration,
    pub(crate) key: Option<&'static str>,
    /// Whether it is for a move under a time control.
    pub(crate) is_timed: bool,
}

impl Limits {
    pub(crate) fn to_start(self) -> Allowance {
        Allowance { time: self.start_time.unwrap_or(MINUTE), key: Some("start-limit"), is_timed: false }
    }

    pub(crate) fn to_move(self, control: TimeControl) -> Allowance {
        let is_timed = control != TimeControl::Unlimited;
        match control.limit() {
            Some(time) if self.move_time.is_none_or(|limit| time <= limit) => {
                Allowance { time, key: None, is_timed }
            }
            _ => Allowance { time: self.move_time.unwrap_or(MINUTE), key: Some("move-limit"), is_timed },
        }
    }
}
