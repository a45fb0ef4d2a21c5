//! The four functions of every exported agent. Their callers keep the promises of the header.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use reversi_engine::{
    AgentInfo, GameInfo, Options, Player, PlayerError, PlayerFactory, Position, Side, Size, SquareSet,
    Thought, Turn,
};

use crate::abi;
use crate::host::Host;

/// What the host holds as `void *player`.
pub(crate) struct Seat {
    player: Box<dyn Player>,
    /// The game's start as it came and as it was read, which spares reading it at every move.
    start: (abi::Position, Position),
}

pub(crate) unsafe extern "C" fn create(setup: *const abi::Setup, player: *mut *mut c_void) -> i32 {
    let seat = |player| {
        let start = Position::start(Size::STANDARD);
        Seat { player, start: (abi::Position::new(&start), start) }
    };
    // SAFETY: the host keeps the header's promises, and `describe` stored a factory in the agent.
    unsafe {
        create_with::<Box<dyn PlayerFactory>, _>(setup, player, PlayerFactory::info, |factory, options| {
            factory.create(options).map(seat)
        })
    }
}

/// Reads the options, and stores the player that `make` makes with them.
///
/// # Safety
/// The pointers are those of a call to `create`, for an agent whose `data` is an `F`.
pub(crate) unsafe fn create_with<F, P>(
    setup: *const abi::Setup,
    player: *mut *mut c_void,
    info: fn(&F) -> &AgentInfo,
    make: impl FnOnce(&F, &Options) -> Result<P, PlayerError>,
) -> i32 {
    // SAFETY: the caller's promise.
    let (host, values, factory) = unsafe {
        let setup = abi::read(setup);
        let factory = abi::read(setup.agent).data.cast::<F>().as_ref();
        (Host::new(setup.host), abi::slice(setup.values, setup.value_count), factory)
    };
    host.answer(|| {
        let factory = factory.ok_or("the host named no agent")?;
        let mut options = Options::new(info(factory));
        for (spec, value) in info(factory).options().iter().zip(values).filter(|(_, value)| value.given != 0)
        {
            // SAFETY: the text is valid during the call.
            let text = unsafe { abi::text(value.text) }.unwrap_or_default();
            options.set(spec.name(), &text).map_err(PlayerError::new)?;
        }
        let made = Box::new(make(factory, &options)?);
        // SAFETY: the host passes a place for the pointer.
        unsafe { player.write(Box::into_raw(made).cast()) };
        Ok(abi::OK)
    })
}

pub(crate) unsafe extern "C" fn new_game(player: *mut c_void, game: *const abi::Game) -> i32 {
    // SAFETY: the player came from `create` and is used by one thread; the game is valid during the call.
    let (seat, host, game) = unsafe {
        let game = abi::read(game);
        (&mut *player.cast::<Seat>(), Host::new(game.host), game)
    };
    host.answer(|| {
        let size = Size::new(game.size as usize).map_err(PlayerError::new)?;
        let side = *Side::BOTH.get(game.side as usize).ok_or("the host named no side")?;
        seat.player.new_game(&GameInfo::new(size, side, game.seed)).map(|()| abi::OK)
    })
}

pub(crate) unsafe extern "C" fn choose(player: *mut c_void, turn: *mut abi::Turn) -> i32 {
    // SAFETY: the player came from `create` and is used by one thread; the turn is valid during the call.
    let (seat, host, history, given) = unsafe {
        let turn = abi::read(turn);
        (
            &mut *player.cast::<Seat>(),
            Host::new(turn.host),
            abi::slice(turn.history, turn.history_length),
            turn,
        )
    };
    host.answer(|| {
        if seat.start.0 != given.start {
            seat.start = (given.start, given.start.read().ok_or("the host sent no valid start")?);
        }
        let position = given.position.read().ok_or("the host sent no valid position")?;
        let shared = host.during_turn();
        let (cancelled, observer) = (|| shared.is_cancelled(), |thought: &Thought| shared.report(thought));
        let mut turn = Turn::with_moves(&position, SquareSet::from_words(given.move_set), given.seed)
            .ok_or("the host sent a position with no move")?
            .with_history(&seat.start.1, history)
            .with_time(abi::Turn::time_control(given.time_kind, given.time_limit_ns, given.increment_ns))
            .with_cancel(&cancelled)
            .with_observer(&observer);
        Ok(seat.player.choose(&mut turn)?.index() as i32)
    })
}

pub(crate) unsafe extern "C" fn destroy<P>(player: *mut c_void) {
    // SAFETY: the player came from `create`, and the host does not use it again.
    let seat = unsafe { Box::from_raw(player.cast::<P>()) };
    // No game is left to forfeit, and the panic hook has printed the message.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(seat)));
}
