use proptest::prelude::*;
use reversi_engine::{GameRecord, Position, Side, Size};
use reversi_formats::games::{Format, Game, Outcome, Reader, Writer};

use crate::{outline, random_game, read, seeded};

const START: &str = "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

fn write(mut writer: Writer, games: &[Game]) -> Vec<u8> {
    let mut out = Vec::new();
    games.iter().for_each(|game| writer.write(game, &mut out).unwrap());
    out
}

fn records(bytes: impl AsRef<[u8]>) -> Vec<GameRecord> {
    read(bytes).into_iter().map(|game| game.unwrap().into_record()).collect()
}

fn pgn(games: &[GameRecord]) -> String {
    let one = |game: &GameRecord| {
        let pairs = game.moves().chunks(2).zip(1..).map(|(pair, number)| {
            let squares: Vec<String> = pair.iter().map(|played| played.square.algebraic()).collect();
            format!("{number}. {}\n", squares.join(" "))
        });
        format!("[Black \"Zoé\"]\n[White \"Bob\"]\n{}\n", pairs.collect::<String>())
    };
    games.iter().map(one).collect()
}

fn wthor(games: &[GameRecord]) -> Vec<u8> {
    let size = games[0].size();
    let mut bytes = vec![20, 24, 1, 1, games.len() as u8, 0, 0, 0, 0, 0, 0xe8, 7, size.get() as u8, 0, 24, 0];
    for game in games {
        let score = (size.cells() as i32 + game.position().official_margin(Side::Black)) / 2;
        bytes.extend([0, 0, 1, 0, 9, 0, score as u8, 0]);
        let code = |row: usize, column: usize| ((row + 1) * (size.get() + 2) + column + 1) as u8;
        bytes.extend(game.moves().iter().map(|played| code(played.square.row(), played.square.column())));
        bytes.resize(bytes.len() + game.position().empties(), 0);
    }
    bytes
}

/// The same two games in every format, WTHOR last.
fn samples() -> (Vec<GameRecord>, Vec<Vec<u8>>) {
    let records = vec![random_game(Size::STANDARD, 1), random_game(Size::STANDARD, 2)];
    let games: Vec<Game> =
        records.iter().map(|game| Game::new(game.clone()).with_name(Side::Black, "Zoé")).collect();
    let mut files =
        [Writer::results(), Writer::transcript(), Writer::ggf()].map(|to| write(to, &games)).to_vec();
    files.extend([pgn(&records).into_bytes(), wthor(&records)]);
    (records, files)
}

#[test]
fn formats_are_known_by_content() {
    let (games, files) = samples();
    let formats = [Format::Results, Format::Transcript, Format::Ggf, Format::Pgn, Format::Wthor];
    for (file, format) in files.iter().zip(formats) {
        assert_eq!(Reader::new(&file[..], None).unwrap().format(), format);
        assert_eq!(records(file), games);
    }
}

#[test]
fn a_file_without_games_is_called_what_it_is() {
    for (bytes, part) in [
        (&b""[..], "the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"# notes\n", "empty but for comments"),
        (b"4,8,16\n", "holds no game: it starts with \"4,8,16\""),
        (b"Dear Ann,\nsee you at h8 (; soon", "holds no game"),
        (b"PK\x03\x04f5d6", "ZIP archive"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ] {
        let error = Reader::new(bytes, None).unwrap_err().to_string();
        assert!(error.contains(part) && !error.contains("size = N"), "{error}");
    }
}

#[test]
fn one_bad_byte_costs_at_most_one_game() {
    let played = ["f5d6c3", "f5f6e6", "f5f4e3"]
        .map(|moves| GameRecord::from_transcript(Size::STANDARD, moves).unwrap());
    let games = played.clone().map(|record| Game::new(record).with_name(Side::Black, "Ann"));
    let mut files = [Writer::transcript(), Writer::ggf(), Writer::pgn()]
        .map(|writer| games.each_ref().map(|game| write(writer.clone(), std::slice::from_ref(game))))
        .to_vec();
    files.push(played.each_ref().map(|game| format!("{{\"moves\": \"{}\"}}\n", game.transcript()).into()));
    files.push(
        ["W[df];B[cc]", "W[ff];B[ef]", "W[fd];B[ec]"].map(|moves| format!("(;GM[2];B[fe];{moves})\n").into()),
    );
    for (file, byte) in files.iter().flat_map(|file| [0, 1, 0x1b, 0x8e, 0xff].map(|byte| (file, byte))) {
        for at in (0..file[1].len()).filter(|&at| file[1][at] != b'\n') {
            let mut damaged = file.clone();
            damaged[1][at] = byte;
            let found: Vec<_> =
                read(damaged.concat()).into_iter().map(|game| game.ok().map(Game::into_record)).collect();
            let is_right = |(found, played): (&Option<GameRecord>, &GameRecord)| {
                found.as_ref().is_none_or(|found| found == played)
            };
            assert!(
                matches!(found[..], [Some(_), _, Some(_)]) && found.iter().zip(&played).all(is_right),
                "{}{:?}",
                String::from_utf8_lossy(&damaged[1]),
                outline(damaged.concat())
            );
        }
    }
}

#[test]
fn finished_games_survive_every_format_on_every_size() {
    let played: Vec<GameRecord> =
        Size::ALL.into_iter().flat_map(|size| (0..8).map(move |seed| random_game(size, seed))).collect();
    assert!(played.iter().flat_map(|game| game.replay()).any(|ply| ply.after_pass));
    let games: Vec<Game> = played.iter().cloned().map(Game::new).collect();
    for writer in [Writer::results(), Writer::transcript(), Writer::ggf(), Writer::pgn()] {
        assert_eq!(records(write(writer, &games)), played);
    }
    assert_eq!(records(pgn(&played)), played);
    let large = [random_game(Size::new(10).unwrap(), 3)];
    assert_eq!(records(wthor(&large)), large);
}

#[test]
fn openings_and_other_starts_survive_the_formats_that_hold_them() {
    let mut played = Vec::new();
    for (size, seed) in Size::ALL.into_iter().flat_map(|size| (0..8).map(move |seed| (size, seed))) {
        let whole = random_game(size, seed);
        for (cut, ply) in whole.replay().enumerate().filter(|(cut, ply)| *cut < 4 || ply.after_pass) {
            let mut opening = whole.clone();
            opening.truncate(cut);
            let mut rest =
                GameRecord::from_position(if ply.after_pass { ply.before.pass() } else { ply.before });
            whole.moves()[cut..].iter().for_each(|next| rest.play(next.square).unwrap());
            played.extend([opening, rest]);
        }
    }
    let games: Vec<Game> = played.iter().cloned().map(Game::new).collect();
    for writer in [Writer::transcript(), Writer::ggf(), Writer::pgn()] {
        assert_eq!(records(write(writer, &games)), played);
    }
    for game in games {
        let fits = game.record().is_over() && *game.record().start() == Position::start(game.record().size());
        let mut out = Vec::new();
        assert_eq!(Writer::results().write(&game, &mut out).is_ok(), fits);
        assert_eq!(out.is_empty(), !fits);
    }
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let (games, files) = samples();
    for (index, file) in files[..4].iter().enumerate() {
        let text = str::from_utf8(file).unwrap();
        let mut saved = vec![
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', " \r").into_bytes(),
            format!("\n\n{text}\n\n").into_bytes(),
            text.trim_end().into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.chars().map(|c| c as u8).collect(),
        ];
        if index > 0 {
            saved.extend(
                [text.to_uppercase(), text.to_lowercase(), text.replace('\n', "\n\n")].map(Vec::from),
            );
        }
        for bytes in saved {
            assert_eq!(records(&bytes), games);
            let name = read(&bytes)[0].as_ref().unwrap().name(Side::Black).map(str::to_lowercase);
            assert_eq!(name.as_deref(), (index > 1).then_some("zoé"));
        }
    }
}

#[test]
fn transcripts_are_read_as_people_type_them() {
    let text = "# openings\nF5 d6, c3\n;;\n\"f5f6\";\nr2c3 r2c2 # diagonal\nd3c3b3b2f5a3a1c1 pass e3\n";
    assert_eq!(outline(text), ["f5d6c3", "f5f6", "d3c3", "d3c3b3b2f5a3a1c1e3"]);
    let problem = records("-X---XX--XO----- O; A1:+2; C1:-4;\n");
    assert_eq!(problem[0].start().to_string(), "-X---XX--XO----- O");
    let small = Reader::new(&b"d3\n"[..], Size::new(4).ok()).unwrap().next().unwrap().unwrap();
    assert_eq!(small.record().size().get(), 4);
}

#[test]
fn pgn_dialects_are_read() {
    let text = "[Black \"A \\\"B\\\"\"][White \"?\"]\n1.f5 {good\nmove} d6!? (1... f6) 2. c3 $1 40-24\n\
                1. f5 f6 0-1\n1. d3 ; note\n1. c4\n[Event \"empty\"]\n[Event \"next\"]\n1. e6 *\n";
    assert_eq!(outline(text), ["f5d6c3", "f5f6", "d3", "c4", "", "e6"]);
    let game = read(text).remove(0).unwrap();
    assert_eq!((game.name(Side::Black), game.name(Side::White)), (Some("A \"B\""), None));
    assert_eq!(game.stated_outcome().and_then(Outcome::margin), Some(16));
}

#[test]
fn ggf_keeps_names_and_results() {
    let text =
        format!("2 (;GM[othello]PB[a;)b]XX[?]RE[-12.00:r]{START}\nB[f5//1.2] W[D6/-0.5/3];)(;{START}B[d3];)");
    assert_eq!(outline(&text), ["f5d6", "d3"]);
    let game = read(&text).remove(0).unwrap();
    assert_eq!(game.name(Side::Black), Some("a;)b"));
    let written = write(Writer::ggf(), &[game.with_name(Side::White, "x]B[a1]\n(;GM[")]);
    let text = String::from_utf8(written).unwrap();
    assert!(text.contains("PB[a; )b]PW[x)B(a1) ( ;GM(]RE[-12.000:r]"), "{text}");
    assert_eq!(outline(text), ["f5d6"]);
}

#[test]
fn pgn_keeps_a_name_of_any_marks() {
    let game = read("f5d6").remove(0).unwrap();
    let marks = ["\"", "“", "”", "＂", "\\", "[", "]", " ]", "{", ";", "d4"];
    for (first, second) in marks.iter().flat_map(|first| marks.map(|second| (first, second))) {
        let name = format!("Ann {first}{second} d3");
        let written = write(Writer::pgn(), &[game.clone().with_name(Side::Black, &name)]);
        assert_eq!(outline(&written), ["f5d6"], "{name}");
        assert_eq!(read(written).remove(0).unwrap().name(Side::Black), Some(&*name));
    }
    for typed in ["[Black “Ann”] [White \"Bob\"] 1. f5 *", "[Black \"Ann”]\n[White \"Bob\"]\n1. f5 *"] {
        let game = read(typed).remove(0).unwrap();
        assert_eq!(Side::BOTH.map(|side| game.name(side)), [Some("Ann"), Some("Bob")]);
    }
}

#[test]
fn a_bad_game_is_named_and_the_others_are_kept() {
    assert_eq!(
        outline("f5d6\n\nf5f5\nd3\n"),
        ["f5d6", "game 2, line 3: move 2: r4c5 (f5) is occupied, on the 8x8 board", "d3"]
    );
    for (bad, reason) in [
        (format!("(;TY[8kr20]{START};)"), "has a komi"),
        (format!("(;TY[s8a]{START};)"), "anti-Othello"),
        (format!("(;TY[88]{START};)"), "octagonal"),
        (format!("(;GM[Amazons]{START};)"), "not of Othello"),
        (format!("(;{START}W[f5];)"), "move 1: White plays f5, but it is Black's turn"),
        (format!("(;{START}B[PA];)"), "move 1: Black passes but has a move"),
        (format!("(;{START}B[f5"), "cut short"),
        ("(;GM[Othello];)".into(), "no board"),
        ("B[f5];)".into(), "expected a game that starts with"),
    ] {
        let found = outline(format!("(;{START}B[f5];)\n{bad}\n(;GM[Othello]{START}B[d3];)\n"));
        assert_eq!([&found[0], &found[2]], ["f5", "d3"]);
        assert!(found[1].starts_with("game 2, line 2: ") && found[1].contains(reason), "{}", found[1]);
    }
    for (bad, reason) in [("1. a1", "flips nothing"), ("1. f5 {", "never closed"), ("[FEN \"8/8\"]", "FEN")] {
        let found = outline(format!("[Event \"\"]\n1. f5\n[Event \"\"]\n{bad}\n[Event \"\"]\n1. d3\n"));
        assert_eq!([&found[0], &found[2]], ["f5", "d3"]);
        assert!(found[1].starts_with("game 2, line 3: ") && found[1].contains(reason), "{}", found[1]);
    }
}

#[test]
fn any_damaged_line_of_results_costs_one_game() {
    let played: Vec<Game> = (0..3).map(|seed| Game::new(random_game(Size::new(4).unwrap(), seed))).collect();
    let text = String::from_utf8(write(Writer::results(), &played)).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    for index in (0..lines.len()).filter(|&index| !lines[index].is_empty()) {
        let damaged_game = lines[..index].iter().filter(|line| line.is_empty()).count();
        for replacement in [&[][..], &["oops"]] {
            let found = read([&lines[..index], replacement, &lines[index + 1..]].concat().join("\n"));
            let kept: Vec<_> = found.iter().map(|game| game.as_ref().ok().map(Game::record)).collect();
            let expected: Vec<_> =
                (0..3).map(|game| (game != damaged_game).then(|| played[game].record())).collect();
            assert_eq!(kept, expected, "line {}", index + 1);
        }
    }
}

#[test]
fn wthor_takes_names_from_beside_it_and_reports_damage() {
    let (_, files) = samples();
    let folder = tempfile::tempdir().unwrap();
    let mut names = vec![20, 24, 1, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0];
    names.extend(b"???\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0Zo\xe9\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    std::fs::write(folder.path().join("wthor.jou"), &names).unwrap();
    std::fs::write(folder.path().join("games.wtb"), &files[4]).unwrap();
    let game = Reader::open(&folder.path().join("games.wtb"), None).unwrap().next().unwrap().unwrap();
    assert_eq!((game.name(Side::Black), game.name(Side::White)), (Some("Zoé"), None));
    assert_eq!(
        game.stated_outcome().and_then(Outcome::margin),
        Some(game.record().position().official_margin(Side::Black))
    );

    assert!(Reader::new(&names[..], None).unwrap_err().to_string().contains("names, not games"));
    assert_eq!(outline(&files[4][..100])[1], "game 2: the header promises 2 games, but the file ends here");
    assert_eq!(read(&files[4][..20]).remove(0).unwrap_err().games_lost(), Some(2));
    assert!(outline([&files[4][..], b"x"].concat())[2].contains("goes on after them"));
}

#[test]
fn endless_and_huge_input_is_refused() {
    let endless = |start: &'static str| {
        std::io::BufReader::new(std::io::Read::chain(start.as_bytes(), std::io::repeat(b'x')))
    };
    for start in ["size = 8\n", "f5d6", "[Event \"\"]\n", "(;"] {
        let last = Reader::new(endless(start), None).unwrap().last().unwrap().unwrap_err();
        assert!(last.reason().contains("longer than the limit") && last.games_lost().is_none(), "{last}");
    }
}

/// Reads whatever can be read, and checks that each game that was accepted can be written and read again.
fn check_any(bytes: &[u8]) -> Vec<GameRecord> {
    let games: Vec<Game> = Reader::new(bytes, None).into_iter().flatten().flatten().collect();
    for game in &games {
        assert_eq!(records(write(Writer::ggf(), std::slice::from_ref(game))), [game.record().clone()]);
    }
    games.into_iter().map(Game::into_record).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn arbitrary_bytes_never_panic(format in 0..5_usize, kept in 0..20_usize, tail: Vec<u8>) {
        check_any(&[&samples().1[format][..kept], &tail].concat());
    }

    #[test]
    fn arbitrary_text_never_panics(start in "f5|1\\. f5|\\(;|size = 4\n|-{17}", tail in "([]\\[(){};\"\\\\\n .*é1-9a-hXO-]|BO\\[|\\(;|;\\)){0,80}") {
        check_any(format!("{start}{tail}").as_bytes());
    }

    #[test]
    fn changed_bytes_never_panic(format in 0..5_usize, changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = samples().1.swap_remove(format);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        check_any(&bytes);
    }

    #[test]
    fn a_truncated_file_gives_only_what_was_played(format in 0..5_usize, cut: prop::sample::Index) {
        let (games, files) = samples();
        let found = check_any(&files[format][..cut.index(files[format].len())]);
        prop_assert!(found.len() <= games.len());
        for (found, played) in found.iter().zip(&games) {
            prop_assert!(played.moves().starts_with(found.moves()));
        }
    }
}
