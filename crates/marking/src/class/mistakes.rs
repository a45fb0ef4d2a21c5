//! The costliest move in each of a few games.

use std::collections::BTreeMap;

use reversi_arena::PlayedGame;
use reversi_engine::{Side, Size};
use serde::{Deserialize, Serialize};

use crate::submission::digest;
use reversi_core::{Grade, Grader, Result};

/// A smaller loss, in discs, is within the expert's own doubt.
const LEAST_LOSS: f64 = 4.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Costliest {
    /// The move's place in its game, from 0.
    pub(super) index: usize,
    /// The better square, by its index.
    pub(super) best: u8,
    pub(super) loss: f64,
    pub(super) exact: bool,
}

pub(super) fn key((game, side): &(PlayedGame, Side)) -> String {
    digest([format!("{} {side} {} {}", game.record.size(), game.opening, game.record.transcript())])
}

/// Makes `known` hold these games and no others, grading those that it lacks.
pub(super) fn grade(
    games: &[&(PlayedGame, Side)],
    known: &mut BTreeMap<String, Option<Costliest>>,
    grader: Grader,
    progress: impl FnMut(u64, u64),
) -> Result {
    let mut wanted = BTreeMap::from_iter(games.iter().map(|game| (key(game), *game)));
    known.retain(|key, _| wanted.remove(key).is_some());
    let new = Vec::from_iter(wanted);
    // Deep enough to see a plain blunder, and quick enough for hundreds of games.
    let is_small = new.iter().all(|(_, (game, _))| game.record.size() <= Size::STANDARD);
    let grader = grader.with_depth(if is_small { 4 } else { 2 }).with_exact(10);
    let receive = |place: usize, grades: Vec<Grade>| {
        let (key, (game, side)) = &new[place];
        let own = grades.iter().enumerate().skip(game.opening).filter(|(_, grade)| grade.side == *side);
        let worst = own
            .filter(|(_, grade)| grade.loss() >= LEAST_LOSS)
            .max_by(|a, b| a.1.loss().total_cmp(&b.1.loss()));
        let costliest = worst.map(|(index, grade)| Costliest {
            index,
            best: grade.best.index() as u8,
            // Whole discs are stored exactly, so a page is the same when it is written again.
            loss: grade.loss().round(),
            exact: grade.exact,
        });
        known.insert(key.clone(), costliest);
    };
    grader.grade_each(new.iter().map(|(_, (game, _))| &game.record), receive, progress)
}
