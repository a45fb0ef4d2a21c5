//! One run of a whole program, which cannot block us, fill the memory or the disk, or outlive us.

use std::collections::BTreeMap;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use reversi_engine::Stop;

use super::{BUILT, Executable};
use crate::process::Family;
use crate::sandbox::Confinement;

const MEMORY: u64 = 2 << 30;
const TICK: Duration = Duration::from_millis(5);
/// So much is kept of the start of stdout, and of the end of stderr, where a stack trace is.
const KEPT: usize = 16 << 10;
/// The pipes end with the program, unless a process that it started has escaped.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What one run may take. It also has 2 GiB of memory.
#[derive(Clone, Copy, Debug)]
pub struct RunLimits {
    /// On the clock.
    pub time: Duration,
    /// The bytes that it may print, and that it may add to its folder.
    pub output: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// By itself, with this exit status.
    Exited(i32),
    /// By a signal or past a limit other than time, as the text says: "it died of ...".
    Crashed(String),
    /// Its time was up.
    Late,
    /// The host's stop was requested.
    Stopped,
}

/// What a run did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finished {
    /// How it ended.
    pub end: End,
    /// The start of its standard output.
    pub stdout: String,
    /// The end of its standard error.
    pub stderr: String,
    /// Whether it read any of what was typed.
    pub has_read: bool,
    /// The files that it made or changed, by their paths from its folder.
    pub written: Vec<PathBuf>,
}

/// A program while it runs. Dropping it kills the program and all that it started.
pub struct Running {
    family: Family,
    keyboard: Option<PipeWriter>,
    /// Our own end of its input, in which stays what it does not read.
    unread: PipeReader,
    typed: usize,
    heard: Receiver<(usize, Vec<u8>)>,
    /// Standard output and standard error.
    streams: [Vec<u8>; 2],
    printed: u64,
    folder: PathBuf,
    files_before: Files,
    next_look: Instant,
    began: Instant,
    limits: RunLimits,
    stop: Stop,
    end: Option<End>,
    /// It is removed after the family has ended, since fields are dropped in order.
    confinement: Option<Confinement>,
}

impl Executable {
    /// Starts it with these arguments.
    ///
    /// # Errors
    /// If the system cannot start it.
    pub fn start(&self, arguments: &[&str], limits: RunLimits) -> io::Result<Running> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args(arguments).current_dir(&self.folder);
        command.env("TMPDIR", self.workspace.join(BUILT));
        // Java announces these on the console, and the program would get the blame.
        for variable in ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"] {
            command.env_remove(variable);
        }
        let confined =
            self.host.sandbox.as_ref().map(|sandbox| sandbox.confine_program(&mut command, &self.workspace));
        let confinement = confined.transpose()?;

        let ((unread, keyboard), (stdout, stdout_inlet), (stderr, stderr_inlet)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        command.stdin(unread.try_clone()?).stdout(stdout_inlet).stderr(stderr_inlet);
        let (sender, heard) = mpsc::sync_channel(4);
        listen(stdout, 0, sender.clone())?;
        listen(stderr, 1, sender)?;
        let (files_before, began) = (files(&self.folder), Instant::now());
        Ok(Running {
            family: Family::spawn(command, Some(MEMORY))?,
            keyboard: Some(keyboard),
            unread,
            typed: 0,
            heard,
            streams: Default::default(),
            printed: 0,
            folder: self.folder.clone(),
            files_before,
            next_look: began + TICK,
            began,
            limits,
            stop: self.host.stop.clone(),
            end: None,
            confinement,
        })
    }
}

/// Passes on what comes through `pipe`, on a thread of its own since Windows cannot poll a pipe.
fn listen(mut pipe: PipeReader, stream: usize, sender: SyncSender<(usize, Vec<u8>)>) -> io::Result<()> {
    let pass_on = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..count].into())).is_ok()
        {}
    };
    thread::Builder::new().name("program output".into()).spawn(pass_on).map(drop)
}

impl Running {
    /// Types `text`. All that is typed in one run must fit a pipe, which holds 4 KiB on every system.
    ///
    /// # Errors
    /// If the pipe fails.
    pub fn type_in(&mut self, text: &str) -> io::Result<()> {
        self.typed += text.len();
        self.keyboard.as_mut().map_or(Ok(()), |keyboard| keyboard.write_all(text.as_bytes()))
    }

    /// Ends its input.
    pub fn stop_typing(&mut self) {
        self.keyboard = None;
    }

    /// A line of its standard output, counting from 0. `None` if it ends without one, or `patience` is over first.
    pub fn line(&mut self, index: usize, patience: Duration) -> Option<String> {
        let asked = Instant::now();
        loop {
            let line = self.streams[0].split_inclusive(|&byte| byte == b'\n').nth(index);
            if let Some(line) = line.filter(|line| line.ends_with(b"\n") || self.end.is_some()) {
                return Some(String::from_utf8_lossy(line).trim_end().to_owned());
            }
            if self.end.is_some() || asked.elapsed() > patience {
                return None;
            }
            self.watch();
        }
    }

    /// Whether it has ended, or has passed a limit.
    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    /// Ends its input, and waits for its end.
    pub fn finish(mut self) -> Finished {
        self.stop_typing();
        let end = loop {
            match self.end.clone() {
                Some(end) => break end,
                None => self.watch(),
            }
        };
        drop(self.family);
        let left = io::copy(&mut self.unread, &mut io::sink()).unwrap_or_default();
        let is_new = |(path, state): &(PathBuf, _)| self.files_before.get(path) != Some(state);
        let written = files(&self.folder).into_iter().filter(is_new).map(|(path, _)| path).collect();
        let [stdout, stderr] = self.streams.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Finished { end, stdout, stderr, has_read: left < self.typed as u64, written }
    }

    /// Listens for a moment, and then looks whether the run is over.
    fn watch(&mut self) {
        if self.hear(TICK) == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(TICK / 5);
        }
        let mebibytes = self.limits.output >> 20;
        self.end = if self.stop.is_requested() {
            Some(End::Stopped)
        } else if let Some(ending) = self.family.ending() {
            let ended = Instant::now();
            while ended.elapsed() < LAST_WORDS && self.hear(LAST_WORDS).is_ok() {}
            Some(match (self.confinement.as_ref().and_then(Confinement::breach), ending.status.code()) {
                (Some(breach), _) => End::Crashed(breach.into()),
                // Windows reports a crash as a status with the top bit set.
                (None, Some(code)) if code >= -255 => End::Exited(code),
                _ => End::Crashed(ending.to_string()),
            })
        } else if self.printed > self.limits.output {
            Some(End::Crashed(format!(
                "it was stopped after printing more than {mebibytes} MiB; look for an endless loop"
            )))
        } else if self.has_filled_folder() {
            Some(End::Crashed(format!(
                "it was stopped after writing more than {mebibytes} MiB; look for an endless loop"
            )))
        } else {
            (self.began.elapsed() > self.limits.time).then_some(End::Late)
        };
    }

    fn hear(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        let (stream, bytes) = self.heard.recv_timeout(patience)?;
        self.printed += bytes.len() as u64;
        self.streams[stream].extend(bytes);
        let [stdout, stderr] = &mut self.streams;
        stdout.truncate(KEPT);
        stderr.drain(..stderr.len().saturating_sub(KEPT));
        Ok(())
    }

    fn has_filled_folder(&mut self) -> bool {
        let now = Instant::now();
        if now < self.next_look {
            return false;
        }
        let bytes = |files: &Files| files.values().map(|(length, _)| length).sum::<u64>();
        let added = bytes(&files(&self.folder)).saturating_sub(bytes(&self.files_before));
        // However many files there are, looking at them takes a small share of the time.
        self.next_look = Instant::now() + (4 * TICK).max(10 * now.elapsed());
        added > self.limits.output
    }
}

/// The length and the time of the last change of each plain file, by its path from a folder.
type Files = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

fn files(folder: &Path) -> Files {
    let (mut files, mut folders) = (Files::new(), vec![PathBuf::new()]);
    while let Some(within) = folders.pop() {
        for entry in fs::read_dir(folder.join(&within)).into_iter().flatten().flatten() {
            let path = within.join(entry.file_name());
            match entry.metadata() {
                Ok(kind) if kind.is_dir() => folders.push(path),
                Ok(kind) if kind.is_file() => drop(files.insert(path, (kind.len(), kind.modified().ok()))),
                _ => {}
            }
        }
    }
    files
}
