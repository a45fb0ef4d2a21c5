//! The defaults that come from the machine: how many threads, and a seed.

use std::num::NonZeroUsize;
use std::time::UNIX_EPOCH;

use rand::TryRng;

const MOST_THREADS: usize = 1024;

/// One thread for each core.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Reads a number of threads.
pub fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.trim().parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| {
        format!("{text:?} is not a thread count; write a whole number from 1 to {MOST_THREADS}")
    })
}

/// A seed that is short enough to type. It need not be secret, so the clock does where there is no entropy.
pub fn fresh_seed() -> u64 {
    let by_the_clock = |_| UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    rand::rngs::SysRng.try_next_u32().unwrap_or_else(by_the_clock).into()
}
