use std::thread;
use std::time::Duration;

use reversi_engine::Stop;

use super::{Error, Result, note};

/// Longer than any command waits for its agents to end.
const PATIENCE: Duration = Duration::from_secs(2);

/// From now on, Ctrl-C or a request to terminate sets the returned flag instead of ending the program.
///
/// A command calls this at most once.
pub(crate) fn stop_on_interrupt() -> Result<Stop> {
    request_on_interrupt(Stop::new())
}

/// The same with a flag that others hold already.
pub(crate) fn request_on_interrupt(stop: Stop) -> Result<Stop> {
    let flag = stop.clone();
    let under_nohup = ignore_hangup();
    // A file that passes `ulimit -f` is then an error that the command can explain, like a full disk.
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no code.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN)
    };
    let on_signal = move || {
        flag.request();
        exit_when_stuck();
    };
    ctrlc::set_handler(on_signal)
        .map_err(|error| Error::failed(format_args!("cannot listen for Ctrl-C: {error}")))?;
    if under_nohup {
        ignore_hangup();
    }
    Ok(stop)
}

/// Returns whether a hang-up was ignored already.
#[cfg(unix)]
fn ignore_hangup() -> bool {
    // SAFETY: ignoring a signal installs no code, so nothing can run in a handler's context.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangup() -> bool {
    false
}

/// A command looks at its flag between two steps, but it cannot while it waits for a pipe or a FIFO, which may be for
/// ever. So once it has stopped working, and still has not ended, we end it.
fn exit_when_stuck() {
    let mut worked = processor_time();
    loop {
        thread::sleep(PATIENCE);
        let before = std::mem::replace(&mut worked, processor_time());
        if worked.saturating_sub(before) < PATIENCE / 100 {
            break;
        }
    }
    // The standard error may be the very pipe that is blocked.
    let _ = thread::Builder::new().spawn(|| note!("interrupted: while waiting for input or output"));
    thread::sleep(Duration::from_millis(100));
    std::process::exit(130);
}

#[cfg(unix)]
fn processor_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(windows)]
fn processor_time() -> Duration {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes};

    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle stands for this process, and each pointer is to a live `FILETIME`.
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut created, &mut ended, &mut kernel, &mut user) };
    let ticks = |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}
