use std::fs;
use std::path::Path;

use reversi_arena::TournamentErrorKind::{Damaged, NewerVersion, NotFound};
use reversi_arena::{Shard, Stored};

use crate::{open, plan, play, settings, timeless, two_agents};

pub(crate) fn read(folders: &[&Path]) -> Result<reversi_arena::Standings, String> {
    Stored::open(folders)
        .and_then(|stored| stored.standings(drop))
        .map(timeless)
        .map_err(|error| error.to_string())
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let whole = play(two_agents(), settings(2, &[4]), Some(folder.path())).unwrap();
    let path = folder.path().join("games.jsonl");
    let bytes = fs::read(&path).unwrap();
    for end in 0..bytes.len() {
        let zeros = vec![0; end % 2 * 9];
        fs::write(&path, [&bytes[..end], &zeros].concat()).unwrap();
        assert!(read(&[folder.path()]).is_ok(), "{end}");
        assert_eq!(play(two_agents(), settings(2, &[4]), Some(folder.path())).unwrap(), whole);
        assert_eq!(read(&[folder.path()]).unwrap(), whole);
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
    }
}

#[test]
fn shards_merge_to_the_whole_and_missing_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [1, 2, 3].map(|index| folder.path().join(index.to_string()));
    for (index, path) in (1..).zip(&paths) {
        let mut settings = settings(22, &[4, 6]);
        settings.shard = Shard::new(index, 3).unwrap();
        let planned = open(plan(two_agents(), settings.clone(), Some(path))).0[1];
        assert_eq!(play(two_agents(), settings, Some(path)).unwrap().overall.games, planned);
    }
    let whole = play(two_agents(), settings(22, &[4, 6]), None).unwrap();
    assert_eq!(read(&[&paths[2], &paths[0], &paths[1], &paths[0]]).unwrap(), whole);
    assert_eq!(read(&[folder.path()]).unwrap(), whole);
    assert!(read(&[&paths[1]]).unwrap().notes[0].ends_with("of the 44 games. Missing shards: 1/3, 3/3."));

    let other = tempfile::tempdir().unwrap();
    play(two_agents(), settings(24, &[4, 6]), Some(other.path())).unwrap();
    assert!(read(&[&paths[0], other.path()]).unwrap_err().contains("games is 24 there and 22 here"));
}

#[test]
fn other_settings_and_second_writers_touch_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let snapshot =
        || ["manifest.json", "games.jsonl"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let refusal = |agents, settings| play(agents, settings, Some(folder.path())).unwrap_err().to_string();
    play(two_agents(), settings(4, &[4]), Some(folder.path())).unwrap();
    let before = snapshot();

    assert!(refusal(two_agents(), settings(4, &[6])).contains("sizes is [4] there and [6] here"));
    let mut changed = two_agents();
    changed[0].options_mut().set("ties", "first").unwrap();
    assert!(refusal(changed, settings(4, &[4])).contains("agent \"greedy-flip\" options ties"));
    let writer = reversi_jobs::Folder::claim(folder.path(), "tournament").unwrap();
    assert!(refusal(two_agents(), settings(4, &[4])).contains("another process is writing"));
    assert!(read(&[folder.path()]).is_ok());
    drop(writer);
    assert_eq!(snapshot(), before);
}

/// The manifest and the games of each version.
const FROZEN: [[&str; 2]; 2] = [
    [include_str!("version-1/manifest.json"), include_str!("version-1/games.jsonl")],
    [include_str!("version-2/manifest.json"), include_str!("version-2/games.jsonl")],
];

pub(crate) fn frozen(version: usize, edit: impl Fn(&str) -> String) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in ["manifest.json", "games.jsonl"].into_iter().zip(FROZEN[version - 1]) {
        fs::write(folder.path().join(name), edit(text)).unwrap();
    }
    folder
}

#[test]
fn a_version_1_folder_opens_and_resumes_however_it_was_saved() {
    let edits: [fn(&str) -> String; 4] = [
        str::to_owned,
        |text| text.trim_end().to_owned(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
        |text| text.lines().filter(|line| !line.starts_with("{\"game\":3")).collect::<Vec<_>>().join("\n"),
    ];
    let whole = read(&[frozen(1, str::to_owned).path()]).unwrap();
    assert_eq!(whole.overall.games, 8);
    for folder in edits.map(|edit| frozen(1, edit)) {
        assert_eq!(play(two_agents(), settings(4, &[4, 6]), Some(folder.path())).unwrap(), whole);
        assert_eq!(read(&[folder.path()]).unwrap(), whole);
    }
}

#[test]
fn damage_is_named_and_left_alone() {
    for (right, wrong, message) in [
        ("\"version\": 1", "\"version\": 4", "install a newer"),
        ("\"games\": 4", "\"games\": 3", "manifest.json is not a tournament's manifest"),
        ("{\"game\":2,", "{\"game\":99,", "games.jsonl:2: the tournament has no game 99"),
        ("{\"game\":2,", "{\"game\":1,", "games.jsonl:2: this is not game 1"),
        ("{\"game\":2,", "{", "games.jsonl:2: this is not a game"),
        ("\"black_discs\":", "\"black_discs\":1", "games.jsonl:1: the moves give"),
        ("\"moves\":\"", "\"moves\":\"a1", "games.jsonl:1: move 1"),
    ] {
        let folder = frozen(1, |text| text.replace(right, wrong));
        let error = read(&[folder.path()]).unwrap_err();
        assert!(error.contains(message), "{error}");
        assert!(play(two_agents(), settings(4, &[4, 6]), Some(folder.path())).is_err());
        assert_eq!(
            fs::read_to_string(folder.path().join("games.jsonl")).unwrap(),
            FROZEN[0][1].replace(right, wrong)
        );
    }
}

#[test]
fn escape_codes_in_a_folder_come_out_as_text() {
    let folder = frozen(1, |text| text.replace("random", "ran\\u001b[2Jdom\\u202e"));
    let stored = Stored::open(&[folder.path()]).unwrap();
    let shown = format!("{} {:?}", stored.standings(drop).unwrap(), stored.manifest().names());
    assert!(shown.contains("ran\\u{1b}[2Jdom") && !shown.contains(['\x1b', '\u{202e}']), "{shown}");
}

#[test]
fn errors_have_kinds() {
    let kind = |folder: tempfile::TempDir| {
        Stored::open(&[folder.path()]).unwrap().standings(drop).unwrap_err().kind()
    };
    assert_eq!(kind(frozen(1, |text| text.replace("{\"game\":2,", "{"))), Damaged);
    let kind = |folder: tempfile::TempDir| Stored::open(&[folder.path()]).unwrap_err().kind();
    assert_eq!(kind(tempfile::tempdir().unwrap()), NotFound);
    assert_eq!(kind(frozen(2, |text| text.replace("\"version\": 2", "\"version\": 4"))), NewerVersion);
    assert_eq!(kind(frozen(2, |text| text.replace("\"agents\": 2", "\"agents\": 9"))), Damaged);
    assert_eq!(kind(frozen(1, |text| text.replace("random", "greedy-flip"))), Damaged);
}
