//! Job objects and pipes with a time-out, on Windows. A pipe cannot be polled there, so each has a thread.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError, TrySendError};
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, OpenProcess, PROCESS_SUSPEND_RESUME};

use super::Ending;

/// A child and all its descendants, which are suspended together and end together.
pub(crate) struct Family {
    child: Child,
    /// The system ends every process in the job when this closes, even if we are killed outright.
    job: OwnedHandle,
    suspended: Vec<OwnedHandle>,
}

// Only ntdll suspends a whole process at once. The calls have been there since Windows XP, but are in no header.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtSuspendProcess(process: RawHandle) -> i32;
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 512],
}

impl Family {
    pub(crate) fn spawn(mut command: Command, memory: Option<u64>) -> io::Result<Family> {
        let job = new_job(memory)?;
        // A group of its own keeps the console's Ctrl-C from the child, so that we decide how it ends.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        let family = Family { child, job, suspended: Vec::new() };
        // SAFETY: both handles are open.
        check(unsafe {
            jobs::AssignProcessToJobObject(family.job.as_raw_handle(), family.child.as_raw_handle())
        })?;
        Ok(family)
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        &mut self.child
    }

    /// How the child ended, if it has.
    pub(crate) fn ending(&mut self) -> Option<Ending> {
        self.child.try_wait().ok()?.map(|status| Ending {
            status,
            peak_memory: None,
            was_out_of_memory: false,
        })
    }

    pub(super) fn suspend(&mut self) {
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; 512] };
        let (class, size) = (jobs::JobObjectBasicProcessIdList, size_of_val(&list) as u32);
        // SAFETY: the job is open, `list` has the size given, and each new handle is ours alone.
        unsafe {
            let job = self.job.as_raw_handle();
            jobs::QueryInformationJobObject(job, class, (&raw mut list).cast(), size, ptr::null_mut());
            for &id in list.ids.iter().take(list.listed as usize) {
                let process = OpenProcess(PROCESS_SUSPEND_RESUME, 0, id as u32);
                if !process.is_null() {
                    NtSuspendProcess(process);
                    self.suspended.push(OwnedHandle::from_raw_handle(process));
                }
            }
        }
    }

    pub(super) fn resume(&mut self) {
        for process in self.suspended.drain(..) {
            // SAFETY: the handle is open.
            unsafe { NtResumeProcess(process.as_raw_handle()) };
        }
    }

    /// Windows has no folders that describe threads.
    pub(super) fn threads(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn new_job(memory: Option<u64>) -> io::Result<OwnedHandle> {
    let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if let Some(bytes) = memory {
        limits.BasicLimitInformation.LimitFlags |= jobs::JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        limits.ProcessMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
    }
    // SAFETY: null asks for the defaults, the new handle is ours alone, and `limits` has the size given.
    unsafe {
        let handle = jobs::CreateJobObjectW(ptr::null(), ptr::null());
        check((!handle.is_null()).into())?;
        let job = OwnedHandle::from_raw_handle(handle);
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        check(jobs::SetInformationJobObject(handle, class, (&raw const limits).cast(), size))?;
        Ok(job)
    }
}

fn check(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Windows has no limit that a shell hands down.
pub(crate) fn inherited_memory_limit() -> Option<u64> {
    None
}

/// Whether the console or the session ended it: Ctrl-Break, a closed window, a log-off or a shutdown.
pub(super) fn was_killed(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| [0xC000_013A, 0xC000_026B, 0x4001_0004].contains(&(code as u32)))
}

pub(super) fn cause_of_death(status: ExitStatus) -> Option<&'static str> {
    Some(match status.code()? as u32 {
        0xC000_0005 => "an access violation",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "a division by zero",
        0xC000_00FD => "a stack overflow",
        0xC000_0409 => "an abort",
        _ => return None,
    })
}

/// The reading end of a pipe.
pub(crate) struct Reader {
    chunks: mpsc::Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
}

impl Reader {
    pub(crate) fn new(mut pipe: impl Read + Send + 'static) -> io::Result<Reader> {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Reader { chunks, unread: VecDeque::new() })
    }

    /// Reads what comes within `time`: `None` if nothing does, and 0 bytes at the end.
    pub(crate) fn read(&mut self, buffer: &mut [u8], time: Duration) -> io::Result<Option<usize>> {
        if self.unread.is_empty() {
            match self.chunks.recv_timeout(time) {
                Ok(chunk) => self.unread = chunk.into(),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        self.unread.read(buffer).map(Some)
    }
}

/// The writing end of a pipe.
pub(super) struct Writer(mpsc::SyncSender<Vec<u8>>);

impl Writer {
    pub(super) fn new(mut pipe: impl Write + Send + 'static) -> io::Result<Writer> {
        let (sender, chunks) = mpsc::sync_channel::<Vec<u8>>(16);
        thread::Builder::new().spawn(move || chunks.iter().try_for_each(|chunk| pipe.write_all(&chunk)))?;
        Ok(Writer(sender))
    }

    /// Whether all is known to have been read, which Windows does not tell.
    pub(super) fn is_empty(&self) -> bool {
        false
    }

    /// Writes what fits now. If nothing does, it waits up to `time` for room and returns `None`.
    pub(super) fn write(&mut self, bytes: &[u8], time: Duration) -> io::Result<Option<usize>> {
        match self.0.try_send(bytes.to_vec()) {
            Ok(()) => Ok(Some(bytes.len())),
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
            Err(TrySendError::Full(_)) => {
                thread::sleep(time);
                Ok(None)
            }
        }
    }
}
