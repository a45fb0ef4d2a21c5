//! The work of the threads: labelling given positions, or playing games and labelling them on the way.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use reversi_engine::{GameRecord, Position, Rng, Size, Stop, Thought};
use reversi_expert::{Expert, Limits};
use reversi_jobs::Job;

use super::Example;

/// Experts to borrow. Each takes a while to set up, so they outlive the threads of one chunk of positions.
#[derive(Clone)]
pub(super) struct Experts {
    idle: Arc<Mutex<Vec<Expert>>>,
    limits: Limits,
    is_deep: bool,
}

impl Experts {
    pub(super) fn new(limits: Limits, is_deep: bool) -> Experts {
        Experts { idle: Arc::default(), limits, is_deep }
    }

    fn think(&self, loan: &mut Loan, position: &Position, stop: &Stop) -> Thought {
        // Many shallow searches would slowly fill the usual table, and gain nothing by it.
        let fresh = || if self.is_deep { Expert::new() } else { Expert::new().with_hash(1) };
        let borrow = || {
            (
                self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_else(fresh),
                self.clone(),
            )
        };
        loan.0.get_or_insert_with(borrow).0.think(position, self.limits, &|| stop.is_requested())
    }
}

/// One thread's expert, which goes back when the thread ends.
#[derive(Default)]
pub(super) struct Loan(Option<(Expert, Experts)>);

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some((expert, home)) = self.0.take() {
            home.idle.lock().unwrap_or_else(PoisonError::into_inner).push(expert);
        }
    }
}

/// The positions of a game, still without the expert's view.
pub(super) fn unlabelled(number: u64, game: &GameRecord) -> impl Iterator<Item = Example> {
    game.replay().enumerate().map(move |(index, ply)| Example {
        position: ply.before,
        best: ply.square,
        score: 0.0,
        exact: false,
        game: number,
        number: index + 1,
        played: ply.square,
        final_margin: game.is_over().then(|| game.position().official_margin(ply.side)),
    })
}

fn labelled(example: Example, thought: &Thought) -> Example {
    Example {
        best: thought.line[0],
        score: thought.score.unwrap_or_default(),
        exact: thought.exact,
        ..example
    }
}

/// Some positions to label.
pub(super) struct Labels {
    pub(super) experts: Experts,
    pub(super) examples: Vec<Example>,
}

impl Labels {
    pub(super) fn new(experts: Experts) -> Labels {
        Labels { experts, examples: Vec::new() }
    }
}

impl Job for Labels {
    type Worker = Loan;
    type Batch = Vec<Example>;

    fn work(&self, item: u64, loan: &mut Loan, batch: &mut Vec<Example>, stop: &Stop) -> ControlFlow<()> {
        let example = self.examples[item as usize];
        batch.push(labelled(example, &self.experts.think(loan, &example.position, stop)));
        ControlFlow::Continue(())
    }
}

/// Games of the expert against itself. One search gives both a position's label and its move.
pub(super) struct SelfPlay {
    pub(super) experts: Experts,
    pub(super) size: Size,
    pub(super) seed: u64,
}

impl Job for SelfPlay {
    type Worker = Loan;
    type Batch = Vec<Example>;

    fn work(&self, item: u64, loan: &mut Loan, batch: &mut Vec<Example>, stop: &Stop) -> ControlFlow<()> {
        let mut rng = Rng::new(Rng::derive(self.seed, item));
        // The expert has no randomness, so the opening is all that makes games differ.
        let opening = self.size.get() + rng.below(self.size.get());
        let (mut game, mut thoughts) = (GameRecord::new(self.size), Vec::new());
        while !game.is_over() {
            let (thought, moves) = (self.experts.think(loan, game.position(), stop), game.legal_moves());
            let random = moves.iter().nth(rng.below(moves.len())).filter(|_| thoughts.len() < opening);
            game.play(random.unwrap_or(thought.line[0])).expect("the move is one of the legal ones");
            thoughts.push(thought);
        }
        batch.extend(
            unlabelled(item + 1, &game).zip(&thoughts).map(|(example, thought)| labelled(example, thought)),
        );
        ControlFlow::Continue(())
    }
}
