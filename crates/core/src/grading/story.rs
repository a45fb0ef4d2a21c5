//! How a game was decided, in words. `analyze` and the browser's board tell the same story.

use reversi_engine::{Side, Square};
use reversi_formats::games::Game;

use super::{Grade, deciding_move};

/// What the grades say about a game as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    /// A sentence or two.
    pub text: String,
    /// The [deciding move](deciding_move), by its place in the grades, unless it was in a given opening.
    pub blamed: Option<usize>,
    /// Whether that move lost the game. It did not if the game is unfinished or drawn, or if its maker won
    /// all the same, as on time.
    pub lost_the_game: bool,
}

impl Story {
    /// `name` says what a square is called.
    pub fn of(game: &Game, grades: &[Grade], name: impl Fn(Square) -> String) -> Story {
        let Some(last) = grades.last() else {
            return Story { text: "There is no move to grade.".into(), blamed: None, lost_the_game: false };
        };
        let is_over = game.record().is_over();
        // A recorded result can go against the board: a player who is ahead may run out of time.
        let upset = game.outcome_off_board().filter(|outcome| outcome.winner() != leader(last));
        let deciding = deciding_move(grades);
        let mut text = match deciding {
            None if !is_over => "No move so far has decided the game.".into(),
            None => without_a_turn(game, &grades[0]),
            Some(index) if index < game.opening() => {
                format!(
                    "The opening turned this game at move {}, and no later move turned it back.",
                    index + 1
                )
            }
            Some(index) => {
                let grade = &grades[index];
                let deed = match (is_over, upset) {
                    (true, None) => "decided the game",
                    (true, Some(_)) => "decided the count of discs",
                    (false, _) => "was the last to turn the game",
                };
                format!(
                    "Move {} {deed}: {} played {} for {}, where {} gives {} ({}).",
                    index + 1,
                    game.name_or_label(grade.side),
                    name(grade.played),
                    grade.written(grade.score),
                    name(grade.best),
                    grade.written(grade.best_score),
                    basis(grade),
                )
            }
        };
        if let Some(outcome) = upset {
            text += &format!(" The recorded result stands all the same: {outcome}.");
        }
        let blamed = deciding.filter(|&index| index >= game.opening());
        let loses = |index: usize| game.record().winner() == Some(grades[index].side.opponent());
        Story { text, blamed, lost_the_game: is_over && upset.is_none() && blamed.is_some_and(loses) }
    }
}

/// Who is ahead after a move.
fn leader(grade: &Grade) -> Option<Side> {
    (grade.score != 0.0).then(|| if grade.score > 0.0 { grade.side } else { grade.side.opponent() })
}

const fn basis(grade: &Grade) -> &'static str {
    if grade.exact { "exact" } else { "an estimate" }
}

fn without_a_turn(game: &Game, first: &Grade) -> String {
    let course = match leader(first) {
        Some(side) => format!("{} was ahead throughout", game.name_or_label(side)),
        None => "it was level throughout".into(),
    };
    format!("No move turned this game: {course} ({}).", basis(first))
}
