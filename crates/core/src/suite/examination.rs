//! One position: the agents' moves, and what each costs.

use std::ops::ControlFlow;

use reversi_engine::{Agent, Fault, GameRecord, Referee, Seat, Square, Stop};
use reversi_expert::{Expert, MoveValue};
use reversi_formats::obf::Problem;
use reversi_jobs::Job;

use super::{Attempt, Suite};

pub(super) struct Examination {
    pub(super) suite: Suite,
    pub(super) agents: Vec<Agent>,
}

impl Job for Examination {
    type Worker = (Vec<Seat>, Expert);
    type Batch = Vec<Vec<Attempt>>;

    fn work(
        &self,
        item: u64,
        (seats, expert): &mut Self::Worker,
        batch: &mut Self::Batch,
        stop: &Stop,
    ) -> ControlFlow<()> {
        let Suite { problems, limits, time, seed, .. } = &self.suite;
        let problem = &problems[item as usize];
        if seats.is_empty() {
            seats.extend(self.agents.iter().cloned().map(Seat::new));
        }
        let ask = |seat: &mut Seat| {
            let referee = Referee::new(GameRecord::from_position(problem.position), *seed);
            let played = seat.play(&mut referee.with_time(*time).with_stop(stop.clone()))?;
            Ok(played.expect("a suite has only positions with a move"))
        };
        let moves: Vec<Result<Square, Box<Fault>>> = seats.iter_mut().map(ask).collect();
        let mut key = Key::of(problem);
        if !moves.iter().all(|played| played.as_ref().is_ok_and(|&square| key.listed(square).is_some())) {
            key.ratings = expert.rate_moves(&problem.position, *limits, &|| stop.is_requested());
        }
        batch.push(moves.into_iter().map(|played| key.mark(played)).collect());
        ControlFlow::Continue(())
    }
}

/// What the moves of a position are worth.
struct Key<'a> {
    problem: &'a Problem,
    /// The file's best move and its score, if it names any move.
    best: Option<(Square, i32)>,
    /// The expert's values, best first. They are there if the file's do not cover the agents' moves.
    ratings: Vec<MoveValue>,
}

impl<'a> Key<'a> {
    fn of(problem: &'a Problem) -> Key<'a> {
        let moves = problem.answers.iter().filter_map(|answer| Some((answer.square?, answer.score)));
        Key { problem, best: moves.min_by_key(|&(_, score)| std::cmp::Reverse(score)), ratings: Vec::new() }
    }

    /// What a move loses by the file's scores, if it has one there.
    fn listed(&self, square: Square) -> Option<f64> {
        let answer = self.problem.answers.iter().find(|answer| answer.square == Some(square))?;
        Some(f64::from(self.best?.1) - f64::from(answer.score))
    }

    fn rating(&self, square: Square) -> &MoveValue {
        self.ratings.iter().find(|value| value.square == square).expect("the expert rates every move")
    }

    /// What a move loses against `best`, and whether that is exact. Both scores come from one source.
    fn loss(&self, square: Square, best: Square) -> (f64, bool) {
        self.listed(square).map(|loss| (loss, true)).unwrap_or_else(|| {
            let (own, best) = (self.rating(square), self.rating(best));
            ((best.score - own.score).max(0.0), own.exact && best.exact)
        })
    }

    fn mark(&self, played: Result<Square, Box<Fault>>) -> Attempt {
        let Problem { line, position, .. } = *self.problem;
        let best = self.best.map_or_else(|| self.ratings[0].square, |(square, _)| square);
        let choices = played.as_ref().map_or(position.legal_moves(), |&square| square.into());
        let losses = choices.iter().map(|square| self.loss(square, best));
        let (loss, exact) = losses.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        // An estimate does not overrule the file.
        let solved = played.is_ok() && loss == 0.0 && (exact || self.best.is_none());
        Attempt { line, position, played, best, solved, loss, exact }
    }
}
