use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::UNIX_EPOCH;

use rand::TryRng;
use reversi_engine::Stop;

use crate::STACK;

const MOST_THREADS: usize = 1024;

/// What a user may say about any job. By default it uses every core and a fresh seed, and nobody stops it.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// How many threads it may use, if that was chosen.
    pub threads: Option<NonZeroUsize>,
    /// What calls it off.
    pub stop: Stop,
    /// The source of its random choices, if that was chosen.
    pub seed: Option<u64>,
}

impl Context {
    /// The chosen number of threads, or else one for each core.
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(cores)
    }

    /// The chosen seed, or else that of the `stored` work that the job goes on from, or else a fresh one.
    pub fn seed_or(&self, stored: Option<u64>) -> u64 {
        self.seed.or(stored).unwrap_or_else(fresh_seed)
    }

    /// What `work` makes of each item, in the order of the items. It is `None` if the stop was requested.
    pub fn map<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> R + Sync,
    ) -> Option<Vec<R>> {
        let mut outputs = Vec::new();
        let work = |item| Ok::<R, Infallible>(work(item));
        let Ok(()) = self.for_each(items, work, |place, output| outputs.push((place, output)));
        outputs.sort_unstable_by_key(|(place, _)| *place);
        (!self.stop.is_requested()).then(|| outputs.into_iter().map(|(_, output)| output).collect())
    }

    /// Does `work` for each item on the job's threads, and hands each output to `receive` as it comes, with the
    /// item's place. No item is begun after an error, or once the stop is requested.
    ///
    /// # Errors
    /// The first that `work` returns.
    pub fn for_each<T, R: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> Result<R, E> + Sync,
        receive: impl FnMut(usize, R),
    ) -> Result<(), E> {
        self.for_each_with(items, || (), |(), item| work(item), receive)
    }

    /// As [`for_each`](Context::for_each). Each thread calls `prepare` once, and keeps its result from item to item.
    ///
    /// # Errors
    /// The same.
    pub fn for_each_with<T, S, R: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        prepare: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> Result<R, E> + Sync,
        mut receive: impl FnMut(usize, R),
    ) -> Result<(), E> {
        let (items, stop) = (items.into_iter(), self.stop.child());
        let threads = self.threads().get().min(items.size_hint().1.unwrap_or(usize::MAX));
        let items = Mutex::new(items.enumerate());
        let next = || if stop.is_requested() { None } else { items.lock().ok()?.next() };
        let work_all = |hand_over: &mut dyn FnMut(usize, R)| {
            let mut state = prepare();
            while let Some((place, item)) = next() {
                hand_over(place, work(&mut state, item).inspect_err(|_| stop.request())?);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let (sender, outputs) = mpsc::channel();
            let start = |sender: mpsc::Sender<_>| {
                let work = move || work_all(&mut |place, output| drop(sender.send((place, output))));
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok()
            };
            let started = Vec::from_iter(std::iter::repeat_n(sender, threads).map_while(start));
            // A machine that has no thread to give still gets its work done.
            if started.is_empty() && threads > 0 {
                return work_all(&mut receive);
            }
            outputs.into_iter().for_each(|(place, output)| receive(place, output));
            let mut ended = started.into_iter().map(thread::ScopedJoinHandle::join);
            ended.try_for_each(|ending| ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

/// How many cores this process may use.
pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Reads a number of threads as a user writes it.
///
/// # Errors
/// If it is no whole number from 1 to 1,024.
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
