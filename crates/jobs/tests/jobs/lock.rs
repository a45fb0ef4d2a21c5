use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use reversi_jobs::{FileError, Folder, Journal};

use crate::entries;

/// A writer on another machine, whose file lock we cannot see.
const ELSEWHERE: &str = ".reversi-lock-node-7-4242-1f";

#[test]
fn a_second_writer_is_refused_until_the_first_ends() {
    let dir = tempfile::tempdir().unwrap();
    let first = Folder::claim(dir.path(), "test").unwrap();
    let refusal = Folder::claim(dir.path(), "other").unwrap_err().to_string();
    assert!(refusal.contains(&format!("(process {} on ", std::process::id())), "{refusal}");
    first.save("file", "text").unwrap();
    drop(first);
    drop(Folder::claim(dir.path(), "test").unwrap());
    assert_eq!(entries(dir.path()), ["file"]);
}

#[test]
fn writers_that_come_at_once_never_overlap() {
    let (dir, inside, turns) = (tempfile::tempdir().unwrap(), AtomicUsize::new(0), AtomicUsize::new(0));
    let write = || {
        while turns.load(SeqCst) < 30 {
            if let Ok(_folder) = Folder::claim(dir.path(), "test") {
                assert_eq!(inside.fetch_add(1, SeqCst), 0);
                thread::sleep(Duration::from_millis(2));
                inside.fetch_sub(1, SeqCst);
                turns.fetch_add(1, SeqCst);
            }
        }
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(write))));
}

#[test]
fn a_heartbeat_alone_holds_a_folder() {
    let (dir, has_ended) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let file = File::create(dir.path().join(ELSEWHERE)).unwrap();
    let refusal = thread::scope(|scope| {
        scope.spawn(|| {
            // Its clock is decades behind ours.
            for seconds in (1_000_000_000..).step_by(2).take_while(|_| !has_ended.load(SeqCst)) {
                file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
                thread::sleep(Duration::from_millis(10));
            }
        });
        let claimed = Folder::claim(dir.path(), "test");
        has_ended.store(true, SeqCst);
        claimed.unwrap_err().to_string()
    });
    assert!(refusal.contains("(process 4242 on node-7)"), "{refusal}");
    drop(Folder::claim(dir.path(), "test").unwrap());
    assert!(entries(dir.path()).is_empty());
}

#[test]
fn a_writer_has_a_heartbeat() {
    let dir = tempfile::tempdir().unwrap();
    let _folder = Folder::claim(dir.path(), "test").unwrap();
    let modified = || dir.path().join(&entries(dir.path())[0]).metadata().unwrap().modified().unwrap();
    let first = modified();
    assert!((0..1200).any(|_| {
        thread::sleep(Duration::from_millis(50));
        modified() != first
    }));
}

#[test]
fn a_writer_that_was_taken_for_dead_writes_no_more() {
    let dir = tempfile::tempdir().unwrap();
    let first = Arc::new(Folder::claim(dir.path(), "test").unwrap());
    fs::remove_file(dir.path().join(&entries(dir.path())[0])).unwrap();
    let second = Arc::new(Folder::claim(dir.path(), "test").unwrap());
    let scratch = second.scratch().unwrap();
    assert!(matches!(first.save("file", "text"), Err(FileError::Lost(_))));
    drop(first);
    assert!(scratch.exists() && !dir.path().join("file").exists());

    let mut journal = Journal::open(&second, "log", |_| Ok::<_, FileError>(true)).unwrap();
    fs::remove_file(dir.path().join(&entries(dir.path())[0])).unwrap();
    assert!(matches!(journal.append(b"line\n"), Err(FileError::Lost(_))));
    assert_eq!(fs::read(dir.path().join("log")).unwrap(), b"");
}
