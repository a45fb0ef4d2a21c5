use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use reversi_jobs::Context;

fn on(threads: usize) -> Context {
    Context { threads: NonZeroUsize::new(threads), ..Context::default() }
}

#[test]
fn outputs_are_in_the_order_of_the_items() {
    for threads in [1, 3, 64] {
        let squares = on(threads).map(0..500_u64, |item| item * item);
        assert_eq!(squares, Some(Vec::from_iter((0..500).map(|item| item * item))));
    }
    assert_eq!(on(2).map(0..0, |item| item), Some(vec![]));
}

#[test]
fn an_error_or_a_stop_ends_endless_work() {
    let context = on(3);
    assert_eq!(
        context.for_each(0_u64.., |item| if item == 20 { Err(item) } else { Ok(()) }, |_, ()| ()),
        Err(20)
    );
    assert!(!context.stop.is_requested());
    assert_eq!(context.map(0_u64.., |item| (item == 20).then(|| context.stop.request())), None);
}

#[test]
fn each_thread_prepares_once() {
    let (prepared, mut places) = (AtomicUsize::new(0), Vec::new());
    let prepare = || prepared.fetch_add(1, Relaxed);
    on(3).for_each_with(0..100, prepare, |_, _| Ok::<_, ()>(()), |place, ()| places.push(place)).unwrap();
    places.sort();
    assert_eq!((prepared.into_inner(), places), (3, Vec::from_iter(0..100)));
}

#[test]
#[should_panic = "item 7"]
fn a_panic_reaches_the_caller() {
    on(2).map(0..10, |item| assert!(item != 7, "item 7"));
}

#[test]
fn a_chosen_seed_comes_before_a_stored_one() {
    assert_eq!(Context { seed: Some(1), ..on(1) }.seed_or(Some(2)), 1);
    assert_eq!(on(1).seed_or(Some(2)), 2);
}
