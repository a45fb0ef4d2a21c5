//! What a solver implements, and the functions through which the host reaches it.

use std::ffi::c_void;
use std::fmt;

use reversi_engine::{AgentInfo, Options, PlayerError};

use super::turn::{Code, Turn};
use crate::host::Host;
use crate::{abi, calls, description};

/// Something that breaks codes. It never sees the secret.
pub trait Solver {
    /// Picks any valid code.
    ///
    /// The host asks once for all the games that have had the same hints, and in no fixed order. So the guess
    /// should follow from the turn alone.
    ///
    /// # Errors
    /// An error loses the game.
    fn guess(&mut self, turn: &mut Turn<'_>) -> Result<Code, PlayerError>;
}

type Create = dyn Fn(&Options) -> Result<Box<dyn Solver>, PlayerError> + Send + Sync;

/// A solver's name and options, with the function that makes one.
pub struct SolverFactory {
    info: AgentInfo,
    create: Box<Create>,
}

impl SolverFactory {
    /// A factory whose solvers come from `create`.
    pub fn new<S: Solver + 'static>(
        info: AgentInfo,
        create: impl Fn(&Options) -> Result<S, PlayerError> + Send + Sync + 'static,
    ) -> SolverFactory {
        SolverFactory { info, create: Box::new(move |options| Ok(Box::new(create(options)?))) }
    }
}

impl fmt::Debug for SolverFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverFactory").field("info", &self.info).finish_non_exhaustive()
    }
}

/// The body of `reversi_plugin_v1`. It returns null if `factories` panics.
pub fn describe(factories: fn() -> Vec<SolverFactory>) -> *const abi::Plugin {
    description::plugin(factories, |factory| abi::Agent {
        guess: Some(guess),
        create: Some(create),
        destroy: Some(calls::destroy::<Box<dyn Solver>>),
        ..description::agent(&factory.info.clone(), factory)
    })
}

unsafe extern "C" fn create(setup: *const abi::Setup, player: *mut *mut c_void) -> i32 {
    // SAFETY: the host keeps the header's promises, and `describe` stored a factory in the agent.
    unsafe {
        calls::create_with(
            setup,
            player,
            |factory: &SolverFactory| &factory.info,
            |factory, options| (factory.create)(options),
        )
    }
}

unsafe extern "C" fn guess(player: *mut c_void, turn: *mut abi::mastermind::Turn, guess: *mut u64) -> i32 {
    // SAFETY: the player came from `create` and is used by one thread; the rest is valid during the call.
    let (solver, host, turn, guess) = unsafe {
        let given = abi::read(turn);
        (&mut *player.cast::<Box<dyn Solver>>(), Host::new(given.host), Turn::new(&given), &mut *guess)
    };
    host.answer(|| {
        *guess = solver.guess(&mut turn.ok_or("the host sent no valid turn")?)?.0;
        Ok(abi::OK)
    })
}
