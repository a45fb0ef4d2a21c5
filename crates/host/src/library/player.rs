//! A library's Reversi agent.

use reversi_engine::{
    AgentInfo, AgentSource, FaultKind, GameInfo, Options, Player, PlayerError, PlayerFactory, Rng, Square,
    Turn,
};
use reversi_plugin::abi;

use super::LibraryFactory;
use super::call::{Call, write_list};
use super::instance::Instance;

impl PlayerFactory for LibraryFactory {
    fn info(&self) -> &AgentInfo {
        &self.declared.info
    }

    fn create(&self, options: &Options) -> Result<Box<dyn Player>, PlayerError> {
        Ok(Box::new(LibraryPlayer { instance: self.instance(options)?, moves: [0; abi::MAX_SQUARES] }))
    }

    fn source(&self) -> Option<&dyn AgentSource> {
        self.source.as_deref()
    }
}

struct LibraryPlayer {
    instance: Instance,
    moves: [u8; abi::MAX_SQUARES],
}

impl Player for LibraryPlayer {
    fn new_game(&mut self, game: &GameInfo) -> Result<(), PlayerError> {
        let Some(new_game) = self.instance.agent.new_game else { return Ok(()) };
        let call = Call::default();
        let host = call.host();
        let game = abi::Game {
            struct_size: size_of::<abi::Game>() as u32,
            size: game.size().get() as u32,
            side: game.side().index() as u32,
            seed: game.seed(),
            host: &host,
        };
        let _in_folder = self.instance.enter_folder();
        // SAFETY: the state came from this agent's `create`, and the game outlives the call.
        match unsafe { new_game(self.instance.state, &game) } {
            abi::OK => Ok(()),
            status => Err(call.failure("new_game", status)),
        }
    }

    fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {
        let choose = self.instance.agent.choose.ok_or("it has no choose function")?;
        let (time_kind, time_limit_ns, increment_ns) = abi::Turn::time_fields(turn.time());
        let call = Call::during(turn);
        let host = call.host();
        let mut given = abi::Turn {
            struct_size: size_of::<abi::Turn>() as u32,
            // SAFETY: the array has room for every square.
            move_count: unsafe { write_list(turn.legal_moves(), self.moves.as_mut_ptr()) },
            moves: self.moves.as_ptr(),
            move_set: turn.legal_moves().words(),
            position: abi::Position::new(&turn.position()),
            start: abi::Position::new(&turn.start()),
            history: turn.history().as_ptr(),
            history_length: turn.history().len() as u32,
            time_kind,
            time_limit_ns,
            increment_ns,
            budget_ns: turn.budget().map_or(0, |budget| budget.as_nanos().try_into().unwrap_or(u64::MAX)),
            seed: turn.seed(),
            random_state: Rng::derive(turn.seed(), turn.position().empties() as u64),
            host: &host,
        };
        let _in_folder = self.instance.enter_folder();
        // SAFETY: the state came from this agent's `create`, and all that the turn points to outlives the call.
        let answer = unsafe { choose(self.instance.state, &mut given) };
        let Ok(index) = u8::try_from(answer) else {
            return Err(match answer {
                abi::FAILED | abi::CRASHED => call.failure("choose", answer),
                _ => PlayerError::with_kind(
                    FaultKind::IllegalMove,
                    format_args!("it returned {answer}, which is not a square"),
                ),
            });
        };
        if let Some(thought) = call.into_thought() {
            turn.report(thought);
        }
        Ok(Square::from_index(index))
    }
}
