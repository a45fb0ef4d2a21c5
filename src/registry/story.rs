//! A fault, told so that its agent's author can repeat it.

use reversi_engine::{Agent, Fault, TimeControl};

use super::Registry;
use crate::shell::shell_word;
use crate::{Error, ErrorKind};

impl Registry {
    /// Everything about a fault, with the command that repeats it. `game` says which game it was, such as
    /// `game 3`, and `time` is what the agent had.
    pub fn explain(&self, fault: &Fault, agent: &Agent, game: &str, time: TimeControl) -> Error {
        let (position, seed) = (fault.position().to_string(), fault.seed());
        let command = format!("reversi move {}{}", shell_word(agent.name()), self.config_flag());
        let story = format!(
            "{} ({}) {} in {game}, at move {}: {}\n  position: {position}\n  to repeat it: {command} --position {} --seed {seed}{}",
            agent.name(),
            reversi_formats::results::name(fault.side()),
            fault.kind(),
            fault.move_number(),
            fault.error(),
            shell_word(&position),
            move_time_flag(time),
        );
        Error::new(ErrorKind::Fault, story).caused_by(fault.clone())
    }

    /// `--config` as it goes into a suggested command, after a space; or nothing if the command finds the file.
    pub(crate) fn config_flag(&self) -> String {
        let path = self.config_path().filter(|_| self.is_path_given);
        path.map(|path| format!(" --config {}", shell_word(&path.to_string_lossy()))).unwrap_or_default()
    }
}

fn move_time_flag(time: TimeControl) -> String {
    match time {
        TimeControl::PerMove(limit) => format!(" --move-time {}ms", limit.as_secs_f64() * 1e3),
        _ => String::new(),
    }
}
