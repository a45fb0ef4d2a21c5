//! Process groups and pipes with a time-out, on Unix.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::Ending;
#[cfg(target_os = "linux")]
use super::strays::{self, Mark};

/// Leads the group and kills it when its input ends, which the system sees to even if we are killed outright.
fn guard_script(sweep: &str) -> String {
    format!("trap '' HUP INT TERM; read -r _\n{sweep}\nkill -s KILL 0")
}

/// A child and all its descendants, which end together.
pub(super) struct Family {
    child: Child,
    ending: Option<Ending>,
    /// When it started.
    memory_kills: Option<u64>,
    group: Group,
}

impl Family {
    pub(super) fn spawn(mut command: Command, memory: Option<u64>) -> io::Result<Family> {
        allow_many_pipes();
        let group = Group::new()?;
        command.process_group(group.id());
        #[cfg(target_os = "linux")]
        group.mark.put_on(&mut command);
        if let Some(bytes) = memory {
            let limit = libc::rlimit { rlim_cur: bytes as libc::rlim_t, rlim_max: bytes as libc::rlim_t };
            // SAFETY: between fork and exec the closure makes one system call, on a value that it owns. If the call
            // fails, a lower limit is already in force, or the system has none.
            unsafe {
                command.pre_exec(move || {
                    libc::setrlimit(libc::RLIMIT_DATA, &limit);
                    Ok(())
                })
            };
        }
        Ok(Family { memory_kills: memory_kills(), child: command.spawn()?, ending: None, group })
    }

    pub(super) fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    /// How the child ended, if it has.
    pub(super) fn ending(&mut self) -> Option<Ending> {
        if self.ending.is_none() {
            let (id, mut status) = (self.child.id() as libc::pid_t, 0);
            // SAFETY: `rusage` is plain integers. The child is ours, and `ending` keeps it from a second wait.
            let usage = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(id, &mut status, libc::WNOHANG, &mut usage) == id).then_some(usage)
            }?;
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            let peak_memory = Some(usage.ru_maxrss as u64 * unit);
            let status = ExitStatus::from_raw(status);
            let was_out_of_memory = status.signal() == Some(libc::SIGKILL)
                && self.memory_kills.is_some_and(|before| memory_kills() > Some(before));
            self.ending = Some(Ending { status, peak_memory, was_out_of_memory });
        }
        self.ending
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.group.kill();
        if self.ending.is_none() {
            // The child may have left the group.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// How many processes Linux has killed for want of memory, in the machine or in a control group.
fn memory_kills() -> Option<u64> {
    let counters = std::fs::read_to_string("/proc/vmstat").ok()?;
    counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok())
}

/// The bytes that `ulimit` leaves to us, and so to each child.
pub(crate) fn inherited_memory_limit() -> Option<u64> {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the pointer is to a live `rlimit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur
    });
    limits.into_iter().filter(|&limit| limit != libc::RLIM_INFINITY).min().map(|limit| limit as _)
}

/// Each process takes four descriptors, and many threads with many agents need more than the usual 256 or 1024.
fn allow_many_pipes() {
    /// The most that macOS grants.
    const WANTED: libc::rlim_t = 10_240;
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls take a pointer to a live `rlimit`.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0
            && limit.rlim_cur < WANTED.min(limit.rlim_max)
        {
            libc::setrlimit(
                libc::RLIMIT_NOFILE,
                &libc::rlimit { rlim_cur: WANTED.min(limit.rlim_max), ..limit },
            );
        }
    }
}

/// A process group of its own also keeps the terminal's Ctrl-C from the child, so that we decide how it ends.
struct Group {
    guard: Child,
    #[cfg(target_os = "linux")]
    mark: Mark,
}

impl Group {
    #[cfg(target_os = "linux")]
    fn new() -> io::Result<Group> {
        let mark = Mark::new();
        let group = Group { guard: Group::guard(strays::SWEEP, &mark.text())?, mark };
        Mark::take_off(group.id());
        Ok(group)
    }

    /// Other systems show no mark that would give away a descendant outside the group.
    #[cfg(not(target_os = "linux"))]
    fn new() -> io::Result<Group> {
        Ok(Group { guard: Group::guard("", "")? })
    }

    fn guard(sweep: &str, argument: &str) -> io::Result<Child> {
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", &guard_script(sweep), "guard", argument]).env_clear().process_group(0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    fn id(&self) -> libc::pid_t {
        self.guard.id() as libc::pid_t
    }

    fn kill(&self) {
        // SAFETY: the guard is not waited for until the drop, so its id names this group and no other.
        unsafe { libc::killpg(self.id(), libc::SIGKILL) };
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
        let _ = self.guard.wait();
        #[cfg(target_os = "linux")]
        self.mark.kill_all();
    }
}

/// Whether it died of a signal that others send, and not of one that its own code causes.
pub(super) fn was_killed(status: ExitStatus) -> bool {
    use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    matches!(
        status.signal(),
        Some(SIGHUP | SIGINT | SIGKILL | SIGQUIT | SIGTERM | SIGUSR1 | SIGUSR2 | SIGXCPU)
    )
}

pub(super) fn cause_of_death(status: ExitStatus) -> Option<&'static str> {
    Some(match status.signal()? {
        libc::SIGSEGV => "a segmentation fault (SIGSEGV)",
        libc::SIGBUS => "a bus error (SIGBUS)",
        libc::SIGABRT => "an abort (SIGABRT)",
        libc::SIGFPE => "an arithmetic error, such as a division by zero (SIGFPE)",
        libc::SIGILL => "an illegal instruction (SIGILL)",
        _ => return None,
    })
}

/// The reading end of a pipe.
pub(crate) struct Reader(File);

impl Reader {
    pub(crate) fn new(pipe: impl Into<OwnedFd>) -> io::Result<Reader> {
        without_blocking(pipe.into()).map(Reader)
    }

    /// Reads what comes within `time`: `None` if nothing does, and 0 bytes at the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8], time: Duration) -> io::Result<Option<usize>> {
        wait(&self.0, libc::POLLIN, time);
        progress(self.0.read(buffer))
    }
}

/// The writing end of a pipe.
pub(super) struct Writer(File);

impl Writer {
    pub(super) fn new(pipe: impl Into<OwnedFd>) -> io::Result<Writer> {
        without_blocking(pipe.into()).map(Writer)
    }

    /// Writes what fits now. If nothing does, it waits up to `time` for room and returns `None`.
    pub(super) fn write(&mut self, bytes: &[u8], time: Duration) -> io::Result<Option<usize>> {
        let written = progress(self.0.write(bytes))?;
        if written.is_none() {
            wait(&self.0, libc::POLLOUT, time);
        }
        Ok(written)
    }
}

fn without_blocking(pipe: OwnedFd) -> io::Result<File> {
    // SAFETY: the descriptor is open, and the call takes no pointer.
    match unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(pipe.into()),
    }
}

/// Returns when `pipe` is ready, or after `time`. The read or write that follows reports any error.
fn wait(pipe: &File, events: libc::c_short, time: Duration) {
    let mut watched = libc::pollfd { fd: pipe.as_raw_fd(), events, revents: 0 };
    let milliseconds = time.as_micros().div_ceil(1000).try_into().unwrap_or(libc::c_int::MAX);
    // SAFETY: the pointer is to one live `pollfd`.
    unsafe { libc::poll(&mut watched, 1, milliseconds) };
}

fn progress(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
