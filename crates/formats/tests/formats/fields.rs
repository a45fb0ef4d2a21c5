//! What stands beside the moves: the same names and values in headers, columns, keys and lines.

use reversi_engine::Side;
use reversi_formats::games::Game;

use crate::{outline, read};

/// One game with these fields, in each format that has fields.
fn forms(fields: &[(&str, &str)]) -> [String; 5] {
    let join = |write: fn(&str, &str) -> String| {
        String::from_iter(fields.iter().map(|(name, value)| write(name, value)))
    };
    let lines = join(|name, value| format!("{name}: {value}\n"));
    [
        join(|name, value| format!("[{} \"{value}\"]\n", name.replace(' ', ""))) + "1. f5 d6 *",
        join(|name, _| format!("{name},")) + "moves\n" + &join(|_, value| format!("\"{value}\",")) + "f5d6",
        format!("{{{}\"moves\": \"f5d6\"}}", join(|name, value| format!("\"{name}\": \"{value}\", "))),
        format!("{lines}\nf5d6"),
        format!("f5d6\n{lines}"),
    ]
}

fn names(game: &Game) -> [&str; 2] {
    Side::BOTH.map(|side| game.name_or_label(side))
}

#[test]
fn a_result_reads_alike_in_every_format() {
    for (fields, outcome) in [
        (&[("Status", "White timed out")][..], Some("Black won on time")),
        (&[("Status", "Ann Lee resigned")], Some("White won by resignation")),
        (&[("Status", "Ann resigned")], Some("Black won by resignation")),
        (&[("Status", "Black resigned, White wins")], Some("White won by resignation")),
        (&[("Result", "Win for White")], Some("White won")),
        (&[("Termination", "draw agreed")], Some("a draw by agreement")),
        (&[("Winner", "Ann"), ("Reason", "timeout")], Some("White won on time")),
        (&[("Black disks", "20"), ("White disks", "44")], Some("White won by 24")),
        (&[("Black discs", "3"), ("White discs", "3")], None),
        (&[("Status", "in progress")], None),
    ] {
        for text in forms(&[&[("Black", "Ann Lee"), ("White", "Ann")], fields].concat()) {
            let game = read(&text).remove(0).unwrap();
            assert_eq!(names(&game), ["Ann Lee", "Ann"], "{text}");
            assert_eq!(game.outcome().map(|outcome| outcome.to_string()).as_deref(), outcome, "{text}");
        }
    }
}

#[test]
fn an_ending_without_a_winner_gets_a_warning() {
    for text in forms(&[("Status", "timeout")]) {
        let game = read(&text).remove(0).unwrap();
        assert!(
            game.outcome().is_none() && game.warnings()[0].reason().contains("does not tell which side won")
        );
    }
}

#[test]
fn other_rules_are_refused_by_their_field() {
    for field in
        [("type", "1"), ("Variant", "Anti-Othello"), ("rules", "misere"), ("anti", "true"), ("komi", "2.5")]
    {
        for text in forms(&[field]) {
            assert!(
                outline(&text)[0].contains(&format!("the field {:?} is {:?}", field.0, field.1)),
                "{text}"
            );
        }
    }
    for field in [("type", "0"), ("type", "rated"), ("Variant", "Reversi"), ("anti", "false"), ("komi", "0")]
    {
        forms(&[field]).iter().for_each(|text| assert_eq!(outline(text), ["f5d6"], "{text}"));
    }
    assert!(outline("(;GM[2]RU[Anti];B[fe])")[0].contains("other rules"));
}

#[test]
fn lines_of_fields_go_with_their_game() {
    for text in [
        "f5d6\nBlack: Ann\nWhite: Bob\nf5f6\nBlack: Cy\n",
        "Black: Ann\nWhite: Bob\nf5d6\nBlack: Cy\nf5f6\n",
        "Black: Eve\nWhite: Fay\n\nBlack: Ann\nWhite: Bob\nf5d6\nBlack: Cy\nf5f6\n",
        "Black: Ann\nf5d6\nWhite: Bob\nNotes: f5 f4 was weak\n\nBlack: Cy\n\nf5f6\n",
    ] {
        let games = Vec::from_iter(read(text).into_iter().map(Result::unwrap));
        assert_eq!(Vec::from_iter(games.iter().map(names)), [["Ann", "Bob"], ["Cy", "alg2"]], "{text}");
        assert!(games.iter().all(|game| game.warnings().is_empty()), "{text}");
    }
    let last = read("f5d6\n\nBlack: Ann\n\nf5f6\n\nBlack: Cy\n").remove(1).unwrap();
    assert!(last.warnings()[0].reason().starts_with("\"Cy\" belongs to no game"));
}

#[test]
fn a_table_loses_no_name_unseen() {
    let games =
        read("black;white;moves\n\"A \"\"n\"\";\n\nn\";Bob;\"f5d6\nc3\"\n\"Cy;Dee;f5f6\nEve;Fay;f5f4\n");
    let games = Vec::from_iter(games.into_iter().map(Result::unwrap));
    assert_eq!(
        Vec::from_iter(games.iter().map(names)),
        [["A \"n\";  n", "Bob"], ["alg1", "alg2"], ["Eve", "Fay"]]
    );
    assert_eq!(games[0].record().transcript(), "f5d6c3");
    let warning = &games[1].warnings()[0];
    assert!(warning.line() == Some(6) && warning.reason().contains("does not fit the header"), "{warning}");

    let game = read("moves,black,board\na1,Ann,-X---XX--XO----- O\n").remove(0).unwrap();
    assert_eq!((names(&game)[0], game.record().transcript()), ("Ann", "a1".into()));
}

#[test]
fn a_damaged_json_object_costs_one_game() {
    let objects = |gap: &str| {
        ["\"f5d6\"", "NaN", "\"f5f6\""]
            .map(|moves| format!("{{{gap}\"players\": [{{\"name\": \"Ann\"}}],{gap}\"moves\": {moves}}}"))
    };
    for text in [
        objects("").join("\n"),
        format!("[{}]", objects("").join(",")),
        format!("[\n {}\n]", objects("\n  ").join(",\n ")),
    ] {
        assert!(matches!(read(&text)[..], [Ok(_), Err(_), Ok(_)]), "{text}");
    }
}
