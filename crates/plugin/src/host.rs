//! The host as an exported agent calls it. A function that the host lacks is not called.

use reversi_engine::{FaultKind, PlayerError, Thought, guarded};

use crate::abi;

/// The host during one call. The raw pointer keeps it on the thread of that call.
#[derive(Clone, Copy)]
pub(crate) struct Host(*const abi::Host);

impl Host {
    /// # Safety
    /// `pointer` is null or the host of the running call, which the result must not outlive.
    #[inline]
    pub(crate) unsafe fn new(pointer: *const abi::Host) -> Host {
        Host(pointer)
    }

    #[inline]
    fn function<F>(self, field: fn(&abi::Host) -> Option<F>) -> Option<F> {
        // SAFETY: the promise made to `new`.
        field(&*unsafe { abi::read(self.0) })
    }

    /// Runs `body`, and explains its error. A panic must not unwind into the host: that would abort it.
    #[inline]
    pub(crate) fn answer(self, body: impl FnOnce() -> Result<i32, PlayerError>) -> i32 {
        guarded(body).unwrap_or_else(|error| {
            if let Some(explain) = self.function(|host| host.explain) {
                // SAFETY: this is the thread of the call, and the host copies the string.
                unsafe { explain(self.0, abi::c_string(&error.to_string()).as_ptr()) };
            }
            if error.kind() == FaultKind::Crash { abi::CRASHED } else { abi::FAILED }
        })
    }

    #[inline]
    pub(crate) fn during_turn(self) -> TurnHost {
        TurnHost(self)
    }
}

/// The part of the host that a `Turn` calls, on whichever thread it is.
pub(crate) struct TurnHost(Host);

// SAFETY: the header allows `is_cancelled` on any thread, and `report` on one at a time, which holds because a
// report needs the one `&mut Turn`.
unsafe impl Sync for TurnHost {}

impl TurnHost {
    pub(crate) fn is_cancelled(&self) -> bool {
        let is_cancelled = self.0.function(|host| host.is_cancelled);
        // SAFETY: the call has not returned.
        is_cancelled.is_some_and(|is_cancelled| unsafe { is_cancelled(self.0.0) } != 0)
    }

    pub(crate) fn report(&self, thought: &Thought) {
        if let Some(report) = self.0.function(|host| host.report) {
            // SAFETY: the call has not returned, and `thought` outlives what points into it.
            unsafe { report(self.0.0, &abi::Thought::new(thought)) };
        }
    }
}
