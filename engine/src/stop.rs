use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to stop work, shared between threads: Ctrl-C, or a result that is no longer wanted.
///
/// Clones share one request.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    raised: AtomicBool,
    parent: Option<Stop>,
}

impl Stop {
    /// A stop that nobody has requested yet.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A stop for a part of the work. It follows this one, and can also be requested alone.
    #[must_use]
    pub fn child(&self) -> Stop {
        Stop(Arc::new(Flag { raised: AtomicBool::new(false), parent: Some(self.clone()) }))
    }

    /// Asks the work to stop.
    pub fn request(&self) {
        self.0.raised.store(true, Ordering::Relaxed);
    }

    /// Whether this stop, or one that it follows, has been requested.
    #[inline]
    pub fn is_requested(&self) -> bool {
        std::iter::successors(Some(self), |stop| stop.0.parent.as_ref())
            .any(|stop| stop.0.raised.load(Ordering::Relaxed))
    }
}
