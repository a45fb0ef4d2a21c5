//! A child process that cannot block us, fill our memory or outlive us.

#[cfg(target_os = "linux")]
mod descendants;
mod ending;
mod link;
mod run_to_end;
mod stopwatch;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod tail;

use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) use self::ending::Ending;
pub(crate) use self::link::{Break, Link};
pub(crate) use self::run_to_end::{Outcome, run_to_end};
pub(crate) use self::system::{Family, inherited_memory_limit};
use self::system::{Reader, Writer};
use self::tail::Tail;
use crate::sandbox::Confinement;

/// Dropping it kills the process and all that it started.
pub(crate) struct Process {
    family: Family,
    is_suspended: bool,
    input: Option<Writer>,
    output: Reader,
    buffer: Box<[u8]>,
    unread: std::ops::Range<usize>,
    tail: Tail,
    /// It is removed after the family has ended, since fields are dropped in order.
    confinement: Option<Confinement>,
}

impl Process {
    /// Starts `command`. With `echo`, what it prints is also copied to our standard error under that name.
    pub(crate) fn spawn(
        mut command: Command,
        memory: Option<u64>,
        echo: Option<&str>,
    ) -> io::Result<Process> {
        let (errors, inlet) = io::pipe()?;
        let echo = echo.map(|name| inlet.try_clone().map(|inlet| (name, inlet))).transpose()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(inlet);
        let mut family = Family::spawn(command, memory)?;
        let child = family.child();
        let (Some(input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        Ok(Process {
            family,
            is_suspended: false,
            input: Some(Writer::new(input)?),
            output: Reader::new(output)?,
            buffer: vec![0; 8192].into(),
            unread: 0..0,
            tail: Tail::drain(errors, echo)?,
            confinement: None,
        })
    }

    /// Keeps its sandbox's scratch folder and watchdog for as long as the process lives.
    pub(crate) fn with_scratch(self, confinement: Option<Confinement>) -> Process {
        Process { confinement, ..self }
    }

    /// Why its sandbox ended it, if that did.
    pub(crate) fn breach(&self) -> Option<&'static str> {
        self.confinement.as_ref()?.breach()
    }

    /// Keeps the process, and all that it has started, off the processor until the next exchange.
    pub(crate) fn suspend(&mut self) {
        if !std::mem::replace(&mut self.is_suspended, true) {
            self.family.suspend();
        }
    }

    fn resume(&mut self) {
        if std::mem::take(&mut self.is_suspended) {
            self.family.resume();
        }
    }

    /// Sends `farewell`, ends the input and gives the process `grace` to exit. Returns how it ended, if it did.
    pub(crate) fn dismiss(&mut self, farewell: &[u8], grace: Duration) -> Option<Ending> {
        self.resume();
        if let Some(mut input) = self.input.take() {
            // A process that does not read is killed all the same.
            let _ = input.write(farewell, Duration::ZERO);
        }
        let (began, mut pause) = (Instant::now(), Duration::from_micros(100));
        loop {
            let ending = self.family.ending();
            if ending.is_some() || began.elapsed() >= grace {
                return ending;
            }
            // Last words must not fill the pipe and hold up the exit.
            let _ = self.output.read(&mut self.buffer, Duration::ZERO);
            std::thread::sleep(pause);
            pause = (pause * 3 / 2).min(Duration::from_millis(10));
        }
    }

    /// Kills the process, and returns the last lines that it printed.
    pub(crate) fn kill(self) -> Vec<String> {
        drop(self.family);
        self.tail.last_lines()
    }
}
