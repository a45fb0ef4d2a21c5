//! Reads commands ahead of the server, so that a search can be stopped.

use std::io::{self, BufRead};
use std::sync::mpsc;
use std::time::Duration;

use reversi_engine::Stop;

use crate::lines::read_command;

/// How many commands may wait while the agent thinks.
const BACKLOG: usize = 256;
/// How long a command may still take once the session is to end. A script that is piped in has ended before its
/// first search begins, and its quick answers should not be lost.
const GRACE: Duration = Duration::from_millis(500);

/// A line, or why it was skipped.
pub(super) type Line = Result<String, String>;

/// The commands up to `quit` or the end of the input, each with the signal to stop thinking about it.
pub(super) struct Commands {
    lines: mpsc::Receiver<(io::Result<Line>, Stop)>,
    /// Tells the reader that the server is not stuck in a search.
    progress: mpsc::SyncSender<()>,
    abandoned: Stop,
}

impl Commands {
    pub(super) fn listen(mut input: impl BufRead + Send + 'static) -> io::Result<Commands> {
        let ((sender, lines), (progress, steps)) = (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(1));
        let commands = Commands { lines, progress, abandoned: Stop::new() };
        let abandoned = commands.abandoned.clone();
        std::thread::Builder::new().name("nboard input".into()).spawn(move || {
            let mut stop = Stop::new();
            while let Some(line) = read_command(&mut input).transpose() {
                match line.as_ref().map(|line| line.as_ref().map(|line| line.split_whitespace().next())) {
                    Ok(Ok(Some("quit"))) => break,
                    Ok(Ok(Some("ping"))) => std::mem::take(&mut stop).request(),
                    _ => {}
                }
                let has_failed = line.is_err();
                if sender.send((line, stop.clone())).is_err() || has_failed {
                    break;
                }
            }
            drop(sender);
            while steps.recv_timeout(GRACE).is_ok() {}
            abandoned.request();
            stop.request();
        })?;
        Ok(commands)
    }
}

impl Iterator for Commands {
    type Item = (io::Result<Line>, Stop);

    fn next(&mut self) -> Option<Self::Item> {
        let _ = self.progress.try_send(());
        self.lines.recv().ok().filter(|_| !self.abandoned.is_requested())
    }
}
