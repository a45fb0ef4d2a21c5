use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use reversi_engine::{Size, parse_duration};
use reversi_web::{List, Offer, Server};

use crate::cli::{ConfigFlag, Error, InTerminal, Result, note, say};

/// Play, watch and review games on a board in your browser
///
/// The page offers the built-in and the configured agents. Only this computer can reach it, and only with the token
/// in the address that is printed.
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
    /// List only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, requires = "open", value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    /// The port, or 0 for any free one [default: 8064, or the next that is free]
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

impl Serve {
    pub(super) fn run(self) -> Result {
        let offer = Offer::new(self.config.registry(self.verbose)?, &self.agents)?;
        let opened = self.open.as_ref().map(|path| List::open(path, self.size)).transpose()?;
        let stop = offer.registry().stop_on_interrupt()?;
        // A browser keeps a shelf for each port, so a random one is the last resort.
        let ports =
            self.port.map_or_else(|| (USUAL_PORT..USUAL_PORT + 50).chain([0]).collect(), |port| vec![port]);
        let server = Server::bind(&ports, offer, self.move_limit).map_err(|error| {
            let way_out =
                if error.kind() == ErrorKind::AddrInUse { "stop what uses it, or choose" } else { "choose" };
            Error::failed(format_args!(
                "cannot listen on port {}: {error}; {way_out} another --port",
                ports[0]
            ))
        })?;
        if self.port.is_none() && server.port() != USUAL_PORT {
            note!(
                "Port {USUAL_PORT} is taken. The browser keeps a shelf of studies for each port, so this has another."
            );
        }
        say!("The board is at {} until you press Ctrl-C.", server.address())?;
        server.with_games(opened).run(&stop).map_err(Error::failed)
    }
}
