//! Plays an engine over NBoard. The protocol has no error replies, so each move is asked with the whole game.

use std::{io::Write, time::Duration};

use reversi_engine::{
    GameInfo, GameRecord, OptionSpec, Options, PlayerError, Position, Side, Size, Square, SquareSet, Thought,
    Turn,
};

use super::message::Message;
use crate::engine::{EngineDialect, read_move};
use crate::ggf;
use crate::lines::{excerpt, expect_line};
use crate::process::Link;
use crate::remote::{Choice, Dialect};

#[derive(Clone, Debug, Default)]
pub(crate) struct NBoardClient {
    name: Option<String>,
    pings: u64,
}

impl NBoardClient {
    /// Sends `commands` and waits until the engine has dealt with them. What it says before that is stale.
    fn tell(&mut self, link: &mut Link<'_>, commands: &str) -> Result<(), PlayerError> {
        self.pings += 1;
        link.write_all(format!("{commands}\nping {}\n", self.pings).as_bytes())?;
        loop {
            let line = expect_line(link)?;
            match Message::read(&line) {
                Message::Pong(number) if number == self.pings => return Ok(()),
                Message::Name(name) if !name.is_empty() => self.name = Some(excerpt(name, 60)),
                Message::Other => link.overhear(&line),
                _ => {}
            }
        }
    }

    /// The engine's move in a game, as it wrote it, and its last word on it. `announce` hears those before.
    fn ask(
        &mut self,
        link: &mut Link<'_>,
        game: &str,
        announce: impl Fn(&Thought),
    ) -> Result<(String, Thought), PlayerError> {
        self.tell(link, &format!("set game {game}"))?;
        link.write_all(b"go\n")?;
        let mut thought = Thought::default();
        loop {
            let line = expect_line(link)?;
            match Message::read(&line) {
                Message::Move(square, score) => {
                    // A search of another move says nothing about this one.
                    if thought.line.first().copied() != square.parse().ok() {
                        (thought.score, thought.exact, thought.depth, thought.line) = Default::default();
                    }
                    thought.score = score.or(thought.score);
                    return Ok((square.to_owned(), thought));
                }
                Message::Search(mut found) => {
                    found.nodes = thought.nodes;
                    thought = found;
                    announce(&thought);
                }
                Message::Nodes(nodes) => thought.nodes = Some(nodes),
                Message::Other => link.overhear(&line),
                _ => {}
            }
        }
    }
}

impl Dialect for NBoardClient {
    const FAREWELL: &[u8] = b"quit\n";
    const GRACE: Duration = Duration::from_millis(500);

    fn greet(&mut self, link: &mut Link<'_>, options: &Options) -> Result<(), PlayerError> {
        self.tell(link, &format!("nboard 2\nset depth {}", options.get::<u32>("depth")?))
    }

    fn change_options(&mut self, link: &mut Link<'_>, options: &Options) -> Result<bool, PlayerError> {
        self.tell(link, &format!("set depth {}", options.get::<u32>("depth")?)).map(|()| true)
    }

    fn new_game(&mut self, _link: &mut Link<'_>, _game: &GameInfo) -> Result<(), PlayerError> {
        Ok(())
    }

    fn choose(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<Choice, PlayerError> {
        let mut game = GameRecord::from_position(turn.start());
        turn.history().iter().try_for_each(|played| game.play(played.square)).map_err(PlayerError::new)?;
        let (answer, mut thought) = self.ask(link, &ggf::write(game)?, |thought| turn.announce(thought))?;
        let square = read_move(&answer)?;
        thought.line.extend(thought.line.is_empty().then_some(square));
        Ok(Choice { square, thought: Some(thought) })
    }
}

impl EngineDialect for NBoardClient {
    const PROTOCOL: &str = "NBoard";
    const ANSWERS_AT_ONCE: bool = false;

    fn options() -> Vec<OptionSpec> {
        vec![OptionSpec::integer("depth", 1..=60, "Moves to look ahead, sent as `set depth`").with_default(6)]
    }

    /// Asks for the only move on a board that is full but for its far corner, which takes no thought.
    fn plays(&mut self, link: &mut Link<'_>, size: Size) -> Result<bool, PlayerError> {
        let last = size.get() - 1;
        let at = |column| Square::new(last, column).into_iter().collect::<SquareSet>();
        let (corner, white) = (at(last), at(last - 1));
        let position = Position::new(size, size.squares() ^ corner ^ white, white, Side::Black);
        let position = position.ok_or("the discs overlap")?;
        let (answer, _) = self.ask(link, &ggf::write(GameRecord::from_position(position))?, |_| ())?;
        Ok(answer.parse().ok() == corner.first())
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}
