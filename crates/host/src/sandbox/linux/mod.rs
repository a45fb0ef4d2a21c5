//! Landlock guards files. A seccomp filter closes the ways round it, and a watchdog bounds processes and disk space.

mod seccomp;
#[cfg(test)]
mod tests;
mod watchdog;

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use self::watchdog::Watchdog;
pub(super) use self::watchdog::Watched;

/// The first version of Landlock that has every rule on files that we need.
const FILES: ABI = ABI::V3;
/// The first that keeps signals in. Before it the filter does, though it cannot tell a child from a stranger.
const SIGNALS: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Each stands in for something that honest code needs and the sandbox forbids.
const HELPERS: [(&str, &str); 2] =
    [("ld", include_str!("ld.sh")), ("sitecustomize.py", include_str!("sitecustomize.py"))];

/// What this kernel confines a program with.
#[derive(Clone, Debug)]
pub(super) struct System {
    landlock_guards_signals: bool,
    watchdog: Arc<Watchdog>,
}

impl System {
    pub(super) fn probe() -> Result<System, &'static str> {
        forbid_all(false).map_err(|_| "that takes Linux 6.2 or later, with Landlock turned on")?;
        Ok(System { landlock_guards_signals: forbid_all(true).is_ok(), watchdog: Arc::default() })
    }

    /// Makes `command` give up all but reading `readable` and writing in `writable`. `helpers` is a folder to make.
    /// The command must be started in a process group other than ours.
    pub(super) fn confine(
        &self,
        command: &mut Command,
        readable: &[PathBuf],
        writable: Vec<PathBuf>,
        helpers: &Path,
    ) -> io::Result<Arc<Watched>> {
        fs::create_dir(helpers)?;
        for (name, text) in HELPERS {
            let mut file =
                File::options().write(true).create_new(true).mode(0o700).open(helpers.join(name))?;
            file.write_all(text.as_bytes())?;
        }
        let given = command.get_envs().find_map(|(name, value)| value.filter(|_| name == "PYTHONPATH"));
        let modules =
            env::join_paths([helpers.into()].into_iter().chain(given.into_iter().flat_map(env::split_paths)));
        command.env("COMPILER_PATH", helpers).env("PYTHONPATH", modules.map_err(io::Error::other)?);
        let rules = || {
            let plain_files = AccessFs::from_all(FILES) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
            forbid_all(self.landlock_guards_signals)?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(FILES)))?
                .add_rules(path_beneath_rules([helpers], AccessFs::from_read(FILES)))?
                .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
                .add_rules(path_beneath_rules(&writable, plain_files))
        };
        let mut rules = Some(rules().map_err(io::Error::other)?);
        let mut filter = seccomp::Filter::new(!self.landlock_guards_signals).map_err(io::Error::other)?;
        let mut group = tempfile::tempfile_in(helpers)?;
        let watched = self.watchdog.watch(group.try_clone()?, writable)?;
        // SAFETY: between fork and exec the closure allocates nothing, and makes only system calls on values that it
        // owns. If a limit cannot be set, a lower one is in force already.
        unsafe {
            command.pre_exec(move || {
                group.write_all(&libc::getpgrp().to_ne_bytes())?;
                libc::umask(0o022);
                for (resource, most) in [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_FSIZE, watchdog::MOST_BYTES)] {
                    libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
                }
                match rules.take().map(RulesetCreated::restrict_self) {
                    Some(Ok(_)) => drop_capabilities().and_then(|()| filter.install()),
                    _ => Err(io::Error::last_os_error()),
                }
            })
        };
        Ok(watched)
    }
}

fn forbid_all(with_signals: bool) -> Result<RulesetCreated, RulesetError> {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let ruleset = ruleset.handle_access(AccessFs::from_all(FILES))?;
    if with_signals { ruleset.scope(Scope::from_all(SIGNALS))? } else { ruleset }.create()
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
