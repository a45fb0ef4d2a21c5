//! The system calls that reach past Landlock, as a classic BPF program that answers them in the kernel's place.

use std::io;
use std::mem::offset_of;

use libc::{c_long, seccomp_data, sock_filter};

/// Landlock's rules for TCP miss multipath TCP, UDP, and the Unix sockets of services such as Docker and D-Bus, so
/// there is no socket at all. io_uring would open one unseen. A process that left its group would outlive its kill.
const REFUSED: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_setsid,
    libc::SYS_setpgid,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
];

/// These could slow down or end an opponent. They are allowed for process 0, which is the caller.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

/// Each with the place of the mode among its arguments. The last is fchmodat2.
const CHMODS: &[(c_long, usize)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    (452, 2),
];

/// Landlock does not guard a file's mode, owner, times or attributes. Copying a file sets them, so these calls
/// succeed, and do nothing. The last three are setxattrat, removexattrat and file_setattr.
const IGNORED: &[c_long] = &[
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
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    463,
    466,
    469,
];

/// AUDIT_ARCH_X86_64 or AUDIT_ARCH_AARCH64. A 32-bit call has other numbers, and is refused whatever it is.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };
/// So are the calls of x32, which begin here.
const FIRST_X32_CALL: u32 = 0x4000_0000;

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EACCES as u32;
const IGNORE: u32 = libc::SECCOMP_RET_ERRNO;

pub(super) struct Filter(Vec<sock_filter>);

impl Filter {
    /// A linker makes its program executable with chmod 755, so a build may do that much.
    pub(super) fn new(is_build: bool) -> Filter {
        let mut filter = Filter(vec![
            load(offset_of!(seccomp_data, arch)),
            jump(libc::BPF_JEQ, ARCHITECTURE, 1, 0),
            answer(REFUSE),
            load(offset_of!(seccomp_data, nr)),
            jump(libc::BPF_JGE, FIRST_X32_CALL, 0, 1),
            answer(REFUSE),
        ]);
        REFUSED.iter().for_each(|&call| filter.add(call, REFUSE, None));
        ONLY_ON_ITSELF.iter().for_each(|&call| filter.add(call, REFUSE, Some((0, 0))));
        CHMODS.iter().for_each(|&(call, mode)| filter.add(call, IGNORE, is_build.then_some((mode, 0o755))));
        IGNORED.iter().for_each(|&call| filter.add(call, IGNORE, None));
        filter.0.push(answer(ALLOW));
        filter
    }

    /// Gives `call` this answer, `unless` the argument at some place has some value.
    fn add(&mut self, call: c_long, verdict: u32, unless: Option<(usize, u32)>) {
        let exception = unless.map(|(place, value)| {
            let argument = offset_of!(seccomp_data, args) + place * size_of::<u64>();
            [load(argument), jump(libc::BPF_JEQ, value, 0, 1), answer(ALLOW)]
        });
        let body: Vec<_> = exception.into_iter().flatten().chain([answer(verdict)]).collect();
        self.0.push(jump(libc::BPF_JEQ, call as u32, 0, body.len() as u8));
        self.0.extend(body);
    }

    /// Binds this thread and all that it starts, for good.
    pub(super) fn install(&self) -> io::Result<()> {
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_ptr().cast_mut() };
        // SAFETY: the kernel only reads the program, which is as long as it says.
        match unsafe {
            libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER as libc::c_ulong, &program)
        } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

fn load(offset: usize) -> sock_filter {
    sock_filter { code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16, jt: 0, jf: 0, k: offset as u32 }
}

/// Compares what was loaded with `value`, and skips so many instructions.
fn jump(comparison: u32, value: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter {
        code: (libc::BPF_JMP | comparison | libc::BPF_K) as u16,
        jt: if_true,
        jf: if_false,
        k: value,
    }
}

fn answer(verdict: u32) -> sock_filter {
    sock_filter { code: (libc::BPF_RET | libc::BPF_K) as u16, jt: 0, jf: 0, k: verdict }
}
