use std::path::Path;

use reversi_config::Setting;
use reversi_engine::{Referee, Seat, Side, Square, TimeControl};
use reversi_expert::{Expert, Limits};
use reversi_formats::games::{Game, Writer};
use reversi_formats::text::quote;
use reversi_report::TerminalBoard;

use crate::Moment;
use crate::cli::{AtomicFile, ConfigFlag, Error, Result, StartFlags, ask, say, shell_word};
use reversi_core::registry::{Registry, check_sizes};

/// Play against an agent in the terminal
///
/// Type a move as d3 or r2c3, or: undo, hint, save [FILE], help, quit.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi play\n  reversi play minimax:depth=2 --size 6 --as alg2\n  reversi play ./mine --from cup --game 3 --move 24"
)]
pub(super) struct Play {
    /// Your opponent [default: the configured agent of the side that you leave]
    agent: Option<String>,
    /// Your side [default: the side to move]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true)]
    colour: Option<Colour>,
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what the agent prints
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colour {
    /// Black, who moves first
    #[value(alias = "black")]
    Alg1,
    /// White
    #[value(alias = "white")]
    Alg2,
}

const HELP: &str = "Type a move such as d3 or r2c3, or: undo, hint, save [FILE], help, quit.";

impl Play {
    pub(super) fn run(self) -> Result {
        let registry = self.config.registry(self.verbose)?;
        let Moment { game, seed, .. } = self.start.get(&registry)?;
        let side = match self.colour {
            Some(Colour::Alg1) => Side::Black,
            Some(Colour::Alg2) => Side::White,
            None => game.position().to_move(),
        };
        let configured =
            if side == Side::Black { registry.config().alg2() } else { registry.config().alg1() };
        let agent = registry.agent(self.agent.map_or_else(|| configured.clone(), Setting::typed))?;
        check_sizes(&agent, &[game.size()])?;
        let referee = Referee::new(game, seed);
        say!("You are {side}, against {}.\n{HELP}\n{}", agent.name(), TerminalBoard::KEY)?;
        Sitting { registry, seat: Seat::new(agent), side, referee, expert: Expert::new() }.run()
    }
}

struct Sitting {
    registry: Registry,
    seat: Seat,
    /// The person's.
    side: Side,
    referee: Referee,
    expert: Expert,
}

impl Sitting {
    fn run(mut self) -> Result {
        let mut outcome = self.advance();
        loop {
            match &outcome {
                Err(Error::PipeClosed) => return outcome,
                Err(error) => drop(error.report()),
                Ok(()) => {}
            }
            outcome = outcome.map_err(|_| Error::Reported);
            let is_our_turn = outcome.is_ok() && !self.referee.record().is_over();
            if !self.obey(is_our_turn)? {
                return outcome;
            }
            outcome = self.advance();
        }
    }

    /// Lets the agent move until the person can, and shows the board.
    fn advance(&mut self) -> Result {
        loop {
            let game = self.referee.record();
            let is_ours = game.position().to_move() == self.side;
            if game.is_over() {
                return say!("\n{}\n{}", TerminalBoard::of(game), self.result());
            } else if game.follows_pass() && is_ours {
                say!("{} has no move, and passes.", self.seat.agent().name())?;
            } else if game.follows_pass() {
                say!("You have no move, and must pass.")?;
            }
            if is_ours {
                return say!("\n{}", TerminalBoard::of(game).with_legal_moves());
            }
            let square = self.seat.play(&mut self.referee).map_err(|fault| {
                self.registry.explain(&fault, self.seat.agent(), "this game", TimeControl::Unlimited)
            })?;
            if let Some(square) = square {
                say!("{} plays {} ({square}).", self.seat.agent().name(), square.algebraic())?;
            }
        }
    }

    fn result(&self) -> String {
        let game = self.referee.record();
        let [ours, theirs] = [self.side, self.side.opponent()].map(|side| game.count(side));
        match game.winner() {
            None => format!("The game is over. It is a draw, {ours}-{theirs}."),
            Some(side) if side == self.side => format!("The game is over. You win, {ours}-{theirs}."),
            Some(_) => format!("The game is over. {} wins, {theirs}-{ours}.", self.seat.agent().name()),
        }
    }

    /// Takes commands until one changes the game. False if the person leaves.
    fn obey(&mut self, is_our_turn: bool) -> Result<bool> {
        let prompt = if is_our_turn { "Your move:" } else { "Type undo, save or quit:" };
        while let Some(line) = ask(format_args!("{prompt}"))? {
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match &*word.to_lowercase() {
                "quit" | "q" | "exit" => break,
                "help" | "?" => say!("{HELP}\n{}", TerminalBoard::KEY)?,
                "undo" | "u" if self.undo() => return Ok(true),
                "undo" | "u" => say!("You have made no move to take back.")?,
                "save" => match self.save(rest.trim().trim_matches('"')) {
                    Ok(name) => say!("Saved {name}. `reversi analyze {}` grades it.", shell_word(&name))?,
                    Err(error) => drop(error.report()),
                },
                _ if !is_our_turn => say!("You have no move now.")?,
                "hint" => self.hint()?,
                "pass" => say!("You have a move, so you cannot pass. A forced pass happens by itself.")?,
                _ => match self.play(&line) {
                    Ok(()) => return Ok(true),
                    Err(reason) => say!("{reason}")?,
                },
            }
        }
        Ok(false)
    }

    fn play(&mut self, text: &str) -> std::result::Result<(), String> {
        let game = self.referee.record_mut();
        let legal: Vec<String> = game.legal_moves().iter().map(Square::algebraic).collect();
        let legal = format!("You can play {}.", legal.join(", "));
        let square = text
            .replace(' ', "")
            .parse()
            .map_err(|_| format!("{} is not a square or a command. {legal}", quote(text)))?;
        game.play(square).map_err(|error| format!("That is not legal: {error}. {legal}"))
    }

    /// Takes back the person's last move and all after it.
    fn undo(&mut self) -> bool {
        let game = self.referee.record_mut();
        let Some(last) = game.moves().iter().rposition(|made| made.side == self.side) else { return false };
        game.truncate(last);
        true
    }

    fn hint(&mut self) -> Result {
        let values = self.expert.rate_moves(self.referee.record().position(), Limits::default(), &|| false);
        let list: Vec<String> = values
            .iter()
            .map(|value| format!("{} {:+}", value.square.algebraic(), value.score.round() as i32))
            .collect();
        let kind = if values.iter().all(|value| value.exact) { "exact" } else { "estimated" };
        say!("Your final lead in discs after each move, best first ({kind}):\n{}", list.join(", "))
    }

    /// Writes a transcript, or GGF if the name ends in `.ggf`. It replaces nothing.
    fn save(&self, name: &str) -> Result<String> {
        let mut usual =
            (1..).map(|number| format!("game-{number}.ggf")).filter(|name| !Path::new(name).exists());
        let name = if name.is_empty() { usual.next().unwrap_or_default() } else { name.to_owned() };
        let path = Path::new(&name);
        if path.exists() {
            return Err(Error::failed(format_args!("{name} exists; type save with another name")));
        }
        let game = Game::new(self.referee.record().clone());
        let game =
            game.with_name(self.side, "person").with_name(self.side.opponent(), self.seat.agent().name());
        let mut writer =
            if name.to_lowercase().ends_with(".ggf") { Writer::ggf() } else { Writer::transcript() };
        let mut text = Vec::new();
        writer.write(&game, &mut text).map_err(|error| Error::failed(error.reason()))?;
        AtomicFile::save(path, &text)?;
        Ok(name)
    }
}
