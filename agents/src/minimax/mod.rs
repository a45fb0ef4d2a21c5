//! Minimax with alpha-beta pruning: the agent here, the recursion in `search`, the leaves in `eval`.

mod eval;
mod search;

use eval::Eval;
use reversi_engine::{AgentInfo, Factory, OptionSpec, Player, PlayerError, Square, Thought, Turn};

use crate::Ties;

const USUAL_DEPTH: u32 = 4;
/// Enough to reach the end of any game.
const FULL_DEPTH: u32 = 256;

/// Looks a number of moves ahead and expects the opponent's best reply each time.
///
/// Under a time limit it searches one move deep, then two, and so on, and plays the best move of the last search
/// that it finished.
#[derive(Clone, Copy, Debug, Default)]
pub struct Minimax {
    depth: Option<u32>,
    eval: Eval,
    ties: Ties,
}

impl Minimax {
    /// Looks `depth` moves ahead, and at least one. A pass does not count as a move.
    ///
    /// [`Minimax::default`] looks 4 moves ahead, or as far as it can under a time limit.
    pub fn new(depth: u32) -> Minimax {
        Minimax { depth: Some(depth.max(1)), ..Minimax::default() }
    }

    /// Describes the agent `minimax` and makes its players.
    pub fn factory() -> Factory {
        let help = "Moves to look ahead; left unset under a time limit, as many as time allows";
        let info = AgentInfo::new("minimax", "Minimax search with alpha-beta pruning")
            .with_option(OptionSpec::integer("depth", 1..=FULL_DEPTH.into(), help).with_default(USUAL_DEPTH))
            .with_option(Eval::option())
            .with_option(Ties::option());
        Factory::new(info, |options| {
            let depth = options.is_given("depth").then(|| options.get("depth")).transpose()?;
            Ok(Minimax { depth, eval: Eval::from_options(options), ties: Ties::from_options(options) })
        })
    }
}

impl Player for Minimax {
    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let timed = turn.budget().is_some();
        let empties = turn.position().empties() as u32;
        let deepest = self.depth.unwrap_or(if timed { FULL_DEPTH } else { USUAL_DEPTH }).min(empties);

        let mut best = turn.legal_moves();
        let mut thought = Thought::default();
        for depth in if timed { 1 } else { deepest }..=deepest {
            let Some(found) = search::best_moves(turn, self.eval, depth) else { break };
            best = found.moves;
            thought.depth = Some(depth);
            thought.nodes = Some(thought.nodes.unwrap_or(0) + found.nodes);
            thought.exact = depth == empties;
            thought.score = Some(eval::in_discs(found.value));
            if depth < deepest && turn.is_observed() {
                turn.report(thought.clone());
            }
        }
        let square = self.ties.pick(turn, best);
        thought.line = vec![square];
        turn.report(thought);
        Ok(square)
    }
}
