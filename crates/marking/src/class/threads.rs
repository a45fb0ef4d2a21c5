use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use reversi_engine::Stop;

use reversi_core::{Error, Result};

/// Does `work` for each item on some threads, and hands each outcome to `receive` as it comes, with the item's
/// place. No item is begun after an error or a stop.
pub(super) fn for_each<T: Sync, R: Send>(
    items: &[T],
    threads: NonZeroUsize,
    stop: &Stop,
    work: impl Fn(&T) -> Result<R> + Sync,
    mut receive: impl FnMut(usize, R),
) -> Result {
    let (next, (sender, outcomes)) = (AtomicUsize::new(0), mpsc::channel());
    let take_turns = |sender: mpsc::Sender<_>| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let mut places = places.take_while(|&place| place < items.len() && !stop.is_requested());
        places.try_for_each(|place| sender.send((place, work(&items[place]))).ok());
    };
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, threads.get().min(items.len())) {
            let thread = thread::Builder::new().spawn_scoped(scope, || take_turns(sender));
            thread.map_err(Error::system("start a thread"))?;
        }
        outcomes.into_iter().try_for_each(|(place, outcome)| outcome.map(|done| receive(place, done)))
    })
}
