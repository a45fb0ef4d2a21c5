//! Legality: plays the steps that a parser found, on the board that they fit if the file names none.

use reversi_engine::{GameRecord, Position, Size, Square};

use super::moves::Step;

/// Plays `steps` from `start`, or names the first that cannot be played.
pub(super) fn play(start: Position, steps: &[Step]) -> Result<GameRecord, String> {
    let mut record = GameRecord::from_position(start);
    let (mut named, mut has_passed) = (None, false);
    for step in steps {
        let (due, number) = (record.position().to_move(), record.moves().len() + 1);
        let outcome = match *step {
            Step::Turn(side) => {
                named = Some(side);
                continue;
            }
            Step::Square(square) if named == Some(due.opponent()) && !record.is_over() => {
                Err(format!("{} plays {}, but it is {due}'s turn", due.opponent(), square.algebraic()))
            }
            Step::Square(square) => record.play(square).map_err(|error| error.to_string()),
            // No move can follow the last, so a word there is no typo: it marks the end, or pads a row.
            _ if record.is_over() => Ok(()),
            // The record has made a forced pass by itself.
            Step::Pass if named.map_or(record.follows_pass() && !has_passed, |side| side != due) => Ok(()),
            Step::Pass => Err(format!("{due} passes but has a move")),
            Step::Wrong(ref reason) => Err(reason.clone()),
        };
        outcome.map_err(|reason| format!("move {number}: {reason}"))?;
        (named, has_passed) = (None, matches!(step, Step::Pass));
    }
    Ok(record)
}

/// Plays `steps` from the standard start of the board that they fit.
pub(super) fn play_from_start(steps: &[Step], preferred: Option<Size>) -> Result<GameRecord, String> {
    let size = fitting_size(steps, preferred).or(preferred).unwrap_or(Size::STANDARD);
    play(Position::start(size), steps).map_err(|reason| format!("{reason}, on the {size}x{size} board"))
}

/// The board on which a game can begin with these steps.
///
/// No two sizes share their first two moves. One move alone can fit two: then `preferred` comes first, then 8x8,
/// and then the smaller.
pub(super) fn fitting_size(steps: &[Step], preferred: Option<Size>) -> Option<Size> {
    let first = steps.first()?.square()?;
    let second = steps.get(1).and_then(Step::square);
    preferred.into_iter().chain([Size::STANDARD]).chain(Size::ALL).find(|&size| {
        let after = Position::start(size).try_after(first);
        after.is_ok_and(|after| second.is_none_or(|second| !after.flips(second).is_empty()))
    })
}

/// Whether `steps` begin with two moves with which a game can begin.
pub(super) fn opens_game(steps: &[Step]) -> bool {
    matches!(steps, [_, Step::Square(_), ..]) && fitting_size(steps, None).is_some()
}

/// Whether `square` is one of the four first moves of the 8x8 board.
pub(super) fn is_first_move(square: Square) -> bool {
    !Position::start(Size::STANDARD).flips(square).is_empty()
}

/// Whether a reader that is given only the moves finds the same start.
pub(super) fn moves_tell_start(game: &GameRecord) -> bool {
    *game.start() == Position::start(game.size())
        && match game.moves() {
            [] => false,
            [only] => fitting_size(&[Step::Square(only.square)], None) == Some(game.size()),
            _ => true,
        }
}
