use std::fs;
use std::sync::Arc;

use reversi_jobs::{FileError, Folder, Journal};

/// The file after one more line. A line is whole if it ends with a full stop.
fn resumed(stored: &[u8]) -> String {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("log"), stored).unwrap();
    let folder = Arc::new(Folder::claim(dir.path(), "test").unwrap());
    let journal = Journal::open(&folder, "log", |line| Ok::<_, FileError>(line.text.ends_with(b".")));
    journal.unwrap().append(b"new.\n").unwrap();
    fs::read_to_string(dir.path().join("log")).unwrap()
}

#[test]
fn a_cut_at_any_byte_costs_only_its_line() {
    let text = "one.\ntwo.\nthree.\n";
    for length in 0..=text.len() {
        let whole = text.split_inclusive('\n').take(text[..length].matches('.').count());
        assert_eq!(resumed(&text.as_bytes()[..length]), String::from_iter(whole) + "new.\n");
    }
    assert_eq!(resumed(b"one.\ntw\0\0\0"), "one.\nnew.\n");
}

#[test]
fn a_finished_line_is_never_cut() {
    assert_eq!(resumed("\u{feff}one.\r\n\nodd\ntwo.\n".as_bytes()), "\u{feff}one.\r\n\nodd\ntwo.\nnew.\n");
}
