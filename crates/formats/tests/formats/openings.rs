use std::collections::BTreeMap;

use reversi_engine::{GameRecord, Rng, Size};
use reversi_formats::games::{Book, opening_name};

use crate::random_game;

fn game(moves: &str) -> GameRecord {
    GameRecord::from_transcript(Size::STANDARD, moves).unwrap()
}

/// How often the book chooses each move after `moves`, with 400 seeds.
fn choices(book: &Book, moves: &str) -> BTreeMap<String, u32> {
    let mut counts = BTreeMap::new();
    for square in (0..400).filter_map(|seed| book.choose(game(moves).position(), &mut Rng::new(seed))) {
        *counts.entry(square.algebraic()).or_default() += 1;
    }
    counts
}

#[test]
fn an_opening_has_its_name_in_every_mirror_image_and_by_any_order() {
    for tiger in ["f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3", "f5d6c4d3c3"] {
        assert_eq!(opening_name(&game(tiger), 60), Some("Tiger"), "{tiger}");
    }
    assert_eq!(opening_name(&game("f5f6e6f4c3"), 60), Some("Buffalo"));
    assert_eq!(opening_name(&game("f5d6c5f4e3c6d3f6e6d7"), 60), Some("Rose"));
    assert_eq!(opening_name(&game(""), 60), None);
    let larger = GameRecord::from_transcript(Size::new(10).unwrap(), "g6e7").unwrap();
    assert_eq!(opening_name(&larger, 60), None);
}

#[test]
fn a_book_chooses_as_often_as_its_games_did_in_any_mirror_image() {
    let book: Book = ["f5d6", "c4e3", "d3c5", "e6f6"].map(game).into_iter().collect();
    let replies = choices(&book, "f5");
    assert_eq!(Vec::from_iter(replies.keys()), ["d6", "f6"]);
    assert!(replies["d6"].abs_diff(300) < 35, "{replies:?}");
    let first = choices(&book, "");
    assert!(first.len() == 4 && first.values().all(|count| count.abs_diff(100) < 35), "{first:?}");
    assert!(choices(&book, "f5d6").is_empty() && choices(&book, "f5f4").is_empty());
}

#[test]
fn a_book_follows_a_whole_game_with_its_passes_on_every_size() {
    for size in Size::ALL {
        let (game, mut rng) = (random_game(size, 3), Rng::new(3));
        let (book, mut followed) = (Book::from_iter([game.clone()]), GameRecord::new(size));
        while let Some(square) = book.choose(followed.position(), &mut rng) {
            followed.play(square).unwrap();
        }
        let outcome =
            |game: &GameRecord| (game.moves().len(), game.position().margin(game.position().to_move()));
        assert_eq!(outcome(&followed), outcome(&game), "{size}");
    }
}
