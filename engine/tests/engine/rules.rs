use reversi_engine::{GameRecord, MoveError, Position, Side, Size, Square, SquareSet};

fn game(transcript: &str) -> GameRecord {
    GameRecord::from_transcript(Size::STANDARD, transcript).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn the_start_is_the_standard_one() {
    let start = Position::start(Size::STANDARD);
    assert_eq!(start.to_string(), format!("{0}OX------XO{0} X", "-".repeat(27)));
    assert_eq!(start.empties(), 60);
}

#[test]
fn a_side_with_no_move_passes_and_the_other_plays_on() {
    let mut game = game("d3c3b3b2f5a3a1c1");
    assert_eq!((game.position().to_move(), game.follows_pass(), game.is_over()), (Side::White, true, false));
    game.play(square("e3")).unwrap();
    let last = game.replay().last().unwrap();
    assert_eq!((last.side, last.after_pass), (Side::White, true));
    assert_eq!(last.after.discs(Side::White), game.position().discs(Side::White));
}

#[test]
fn a_game_can_end_with_the_board_nearly_empty() {
    let mut game = game("d3c3b3d2e1d6d7e3f4");
    assert_eq!((game.count(Side::Black), game.count(Side::White), game.winner()), (13, 0, Some(Side::Black)));
    assert_eq!(game.position().margin(Side::White), -13);
    assert_eq!(game.position().official_margin(Side::White), -64);
    assert_eq!(game.play(square("a1")), Err(MoveError::GameOver(square("a1"))));
}

#[test]
fn a_move_flips_only_what_it_encloses() {
    let game = game("d3c5b6e3f2c2f6b5a5e2f3e6d2c4f4g1b4g7h8");
    assert_eq!(game.position().flips(square("g2")), SquareSet::from_iter(["f3", "e4"].map(square)));
}

#[test]
fn a_draw_has_no_winner() {
    let game = game(
        "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8g8b3h3b2h5b7a3a4a1a2c1h2\
         h1g2b8a8g7h8h7h6",
    );
    assert_eq!((game.is_over(), game.winner(), game.count(Side::Black)), (true, None, 32));
}

#[test]
fn illegal_moves_are_refused_and_change_nothing() {
    let mut played = game("f5");
    let refusals = [
        ("e4", MoveError::Occupied as fn(_) -> _),
        ("i1", MoveError::OffBoard),
        ("p16", MoveError::OffBoard),
        ("a1", MoveError::NoFlips),
    ];
    for (name, error) in refusals {
        assert_eq!(played.play(square(name)), Err(error(square(name))));
        assert_eq!(played.position().try_after(square(name)), Err(error(square(name))));
    }
    assert_eq!(played, game("f5"));
}

#[test]
fn a_move_past_the_edge_of_a_small_board_is_not_legal() {
    let position: Position = "--XO ---- X--- O--- X".parse().unwrap();
    assert!(position.legal_moves().is_empty());
    assert!(position.flips(square("e1")).is_empty());
}

#[test]
fn undo_steps_back_over_a_pass() {
    let mut played = game("d3c3b3b2f5a3a1c1e3");
    assert_eq!(played.undo().unwrap().square, square("e3"));
    assert_eq!(played, game("d3c3b3b2f5a3a1c1"));
    played.truncate(0);
    assert_eq!((played.undo(), played), (None, game("")));
}

#[test]
fn white_can_move_first_and_a_new_game_still_starts_with_black() {
    let mut white_first = GameRecord::from_position(Position::start(Size::STANDARD).pass());
    white_first.play_transcript("e3").unwrap();
    assert_eq!(white_first.moves()[0].side, Side::White);
    assert_eq!(GameRecord::new(Size::STANDARD).position().to_move(), Side::Black);
}

#[test]
fn overlapping_or_stray_discs_make_no_position() {
    let (a1, i1) = (SquareSet::from(square("a1")), SquareSet::from(square("i1")));
    assert_eq!(Position::new(Size::STANDARD, a1, a1, Side::Black), None);
    assert_eq!(Position::new(Size::STANDARD, a1, i1, Side::Black), None);
}
