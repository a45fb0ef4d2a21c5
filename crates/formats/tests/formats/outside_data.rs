//! Real game files, in the folder that `REVERSI_DATA` names, against counts from a separate replayer.

use std::path::PathBuf;

use reversi_engine::Side;
use reversi_formats::games::{Game, Outcome, Reader};

fn read(name: &str) -> (Vec<Game>, usize) {
    let folder = std::env::var_os("REVERSI_DATA").expect("REVERSI_DATA names the folder of game files");
    let items: Vec<_> = Reader::open(&PathBuf::from(folder).join(name), None).unwrap().collect();
    let refused = items.iter().filter(|item| item.is_err()).count();
    (items.into_iter().flatten().collect(), refused)
}

#[test]
#[ignore = "needs outside game files, in the folder that REVERSI_DATA names"]
fn files_give_their_counts() {
    // Games, refused games, passes, unfinished games and black discs; then the stored scores.
    for (name, counts, stored) in [
        ("wthor/WTH_1977.wtb", [12, 0, 17, 0, 315], Some(315)),
        ("wthor/WTH_1980.wtb", [160, 0, 231, 0, 4737], Some(4742)),
        ("wthor/WTH_1985.wtb", [954, 0, 1207, 8, 30338], Some(30501)),
        ("wthor/WTH_2001.wtb", [5540, 0, 5289, 8, 176135], Some(176423)),
        ("ggf/ntest-TestGames.ggf", [12, 0, 5, 0, 385], None),
        ("ggf/ntest-base.ggf", [1, 0, 0, 1, 6], None),
        ("ggf/nboard-test2.ggf", [2, 1, 1, 0, 39], None),
        ("transcripts/close_quest.txt", [2606, 0, 1211, 0, 83365], None),
        ("transcripts/WTH_1980.pgn", [160, 0, 231, 0, 4737], None),
        ("transcripts/playok_normal.pgn", [1, 0, 2, 0, 47], Some(47)),
        ("xot-large.txt", [10784, 0, 0, 10784, 59596], None),
    ] {
        let (games, refused) = read(name);
        let records = || games.iter().map(Game::record);
        let passes = records().flat_map(|game| game.replay()).filter(|ply| ply.after_pass).count();
        let unfinished = records().filter(|game| !game.is_over()).count();
        let discs = records().map(|game| game.count(Side::Black)).sum();
        assert_eq!([games.len(), refused, passes, unfinished, discs], counts, "{name}");
        if stored.is_some() {
            assert_eq!(
                games
                    .iter()
                    .map(|game| Some(32 + game.stated_outcome().and_then(Outcome::margin)? / 2))
                    .sum::<Option<i32>>(),
                stored
            );
        }
    }
}

#[test]
#[ignore = "needs outside game files, in the folder that REVERSI_DATA names"]
fn a_database_finds_its_names() {
    let (games, _) = read("wthor/WTH_1977.wtb");
    assert_eq!(Side::BOTH.map(|side| games[0].name_or_label(side)), ["Inoue Hiroshi", "Heiberg Thomas"]);
}
