//! A process that is run to its end, such as a compiler.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use reversi_engine::Stop;

use super::system::Family;

const TICK: Duration = Duration::from_millis(10);
/// More than any compiler has to say.
const LONGEST_LOG: u64 = 16 << 20;

/// How it ended.
pub(crate) enum Outcome {
    Ended(ExitStatus),
    Late,
    PrintedTooMuch,
    Stopped,
}

/// Runs `command` with all that it prints going to `log`. Nothing that it starts outlives the call.
pub(crate) fn run_to_end(
    mut command: Command,
    log: &File,
    memory: u64,
    time: Duration,
    stop: &Stop,
) -> io::Result<Outcome> {
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let (mut family, began) = (Family::spawn(command, Some(memory))?, Instant::now());
    loop {
        return Ok(match family.ending() {
            _ if stop.is_requested() => Outcome::Stopped,
            Some(ending) => Outcome::Ended(ending.status),
            None if began.elapsed() > time => Outcome::Late,
            None if log.metadata()?.len() > LONGEST_LOG => Outcome::PrintedTooMuch,
            None => {
                std::thread::sleep(TICK);
                continue;
            }
        });
    }
}
