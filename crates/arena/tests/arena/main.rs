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
use reversi_arena::{
    Entrant, Openings, PlayedGame, Settings, Standings, Stored, Tournament, TournamentError,
};
use reversi_engine::{Agent, Size, Stop};

fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

fn two_agents() -> Vec<Agent> {
    vec![Agent::new(GreedyFlip::factory()), Agent::new(Random::factory())]
}

fn settings(games: u64, sizes: &[usize]) -> Settings {
    let mut settings = Settings::new(7);
    (settings.games, settings.sizes) = (games, sizes.iter().map(|&size| Size::new(size).unwrap()).collect());
    settings
}

fn tournament(agents: Vec<Agent>, settings: Settings, openings: Openings) -> Tournament {
    Tournament::new(agents.into_iter().map(Entrant::new).collect(), settings, openings).unwrap()
}

fn play(agents: Vec<Agent>, settings: Settings, folder: Option<&Path>) -> Result<Standings, TournamentError> {
    tournament(agents, settings, Openings::Seeded)
        .start(folder)?
        .play(threads(2), &Stop::new(), drop)
        .map(timeless)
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
