//! One writer for a folder, even where the file system has no locks, or has them only within each machine.
//!
//! A writer first makes an empty file `.reversi-lock-HOST-PROCESS-RANDOM`, and then looks for those of others. So of
//! two that come at once, at least one sees the other. It holds a file lock on its file, and touches it twice a second:
//! that is its heartbeat. A file with neither was left by a kill, and is removed.
//!
//! A writer that was only suspended may thus lose its folder, so it makes sure of its file before each write.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use crate::{FileError, Result, fresh_seed};

const HEARTBEAT: Duration = Duration::from_millis(500);
/// A writer that shows no heartbeat for so long is gone. Some file systems keep times only to two seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);
const POLL: Duration = Duration::from_millis(50);
/// Two writers that see each other both step back, and come again after a random wait.
const ATTEMPTS: u32 = 4;

/// Keeps other writers out until it is dropped.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _file: Arc<File>,
    /// The thread ends when the sender is dropped.
    heartbeat: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Lock {
    /// Locks of two `kind`s do not see each other. `name` is what is locked, as the user calls it.
    pub(crate) fn take(folder: &Path, kind: &str, name: &Path) -> Result<Lock> {
        let (prefix, host, mut holder) = (format!(".reversi-{kind}-"), host(), String::new());
        for attempt in 0..ATTEMPTS {
            thread::sleep(POLL.mul_f64(f64::from(attempt) * (fresh_seed() % 100) as f64 / 100.0));
            let path = folder.join(format!("{prefix}{host}-{}-{:x}", std::process::id(), fresh_seed()));
            let lock = Lock::create(path).map_err(FileError::writing(name))?;
            match lock.rival(folder, &prefix, &host).map_err(FileError::reading(name))? {
                Some(rival) => holder = rival,
                None if lock.is_held() => return Ok(lock),
                None => {}
            }
        }
        Err(FileError::Busy(name.into(), holder))
    }

    fn create(path: PathBuf) -> io::Result<Lock> {
        let file = Arc::new(File::create_new(&path)?);
        // Without file locks the heartbeat must do, and without a thread for that, the check before each write.
        let _ = file.lock();
        let (touched, (sender, ended)) = (Arc::clone(&file), mpsc::channel());
        let thread = thread::Builder::new().name("heartbeat".into()).stack_size(1 << 17).spawn(move || {
            while ended.recv_timeout(HEARTBEAT) == Err(RecvTimeoutError::Timeout) {
                let _ = touched.set_modified(SystemTime::now());
            }
        });
        Ok(Lock { path, _file: file, heartbeat: thread.ok().map(|thread| (sender, thread)) })
    }

    /// Who else is alive in the folder, if anyone.
    fn rival(&self, folder: &Path, prefix: &str, own_host: &str) -> io::Result<Option<String>> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let Some((host, process)) = writer_of(&path, prefix).filter(|_| path != self.path) else {
                continue;
            };
            match is_alive(&path, host == own_host) {
                Ok(true) => return Ok(Some(format!("process {process} on {host}"))),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => _ = fs::remove_file(&path),
            }
        }
        Ok(None)
    }

    /// Whether no other writer has taken over. Opening asks a file server, where `exists` may ask only a cache.
    pub(crate) fn is_held(&self) -> bool {
        !File::open(&self.path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.heartbeat.take() {
            drop(sender);
            let _ = thread.join();
        }
        let _ = fs::remove_file(&self.path);
    }
}

fn host() -> String {
    gethostname::gethostname().to_string_lossy().replace(|c: char| !c.is_alphanumeric() && c != '.', "-")
}

/// The host and the process in the name of a lock's file.
fn writer_of<'a>(path: &'a Path, prefix: &str) -> Option<(&'a str, &'a str)> {
    path.file_name()?.to_str()?.strip_prefix(prefix)?.rsplit_once('-')?.0.rsplit_once('-')
}

fn is_alive(path: &Path, is_on_this_host: bool) -> io::Result<bool> {
    let probe = File::open(path)?.try_lock_shared();
    match probe {
        Err(TryLockError::WouldBlock) => return Ok(true),
        Ok(()) if is_on_this_host => return Ok(false),
        _ => {}
    }
    // The clocks of two machines may differ, so only a change of the time tells anything.
    let modified = || File::open(path)?.metadata()?.modified();
    let (first, began) = (modified()?, Instant::now());
    while began.elapsed() < LONGEST_SILENCE {
        thread::sleep(POLL);
        if modified()? != first {
            return Ok(true);
        }
    }
    Ok(false)
}
