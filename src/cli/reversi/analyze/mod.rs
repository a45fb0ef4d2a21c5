//! Where a game was lost.

mod again;
mod findings;
mod text;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use again::AskAgain;
use findings::Findings;
use reversi_engine::{Side, Size};
use reversi_formats::games::Game;

use crate::cli::{
    AtomicFile, Error, ExpertFlags, Names, Progress, Result, ThreadsFlag, counted, keep_input, named_game,
    notation_of, note, say_json, stop_on_interrupt, warn,
};
use crate::{GameSource, Grader, blunders};
use reversi_core::reading::Lost;

/// Grade each move of a game with the expert, and name the move that decided it
///
/// One game is shown move by move. Several get a line each. Both end with each agent's mean loss by phase.
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    after_help = "Examples:
  reversi analyze                       Every game in results.txt
  reversi analyze games.ggf --game 3
  reversi analyze cup --depth 4 --json
  reversi analyze cup --agent ./mine --blunders blunders.obf"
)]
pub(super) struct Analyze {
    /// A game file, or a tournament's folder
    #[arg(default_value = "results.txt")]
    file: PathBuf,
    /// Only this game, from 1 [default: all]
    #[arg(long, value_name = "K", value_parser = crate::cli::parse_game_number, allow_negative_numbers = true)]
    game: Option<u64>,
    /// What to call Black (alg1) and White (alg2)
    #[arg(long, value_name = "A,B", value_parser = Names::parse)]
    names: Option<Names>,
    /// Take only the games on this board, and read transcripts on it [default: every size]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
    #[command(flatten)]
    expert: ExpertFlags,
    /// Write the positions in which a move lost many discs, as a file for `reversi suite`
    #[arg(long, value_name = "FILE")]
    blunders: Option<PathBuf>,
    /// Only the blunders of the player of this name
    #[arg(long, value_name = "NAME", requires = "blunders")]
    agent: Option<String>,
    /// The least that a blunder loses
    #[arg(
        long,
        value_name = "DISCS",
        default_value_t = 6,
        requires = "blunders",
        allow_negative_numbers = true
    )]
    min_loss: u16,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Print every grade as JSON
    #[arg(long)]
    json: bool,
}

const MOST_GAMES: usize = 10_000;

impl Analyze {
    pub(super) fn run(self) -> Result {
        let source = GameSource::open(&self.file, self.size)?;
        let (notation, again) = (notation_of(&source), AskAgain::new(&source, &self.file));
        let (games, lost) = self.read(source)?;
        let games: Vec<Game> = games.into_iter().map(|game| Names::onto(self.names.as_ref(), game)).collect();
        let draft = self.blunder_file(&games)?;
        let stop = stop_on_interrupt()?;
        let grader = Grader::new().with_threads(self.threads.get()).with_stop(stop.clone());
        let grader = self.expert.onto(grader, Grader::with_depth, Grader::with_exact);

        let mut findings = Findings::default();
        let receive = |index, grades| findings.add(&games[index], grades);
        grader.grade_each(games.iter().map(Game::record), receive, Progress::follow("moves"))?;
        if let Some((path, mut file)) = self.blunders.as_ref().zip(draft).filter(|_| !stop.is_requested()) {
            let graded = findings.games.iter().map(|(game, grades)| (*game, &grades[..]));
            let text = blunders(graded, self.agent.as_deref(), self.min_loss.into());
            file.write_all(text.as_bytes()).map_err(|error| Error::writing(path, error))?;
            file.commit()?;
            note!("Wrote {} to {}.", counted(text.lines().count(), "blunder"), path.display());
        }
        if self.json { say_json(&findings.json(&again)) } else { text::print(&findings, notation, &again) }?;
        if stop.is_requested() {
            let graded = findings.games.len();
            return Err(Error::Interrupted(format!(
                "{graded} of {} were graded; --depth 4 is quicker",
                counted(games.len() as u64, "game")
            )));
        }
        if lost.games == 0 { Ok(()) } else { Err(Error::failed(format_args!("left out {lost}"))) }
    }

    /// Finds out before the work whether the blunders have a place and a player.
    fn blunder_file(&self, games: &[Game]) -> Result<Option<AtomicFile>> {
        let Some(path) = &self.blunders else { return Ok(None) };
        let names = BTreeSet::from_iter(
            games.iter().flat_map(|game| Side::BOTH.map(|side| game.name_or_label(side))),
        );
        if let Some(agent) = self.agent.as_ref().filter(|agent| !names.contains(agent.as_str())) {
            return Err(reversi_config::Setting::typed(agent)
                .unknown("player", names.into_iter().take(200))
                .into());
        }
        keep_input(&self.file, path)?;
        Ok(Some(AtomicFile::create(path)?))
    }

    /// The games, and what could not be read.
    fn read(&self, source: GameSource) -> Result<(Vec<Game>, Lost)> {
        if let Some(number) = self.game {
            return Ok((vec![named_game(source, &self.file, number, self.size)?], Lost::default()));
        }
        let (mut games, file) = (Vec::new(), self.file.display());
        let mut reading = source.reading(warn);
        source.for_each(|game| {
            games.extend(reading.sift(game));
            if games.len() > MOST_GAMES {
                return Err(Error::failed(format_args!(
                    "{file} has more than {MOST_GAMES} games; choose one with --game"
                )));
            }
            Ok(())
        })?;
        reading.check_size()?;
        let lost = reading.finish();
        if games.is_empty() {
            Err(Error::failed(format_args!("{file} has no game to grade")))
        } else {
            Ok((games, lost))
        }
    }
}
