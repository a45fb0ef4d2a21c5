//! What every long job stands on, so that none has threads, locks or files of its own making.
//!
//! | A job needs | It uses |
//! |---|---|
//! | Threads, a way to stop, and a seed | A [`Context`] |
//! | The same work on each of some items | [`Context::map`] or [`Context::for_each`] |
//! | Millions of items, or agents that may never return | A [`Runner`] |
//! | A folder to keep its work in | A [`Folder`], with a [`Journal`] for work that comes piece by piece |
//! | One file that the user has named | An [`AtomicFile`] |
//!
//! A job replaces only what it wrote, and only if nobody has changed it since. Anything else is set aside, or the job
//! refuses before it starts.

mod atomic;
mod context;
mod digest;
mod draft;
mod error;
mod folder;
mod journal;
mod lock;
mod owned;
mod runner;

pub use atomic::{AtomicFile, would_replace};
pub use context::{Context, cores, fresh_seed, parse_threads};
pub use digest::{sha256, sha256_of};
pub use draft::Draft;
pub use error::FileError;
pub use folder::Folder;
pub use journal::{Journal, JournalReader, Line, Place};
pub use lock::Lock;
pub use owned::{FileState, SetAside};
pub use runner::{Job, Runner};

type Result<T = (), E = FileError> = std::result::Result<T, E>;

/// Deep searches recurse further than a thread's default stack allows.
const STACK: usize = 32 << 20;
