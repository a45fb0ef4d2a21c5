//! Puts an agent through its paces on one board size.

use std::time::{Duration, Instant};

use reversi_engine::{Agent, Fault, GameRecord, Player, Referee, Rng, Side, Size, Stop, TimeControl};

/// Enough random games to meet every awkward position for both sides, on every size.
const MOST_TRIES: u64 = 2000;

type Awkward = (&'static str, fn(&GameRecord) -> bool);

const AWKWARD: [Awkward; 3] = [
    ("after a pass", GameRecord::follows_pass),
    ("with one legal move", |game| game.legal_moves().len() == 1 && game.position().empties() > 1),
    ("with one empty square", |game| game.position().empties() == 1),
];

/// A trial of `agent`: games against `opponent` with each colour in turn, awkward positions, and a replay.
#[derive(Clone, Debug)]
pub struct Check {
    agents: [Agent; 2],
    games: u32,
    seed: u64,
    stop: Stop,
    time: TimeControl,
}

/// How an agent did on one size, when all its moves were legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// The moves that it made in them.
    pub moves: u32,
    /// The time that those took together.
    pub thinking: Duration,
    /// The time that the slowest took.
    pub slowest: Duration,
    /// How many awkward positions it answered.
    pub awkward: u32,
    /// Whether a new player played the last game again, move for move.
    pub repeats: bool,
}

/// The first fault of a [`Check`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Which part it was, such as "game 2" or "a position after a pass".
    pub part: String,
    /// What happened.
    pub fault: Fault,
}

impl Check {
    /// A trial with `games` games on each size, and at least one.
    pub fn new(agent: Agent, opponent: Agent, games: u32, seed: u64, stop: Stop) -> Check {
        Check { agents: [agent, opponent], games: games.max(1), seed, stop, time: TimeControl::Unlimited }
    }

    /// Holds the agents to a time control.
    #[must_use]
    pub fn with_time(self, time: TimeControl) -> Check {
        Check { time, ..self }
    }

    /// Runs it on one size.
    ///
    /// # Errors
    /// At the first fault, or when the stop is requested.
    pub fn run(&self, size: Size) -> Result<Findings, Failure> {
        let seed = Rng::derive(self.seed, size.get() as u64);
        let during = |part: String| move |fault| Failure { part, fault };
        let mut findings = Findings::default();
        let mut players = self.players(size, seed).map_err(during("game 1".into()))?;
        let mut last = None;
        for game in 0..self.games {
            let played = self.play(&mut players, size, seed, game, &mut findings);
            last = Some(played.map_err(during(format!("game {}", game + 1)))?);
        }
        for (what, is_awkward) in AWKWARD {
            for game in Side::BOTH.into_iter().filter_map(|side| find(size, seed, side, is_awkward)) {
                let side = game.position().to_move();
                let mut referee = self.referee(game, seed);
                let answer = referee.seat(side, &mut players[0]).and_then(|()| referee.step(&mut players[0]));
                answer.map_err(during(format!("a position {what}")))?;
                findings.awkward += 1;
            }
        }
        // A new player shows up state that is carried from game to game, as well as unseeded randomness.
        drop(players);
        let again = self.players(size, seed).and_then(|mut players| {
            self.play(&mut players, size, seed, self.games - 1, &mut Findings::default())
        });
        findings.repeats = last == Some(again.map_err(during(format!("the replay of game {}", self.games)))?);
        Ok(findings)
    }

    fn referee(&self, game: GameRecord, seed: u64) -> Referee {
        Referee::new(game, seed).with_time(self.time).with_stop(self.stop.clone())
    }

    fn players(&self, size: Size, seed: u64) -> Result<[Box<dyn Player>; 2], Fault> {
        let referee = self.referee(GameRecord::new(size), seed);
        let create =
            |side: Side| self.agents[side.index()].create().map_err(|error| referee.fault(side, error));
        Ok([create(Side::Black)?, create(Side::White)?])
    }

    fn play(
        &self,
        players: &mut [Box<dyn Player>; 2],
        size: Size,
        seed: u64,
        game: u32,
        findings: &mut Findings,
    ) -> Result<GameRecord, Fault> {
        let (side, [player, opponent]) = (Side::BOTH[game as usize % 2], players);
        let mut referee = self.referee(GameRecord::new(size), Rng::derive(seed, game.into()));
        referee.seat(side, player)?;
        referee.seat(side.opponent(), opponent)?;
        while !referee.record().is_over() {
            if referee.record().position().to_move() != side {
                referee.step(opponent)?;
                continue;
            }
            let began = Instant::now();
            referee.step(player)?;
            let spent = began.elapsed();
            findings.moves += 1;
            findings.thinking += spent;
            findings.slowest = findings.slowest.max(spent);
        }
        match referee.record().winner() {
            Some(winner) if winner == side => findings.wins += 1,
            Some(_) => findings.losses += 1,
            None => findings.draws += 1,
        }
        Ok(referee.into_record())
    }
}

/// A random game up to an awkward position for `side`. With its history, even a GTP engine can be led there.
fn find(size: Size, seed: u64, side: Side, is_awkward: fn(&GameRecord) -> bool) -> Option<GameRecord> {
    let mut rng = Rng::new(seed);
    (0..MOST_TRIES).find_map(|_| {
        let mut game = GameRecord::new(size);
        while game.is_over() || game.position().to_move() != side || !is_awkward(&game) {
            let moves = game.legal_moves();
            game.play(moves.iter().nth(rng.below(moves.len()))?).ok()?;
        }
        Some(game)
    })
}
