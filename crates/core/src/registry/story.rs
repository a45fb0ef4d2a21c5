//! A fault, told so that its agent's author can repeat it.

use std::time::Duration;

use reversi_config::Source;
use reversi_engine::{Agent, Fault, Position, Size, TimeControl};

use super::Registry;
use crate::shell::shell_word;
use crate::{Error, ErrorKind};

impl Registry {
    /// Everything about a fault, with the command that repeats it. `game` says which game it was, such as
    /// `game 3`, and `time` is what the agent had.
    pub fn explain(&self, fault: &Fault, agent: &Agent, game: &str, time: TimeControl) -> Error {
        let position = fault.position();
        let command = self.command_at(agent, &self.place_of(fault, agent), fault.seed(), time);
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
    pub fn move_command(&self, agent: &Agent, position: &Position, seed: u64, time: TimeControl) -> String {
        self.command_at(agent, &position_flag(position), seed, time)
    }

    fn command_at(&self, agent: &Agent, place: &str, seed: u64, time: TimeControl) -> String {
        format!(
            "reversi move {}{}{place} --seed {seed}{}",
            shell_word(agent.name()),
            self.config_flag(),
            time_flag(time)
        )
    }

    /// The flags that lead to a fault's position. An external engine gets the moves, as it did in the game,
    /// since it may have no way to set up a position.
    fn place_of(&self, fault: &Fault, agent: &Agent) -> String {
        let table = self.table(agent.name().split(':').next().unwrap_or_default());
        if !table.is_some_and(|table| matches!(table.source, Source::Command(_))) {
            return position_flag(fault.position());
        }
        let (game, size) = (fault.game(), fault.game().size());
        let start = match *game.start() {
            start if start != Position::start(size) => position_flag(&start),
            _ if size != Size::STANDARD => format!(" --size {size}"),
            _ => String::new(),
        };
        if game.moves().is_empty() { start } else { format!("{start} --moves {}", game.transcript()) }
    }

    /// `--config` as it goes into a suggested command, after a space; or nothing if the command finds the file.
    #[doc(hidden)]
    pub fn config_flag(&self) -> String {
        let path = self.config_path().filter(|_| self.is_path_given);
        path.map(|path| format!(" --config {}", shell_word(&path.to_string_lossy()))).unwrap_or_default()
    }
}

fn position_flag(position: &Position) -> String {
    format!(" --position {}", shell_word(&position.to_string()))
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
