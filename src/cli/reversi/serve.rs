use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use reversi_config::Setting;
use reversi_engine::{Agent, parse_duration};
use reversi_web::{Roster, Server};

use crate::Registry;
use crate::cli::{ConfigFlag, Error, Result, say};

/// Play, watch and review games on a board in your browser
///
/// The page offers the built-in and the configured agents. Only this computer can reach it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  reversi serve\n  reversi serve ./mine minimax:depth=2 --port 9000")]
pub(super) struct Serve {
    /// More agents to offer. The first is the opponent when the page opens [default: alg2]
    #[arg(value_name = "AGENT")]
    agents: Vec<String>,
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

struct Offer {
    registry: Registry,
    settings: Vec<Setting>,
    names: Vec<String>,
}

impl Serve {
    pub(super) fn run(self) -> Result {
        let offer = Arc::new(Offer::new(self.config.registry(self.verbose)?, &self.agents)?);
        let bind = |port| Server::bind(port, offer.clone(), self.move_limit);
        let server =
            self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(|error| {
                let way_out = if error.kind() == ErrorKind::AddrInUse {
                    "stop what uses it, or choose"
                } else {
                    "choose"
                };
                Error::failed(format_args!(
                    "cannot listen on port {}: {error}; {way_out} another --port",
                    self.port.unwrap_or(0)
                ))
            })?;
        let stop = offer.registry.stop_on_interrupt()?;
        say!("The board is at http://{}/ until you press Ctrl-C.", server.address().map_err(Error::failed)?)?;
        server.run(&stop).map_err(Error::failed)
    }
}

impl Offer {
    /// Checks the agents in `arguments` now. The others are loaded when a page asks for them.
    fn new(registry: Registry, arguments: &[String]) -> Result<Offer> {
        let mut settings: Vec<Setting> = arguments.iter().map(Setting::typed).collect();
        settings.iter().try_for_each(|setting| registry.agent(setting).map(drop))?;
        settings.extend([registry.config().alg2().clone(), registry.config().alg1().clone()]);
        settings.extend(registry.names().map(Setting::typed));
        let mut seen = std::collections::HashSet::new();
        settings.retain(|setting| seen.insert(setting.text().to_owned()));
        Ok(Offer {
            names: settings.iter().map(|setting| setting.text().to_owned()).collect(),
            settings,
            registry,
        })
    }
}

impl Roster for Offer {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn load(&self, index: usize) -> std::result::Result<Agent, String> {
        self.registry.agent(&self.settings[index]).map_err(|error| error.to_string())
    }
}
