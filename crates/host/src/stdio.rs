//! Keeps code that shares our process from writing into our output, or reading our input.

use std::fs::File;
use std::io::{self, Write};

use crate::Host;

const NOWHERE: &str = if cfg!(windows) { "NUL" } else { "/dev/null" };

/// While it lives, what the process prints on standard output is hidden, or with [`Host::with_echo`] goes to
/// standard error. Hold one while a plugin plays in this process, and write to [`original`](Diversion::original).
#[derive(Debug)]
pub struct Diversion {
    original: File,
}

impl Diversion {
    /// Starts to divert.
    ///
    /// # Errors
    /// If the process has no file descriptors left.
    pub fn new(host: &Host) -> io::Result<Diversion> {
        let _ = io::stdout().flush();
        let original = system::duplicate(io::stdout())?;
        let sink = if host.echo {
            system::duplicate(io::stderr())?
        } else {
            File::options().write(true).open(NOWHERE)?
        };
        system::replace(1, &sink)?;
        Ok(Diversion { original })
    }

    /// The real standard output.
    pub fn original(&self) -> &File {
        &self.original
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        // SAFETY: null asks for every C stream to be flushed.
        unsafe { libc::fflush(std::ptr::null_mut()) };
        let _ = system::replace(1, &self.original);
    }
}

/// Moves the standard input and output out of a library's reach for good, and returns them.
pub(crate) fn take_both() -> io::Result<(File, File)> {
    let ends = (system::duplicate(io::stdin())?, system::duplicate(io::stdout())?);
    system::replace(0, &File::open(NOWHERE)?)?;
    system::replace(1, &system::duplicate(io::stderr())?)?;
    system::unbuffer_c_output();
    Ok(ends)
}

#[cfg(unix)]
mod system {
    use std::os::fd::{AsFd, AsRawFd};
    use std::{fs::File, io, ptr};

    pub(super) fn duplicate(stream: impl AsFd) -> io::Result<File> {
        stream.as_fd().try_clone_to_owned().map(File::from)
    }

    pub(super) fn replace(stream: libc::c_int, file: &File) -> io::Result<()> {
        // SAFETY: both descriptors are open, and stay so.
        if unsafe { libc::dup2(file.as_raw_fd(), stream) } < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(())
        }
    }

    /// Otherwise the `printf` just before a crash would be lost in its buffer.
    pub(super) fn unbuffer_c_output() {
        let name = if cfg!(target_os = "linux") { c"stdout" } else { c"__stdoutp" };
        // SAFETY: the symbol, where it exists, is the C library's `FILE *stdout`, on which nothing is written yet.
        unsafe {
            if let Some(&stream) =
                libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()).cast::<*mut libc::FILE>().as_ref()
            {
                libc::setvbuf(stream, ptr::null_mut(), libc::_IONBF, 0);
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::{AsHandle, IntoRawHandle};
    use std::{fs::File, io};

    pub(super) fn duplicate(stream: impl AsHandle) -> io::Result<File> {
        stream.as_handle().try_clone_to_owned().map(File::from)
    }

    /// In a console program the C library also makes the file the process's standard handle.
    pub(super) fn replace(stream: libc::c_int, file: &File) -> io::Result<()> {
        let handle = file.try_clone()?.into_raw_handle();
        // SAFETY: the new descriptor takes over the handle, and is closed once.
        let status = unsafe {
            let descriptor = libc::open_osfhandle(handle as libc::intptr_t, 0);
            if descriptor < 0 {
                descriptor
            } else {
                libc::dup2(descriptor, stream).min(libc::close(descriptor))
            }
        };
        if status < 0 { Err(io::Error::other("cannot redirect a standard stream")) } else { Ok(()) }
    }

    /// A library may have a C runtime of its own here, whose buffers are out of reach.
    pub(super) fn unbuffer_c_output() {}
}
