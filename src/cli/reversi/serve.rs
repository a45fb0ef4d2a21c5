use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use reversi_config::Setting;
use reversi_engine::{Agent, Size, parse_duration};
use reversi_expert::MoveValue;
use reversi_formats::games::Game;
use reversi_report::Notation;
use reversi_web::{Grader, Review, Roster, Server};

use super::analyze::story;
use crate::cli::{ConfigFlag, Error, InTerminal, Result, say};
use reversi_core::{GameSource, Registry, deciding_move, grading};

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

struct Offer {
    registry: Registry,
    settings: Vec<Setting>,
    names: Vec<String>,
}

impl Serve {
    pub(super) fn run(self) -> Result {
        let offer = Arc::new(Offer::new(self.config.registry(self.verbose)?, &self.agents)?);
        let opened = self.open.as_ref().map(|path| read(path, self.size)).transpose()?;
        let bind = |port| Server::bind(port, offer.clone(), self.move_limit);
        let mut server =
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
        if let (Some(path), Some((games, problems))) = (&self.open, opened) {
            server = server.with_games(path.display().to_string(), games, problems);
        }
        let stop = offer.registry.stop_on_interrupt()?;
        say!("The board is at http://{}/ until you press Ctrl-C.", server.address().map_err(Error::failed)?)?;
        server.with_grader(LikeAnalyze).run(&stop).map_err(Error::failed)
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

struct LikeAnalyze;

impl Grader for LikeAnalyze {
    fn review(&self, game: &Game, ratings: Vec<Vec<MoveValue>>) -> Review {
        let grades = grading::grade(game.record(), ratings.into_iter());
        let deciding = deciding_move(&grades).map(|index| index + 1);
        let mut review = Review::new(story(game, &grades, Notation::Algebraic), deciding);
        grades.iter().for_each(|grade| review.add(grade.score, (grade.best, grade.best_score), grade.exact));
        review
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
