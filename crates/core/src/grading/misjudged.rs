use reversi_formats::games::Game;

use super::Grade;

/// The moves at which an agent's [report](Game::reports) on its position was furthest from the expert's value,
/// worst first: each move's place in `grades`, and the error in discs.
///
/// An agent that reports more than the board has squares does not count in discs. Only its sign can be wrong then,
/// and the error is the whole of the lead that it gave to the wrong side.
pub fn misjudged_moves(game: &Game, grades: &[Grade]) -> Vec<(usize, f64)> {
    let scores = game
        .reports()
        .iter()
        .filter_map(|report| Some((report.index(), grades.get(report.index())?, report.thought().score?)));
    let cells = game.record().size().cells() as f64;
    let is_in_discs =
        |side| scores.clone().all(|(_, grade, score)| grade.side != side || score.abs() <= cells);
    let error = |(index, grade, score): (usize, &Grade, f64)| match grade.best_score {
        truth if is_in_discs(grade.side) => (index, (score - truth).abs()),
        truth => (index, if score * truth < 0.0 { truth.abs() } else { 0.0 }),
    };
    let mut errors = Vec::from_iter(scores.clone().map(error).filter(|&(_, error)| error > 0.0));
    errors.sort_by(|a, b| b.1.total_cmp(&a.1));
    errors
}
