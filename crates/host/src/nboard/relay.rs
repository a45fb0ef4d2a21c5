//! Lets a search write to an output that must stay on its own thread.
//!
//! A report may come from any thread of an agent, so the server runs on another, and the caller's does the writing.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

/// Deep searches recurse further than a default stack allows.
const STACK: usize = 32 << 20;

/// Each write waits for its outcome, and is flushed.
pub(super) struct Relay {
    texts: Sender<Vec<u8>>,
    outcomes: Receiver<io::Result<()>>,
}

/// Runs `work` on a thread of its own, and passes what it writes on to `output`.
pub(super) fn relayed<T: Send>(
    mut output: impl Write,
    work: impl FnOnce(Relay) -> T + Send,
) -> io::Result<T> {
    let ((texts, written), (answers, outcomes)) = (channel(), channel());
    thread::scope(|scope| {
        let relay = Relay { texts, outcomes };
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || work(relay))?;
        for text in written {
            let _ = answers.send(output.write_all(&text).and_then(|()| output.flush()));
        }
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.texts.send(bytes.to_vec()).ok().and_then(|()| self.outcomes.recv().ok());
        outcome.unwrap_or_else(|| Err(io::ErrorKind::BrokenPipe.into())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
