//! Gives a library in this process its own working folder for the length of a call, as a worker has for good.

use std::env;
use std::path::{Path, PathBuf};

/// While it lives, this thread works in a plugin's folder.
pub(super) struct InFolder {
    home: PathBuf,
}

impl InFolder {
    /// `None` if the thread is there already, or if the system has only one working folder for the whole process, which
    /// other threads rely on.
    pub(super) fn enter(folder: &Path) -> Option<InFolder> {
        let home = env::current_dir().ok().filter(|home| home != folder)?;
        (detach_thread() && env::set_current_dir(folder).is_ok()).then_some(InFolder { home })
    }
}

impl Drop for InFolder {
    fn drop(&mut self) {
        let _ = env::set_current_dir(&self.home);
    }
}

/// Gives this thread a working folder of its own.
#[cfg(target_os = "linux")]
fn detach_thread() -> bool {
    // SAFETY: the call takes only flags, and changes no memory.
    unsafe { libc::unshare(libc::CLONE_FS) == 0 }
}

#[cfg(not(target_os = "linux"))]
fn detach_thread() -> bool {
    false
}
