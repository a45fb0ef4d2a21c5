//! The commands on files as other programs save them.

use reversi_lab::{Game, GameSource};

use crate::lab::Lab;

macro_rules! case {
    ($name:literal) => {
        include_bytes!(concat!("../../crates/formats/tests/formats/cases/", $name))
    };
}

#[test]
fn a_recorded_result_reaches_every_command() {
    let lab = Lab::new();
    lab.write("time.ggf", case!("won-on-time.ggf")).write("resign.pgn", case!("win-on-resign.pgn"));
    assert!(lab.reversi("show time.ggf --move 0").ok().contains("a win for Ann (Black won on time)"));
    assert!(lab.reversi("analyze time.ggf --depth 1 --exact 0").ok().contains("Black won on time"));
    lab.reversi("convert time.ggf --to pgn --output time.pgn").ok();
    assert!(lab.reversi("convert time.pgn --to ggf").ok().contains("RE[+64.000:t]"));
    lab.reversi("convert time.ggf --to results").fails(0, &["warning: time.ggf:1: this format cannot hold"]);
    let resigned = lab.reversi("convert resign.pgn --to ggf").fails(0, &["short of the recorded result"]);
    assert!(resigned.stdout.contains("RE[-64.000:r]"), "{}", resigned.stdout);

    lab.reversi("report time.ggf resign.pgn").fails(0, &["warning: resign.pgn:1:"]);
    let rows = lab.read("report/tables/games.csv");
    assert!(rows.contains("Ann,Bob,1,Ann,") && rows.contains("Ann,Bob,0,Bob,"), "{rows}");
}

#[test]
fn warnings_are_capped_and_losses_are_counted() {
    let lab = Lab::new();
    lab.write("cut.pgn", case!("cut-short.pgn").repeat(12)).write("bad.txt", case!("control-byte.txt"));
    let warnings = lab.reversi("convert cut.pgn --to ggf").fails(0, &["cut.pgn has 2 more warnings"]).stderr;
    assert_eq!(warnings.lines().count(), 11);
    lab.reversi("convert bad.txt --to transcript")
        .fails(1, &["bad.txt:2:", "wrote 3 games, and left out 1\n"]);
    let mut database = case!("padded-with-92.wtb").to_vec();
    database[4] = 5;
    lab.write("cut.wtb", database)
        .reversi("convert cut.wtb --to transcript")
        .fails(1, &["wrote 1 game, and left out 4"]);
    lab.write("empty.txt", "").reversi("show empty.txt").fails(1, &["empty.txt: the file is empty"]);
}

#[test]
fn size_chooses_games_in_every_command() {
    let lab = Lab::new();
    lab.reversi("--alg1 random --alg2 random --sizes 6,4,4 --seed 1").ok();
    let left_out = ["left out 1 game on other boards than 4x4"];
    assert_eq!(lab.reversi("convert --to transcript --size 4").fails(0, &left_out).stdout.lines().count(), 2);
    assert!(lab.reversi("show --size 4 --move 0").ok().starts_with("Game 2, 4x4"));
    assert!(!lab.reversi("analyze --size 4 --depth 1").fails(0, &left_out).stdout.contains("6x6"));
    lab.reversi("report --size 4").fails(0, &left_out);
    assert_eq!(lab.read("report/tables/games.csv").lines().count(), 3);
    lab.reversi("show --size 4 --game 1").fails(0, &["game 1 is on 6x6"]);
}

#[test]
fn a_size_without_games_fails_in_every_command() {
    let lab = Lab::new();
    lab.reversi("--alg1 random --alg2 random --sizes 6,4 --seed 1").ok();
    lab.write("lines.txt", lab.reversi("convert --to transcript").ok());
    lab.reversi("tournament random greedy-flip --sizes 4,6 --games 2 --out cup").ok();
    let before = lab.files();
    for file in ["results.txt", "lines.txt", "cup"] {
        for command in
            ["convert --to ggf", "show", "show --game 1", "analyze", "report", "dataset --output d.csv"]
        {
            lab.reversi(&format!("{command} {file} --size 8"))
                .fails(1, &["has no game on 8x8, only on 4x4, 6x6"]);
        }
    }
    assert_eq!(lab.files(), before);
    lab.write("standard.txt", "d3c3b3d2e1d6d7e3f4").reversi("report results.txt standard.txt --size 8").ok();
}

#[test]
fn a_tournaments_games_read_alike_without_their_folder() {
    let lab = Lab::new();
    lab.reversi("tournament random greedy-flip --sizes 6 --games 6 --seed 1 --out cup").ok();
    let stored = lab.read("cup/games.jsonl");
    let kept = stored.lines().rev().filter(|line| !line.starts_with("{\"game\":2,"));
    let kept = String::from_iter(kept.map(|line| format!("{line}\n")));
    lab.write("cup/games.jsonl", &kept).write("games.jsonl", &kept);
    let [folder, bare] = ["cup", "games.jsonl"].map(|path| {
        lab.reversi(&format!("convert {path} --to pgn")).fails(0, &[&format!("{path} lacks game 2")]).stdout
    });
    assert_eq!(folder, bare);
    assert!(lab.reversi("show games.jsonl --game 6").ok().starts_with("Game 6, "));

    let list = GameSource::from_bytes("upload", kept.into_bytes()).unwrap().list(4).unwrap();
    assert_eq!(Vec::from_iter(list.games.iter().map(Game::number)), [1, 3, 4, 5]);
    let warnings = Vec::from_iter(list.warnings.iter().map(ToString::to_string));
    assert_eq!(warnings, ["only the first 4 games of upload are listed", "upload lacks game 2"]);

    // Only the folder knows that the last games are missing.
    let first =
        stored.lines().filter(|line| !line.starts_with("{\"game\":5,") && !line.starts_with("{\"game\":6,"));
    lab.write("cup/games.jsonl", String::from_iter(first.map(|line| format!("{line}\n"))));
    lab.reversi("convert cup --to pgn").fails(0, &["cup lacks 2 games, from game 5"]);
}

#[test]
fn edaxs_problems_are_solved_and_scored() {
    let lab = Lab::new();
    lab.write("problems.obf", case!("no-move-placeholder.obf"));
    assert!(lab.reversi("solve problems.obf --json").ok().contains("-10"));
    lab.reversi("suite random problems.obf").ok();
}

#[test]
fn solve_and_move_take_any_board_or_game() {
    let lab = Lab::new();
    for board in [&case!("diagram-labelled.txt")[..], case!("solve-a-transcript.txt")] {
        assert!(lab.write("board", board).reversi("solve board --json").ok().contains("-40"));
    }
    for position in ["b1", "[4 -*-- -**- -*O- ---- O]", "4/1pP1/1pp1/1p2 w"] {
        let ran = lab.command("solve --json --position").arg(position).output().unwrap();
        assert!(String::from_utf8_lossy(&ran.stdout).contains("-X---XX--XO----- O"), "{position}: {ran:?}");
    }
    assert_eq!(
        lab.reversi("move greedy-flip:ties=first --position 1.f5-d6").ok(),
        lab.reversi("move greedy-flip:ties=first --moves f5d6").ok()
    );
}

#[test]
fn openings_may_be_named_moves_or_boards() {
    let lab = Lab::new();
    lab.write("named.txt", case!("named-openings.txt")).write("board.txt", case!("diagram-labelled.txt"));
    for (file, start) in [("named.txt", "f5"), ("board.txt", "-OOO-XOO-OOOXOOO")] {
        lab.reversi(&format!("tournament random greedy-flip --games 4 --openings {file} --out {file}.cup"))
            .ok();
        let games = lab.reversi(&format!("convert {file}.cup --to transcript")).ok();
        assert!(games.lines().count() == 4 && games.lines().all(|game| game.starts_with(start)), "{games}");
    }
}
