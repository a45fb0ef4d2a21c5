use std::collections::HashSet;

use reversi_formats::games::Game;

use crate::Grade;

/// The positions in which a move lost at least `least_loss` discs, as the text of a [`Suite`](crate::Suite)'s file:
/// each once, the costliest first. With `agent`, only the moves of the player of that name count.
///
/// An answer in OBF is a claim about perfect play, so an estimate goes into the comment.
pub fn blunders<'a>(
    games: impl IntoIterator<Item = (&'a Game, &'a [Grade])>,
    agent: Option<&str>,
    least_loss: f64,
) -> String {
    let mut found = Vec::new();
    for (game, grades) in games {
        let moves = (1..).zip(game.record().replay().zip(grades)).skip(game.opening());
        let counts = |grade: &Grade| {
            grade.loss() >= least_loss
                && grade.loss() > 0.0
                && agent.is_none_or(|agent| game.name_or_label(grade.side) == agent)
        };
        found.extend(
            moves
                .filter(|(_, (_, grade))| counts(grade))
                .map(|(number, (ply, grade))| (game.number(), number, ply.before, grade)),
        );
    }
    found.sort_by(|a, b| b.3.loss().total_cmp(&a.3.loss()).then((a.0, a.1).cmp(&(b.0, b.1))));
    let mut seen = HashSet::new();
    found.retain(|&(_, _, position, _)| seen.insert(position));
    let line = |(game, number, position, grade): (u64, usize, _, &Grade)| {
        let (best, played, loss) = (grade.best.algebraic(), grade.played.algebraic(), grade.loss());
        let answers = if grade.exact {
            format!(" {best}:{:+}; {played}:{:+};", grade.best_score + 0.0, grade.score + 0.0)
        } else {
            String::new()
        };
        format!("{position};{answers} % game {game}, move {number}: {played} lost {loss:.1} against {best}\n")
    };
    found.into_iter().map(line).collect()
}
