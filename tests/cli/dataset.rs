use std::collections::{HashMap, HashSet};

use reversi_engine::{Position, Side, Square};

use crate::analyze::solve;
use crate::lab::Lab;

fn rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn labels_on_4x4_agree_with_exhaustive_search_and_with_the_games() {
    let lab = Lab::new();
    lab.write("input.txt", "4,".repeat(30)).reversi("--alg1 random --alg2 random --seed 1").ok();
    lab.reversi("dataset results.txt --output d.csv").fails(0, &["positions of 30 games"]);
    let games = reversi_lab::GameSource::open(lab.path("results.txt"), None).unwrap().games().unwrap();
    let plies = games.iter().flat_map(|game| game.record().replay().map(move |ply| (game, ply)));
    let (rows, mut known) = (rows(&lab.read("d.csv")), HashMap::new());
    assert_eq!(rows.len(), games.iter().map(|game| game.record().moves().len()).sum::<usize>());
    for (row, (game, ply)) in rows.iter().zip(plies) {
        assert_eq!((row["position"].parse(), row["played"].parse()), (Ok(ply.before), Ok(ply.square)));
        let value = solve(ply.before, &mut known);
        assert_eq!((row["score"].parse(), &*row["exact"]), (Ok(f64::from(value)), "true"));
        assert_eq!(-solve(ply.before.after(row["move"].parse().unwrap()), &mut known), value);
        assert_eq!(row["game"].parse(), Ok(game.number()));
        assert_eq!(row["final_margin"].parse(), Ok(game.record().position().official_margin(ply.side)));
    }
}

#[test]
fn self_play_follows_from_the_seed_alone_and_its_obf_claims_only_what_is_proven() {
    let lab = Lab::new();
    let make = |more: &str| lab.reversi(&format!("dataset --size 6 --games 12 --depth 2 -o - {more}")).ok();
    let csv = make("--seed 1 --threads 1");
    assert!(csv == make("--seed 1 --threads 3") && csv != make("--seed 2"));
    lab.reversi("dataset --size 6 --games 12 --depth 2 --seed 1 -o d.OBF").ok();
    let (problems, rows) = (reversi_formats::obf::parse(&lab.read("d.OBF")).unwrap(), rows(&csv));
    assert_eq!(problems.len(), rows.len());
    for (problem, row) in problems.iter().zip(&rows) {
        let claim = (row["exact"] == "true").then(|| solve(problem.position, &mut HashMap::new()));
        assert_eq!(problem.answers.first().map(|answer| answer.score), claim);
    }
    assert_eq!(HashSet::<_>::from_iter(rows.iter().map(|row| &row["exact"])).len(), 2);
}

/// The least of a position's eight images, as the mover sees it.
fn canonical(position: &Position) -> Vec<Option<bool>> {
    let (size, mover): (_, Side) = (position.size().get(), position.to_move());
    let mut cells: Vec<_> =
        position.size().squares().iter().map(|square| (square.row(), square.column())).collect();
    let image = |step| {
        for (row, column) in &mut cells {
            (*row, *column) = if step == 4 { (*column, *row) } else { (*column, size - 1 - *row) };
        }
        let at =
            |&(row, column): &_| position.at(Square::new(row, column).unwrap()).map(|side| side == mover);
        cells.iter().map(at).collect()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn distinct_keeps_the_first_of_each_position_however_it_is_turned() {
    let lab = Lab::new();
    // More positions than are labelled at a time.
    lab.write("input.txt", "4,".repeat(800)).reversi("--alg1 random --alg2 random --seed 1").ok();
    for source in ["results.txt", "--size 4 --games 60 --seed 1"] {
        let make = |flag| rows(&lab.reversi(&format!("dataset {source} --depth 1 -o - {flag}")).ok());
        let (mut all, mut seen) = (make(""), HashSet::new());
        let count = all.len();
        all.retain(|row| seen.insert(canonical(&row["position"].parse().unwrap())));
        assert!(all.len() < count && all == make("--distinct"), "{source}");
    }
}

#[test]
fn mistakes_are_named_and_leave_an_earlier_file_alone() {
    let lab = Lab::new();
    lab.write("d.csv", "mine").write("games.txt", "f5d6\nf5f5\n").write("bad.txt", "f5f5\n");
    lab.reversi("dataset --games 0 -o d.csv").fails(2, &["games cannot be 0"]);
    lab.reversi("dataset --games 1 -o d.json").fails(2, &["d.json", ".csv or .obf"]);
    lab.reversi("dataset none.txt -o d.csv").fails(1, &["no such file"]);
    lab.reversi("dataset bad.txt -o d.csv").fails(1, &["bad.txt:1"]);
    assert_eq!(lab.read("d.csv"), "mine");
    lab.reversi("dataset games.txt -o d.csv").fails(0, &["games.txt:2", "1 game could not be read"]);
    assert!(rows(&lab.read("d.csv")).iter().map(|row| &row["final_margin"]).eq(["", ""]));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_its_positions_beside_the_file() {
    let lab = Lab::new();
    let child =
        lab.write("d.csv", "mine").command("dataset --games 10000000 --depth 1 -o d.csv").spawn().unwrap();
    crate::lab::wait_until(|| {
        lab.files().iter().any(|name| lab.path(name).metadata().is_ok_and(|file| file.len() > 99))
    });
    crate::lab::interrupt(&child);
    let count = crate::lab::Ran::from(child.wait_with_output().unwrap());
    count.fails(130, &[&format!("holds the first {} positions", rows(&lab.read("d.partial.csv")).len())]);
    assert_eq!(lab.read("d.csv"), "mine");
}
