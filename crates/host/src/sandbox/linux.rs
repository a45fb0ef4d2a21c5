//! Landlock guards files, TCP and signals. A seccomp filter closes the ways round it.

#[path = "seccomp.rs"]
mod seccomp;

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

/// The first version of Landlock that keeps signals in.
const NEEDED: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// An endless loop that writes a log ends here, and not when the disk is full.
const LARGEST_FILE: libc::rlim_t = 1 << 30;

pub(super) fn probe() -> Result<(), &'static str> {
    forbid_all().map(drop).map_err(|_| "that takes Linux 6.12 or later, with Landlock turned on")
}

fn forbid_all() -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = ruleset.handle_access(AccessFs::from_all(NEEDED))?;
    ruleset.handle_access(AccessNet::from_all(NEEDED))?.scope(Scope::from_all(NEEDED))?.create()
}

/// Makes `command` give up all but reading `readable`, and writing in `scratch` and in the folder of a `build`.
pub(super) fn confine(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
    build: Option<&Path>,
) -> io::Result<()> {
    let rules = || {
        let plain_files = AccessFs::from_all(NEEDED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        forbid_all()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEEDED)))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules(build.into_iter().chain([scratch]), plain_files))
    };
    let mut rules = Some(rules().map_err(io::Error::other)?);
    let filter = seccomp::Filter::new(build.is_some());
    // SAFETY: between fork and exec the closure allocates nothing, and makes only system calls on values that it
    // owns. If a limit cannot be set, a lower one is in force already.
    unsafe {
        command.pre_exec(move || {
            libc::umask(0o022);
            libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            libc::setrlimit(
                libc::RLIMIT_FSIZE,
                &libc::rlimit { rlim_cur: LARGEST_FILE, rlim_max: LARGEST_FILE },
            );
            match rules.take().map(RulesetCreated::restrict_self) {
                Some(Ok(_)) => drop_capabilities().and_then(|()| filter.install()),
                _ => Err(io::Error::last_os_error()),
            }
        })
    };
    Ok(())
}

/// Root's powers reach past the sandbox, to other processes' variables for one. Landlock has already forbidden
/// gaining them again.
fn drop_capabilities() -> io::Result<()> {
    // Version 3 of the call and process 0, the caller; then two halves of three empty sets.
    let (mut header, sets) = ([0x2008_0522_u32, 0], [0_u32; 6]);
    // SAFETY: both arrays are laid out as the kernel's structs are.
    match unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub(super) fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}
