//! Process groups and pipes with a time-out, on Unix.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::Ending;
#[cfg(target_os = "linux")]
use super::descendants::{self, Descendants};

/// A child and all its descendants, which are suspended together and end together.
pub(crate) struct Family {
    child: Child,
    ending: Option<Ending>,
    /// When it started.
    memory_kills: Option<u64>,
    /// Gone once the child has ended, since its id may then pass to a stranger.
    group: Option<Group>,
}

impl Family {
    pub(crate) fn spawn(mut command: Command, memory: Option<u64>) -> io::Result<Family> {
        allow_many_pipes();
        if memory.is_some() {
            let limit = Rlimit { current: memory, maximum: memory };
            // SAFETY: between fork and exec the closure makes one system call, on a value that it owns. If the call
            // fails, a lower limit is already in force, or the system has none.
            unsafe { command.pre_exec(move || setrlimit(Resource::Data, limit).or(Ok(()))) };
        }
        let (memory_kills, mut group) = (memory_kills(), Group::new()?);
        Ok(Family { child: group.spawn(command)?, ending: None, memory_kills, group: Some(group) })
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    /// How the child ended, if it has. The rest of the family is then killed.
    pub(crate) fn ending(&mut self) -> Option<Ending> {
        if self.ending.is_none() {
            let (id, mut status) = (self.child.id() as libc::pid_t, 0);
            // SAFETY: `rusage` is plain integers. The child is ours, and `ending` keeps it from a second wait. No
            // wait in rustix or std tells the peak of memory.
            let usage = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::wait4(id, &mut status, libc::WNOHANG, &mut usage) == id).then_some(usage)
            }?;
            self.group = None;
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            let peak_memory = Some(usage.ru_maxrss as u64 * unit);
            let status = ExitStatus::from_raw(status);
            let was_out_of_memory = status.signal() == Some(libc::SIGKILL)
                && self.memory_kills.is_some_and(|before| memory_kills() > Some(before));
            self.ending = Some(Ending { status, peak_memory, was_out_of_memory });
        }
        self.ending
    }

    pub(super) fn suspend(&mut self) {
        self.group.iter_mut().for_each(|group| group.signal(Signal::STOP));
    }

    pub(super) fn resume(&mut self) {
        self.group.iter_mut().for_each(|group| group.signal(Signal::CONT));
    }

    /// The folders in which the system describes its threads.
    #[cfg(target_os = "linux")]
    pub(super) fn threads(&self) -> Vec<PathBuf> {
        self.group.iter().flat_map(|group| group.leader).flat_map(descendants::threads).collect()
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn threads(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if let Some(group) = self.group.take() {
            drop(group);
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
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

/// Each process takes four descriptors, and many threads with many agents need more than the usual 256 or 1024.
fn allow_many_pipes() {
    /// The most that macOS grants.
    const WANTED: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(WANTED).min(WANTED);
    if limit.current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), ..limit });
    }
}

/// A child's process group, which is killed on drop. It also keeps the terminal's Ctrl-C from the child, so that we
/// decide how that ends.
struct Group {
    leader: Option<Pid>,
    /// A shell that reads the group's id, and kills the group when its input ends. The system sees to that even if
    /// we are killed outright. It stays outside the group, so that it is never suspended.
    guard: Child,
    /// Other systems show no mark that would give away a descendant outside the group.
    #[cfg(target_os = "linux")]
    descendants: Descendants,
}

impl Group {
    #[cfg(target_os = "linux")]
    fn new() -> io::Result<Group> {
        let descendants = Descendants::new();
        let guard = Group::guard(descendants::KILL_SCRIPT, &descendants.mark())?;
        Descendants::take_mark_off(Pid::from_child(&guard));
        Ok(Group { leader: None, guard, descendants })
    }

    #[cfg(not(target_os = "linux"))]
    fn new() -> io::Result<Group> {
        Ok(Group { leader: None, guard: Group::guard("", "")? })
    }

    fn guard(afterwards: &str, argument: &str) -> io::Result<Child> {
        let script = format!(
            "trap '' HUP INT TERM; read -r group && {{ read -r _; kill -KILL \"-$group\"; }}\n{afterwards}"
        );
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", &script, "guard", argument]).env_clear().process_group(0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    /// Starts the group's leader.
    fn spawn(&mut self, mut command: Command) -> io::Result<Child> {
        #[cfg(target_os = "linux")]
        self.descendants.put_mark_on(&mut command);
        let child = command.process_group(0).spawn()?;
        self.leader = Some(Pid::from_child(&child));
        if let Some(guard) = &mut self.guard.stdin {
            // If someone has killed the guard, the drop is still there to end the group.
            let _ = guard.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok(child)
    }

    fn signal(&mut self, signal: Signal) {
        let Some(leader) = self.leader else { return };
        let _ = kill_process_group(leader, signal);
        #[cfg(target_os = "linux")]
        {
            if signal == Signal::STOP {
                self.descendants.search_outside(leader);
            }
            self.descendants.signal_outside(signal);
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        #[cfg(target_os = "linux")]
        self.descendants.kill_all();
        let _ = self.guard.kill();
        let _ = self.guard.wait();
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
        wait(&self.0, PollFlags::IN, time);
        progress(self.0.read(buffer))
    }
}

/// The writing end of a pipe.
pub(super) struct Writer(File);

impl Writer {
    pub(super) fn new(pipe: impl Into<OwnedFd>) -> io::Result<Writer> {
        without_blocking(pipe.into()).map(Writer)
    }

    /// Whether all has been read. Only Linux tells that at this end.
    pub(super) fn is_empty(&self) -> bool {
        cfg!(target_os = "linux") && rustix::io::ioctl_fionread(&self.0) == Ok(0)
    }

    /// Writes what fits now. If nothing does, it waits up to `time` for room and returns `None`.
    pub(super) fn write(&mut self, bytes: &[u8], time: Duration) -> io::Result<Option<usize>> {
        let written = progress(self.0.write(bytes))?;
        if written.is_none() {
            wait(&self.0, PollFlags::OUT, time);
        }
        Ok(written)
    }
}

fn without_blocking(pipe: OwnedFd) -> io::Result<File> {
    rustix::io::ioctl_fionbio(&pipe, true)?;
    Ok(pipe.into())
}

/// Returns when `pipe` is ready, or after `time`. The read or write that follows reports any error.
fn wait(pipe: &File, events: PollFlags, time: Duration) {
    let _ = poll(&mut [PollFd::new(pipe, events)], time.try_into().ok().as_ref());
}

fn progress(result: io::Result<usize>) -> io::Result<Option<usize>> {
    match result {
        Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}
