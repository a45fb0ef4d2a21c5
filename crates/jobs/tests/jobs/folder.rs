use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use reversi_jobs::{AtomicFile, FileError, FileState, Folder, SetAside, sha256};

use crate::entries;

fn publish(path: &Path, files: &[(&str, &str)]) -> Result<Option<SetAside>, FileError> {
    Folder::claim(path, "test")?.publish(files.iter().map(|(name, text)| (name, text.as_bytes())), |_| true)
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn its_own_files_are_replaced_or_removed_and_the_users_stay() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path();
    publish(path, &[("a", "1"), ("sub/b c", "1")]).unwrap();
    fs::write(path.join("sub/mine"), "mine").unwrap();
    assert_eq!(publish(path, &[("a", "2")]).unwrap(), None);
    assert_eq!((read(path, "a"), entries(&path.join("sub"))), ("2".into(), vec!["mine".into()]));
    assert_eq!(entries(path), [".reversi-test", "a", "sub"]);
    assert_eq!(read(path, ".reversi-test"), format!("reversi test 2\n{} a\n", sha256("2")));
}

#[test]
fn an_edited_file_is_set_aside_each_time() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path();
    publish(path, &[("a", "1"), ("sub/b", "1"), ("c", "1")]).unwrap();
    ["a", "sub/b", "c"].into_iter().for_each(|name| fs::write(path.join(name), "first").unwrap());
    assert_eq!(Folder::claim(path, "test").unwrap().state("a").unwrap(), FileState::Edited);
    assert_eq!(publish(path, &[("a", "2"), ("c", "first")]).unwrap().unwrap().names, ["a", "sub/b"]);
    fs::write(path.join("a"), "second").unwrap();
    assert_eq!(publish(path, &[("a", "3")]).unwrap().unwrap().folder, path.join("set-aside/2"));
    let names = ["a", "set-aside/1/a", "set-aside/1/sub/b", "set-aside/2/a"];
    assert_eq!(names.map(|name| read(path, name)), ["3", "first", "first", "second"]);
}

#[test]
fn a_foreign_file_or_a_failed_write_changes_nothing() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path();
    publish(path, &[("a", "1")]).unwrap();
    fs::write(path.join("mine"), "mine").unwrap();
    for name in ["mine", "mine/inner"] {
        assert!(matches!(publish(path, &[("a", "2"), (name, "2")]), Err(FileError::InTheWay(..))));
    }
    assert!(publish(path, &[("a", "2"), ("../outside", "2")]).is_err());
    assert!(Folder::claim(path, "other").unwrap().check(["a"]).is_err());
    let files: [(_, Box<dyn Read>); 2] = [("a", Box::new(&b"2"[..])), ("sub/b", Box::new(Failing))];
    assert!(Folder::claim(path, "test").unwrap().publish(files, |_| true).is_err());
    assert_eq!(entries(path), [".reversi-test", "a", "mine"]);
    assert_eq!(["a", "mine"].map(|name| read(path, name)), ["1", "mine"]);
}

#[test]
fn a_kill_between_two_files_leaves_both_known() {
    let dir = tempfile::tempdir().unwrap();
    let (path, [old, new]) = (dir.path(), ["1", "2"].map(sha256));
    fs::write(path.join(".reversi-test"), format!("reversi test 2\n{old} a\n{new} a\n{old} b\n{new} b\n"))
        .unwrap();
    fs::create_dir(path.join(".reversi-scratch")).unwrap();
    for (name, text) in [("a", "2"), ("b", "1"), (".reversi-scratch/draft", "2")] {
        fs::write(path.join(name), text).unwrap();
    }
    assert_eq!(publish(path, &[("a", "3"), ("b", "3")]).unwrap(), None);
    assert_eq!(entries(path), [".reversi-test", "a", "b"]);
}

#[test]
fn files_without_digests_count_as_edited_and_no_list_leads_outside() {
    let dir = tempfile::tempdir().unwrap();
    let path = &dir.path().join("out");
    fs::create_dir(path).unwrap();
    fs::write(path.join(".reversi-test"), "reversi test 1\r\na\r\n../outside\r\n").unwrap();
    ["a", "b", "../outside"].into_iter().for_each(|name| fs::write(path.join(name), "old").unwrap());
    Folder::claim(path, "test").unwrap().adopt(["b", "missing"]).unwrap();
    assert_eq!(publish(path, &[("a", "new"), ("b", "new")]).unwrap().unwrap().names, ["a", "b"]);
    assert_eq!(read(path, "../outside"), "old");
    fs::write(path.join(".reversi-test"), "reversi test 3\n").unwrap();
    assert!(publish(path, &[("a", "newer")]).unwrap_err().to_string().contains("later version"));
}

#[test]
fn a_folder_that_stays_empty_goes_again() {
    let dir = tempfile::tempdir().unwrap();
    Folder::claim(&dir.path().join("new/inner"), "test").unwrap().scratch().unwrap();
    assert!(entries(dir.path()).is_empty());
}

#[test]
fn unfinished_work_never_replaces_other_unfinished_work() {
    let dir = tempfile::tempdir().unwrap();
    for text in ["first", "second", "second", "third"] {
        let mut file = AtomicFile::create(&dir.path().join("r.txt")).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.commit_partial().unwrap();
    }
    let names = ["r.partial-1.txt", "r.partial-2.txt", "r.partial.txt"];
    assert_eq!(entries(dir.path()), names);
    assert_eq!(names.map(|name| read(dir.path(), name)), ["first", "second", "third"]);
}
