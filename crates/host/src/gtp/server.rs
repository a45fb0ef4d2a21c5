//! Serves an agent over GTP.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use reversi_engine::{Agent, Fault, GameRecord, Position, Side, Size, Square, Stop, Thought, TimeControl};

use super::{SEED, SETUP_BOARD};
use crate::ggf::is_pass;
use crate::lines::{excerpt, read_command};
use crate::served::Served;

type Handler = fn(&mut Server<'_>, &[&str]) -> Result<String, String>;

const COMMANDS: &[(&str, Handler)] = &[
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |server, _| Ok(format!("Reversi Lab {}", excerpt(server.served.agent().name(), 200)))),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| {
        Ok(COMMANDS.iter().any(|(name, _)| words.first() == Some(name)).to_string())
    }),
    ("list_commands", |_, _| Ok(COMMANDS.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("\n"))),
    ("quit", |_, _| Ok(String::new())),
    ("list_games", |_, _| Ok("Othello".into())),
    ("set_game", |_, words| match words.concat().to_lowercase().as_str() {
        "othello" | "reversi" => Ok(String::new()),
        _ => Err("unsupported game".into()),
    }),
    ("boardsize", |server, words| {
        server.begin(Position::start(Size::new(argument(words, 0)?).or(Err(BAD_SIZE))?))
    }),
    ("clear_board", |server, _| server.begin(Position::start(server.game.size()))),
    ("komi", |_, words| argument::<f64>(words, 0).map(|_| String::new())),
    ("play", |server, words| server.play(side(words)?, words.get(1).ok_or(SYNTAX)?)),
    ("genmove", |server, words| server.generate(side(words)?, true)),
    ("reg_genmove", |server, words| server.generate(side(words)?, false)),
    ("undo", |server, _| server.undo()),
    ("showboard", |server, _| Ok(diagram(server.game.position()))),
    ("final_score", |server, _| score(&server.game)),
    ("time_settings", |server, words| server.set_time(words)),
    ("time_left", |server, words| server.set_time_left(words)),
    (SETUP_BOARD, |server, words| {
        server.begin(words.concat().parse::<Position>().map_err(|error| error.to_string())?)
    }),
    (SEED, |server, words| {
        argument(words, 0).map(|seed| server.served.set_seed(seed)).map(|()| String::new())
    }),
];

const SYNTAX: &str = "syntax error";
const BAD_SIZE: &str = "unacceptable size";

/// Answers GTP commands with `agent` until `quit` or the end of `input`.
///
/// When the agent fails, the command fails, `on_fault` is told, and the next command is served. `on_report` hears
/// each report of the agent as it is made, since GTP itself has no place for them.
///
/// # Errors
/// If reading or writing fails.
pub fn serve_gtp(
    agent: Agent,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
    on_fault: &dyn Fn(&Fault),
    on_report: &(dyn Fn(&Thought) + Sync),
) -> io::Result<()> {
    let sizes = agent.info().sizes();
    let size = sizes.first().copied().filter(|_| !sizes.contains(&Size::STANDARD)).unwrap_or(Size::STANDARD);
    let (time, clocks, plies) = Default::default();
    let mut server = Server {
        served: Served::new(agent, seed),
        game: GameRecord::new(size),
        plies,
        time,
        clocks,
        on_fault,
        on_report,
    };
    while let Some(line) = read_command(&mut input)? {
        let text = line.as_deref().unwrap_or("?").split('#').next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let (id, words) = match words.split_first() {
            Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            Some(_) => ("", &words[..]),
            None => continue,
        };
        let command = COMMANDS.iter().find(|(name, _)| words.first() == Some(name));
        let reply = line.and_then(|_| command.ok_or("unknown command")?.1(&mut server, &words[1..]));
        let reply = reply.map_or_else(
            |why| format!("?{id} {}\n\n", excerpt(&why, 300)),
            |text| format!("={id} {text}\n\n"),
        );
        output.write_all(reply.as_bytes()).and_then(|()| output.flush())?;
        if words.first() == Some(&"quit") {
            break;
        }
    }
    Ok(())
}

enum Ply {
    Disc,
    Pass,
}

struct Server<'a> {
    served: Served,
    game: GameRecord,
    /// What the controller has played, which is what it takes back. The record keeps no passes.
    plies: Vec<Ply>,
    /// What each side has at the start of a game.
    time: TimeControl,
    clocks: [TimeControl; 2],
    on_fault: &'a dyn Fn(&Fault),
    on_report: &'a (dyn Fn(&Thought) + Sync),
}

impl Server<'_> {
    fn begin(&mut self, start: Position) -> Result<String, String> {
        if !self.served.agent().info().sizes().contains(&start.size()) {
            return Err(BAD_SIZE.into());
        }
        (self.game, self.clocks) = (GameRecord::from_position(start), [self.time; 2]);
        self.plies.clear();
        self.served.begin_game();
        Ok(String::new())
    }

    /// The record passes by itself, so a controller may send a forced pass or leave it out.
    fn must_pass(&self, side: Side) -> bool {
        self.game.is_over() || (self.game.follows_pass() && self.game.position().to_move() != side)
    }

    fn play(&mut self, side: Side, word: &str) -> Result<String, String> {
        let is_legal = if is_pass(word) {
            self.must_pass(side)
        } else {
            let square: Square = word.parse().or(Err(SYNTAX))?;
            self.game.position().to_move() == side && self.game.play(square).is_ok()
        };
        if !is_legal {
            return Err("illegal move".into());
        }
        self.plies.push(if is_pass(word) { Ply::Pass } else { Ply::Disc });
        Ok(String::new())
    }

    fn undo(&mut self) -> Result<String, String> {
        if let Ply::Disc = self.plies.pop().ok_or("cannot undo")? {
            self.game.undo();
        }
        Ok(String::new())
    }

    fn generate(&mut self, side: Side, and_play: bool) -> Result<String, String> {
        if self.must_pass(side) {
            self.plies.extend(and_play.then_some(Ply::Pass));
            return Ok("pass".into());
        }
        if self.game.position().to_move() != side {
            return Err("wrong color".into());
        }
        let (began, clock) = (Instant::now(), &mut self.clocks[side.index()]);
        let choice = self
            .served
            .think(&self.game, *clock, &Stop::new(), &mut self.on_report)
            .inspect_err(self.on_fault);
        let first_line = |fault: Fault| fault.to_string().lines().next().unwrap_or_default().to_owned();
        let Some((square, _)) = choice.map_err(first_line)? else { return Ok("pass".into()) };
        if and_play {
            self.game.play(square).map_err(|error| error.to_string())?;
            self.plies.push(Ply::Disc);
            if let TimeControl::Clock { remaining, .. } = clock {
                *remaining = remaining.saturating_sub(began.elapsed());
            }
        }
        Ok(square.algebraic())
    }

    /// With both a main time and periods, a share of a period is what every move can count on.
    fn set_time(&mut self, words: &[&str]) -> Result<String, String> {
        let (main, period, stones) = (seconds(words, 0)?, seconds(words, 1)?, argument(words, 2)?);
        self.time = match (main.is_zero(), period.is_zero(), stones) {
            (true, true, _) | (_, false, 0) => TimeControl::Unlimited,
            (_, true, _) => time_control(main, 0),
            (_, false, _) => time_control(period, stones),
        };
        self.clocks = [self.time; 2];
        Ok(String::new())
    }

    fn set_time_left(&mut self, words: &[&str]) -> Result<String, String> {
        self.clocks[side(words)?.index()] = time_control(seconds(words, 1)?, argument(words, 2)?);
        Ok(String::new())
    }
}

fn time_control(time: Duration, stones: u32) -> TimeControl {
    time.checked_div(stones)
        .map_or(TimeControl::Clock { remaining: time, increment: Duration::ZERO }, TimeControl::PerMove)
}

fn argument<T: std::str::FromStr>(words: &[&str], place: usize) -> Result<T, String> {
    words.get(place).and_then(|word| word.parse().ok()).ok_or_else(|| SYNTAX.into())
}

fn seconds(words: &[&str], place: usize) -> Result<Duration, String> {
    Duration::try_from_secs_f64(argument(words, place)?).or(Err(SYNTAX.into()))
}

fn side(words: &[&str]) -> Result<Side, String> {
    match words.first() {
        Some(&("b" | "black")) => Ok(Side::Black),
        Some(&("w" | "white")) => Ok(Side::White),
        _ => Err(SYNTAX.into()),
    }
}

fn score(game: &GameRecord) -> Result<String, String> {
    match game.position().official_margin(Side::Black) {
        _ if !game.is_over() => Err("cannot score".into()),
        0 => Ok("0".into()),
        margin => Ok(format!("{}+{}", if margin > 0 { 'B' } else { 'W' }, margin.abs())),
    }
}

fn diagram(position: &Position) -> String {
    let size = position.size().get();
    let mut text = format!("{} to move\n  ", position.to_move());
    text.extend(('a'..).take(size).flat_map(|letter| [' ', letter]));
    for (index, cell) in position.to_string().chars().take(size * size).enumerate() {
        if index % size == 0 {
            text += &format!("\n{:2}", index / size + 1);
        }
        text.extend([' ', cell]);
    }
    text
}
