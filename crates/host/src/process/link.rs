use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use super::Process;
use super::stopwatch::Stopwatch;
use super::system::Writer;

/// Why a [`Link`] gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Break {
    Late,
    Closed,
    Cancelled,
}

/// A process's input and output for one exchange. Every read and write ends when its time is up.
pub(crate) struct Link<'a> {
    process: &'a mut Process,
    stopwatch: Stopwatch,
    free: Duration,
    overdue: bool,
    cancelled: &'a dyn Fn() -> bool,
    broken: Option<Break>,
}

impl<'a> Link<'a> {
    /// The process has `time`, after some that is `free`. `is_timed` says that it is a game's time control, and not
    /// only a guard against a hang.
    pub(crate) fn new(
        process: &'a mut Process,
        free: Duration,
        time: Duration,
        is_timed: bool,
        cancelled: &'a dyn Fn() -> bool,
    ) -> Link<'a> {
        let stopwatch = Stopwatch::start(free.saturating_add(time), is_timed);
        process.resume();
        Link { process, stopwatch, free, overdue: false, cancelled, broken: None }
    }

    /// The time that the process has had, without what the machine kept from it.
    pub(crate) fn time_taken(&mut self) -> Duration {
        self.stopwatch.stop(&self.process.family).saturating_sub(self.free)
    }

    /// Whether the process is known to have read all that was sent to it.
    pub(crate) fn has_read_all(&self) -> bool {
        self.process.input.as_ref().is_some_and(Writer::is_empty)
    }

    /// The cause of the last failed read or write.
    pub(crate) fn broken(&self) -> Option<Break> {
        self.broken
    }

    /// Keeps a line that is no part of the protocol with the rest of what the process printed.
    pub(crate) fn overhear(&mut self, line: &str) {
        self.process.tail.add_line(line);
    }

    /// Sets what stands before each line that the process prints from here on, if its lines are echoed.
    pub(crate) fn label(&mut self, text: impl FnOnce() -> String) {
        self.process.tail.label(text);
    }

    /// Repeats `attempt`, which waits for the time that it is given, until it moves some bytes.
    fn persist(
        &mut self,
        mut attempt: impl FnMut(&mut Process, Duration) -> io::Result<Option<usize>>,
    ) -> io::Result<usize> {
        let mut gone = false;
        let cause = loop {
            if (self.cancelled)() {
                break Break::Cancelled;
            }
            if self.overdue {
                break Break::Late;
            }
            // One more look follows the deadline: an answer may have come while we were not running.
            let wait = self.stopwatch.next_wait(&self.process.family);
            self.overdue = wait.is_zero();
            match attempt(self.process, wait) {
                Ok(Some(count @ 1..)) => return Ok(count),
                // The pipe stays open after an exit if a child of the process has inherited it.
                Ok(None) if !gone => gone = self.process.family.ending().is_some(),
                _ => break Break::Closed,
            }
        };
        self.broken = Some(cause);
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

impl BufRead for Link<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.process.unread.is_empty() {
            let count = self.persist(|process, time| process.output.read(&mut process.buffer, time))?;
            self.process.unread = 0..count;
        }
        Ok(&self.process.buffer[self.process.unread.clone()])
    }

    fn consume(&mut self, count: usize) {
        self.process.unread.start += count;
    }
}

impl Read for Link<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl Write for Link<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.persist(|process, time| {
            process.input.as_mut().map_or(Ok(Some(0)), |input| input.write(bytes, time))
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
