//! Serves an agent over NBoard.

use std::io::{self, BufRead, Write};
use std::time::Instant;

use reversi_engine::{Agent, Fault, FaultKind, GameRecord, Size, Square, Stop, Thought, TimeControl};

use super::clock::Clock;
use super::listen::Commands;
use super::relay::{Relay, relayed};
use crate::ggf::{self, is_pass};
use crate::lines::excerpt;
use crate::served::Served;

/// Answers NBoard commands with `agent` until `quit` or the end of `input`, which also end a search that
/// takes more than half a second.
///
/// The protocol has no way to refuse a move, so the agent's first fault ends the session, and is returned.
///
/// # Errors
/// If reading or writing fails.
pub fn serve_nboard(
    agent: Agent,
    seed: u64,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> io::Result<Option<Fault>> {
    relayed(output, |output| serve(agent, seed, input, output))?
}

fn serve(
    agent: Agent,
    seed: u64,
    input: impl BufRead + Send + 'static,
    output: Relay,
) -> io::Result<Option<Fault>> {
    let mut server = Server {
        depth_is_fixed: agent.options().is_given("depth"),
        served: Served::new(agent, seed),
        game: None,
        pass_is_due: false,
        clocks: Default::default(),
        output,
        progress: String::new(),
    };
    server.set_game(GameRecord::new(Size::STANDARD), false);
    for (line, stop) in Commands::listen(input)? {
        let outcome = match line? {
            Ok(line) => server.obey(&line, &stop),
            Err(why) => server.lose_game(&why),
        };
        match outcome {
            Err(Halt::Output(error)) => return Err(error),
            Err(Halt::Fault(fault)) if fault.kind() != FaultKind::Stopped => return Ok(Some(fault)),
            _ => {}
        }
    }
    Ok(None)
}

enum Halt {
    Output(io::Error),
    Fault(Fault),
}

struct Server {
    served: Served,
    /// Whether the user chose the agent's depth, which `set depth` then leaves alone.
    depth_is_fixed: bool,
    /// `None` after a game or a move that made no sense: a move in the wrong game is worse than none.
    game: Option<GameRecord>,
    /// The record passes by itself, but the other side expects to be told.
    pass_is_due: bool,
    clocks: [Clock; 2],
    output: Relay,
    /// The last line that showed a search deepening.
    progress: String,
}

impl Server {
    fn say(&mut self, line: &str) -> Result<(), Halt> {
        let line = excerpt(line, 1000) + "\n";
        self.output.write_all(line.as_bytes()).map_err(Halt::Output)
    }

    fn obey(&mut self, line: &str, stop: &Stop) -> Result<(), Halt> {
        let mut words = line.split_whitespace();
        match (words.next(), words.next(), words.next()) {
            (Some("nboard"), ..) => self.say(&format!("set myname {}", self.served.agent().name())),
            (Some("ping"), number, _) => self.say(format!("pong {}", number.unwrap_or_default()).trim_end()),
            (Some("set"), Some("depth"), Some(depth)) if !self.depth_is_fixed => {
                self.served.set_option("depth", depth);
                Ok(())
            }
            (Some("set"), Some("game"), _) => {
                let text = line.split_once("game").map_or("", |(_, game)| game);
                self.clocks = Clock::of_game(text);
                match ggf::read(text) {
                    Ok((game, has_passed)) => {
                        self.set_game(game, has_passed);
                        Ok(())
                    }
                    Err(why) => self.lose_game(&why),
                }
            }
            (Some("move"), Some(word), _) => self.play(word),
            (Some("go"), ..) => self.go(stop),
            (Some("hint"), count, _) => {
                self.hint(count.and_then(|count| count.parse().ok()).unwrap_or(1), stop)
            }
            (Some("learn"), ..) => self.say("learned"),
            _ => Ok(()),
        }
    }

    fn set_game(&mut self, game: GameRecord, has_passed: bool) {
        let goes_on = |old: &GameRecord| old.start() == game.start() && game.moves().starts_with(old.moves());
        if !self.game.as_ref().is_some_and(goes_on) {
            self.served.begin_game();
        }
        self.pass_is_due = !game.is_over() && game.follows_pass() && !has_passed;
        self.game = Some(game).filter(|game| self.served.agent().info().sizes().contains(&game.size()));
    }

    fn lose_game(&mut self, why: &str) -> Result<(), Halt> {
        self.game = None;
        self.say(&format!("status {why}"))
    }

    /// Plays `move/eval/time`.
    fn play(&mut self, played: &str) -> Result<(), Halt> {
        let Some(game) = &mut self.game else { return Ok(()) };
        let (word, to_move) = (played.split('/').next().unwrap_or(played), game.position().to_move());
        self.clocks[if is_pass(word) { to_move.opponent() } else { to_move }.index()].charge(played);
        match game.play_transcript(word) {
            Ok(()) => self.pass_is_due = !game.is_over() && game.follows_pass() && !is_pass(word),
            Err(error) => self.lose_game(&error.to_string())?,
        }
        Ok(())
    }

    /// A search that the other side hears deepening.
    fn think_aloud(
        &mut self,
        game: &GameRecord,
        time: TimeControl,
        stop: &Stop,
    ) -> Result<Option<(Square, Thought)>, Halt> {
        let Server { served, output, progress, .. } = self;
        progress.clear();
        let mut show = |thought: &Thought| {
            let line = match (thought.score, thought.line.first()) {
                (Some(_), Some(&square)) => search_line(&name(square), thought),
                _ => format!("status {thought}"),
            };
            if line != "status " && std::mem::replace(progress, line) != *progress {
                // If the other side is gone, the answer will fail too.
                let _ = output.write_all(format!("{progress}\n").as_bytes());
            }
        };
        served.think(game, time, stop, &mut show).map_err(Halt::Fault)
    }

    /// A search for a hint, which is not bound by the clock, in a position that the other side did not ask about.
    fn think(&mut self, game: &GameRecord, stop: &Stop) -> Result<Option<(Square, Thought)>, Halt> {
        self.served.think(game, TimeControl::Unlimited, stop, &mut |_| ()).map_err(Halt::Fault)
    }

    fn go(&mut self, stop: &Stop) -> Result<(), Halt> {
        let Some(game) = self.game.clone() else {
            self.say("status there is no game that this agent can play")?;
            return self.say("=== --");
        };
        let began = Instant::now();
        let time = self.clocks[game.position().to_move().index()].time();
        let choice = if self.pass_is_due { None } else { self.think_aloud(&game, time, stop)? };
        let Some((square, thought)) = choice else {
            return self.say(if game.is_over() { "=== --" } else { "=== PA" });
        };
        let seconds = began.elapsed().as_secs_f64();
        if let Some(nodes) = thought.nodes {
            self.say(&format!("nodestats {nodes} {seconds:.3}"))?;
        }
        let score = thought.score.map(|score| format!("{score:.2}")).unwrap_or_default();
        self.say(&format!("=== {}/{score}/{seconds:.3}", name(square)))
    }

    /// The agent's own move, then the best of the others by what it makes of the positions after them.
    fn hint(&mut self, count: usize, stop: &Stop) -> Result<(), Halt> {
        let Some(game) = self.game.clone() else { return Ok(()) };
        let choice = if self.pass_is_due {
            self.think(&game, stop)
        } else {
            self.think_aloud(&game, TimeControl::Unlimited, stop)
        };
        let Some((best, mut thought)) = choice? else { return Ok(()) };
        if self.pass_is_due {
            // The record has passed already, so the agent has thought for the other side.
            thought.score = thought.score.map(|score| -score);
            return self.say(&search_line("PA", &thought));
        }
        let line = search_line(&name(best), &thought);
        if line != self.progress {
            self.say(&line)?;
        }
        let mut others = Vec::new();
        for square in
            game.legal_moves().iter().filter(|&square| square != best && count > 1 && thought.score.is_some())
        {
            others.extend(self.judge(&game, square, stop)?.map(|thought| (square, thought)));
        }
        others.sort_by(|(_, a), (_, b)| b.score.unwrap_or_default().total_cmp(&a.score.unwrap_or_default()));
        others
            .iter()
            .take(count.saturating_sub(1))
            .try_for_each(|(square, thought)| self.say(&search_line(&name(*square), thought)))
    }

    /// The value of a legal move for its mover, if the agent gives one.
    fn judge(&mut self, game: &GameRecord, square: Square, stop: &Stop) -> Result<Option<Thought>, Halt> {
        let (mover, mut next) = (game.position().to_move(), game.clone());
        let mut thought = Thought::default();
        match next.play(square).map_or(Ok(None), |()| self.think(&next, stop))? {
            Some((_, reply)) => {
                let sign = if next.position().to_move() == mover { 1.0 } else { -1.0 };
                (thought.score, thought.exact) = (reply.score.map(|score| sign * score), reply.exact);
                thought.depth = reply.depth.map(|depth| depth.saturating_add(1));
            }
            None => {
                (thought.score, thought.exact) = (Some(next.position().official_margin(mover).into()), true)
            }
        }
        Ok(thought.score.is_some().then_some(thought))
    }
}

fn name(square: Square) -> String {
    square.algebraic().to_uppercase()
}

fn search_line(name: &str, thought: &Thought) -> String {
    let depth = if thought.exact { "100%".to_owned() } else { thought.depth.unwrap_or(0).to_string() };
    format!("search {name} {:.2} 0 {depth}", thought.score.unwrap_or_default() + 0.0)
}
