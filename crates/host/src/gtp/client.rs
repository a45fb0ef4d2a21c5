//! Plays an engine over GTP: no ids, lower case, and one command at a time, which suits every engine known.

use std::{io::Write, time::Duration};

use reversi_engine::{
    GameInfo, GameRecord, Move, OptionKind, OptionSpec, Options, PlayerError, Position, Size, Square,
    TimeControl, Turn,
};

use super::reply::{Reply, read_reply};
use super::{SEED, SETUP_BOARD, colour};
use crate::engine::{EngineDialect, read_move};
use crate::lines::excerpt;
use crate::process::Link;
use crate::remote::{Choice, Dialect};

const SEND_CLOCK: &str = "send-clock";

#[derive(Clone, Debug, Default)]
pub(crate) struct GtpClient {
    name: Option<String>,
    commands: Vec<String>,
    send_clock: bool,
    /// The game that the engine holds: its start, if known, and its moves.
    start: Option<Position>,
    moves: Vec<Move>,
    /// Once a position has been set up, `clear_board` returns to it in some engines.
    was_set_up: bool,
    clock_is_set: bool,
}

fn request(link: &mut Link<'_>, command: &str) -> Result<Reply, PlayerError> {
    link.write_all(format!("{command}\n").as_bytes())?;
    Ok(read_reply(link, Link::overhear)?)
}

fn demand(link: &mut Link<'_>, command: &str) -> Result<String, PlayerError> {
    request(link, command)?.map_err(|why| format!("it refused `{command}`: {}", excerpt(&why, 200)).into())
}

impl GtpClient {
    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn reset(&mut self, link: &mut Link<'_>, start: Position) -> Result<(), PlayerError> {
        demand(link, &format!("boardsize {}", start.size()))?;
        demand(link, "clear_board")?;
        if self.was_set_up || start != Position::start(start.size()) {
            self.set_up(link, start)?;
            self.was_set_up = true;
        }
        self.start = Some(start);
        self.moves.clear();
        Ok(())
    }

    /// GTP has no command for this, so each engine has its own way.
    fn set_up(&self, link: &mut Link<'_>, start: Position) -> Result<String, PlayerError> {
        if let Some(command) = [SETUP_BOARD, "grhino-setup_board"].into_iter().find(|name| self.knows(name)) {
            demand(link, &format!("{command} {start}"))
        } else if self.name.as_ref().is_some_and(|name| name.starts_with("Edax")) {
            // Edax takes a set-up position only from a GGF file.
            let mut file = tempfile::Builder::new().suffix(".ggf").tempfile()?;
            file.write_all(crate::ggf::write(GameRecord::from_position(start))?.as_bytes())?;
            demand(link, &format!("loadsgf {}", file.path().display()))
        } else {
            Err("it has no command to set up a position, so it plays only games from the standard start"
                .into())
        }
    }

    /// Brings the engine's game up to the turn's.
    fn catch_up(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<(), PlayerError> {
        if self.start != Some(turn.start()) || !turn.history().starts_with(&self.moves) {
            self.reset(link, turn.start())?;
        }
        loop {
            let next = turn.history().get(self.moves.len()).copied();
            let due = self.moves.last().map_or(turn.start().to_move(), |last| last.side.opponent());
            if next.map_or(turn.position().to_move(), |next| next.side) != due {
                // Some engines need a forced pass, and some refuse it because they have passed already.
                let _ = request(link, &format!("play {} pass", colour(due)))?;
            }
            let Some(next) = next else { return Ok(()) };
            demand(link, &format!("play {} {}", colour(next.side), next.square.algebraic()))?;
            self.moves.push(next);
        }
    }

    /// GTP counts whole seconds, and takes none at all for no limit.
    fn tell_time(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<(), PlayerError> {
        let Some(limit) = turn.time().limit() else { return Ok(()) };
        let seconds = limit.as_secs().max(1);
        let (main, period, stones) =
            if matches!(turn.time(), TimeControl::PerMove(_)) { (0, seconds, 1) } else { (seconds, 0, 0) };
        if !std::mem::replace(&mut self.clock_is_set, true) {
            demand(link, &format!("time_settings {main} {period} {stones}"))?;
        }
        demand(link, &format!("time_left {} {seconds} {stones}", colour(turn.position().to_move()))).map(drop)
    }
}

impl Dialect for GtpClient {
    const FAREWELL: &[u8] = b"quit\n";
    const GRACE: Duration = Duration::from_millis(500);

    fn greet(&mut self, link: &mut Link<'_>, options: &Options) -> Result<(), PlayerError> {
        self.send_clock = options.get(SEND_CLOCK)?;
        self.name =
            request(link, "name")?.ok().map(|name| excerpt(&name, 60)).filter(|name| !name.is_empty());
        let commands = request(link, "list_commands")?.unwrap_or_default();
        self.commands = commands.split_whitespace().map(str::to_owned).collect();
        if self.knows("set_game") {
            // An engine that spells the game another way is judged by its moves.
            let _ = request(link, "set_game Othello")?;
        }
        Ok(())
    }

    fn new_game(&mut self, link: &mut Link<'_>, game: &GameInfo) -> Result<(), PlayerError> {
        self.clock_is_set = false;
        if self.knows(SEED) {
            demand(link, &format!("{SEED} {}", game.seed()))?;
        }
        self.reset(link, Position::start(game.size()))
    }

    fn choose(&mut self, link: &mut Link<'_>, turn: &Turn<'_>) -> Result<Choice, PlayerError> {
        self.catch_up(link, turn)?;
        if self.send_clock {
            self.tell_time(link, turn)?;
        }
        let side = turn.position().to_move();
        let square = read_move(&demand(link, &format!("genmove {}", colour(side)))?)?;
        self.moves.push(Move { side, square });
        Ok(Choice { square, thought: None })
    }
}

impl EngineDialect for GtpClient {
    const PROTOCOL: &str = "GTP";
    const ANSWERS_AT_ONCE: bool = true;

    fn options() -> Vec<OptionSpec> {
        let help = "Tell the engine its time, in whole seconds; Edax then ignores its level";
        vec![OptionSpec::new(SEND_CLOCK, OptionKind::Boolean, help).with_default(false)]
    }

    /// An engine may accept a size and stay 8x8, so it must also take a first move that 8x8 does not allow.
    fn plays(&mut self, link: &mut Link<'_>, size: Size) -> Result<bool, PlayerError> {
        let [moves, standard] = [size, Size::STANDARD].map(|size| Position::start(size).legal_moves());
        let telling =
            (moves & !standard).first().or(moves.first()).map(Square::algebraic).unwrap_or_default();
        let _ = request(link, "boardsize 8")?;
        for command in
            [format!("boardsize {size}"), "clear_board".to_owned(), format!("play black {telling}")]
        {
            if request(link, &command)?.is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}
