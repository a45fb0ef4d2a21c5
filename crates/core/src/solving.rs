//! Solving endgames exactly, and checking the answers that a file gives for them.

use std::cmp::Reverse;
use std::time::Instant;

use reversi_engine::{Position, Square, Stop, Thought};
use reversi_expert::Expert;
use reversi_formats::obf::Answer;
use reversi_jobs::Context;

use crate::{Error, ErrorKind, Result};

/// The expert's solver, which keeps its table from one position to the next.
pub struct Solver {
    expert: Expert,
    stop: Stop,
}

/// What perfect play makes of a position.
pub struct Solution {
    /// A best move, unless the side to move has none.
    pub best: Option<Square>,
    /// The final margin for the side to move, with empty squares given to the winner.
    pub score: i32,
    /// Every move with its score, best first, if that was asked for.
    pub moves: Option<Vec<(Square, i32)>>,
    /// How many positions the search visited.
    pub nodes: u64,
    /// How long it took.
    pub seconds: f64,
    /// The first way in which the given answers are wrong.
    pub mismatch: Option<String>,
}

impl Solver {
    /// The size of table in MiB that suits positions with up to so many empty squares.
    pub fn table_for(empties: usize) -> usize {
        match empties {
            29.. => 1024,
            27.. => 128,
            23.. => 32,
            _ => 16,
        }
    }

    /// A solver whose table may grow to `mebibytes`.
    pub fn new(context: &Context, mebibytes: usize) -> Solver {
        let expert = Expert::new().with_threads(context.threads().get()).with_hash(mebibytes);
        Solver { expert, stop: context.stop.clone() }
    }

    /// Finds a best move, or the score of `all` moves, and checks the `answers`. `progress` hears each estimate.
    ///
    /// # Errors
    /// If the stop is requested. The message is the last estimate.
    pub fn solve(
        &mut self,
        position: &Position,
        answers: &[Answer],
        all: bool,
        progress: &dyn Fn(String),
    ) -> Result<Solution> {
        let start = Instant::now();
        let mut nodes = 0;
        let mut solve = |first: Option<Square>| {
            let thought = self.think(position, first, progress)?;
            nodes += thought.nodes.unwrap_or(0);
            Ok::<_, Error>((thought.line.first().copied(), thought.score.unwrap_or(0.0) as i32))
        };
        let mut known = Vec::new();
        let score = if all && !position.legal_moves().is_empty() {
            for square in position.legal_moves() {
                known.push((square, solve(Some(square))?.1));
            }
            known.sort_by_key(|&(_, score)| Reverse(score));
            known[0].1
        } else {
            let (first, score) = solve(None)?;
            known.extend(first.filter(|_| !position.legal_moves().is_empty()).map(|square| (square, score)));
            score
        };
        // A file may name another move of the same score. If it also agrees with ours, that is check enough.
        let top = answers.iter().rev().max_by_key(|answer| answer.score);
        if let Some(square) = top.and_then(|answer| answer.square)
            && !answers.iter().any(|answer| known.iter().any(|&(ours, _)| answer.square == Some(ours)))
        {
            known.push((square, solve(Some(square))?.1));
        }
        let mismatch = mismatch(answers, score, &known);
        let (best, seconds) = (known.first().map(|&(square, _)| square), start.elapsed().as_secs_f64());
        Ok(Solution { best, score, moves: all.then_some(known), nodes, seconds, mismatch })
    }

    /// The exact value of the position, or of the move `first` in it.
    fn think(
        &mut self,
        position: &Position,
        first: Option<Square>,
        progress: &dyn Fn(String),
    ) -> Result<Thought> {
        let for_mover = |thought: &Thought| {
            let mut thought = thought.clone();
            if let Some(square) = first {
                thought.score = thought.score.map(|score| 0.0 - score);
                thought.line.insert(0, square);
            }
            thought
        };
        let estimate = |thought: &Thought| {
            let name = thought.line.first().map(|square| square.algebraic()).unwrap_or_default();
            let (score, depth) = (thought.score.unwrap_or(0.0).round() as i32, thought.depth.unwrap_or(0));
            format!("{name} looks like {score:+} at depth {depth}, unproven")
        };
        let subject = first.map_or(*position, |square| position.after(square));
        let mut show = |thought: &Thought| progress(estimate(&for_mover(thought)));
        let thought = for_mover(&self.expert.solve(&subject, &|| self.stop.is_requested(), &mut show));
        if thought.exact && !self.stop.is_requested() {
            Ok(thought)
        } else {
            Err(Error::new(ErrorKind::Stopped, estimate(&thought)))
        }
    }
}

/// The first way in which the `answers` contradict the position's `score` or the `known` scores of moves.
fn mismatch(answers: &[Answer], score: i32, known: &[(Square, i32)]) -> Option<String> {
    let wrong_answer = answers.iter().find_map(|answer| {
        let (name, truth) = match answer.square {
            Some(square) => (square.algebraic(), known.iter().find(|(ours, _)| *ours == square)?.1),
            None => ("the position".to_owned(), score),
        };
        (truth != answer.score)
            .then(|| format!("{name} scores {truth:+}, but the file says {:+}", answer.score))
    });
    let top = answers.iter().map(|answer| answer.score).max()?;
    wrong_answer
        .or_else(|| (top != score).then(|| format!("the best score is {score:+}, but the file's is {top:+}")))
}
