//! Finds a child's descendants on Linux, even those that have left its process group, as a daemon does with `setsid`.
//!
//! Each child gets a mark that all its descendants inherit, whatever their group, parent or environment: a random
//! value for the limit on file locks, which Linux keeps and shows but has not enforced since version 2.4.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, ptr};

use rustix::process::{Pid, Resource, Rlimit, Signal, getpgid, getrlimit, kill_process, prlimit, setrlimit};

/// Does what [`Descendants::kill_all`] does, for a guard whose host has died. `$1` is the mark.
pub(super) const KILL_SCRIPT: &str = r#"for _ in 1 2 3 4 5 6 7 8; do
    found=$(grep -ls "^Max file locks  *$1 " /proc/[0-9]*/limits); [ "$found" ] || break
    for file in $found; do file=${file%/*}; kill -s KILL "${file#/proc/}"; done
done"#;

/// A descendant may start another before it is killed.
const MOST_ROUNDS: usize = 8;
/// A search looks at every process of the machine, which takes longer than a quick agent's move. So the next one
/// waits this many times as long as the last one took.
const REST_FACTOR: u32 = 200;
const LONGEST_REST: Duration = Duration::from_millis(250);

pub(super) struct Descendants {
    mark: libc::rlim_t,
    /// Those that the last search found outside the child's group.
    outside: Vec<Pid>,
    next_search: Instant,
}

impl Descendants {
    pub(super) fn new() -> Descendants {
        // The top bits keep it apart from both small limits and "unlimited".
        let mark = (RandomState::new().hash_one(0) as libc::rlim_t >> 2) | (libc::RLIM_INFINITY / 4 + 1);
        Descendants { mark, outside: Vec::new(), next_search: Instant::now() }
    }

    pub(super) fn mark(&self) -> String {
        self.mark.to_string()
    }

    /// Where the hard limit forbids the mark, the child goes without.
    pub(super) fn put_mark_on(&self, command: &mut Command) {
        let limit = Rlimit { current: Some(self.mark as _), ..getrlimit(Resource::Locks) };
        // SAFETY: between fork and exec the closure makes one system call, on a value that it owns.
        unsafe { command.pre_exec(move || setrlimit(Resource::Locks, limit).or(Ok(()))) };
    }

    /// If we are ourselves some host's agent, our guard has that host's mark, and must outlive its kill.
    pub(super) fn take_mark_off(process: Pid) {
        let maximum = getrlimit(Resource::Locks).maximum;
        let _ = prlimit(Some(process), Resource::Locks, Rlimit { current: maximum, maximum });
    }

    /// Brings the list of those outside `group` up to date, if that is due.
    pub(super) fn search_outside(&mut self, group: Pid) {
        let began = Instant::now();
        if began >= self.next_search {
            self.outside = self.all().filter(|&id| getpgid(Some(id)) != Ok(group)).collect();
            self.next_search = began + (began.elapsed() * REST_FACTOR).min(LONGEST_REST);
        }
    }

    pub(super) fn signal_outside(&self, signal: Signal) {
        // One that has ended may have left its id to a stranger.
        for &id in self.outside.iter().filter(|&&id| self.has_mark(id)) {
            let _ = kill_process(id, signal);
        }
    }

    pub(super) fn kill_all(&self) {
        let mut killed = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let alive: Vec<Pid> = self.all().filter(|id| !killed.contains(id)).collect();
            if alive.is_empty() {
                return;
            }
            for id in alive {
                let _ = kill_process(id, Signal::KILL);
                killed.push(id);
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = Pid> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let processes = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        processes.filter(|&id| self.has_mark(id))
    }

    /// rustix cannot read another process's limit without also setting it.
    fn has_mark(&self, process: Pid) -> bool {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: null sets nothing, and the other pointer is to a live `rlimit`.
        unsafe { libc::prlimit(process.as_raw_pid(), libc::RLIMIT_LOCKS, ptr::null(), &mut limit) };
        limit.rlim_cur == self.mark
    }
}

/// The folder in /proc of each thread of `process`, of its children, of theirs, and so on.
pub(super) fn threads(process: Pid) -> Vec<PathBuf> {
    let (mut threads, mut processes) = (Vec::new(), vec![process.as_raw_pid().to_string()]);
    while let Some(process) = processes.pop() {
        for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            processes.extend(children.split_whitespace().map(str::to_owned));
            threads.push(thread.path());
        }
    }
    threads
}
