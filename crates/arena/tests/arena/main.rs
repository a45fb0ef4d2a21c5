//! Tests of the statistics and stored tournaments.

mod extension;
mod league_simulation;
mod simulation;
mod statistics;
mod store;
mod tournament;
mod trouble;

use std::num::NonZeroUsize;
use std::path::Path;

use reversi_agents::{GreedyFlip, Random};
use reversi_arena::{Entrant, Plan, PlayedGame, Settings, Standings, Stored, TournamentError};
use reversi_engine::{Agent, Size};

fn two_agents() -> Vec<Agent> {
    vec![Agent::new(GreedyFlip::factory()), Agent::new(Random::factory())]
}

fn settings(games: u64, sizes: &[usize]) -> Settings {
    let mut settings = Settings::new(7);
    (settings.games, settings.sizes) = (games, sizes.iter().map(|&size| Size::new(size).unwrap()).collect());
    settings
}

/// On two threads.
fn plan(agents: Vec<Agent>, settings: Settings, folder: Option<&Path>) -> Plan {
    let mut plan = Plan::new(agents.into_iter().map(Entrant::new).collect()).with_settings(settings);
    (plan.folder, plan.context.threads) = (folder.map(Into::into), NonZeroUsize::new(2));
    plan
}

fn run(plan: Plan) -> Result<Standings, TournamentError> {
    plan.play(|_, _| (), drop).map(|outcome| timeless(outcome.standings))
}

fn play(agents: Vec<Agent>, settings: Settings, folder: Option<&Path>) -> Result<Standings, TournamentError> {
    run(plan(agents, settings, folder))
}

fn on_threads(count: usize, mut plan: Plan) -> Plan {
    plan.context.threads = NonZeroUsize::new(count);
    plan
}

/// Opens the tournament and plays nothing. It returns how many games are done, of how many, and the warnings.
fn open(plan: Plan) -> ([u64; 2], Vec<String>) {
    let (mut counts, mut warnings) = ([0; 2], Vec::new());
    plan.context.stop.request();
    plan.play(|done, total| counts = [done, total], |warning| warnings.push(warning)).unwrap();
    (counts, warnings)
}

fn stored_games(folder: &Path) -> Vec<PlayedGame> {
    let mut games = Vec::new();
    Stored::open(&[folder]).unwrap().standings(|game| games.push(game)).unwrap();
    games.sort_by_key(|game| game.number);
    games
}

/// Thinking time is the one thing that a seed does not fix.
fn timeless(mut standings: Standings) -> Standings {
    let tables = standings.sizes.iter_mut().chain([&mut standings.overall]);
    tables.flat_map(|table| &mut table.rows).for_each(|row| row.seconds = 0.0);
    standings
}
