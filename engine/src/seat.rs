use crate::{Agent, Fault, GameInfo, GameRecord, Player, PlayerError, Referee, Square, Thought};

/// An agent that is asked for one move at a time, in games that others may change between its moves.
///
/// The seat creates the player when it is first needed, and again after a fault, since a player that failed may
/// be in any state. It announces a new game whenever the referee's does not follow from the player's last move,
/// as after an undo.
///
/// ```
/// use reversi_engine::{Agent, GameRecord, Referee, Seat, Size};
///
/// let mut seat = Seat::new(Agent::from_fn("anywhere", |turn| turn.random_move()));
/// let mut referee = Referee::new(GameRecord::new(Size::STANDARD), 7);
/// referee.record_mut().play("f5".parse()?)?;
/// let reply = seat.play(&mut referee)?;
/// assert_eq!(reply, Some(referee.record().moves()[1].square));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Seat {
    agent: Agent,
    player: Option<Box<dyn Player>>,
    /// What the player was told about its game, and that game after its last move.
    known: Option<(GameInfo, GameRecord)>,
}

impl Seat {
    /// A seat for `agent`. No player is created yet.
    pub fn new(agent: Agent) -> Seat {
        Seat { agent, player: None, known: None }
    }

    /// Whose seat it is.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Makes the next move part of a new game, whatever it looks like.
    pub fn leave_game(&mut self) {
        self.known = None;
    }

    /// Has the agent move for the side to move, and returns the move. After the end of the game there is none.
    ///
    /// # Errors
    /// If the agent does not play this size, or its player cannot be created or breaks a rule. No move is then
    /// played, and the seat can be asked again.
    pub fn play(&mut self, referee: &mut Referee) -> Result<Option<Square>, Fault> {
        self.take_turn(referee, |referee, player| referee.step(player))
    }

    /// As [`play`](Seat::play), and `observer` hears each report as the agent makes it, even in another process.
    ///
    /// # Errors
    /// As `play`.
    pub fn play_with(
        &mut self,
        referee: &mut Referee,
        observer: impl FnMut(&Thought) + Send,
    ) -> Result<Option<Square>, Fault> {
        self.take_turn(referee, |referee, player| referee.step_with(player, observer))
    }

    fn take_turn(
        &mut self,
        referee: &mut Referee,
        step: impl FnOnce(&mut Referee, &mut dyn Player) -> Result<(), Fault>,
    ) -> Result<Option<Square>, Fault> {
        let game = referee.record();
        if game.is_over() {
            return Ok(None);
        }
        let (size, side) = (game.size(), game.position().to_move());
        if !self.agent.info().sizes().contains(&size) {
            let error = PlayerError::new(format_args!("it does not play on {size}x{size}"));
            return Err(referee.fault(side, error));
        }
        let info = GameInfo::new(size, side, referee.seed());
        let goes_on = self.known.take().is_some_and(|(told, known)| {
            told == info && known.start() == game.start() && game.moves().starts_with(known.moves())
        });
        let player = self.player.take().map_or_else(|| self.agent.create(), Ok);
        let mut player = player.map_err(|error| referee.fault(side, error))?;
        if !goes_on {
            referee.seat(side, &mut player)?;
        }
        step(referee, &mut player)?;
        self.player = Some(player);
        self.known = Some((info, referee.record().clone()));
        Ok(referee.record().moves().last().map(|made| made.square))
    }
}

impl std::fmt::Debug for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Seat").field("agent", &self.agent).finish_non_exhaustive()
    }
}
