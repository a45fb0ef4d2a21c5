use std::num::NonZeroUsize;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use reversi_engine::Stop;
use reversi_jobs::{Job, Runner};

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

/// Outputs each item's number, and does `self.0` with it.
struct Numbers<F>(F);

impl<F: Fn(u64) -> ControlFlow<()> + Send + Sync + 'static> Job for Numbers<F> {
    type Worker = ();
    type Batch = Vec<u64>;

    fn work(&self, item: u64, (): &mut (), batch: &mut Vec<u64>, _: &Stop) -> ControlFlow<()> {
        batch.push(item);
        self.0(item)
    }
}

fn gather(
    runner: Runner,
    items: u64,
    work: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
) -> Vec<u64> {
    let mut all = Vec::new();
    let receive = |batch: Vec<u64>| {
        all.extend(batch);
        Continue::<()>(())
    };
    runner.run(Numbers(work), items, receive).unwrap();
    all
}

fn uneven(item: u64) -> ControlFlow<()> {
    if item % 3001 == 700 {
        std::thread::sleep(Duration::from_millis(15));
    }
    Continue(())
}

#[test]
fn every_item_arrives_once_and_in_order() {
    for (count, items) in [(1, 0), (4, 1), (1, 20_000), (4, 20_000)] {
        let runner = Runner::new(threads(count), &Stop::new());
        assert!(gather(runner.clone(), items, uneven).into_iter().eq(0..items));
        let mut any = gather(runner.in_any_order(), items, uneven);
        any.sort_unstable();
        assert!(any.into_iter().eq(0..items));
    }
}

#[test]
fn everything_before_a_break_is_done() {
    let work = |item| if item == 5000 { Break(()) } else { uneven(item) };
    let all = gather(Runner::new(threads(3), &Stop::new()), u64::MAX, work);
    assert!(all.into_iter().take(5001).eq(0..=5000));
}

#[test]
fn threads_stay_near_a_slow_receiver() {
    let started = Arc::new(AtomicU64::new(0));
    let counter = started.clone();
    let job = Numbers(move |_| {
        counter.fetch_add(1, Relaxed);
        Continue(())
    });
    let ahead = Runner::new(threads(3), &Stop::new()).run(job, u64::MAX, |_| {
        std::thread::sleep(Duration::from_millis(100));
        Break(started.load(Relaxed))
    });
    assert!(ahead.unwrap().unwrap() < 5000);
}

#[test]
fn a_stop_leaves_behind_an_item_that_never_ends() {
    let stop = Stop::new();
    let runner = Runner::new(threads(1), &stop);
    let work = move |item| {
        if item == 1 {
            stop.request();
            loop {
                std::thread::park();
            }
        }
        Continue(())
    };
    assert_eq!(gather(runner, 9, work), [0]);
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_reaches_the_caller() {
    gather(Runner::new(threads(3), &Stop::new()), u64::MAX, |item| {
        if item == 99 { panic!("a bug") } else { Continue(()) }
    });
}
