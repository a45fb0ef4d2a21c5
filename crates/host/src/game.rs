//! The two games that a plugin may be for.

use reversi_engine::AgentInfo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Reversi,
    Mastermind,
}

impl Game {
    pub(crate) const BOTH: [Game; 2] = [Game::Reversi, Game::Mastermind];

    /// The program that plays it.
    pub(crate) fn program(self) -> &'static str {
        match self {
            Game::Reversi => "reversi",
            Game::Mastermind => "mastermind",
        }
    }

    /// Those of a plugin's agents that play this game, of which there must be one.
    pub(crate) fn select<T>(self, mut agents: Vec<T>, game: fn(&T) -> Game) -> Result<Vec<T>, String> {
        agents.retain(|agent| game(agent) == self);
        let mistake = match self {
            _ if !agents.is_empty() => return Ok(agents),
            Game::Reversi => {
                "it is a Mastermind solver, not a Reversi agent; give it to `mastermind solve --solver`"
            }
            Game::Mastermind => "it is a Reversi agent, not a Mastermind solver; give it to `reversi --alg1`",
        };
        Err(format!("{mistake}, or start one with `{} plugin new NAME`", self.program()))
    }
}

/// One agent of a plugin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Declared {
    pub(crate) game: Game,
    pub(crate) info: AgentInfo,
}
