//! The system calls that reach past Landlock. A seccomp filter answers them in the kernel's place.

use std::collections::BTreeMap;
use std::io;

use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const REFUSED: &[c_long] = &[
    // Landlock's rules for TCP miss multipath TCP, UDP, and the Unix sockets of services such as Docker and D-Bus.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    // It would make any call unseen.
    libc::SYS_io_uring_setup,
    // A process that left its group would escape the watchdog, and outlive its kill.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    // These tell the names of the files in any folder.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_mark,
    // Keys, queues and System V's objects are shared by all of a user's processes, and outlive them.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmget,
    libc::SYS_shmctl,
    libc::SYS_shmat,
];

/// These could slow down or end an opponent. They are allowed for process 0, which is the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

/// Each names its target first.
const SIGNALS: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// Landlock does not guard a file's mode, owner, times or attributes. Copying a file sets them, so these calls
/// succeed, and do nothing. The last four are fchmodat2, setxattrat, removexattrat and file_setattr.
const IGNORED: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    452,
    463,
    466,
    469,
];

/// The requests of `ioctl` that only ask, or change only the caller's descriptor. Others set a file's attributes.
const HARMLESS_REQUESTS: [u64; 5] =
    [libc::TCGETS as _, libc::FIONREAD as _, libc::FIONBIO as _, libc::FIOCLEX as _, libc::FIONCLEX as _];

/// The commands of `fcntl` that have a signal sent to another process, or make others wait to open a file.
/// 15 is F_SETOWN_EX.
const REFUSED_COMMANDS: [c_int; 3] = [libc::F_SETOWN, 15, libc::F_SETLEASE];

/// On x86-64 each call has a twin for the x32 ABI, with this bit set.
const X32: c_long = 0x4000_0000;
/// The twins that have numbers of their own.
const ONLY_X32: std::ops::RangeInclusive<c_long> = 512..=547;

/// Stands for the id of the confined process, which is not known until it has been forked.
const OWN_ID: u32 = 0x7fff_fffe;

/// The calls that get one answer. Each gets it if any of its rules holds, or always if it has none.
#[derive(Default)]
struct Calls(BTreeMap<c_long, Vec<SeccompRule>>);

impl Calls {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Adds a rule that holds if all of `tests` do. Each compares the argument at some place with a value.
    fn when(&mut self, call: c_long, tests: &[(u8, SeccompCmpOp, u64)]) -> Result<(), BackendError> {
        let condition = |(place, comparison, value): &(u8, SeccompCmpOp, u64)| {
            SeccompCondition::new(*place, SeccompCmpArgLen::Dword, comparison.clone(), *value)
        };
        let rule = SeccompRule::new(tests.iter().map(condition).collect::<Result<_, _>>()?)?;
        self.0.entry(call).or_default().push(rule);
        Ok(())
    }

    fn answered(mut self, error: c_int) -> Result<BpfProgram, BackendError> {
        if cfg!(target_arch = "x86_64") {
            self.always(&Vec::from_iter(self.0.keys().map(|call| call | X32)));
        }
        let (answer, machine) = (SeccompAction::Errno(error as u32), std::env::consts::ARCH.try_into()?);
        SeccompFilter::new(self.0, SeccompAction::Allow, answer, machine)?.try_into()
    }
}

fn refused(guards_signals: bool) -> Result<Calls, BackendError> {
    let mut calls = Calls::default();
    calls.always(REFUSED);
    calls.always(&Vec::from_iter(ONLY_X32.map(|call| call | X32)));
    for &call in ONLY_ON_ITSELF {
        calls.when(call, &[(0, Ne, 0)])?;
    }
    for command in REFUSED_COMMANDS {
        calls.when(libc::SYS_fcntl, &[(1, Eq, command as u64)])?;
    }
    // A connected pair is only a pipe, but a datagram can be sent to any socket that has a name.
    calls.when(libc::SYS_socketpair, &[(0, Ne, libc::AF_UNIX as u64)])?;
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        calls.when(libc::SYS_socketpair, &[(1, MaskedEq(0xf), kind as u64)])?;
    }
    // The watchdog must be able to see a process's open files, and to list and remove its folders.
    calls.when(libc::SYS_prctl, &[(0, Eq, libc::PR_SET_DUMPABLE as u64)])?;
    for right in [0o400, 0o200, 0o100] {
        #[cfg(target_arch = "x86_64")]
        calls.when(libc::SYS_mkdir, &[(1, MaskedEq(right), 0)])?;
        calls.when(libc::SYS_mkdirat, &[(2, MaskedEq(right), 0)])?;
        calls.when(libc::SYS_umask, &[(0, MaskedEq(right), right)])?;
    }
    if guards_signals {
        calls.always(&[libc::SYS_pidfd_send_signal]);
        // `abort` and `raise` signal their own process.
        for &call in SIGNALS {
            calls.when(call, &[(0, Ne, OWN_ID.into())])?;
        }
    }
    Ok(calls)
}

/// Programs do without these, as they must on many file systems.
fn unsupported() -> Result<Calls, BackendError> {
    let mut calls = Calls::default();
    // It could fill a disk between two looks of the watchdog.
    calls.always(&[libc::SYS_fallocate]);
    calls.when(libc::SYS_ioctl, &HARMLESS_REQUESTS.map(|request| (1, Ne, request)))?;
    Ok(calls)
}

/// A program for each answer. A 32-bit call has other numbers, and ends its process whatever it is.
pub(super) struct Filter([BpfProgram; 3]);

impl Filter {
    /// It `guards_signals` where Landlock is too old to.
    pub(super) fn new(guards_signals: bool) -> Result<Filter, BackendError> {
        let mut ignored = Calls::default();
        ignored.always(IGNORED);
        Ok(Filter([
            refused(guards_signals)?.answered(libc::EACCES)?,
            unsupported()?.answered(libc::EOPNOTSUPP)?,
            ignored.answered(0)?,
        ]))
    }

    /// Binds this thread and all that it starts, for good. It allocates nothing.
    pub(super) fn install(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().flatten().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        self.0.iter().try_for_each(|program| {
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())
        })
    }
}
