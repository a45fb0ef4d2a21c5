//! Solves one position, checks its answers, and words the result.

use std::cmp::Reverse;
use std::time::Instant;

use reversi_engine::{Position, Square, Stop, Thought};
use reversi_expert::Expert;
use reversi_formats::obf::Answer;
use serde_json::json;

use crate::cli::Progress;

pub(super) struct Solver {
    pub(super) expert: Expert,
    pub(super) stop: Stop,
    pub(super) progress: Progress,
}

pub(super) struct Solution {
    position: Position,
    best: Option<Square>,
    score: i32,
    /// Every move with its score, best first, if that was asked for.
    moves: Option<Vec<(Square, i32)>>,
    pub(super) nodes: u64,
    seconds: f64,
    pub(super) mismatch: Option<String>,
}

impl Solver {
    /// An interruption gives what was known by then.
    pub(super) fn solve(
        &mut self,
        position: &Position,
        answers: &[Answer],
        all: bool,
    ) -> Result<Solution, String> {
        let start = Instant::now();
        let mut nodes = 0;
        let mut solve = |first: Option<Square>| {
            let thought = self.think(position, first)?;
            nodes += thought.nodes.unwrap_or(0);
            Ok::<_, String>((thought.line.first().copied(), thought.score.unwrap_or(0.0) as i32))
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
        Ok(Solution {
            position: *position,
            best,
            score,
            moves: all.then_some(known),
            nodes,
            seconds,
            mismatch,
        })
    }

    /// The exact value of the position, or of the move `first` in it.
    fn think(&mut self, position: &Position, first: Option<Square>) -> Result<Thought, String> {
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
        let mut show = |thought: &Thought| self.progress.describe(estimate(&for_mover(thought)));
        let thought = for_mover(&self.expert.solve(&subject, &|| self.stop.is_requested(), &mut show));
        if thought.exact && !self.stop.is_requested() { Ok(thought) } else { Err(estimate(&thought)) }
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

impl Solution {
    pub(super) const HEADER: &str = "   #  empties  move  score          nodes   seconds";

    /// Nothing if the game is over.
    fn move_name(&self) -> Option<String> {
        self.best.map(Square::algebraic).or_else(|| (!self.position.is_over()).then(|| "pass".into()))
    }

    pub(super) fn rows(&self, number: u64) -> String {
        let (empties, name) = (self.position.empties(), self.move_name().unwrap_or("-".into()));
        let Solution { score, nodes, seconds, .. } = self;
        let mut rows = format!("{number:4}  {empties:7}  {name:4}  {score:+5}  {nodes:13}  {seconds:8.3}");
        for (square, score) in self.moves.iter().flatten().skip(1) {
            rows += &format!("\n{:15}{:4}  {score:+5}", "", square.algebraic());
        }
        rows
    }

    pub(super) fn json(&self) -> String {
        let mut object = json!({
            "position": self.position.to_string(),
            "move": self.move_name(),
            "score": self.score,
            "nodes": self.nodes,
            "seconds": self.seconds,
        });
        if let Some(moves) = &self.moves {
            let entry =
                |(square, score): &(Square, i32)| json!({ "move": square.algebraic(), "score": score });
            object["moves"] = moves.iter().map(entry).collect();
        }
        if let Some(mismatch) = &self.mismatch {
            object["mismatch"] = mismatch.as_str().into();
        }
        object.to_string()
    }
}
