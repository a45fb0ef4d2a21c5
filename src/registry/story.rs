//! A fault, told so that its agent's author can repeat it.

use std::time::Duration;

use reversi_engine::{Agent, Fault, Position, TimeControl};

use super::Registry;
use crate::shell::shell_word;
use crate::{Error, ErrorKind};

impl Registry {
    /// Everything about a fault, with the command that repeats it. `game` says which game it was, such as
    /// `game 3`, and `time` is what the agent had.
    pub fn explain(&self, fault: &Fault, agent: &Agent, game: &str, time: TimeControl) -> Error {
        let position = fault.position();
        let command = self.move_command(agent, position, fault.seed(), time);
        let story = format!(
            "{} ({}) {} in {game}, at move {}: {}\n  position: {position}\n  to repeat it: {command}",
            agent.name(),
            reversi_formats::results::name(fault.side()),
            fault.kind(),
            fault.move_number(),
            fault.error(),
        );
        Error::new(ErrorKind::Fault, story).caused_by(fault.clone())
    }

    /// The command that asks `agent` for its move in `position`.
    pub(crate) fn move_command(
        &self,
        agent: &Agent,
        position: &Position,
        seed: u64,
        time: TimeControl,
    ) -> String {
        let (agent, position) = (shell_word(agent.name()), shell_word(&position.to_string()));
        format!(
            "reversi move {agent}{} --position {position} --seed {seed}{}",
            self.config_flag(),
            time_flag(time)
        )
    }

    /// `--config` as it goes into a suggested command, after a space; or nothing if the command finds the file.
    pub(crate) fn config_flag(&self) -> String {
        let path = self.config_path().filter(|_| self.is_path_given);
        path.map(|path| format!(" --config {}", shell_word(&path.to_string_lossy()))).unwrap_or_default()
    }
}

/// `time` as it goes into a suggested command, after a space.
fn time_flag(time: TimeControl) -> String {
    let ms = |time: Duration| time.as_secs_f64() * 1e3;
    match time {
        TimeControl::PerMove(limit) => format!(" --move-time {}ms", ms(limit)),
        TimeControl::Clock { remaining, increment } => {
            format!(" --clock {}ms+{}ms", ms(remaining), ms(increment))
        }
        _ => String::new(),
    }
}
