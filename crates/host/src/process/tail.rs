//! The end of what a process printed, kept for the message about its failure.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use crate::lines::excerpt;

const KEPT_LINES: usize = 20;
/// Longer lines are kept, and echoed, in pieces.
const PIECE: u64 = 4096;
const SHOWN_CHARACTERS: usize = 200;
/// The pipe ends with the process, unless a descendant has left the process group.
const LAST_WORDS: Duration = Duration::from_millis(250);
/// What a label starts with. No program prints it by chance.
const LABEL: &[u8] = b"\0\x1elabel ";

pub(super) struct Tail {
    /// If lines are echoed, our own way into the pipe.
    inlet: Option<PipeWriter>,
    log: Arc<Log>,
    drained: mpsc::Receiver<()>,
}

struct Log {
    lines: Mutex<VecDeque<Vec<u8>>>,
    echo: Option<String>,
    /// What stands before each echoed line.
    label: Mutex<String>,
}

impl Tail {
    /// Reads `pipe` to its end on a thread of its own, so that the writer never waits. With `echo`, lines also
    /// go to our standard error under that name.
    pub(super) fn drain(
        pipe: impl Read + Send + 'static,
        echo: Option<(&str, PipeWriter)>,
    ) -> io::Result<Tail> {
        let (name, inlet) = echo.unzip();
        let log =
            Arc::new(Log { lines: Mutex::default(), echo: name.map(str::to_owned), label: Mutex::default() });
        let (done, drained) = mpsc::channel();
        let shared = Arc::clone(&log);
        std::thread::Builder::new().name("agent output".into()).spawn(move || {
            let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
            while let Ok(1..) = pipe.by_ref().take(PIECE).read_until(b'\n', &mut line) {
                shared.hear(&line);
                line.clear();
            }
            drop(done);
        })?;
        Ok(Tail { inlet, log, drained })
    }

    /// The label goes through the pipe, so it takes effect after all that the process has printed, however far
    /// behind the reader is.
    pub(super) fn label(&mut self, text: impl FnOnce() -> String) {
        if let Some(inlet) = &mut self.inlet {
            let _ = inlet.write_all(&[LABEL, text().as_bytes(), b"\n"].concat());
        }
    }

    pub(super) fn add_line(&self, line: &str) {
        self.log.add(line.as_bytes());
    }

    /// The last lines of a process that has been killed.
    pub(super) fn last_lines(self) -> Vec<String> {
        drop(self.inlet);
        let _ = self.drained.recv_timeout(LAST_WORDS);
        let lines = self.log.lines();
        lines.iter().map(|line| excerpt(String::from_utf8_lossy(line).trim_end(), SHOWN_CHARACTERS)).collect()
    }
}

impl Log {
    fn lines(&self) -> MutexGuard<'_, VecDeque<Vec<u8>>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A line from the pipe. A label may follow text that has no line end.
    fn hear(&self, line: &[u8]) {
        let start =
            self.echo.as_ref().and_then(|_| line.windows(LABEL.len()).position(|bytes| bytes == LABEL));
        let Some(start) = start else { return self.add(line) };
        if start > 0 {
            self.add(&line[..start]);
        }
        let label = String::from_utf8_lossy(&line[start + LABEL.len()..]).replace(char::is_control, "");
        *self.label.lock().unwrap_or_else(PoisonError::into_inner) = label;
    }

    fn add(&self, line: &[u8]) {
        if let Some(name) = &self.echo {
            let label = self.label.lock().unwrap_or_else(PoisonError::into_inner);
            let text =
                format!("{label}[{name}] {}\n", excerpt(&String::from_utf8_lossy(line), PIECE as usize));
            let _ = io::stderr().write_all(text.as_bytes());
        }
        if line.trim_ascii().is_empty() {
            return;
        }
        let mut lines = self.lines();
        let mut kept =
            if lines.len() == KEPT_LINES { lines.pop_front().unwrap_or_default() } else { Vec::new() };
        kept.clear();
        kept.extend_from_slice(line);
        lines.push_back(kept);
    }
}
