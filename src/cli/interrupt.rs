use reversi_engine::Stop;

use super::{Error, Result};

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
    ctrlc::set_handler(move || flag.request())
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
