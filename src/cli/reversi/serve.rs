use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_core::GameSource;
use reversi_engine::{Size, parse_duration};
use reversi_formats::games::Game;
use reversi_web::{Offer, Server};

use crate::cli::{ConfigFlag, Error, InTerminal, Result, say};

/// Play, watch and review games on a board in your browser
///
/// The page offers the built-in and the configured agents. Only this computer can reach it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reversi serve\n  reversi serve --open league\n  reversi serve ./mine minimax:depth=2 --port 9000"
)]
pub(super) struct Serve {
    /// More agents to offer. The first is the opponent when the page opens [default: alg2]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
    /// Start in a game file or a tournament's folder, with a list of its games
    #[arg(long, value_name = "PATH")]
    open: Option<PathBuf>,
    /// The board of the transcripts in that file [default: the one that their moves fit]
    #[arg(long, requires = "open", value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// The port, or 0 for any free one [default: 8064, or any free one if that is taken]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    /// Stop an agent that thinks about one move for longer than this
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_duration)]
    move_limit: Duration,
    #[command(flatten)]
    config: ConfigFlag,
    /// Show what agents print
    #[arg(short, long)]
    verbose: bool,
}

const USUAL_PORT: u16 = 8064;
/// The list of games goes to the page at once.
const MOST_GAMES: usize = 100_000;

impl Serve {
    pub(super) fn run(self) -> Result {
        let offer = Offer::new(self.config.registry(self.verbose)?, &self.agents)?;
        let opened = self.open.as_ref().map(|path| read(path, self.size)).transpose()?;
        let stop = offer.registry().stop_on_interrupt()?;
        let ports = self.port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let mut server = Server::bind(&ports, offer, self.move_limit).map_err(|error| {
            let way_out =
                if error.kind() == ErrorKind::AddrInUse { "stop what uses it, or choose" } else { "choose" };
            Error::failed(format_args!(
                "cannot listen on port {}: {error}; {way_out} another --port",
                ports[0]
            ))
        })?;
        if let (Some(path), Some((games, problems))) = (&self.open, opened) {
            server = server.with_games(path.display().to_string(), games, problems);
        }
        say!("The board is at http://{}/ until you press Ctrl-C.", server.address().map_err(Error::failed)?)?;
        server.run(&stop).map_err(Error::failed)
    }
}

/// The games at `path` in the order of their numbers, and what was left out.
fn read(path: &Path, size: Option<Size>) -> Result<(Vec<Game>, Vec<String>)> {
    let (mut games, mut problems) = (Vec::new(), Vec::new());
    let whole = GameSource::open(path, size)?.for_each(|game| {
        match game {
            _ if games.len() + problems.len() == MOST_GAMES => return Err(()),
            Ok(game) => games.push(game),
            Err(error) => problems.push(error.to_string()),
        }
        Ok(())
    });
    if whole.is_err() {
        problems.insert(0, format!("only the first {MOST_GAMES} games of {} are listed", path.display()));
    }
    if games.is_empty() {
        return Err(Error::failed(
            problems.first().cloned().unwrap_or(format!("{} holds no game", path.display())),
        ));
    }
    games.sort_by_key(Game::number);
    Ok((games, problems))
}
