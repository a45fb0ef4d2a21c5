//! Finds the descendants that have left a child's process group, as a daemon does with `setsid`.
//!
//! Each child gets a mark that all its descendants inherit, whatever their group, parent or environment: a random
//! value for the limit on file locks, which Linux keeps and shows but has not enforced since version 2.4.

use std::hash::{BuildHasher, RandomState};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr;

/// Does what [`Mark::kill_all`] does, for a guard whose host has died. `$1` is the mark.
pub(super) const SWEEP: &str = r#"for _ in 1 2 3 4 5 6 7 8; do
    found=$(grep -ls "^Max file locks  *$1 " /proc/[0-9]*/limits); [ "$found" ] || break
    for file in $found; do file=${file%/*}; kill -s KILL "${file#/proc/}"; done
done"#;

/// A stray may start another before it is killed.
const MOST_SWEEPS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Mark(libc::rlim_t);

impl Mark {
    pub(super) fn new() -> Mark {
        // The top bits keep it apart from both small limits and "unlimited".
        Mark((RandomState::new().hash_one(0) as libc::rlim_t >> 2) | (libc::RLIM_INFINITY / 4 + 1))
    }

    pub(super) fn text(self) -> String {
        self.0.to_string()
    }

    /// Where the hard limit forbids the mark, the child goes without.
    pub(super) fn put_on(self, command: &mut Command) {
        // SAFETY: between fork and exec the closure makes only system calls, on values that it owns.
        unsafe {
            command.pre_exec(move || {
                set_limit(0, |_| self.0);
                Ok(())
            })
        };
    }

    /// If we are ourselves some host's agent, our guard must outlive that host's sweep to make its own.
    pub(super) fn take_off(process: libc::pid_t) {
        set_limit(process, |hard| hard);
    }

    pub(super) fn kill_all(self) {
        let mut killed = Vec::new();
        for _ in 0..MOST_SWEEPS {
            let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
            let is_stray = |id: &libc::pid_t| limit(*id).is_some_and(|limit| limit.rlim_cur == self.0);
            let strays: Vec<_> = processes.filter(is_stray).filter(|id| !killed.contains(id)).collect();
            if strays.is_empty() {
                return;
            }
            for id in strays {
                // SAFETY: the call takes no pointer, and the mark shows the process to be one of ours.
                unsafe { libc::kill(id, libc::SIGKILL) };
                killed.push(id);
            }
        }
    }
}

/// Process 0 is the caller.
fn limit(process: libc::pid_t) -> Option<libc::rlimit> {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: null sets nothing, and the other pointer is to a live `rlimit`.
    (unsafe { libc::prlimit(process, libc::RLIMIT_LOCKS, ptr::null(), &mut limit) } == 0).then_some(limit)
}

/// `soft` makes the soft limit from the hard one.
fn set_limit(process: libc::pid_t, soft: impl Fn(libc::rlim_t) -> libc::rlim_t) {
    if let Some(old) = limit(process) {
        let new = libc::rlimit { rlim_cur: soft(old.rlim_max), ..old };
        // SAFETY: one pointer is to a live `rlimit`, and null asks for nothing back.
        unsafe { libc::prlimit(process, libc::RLIMIT_LOCKS, &new, ptr::null_mut()) };
    }
}
