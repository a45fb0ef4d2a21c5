//! Takes over the games that another tournament has played already.

use std::collections::HashMap;
use std::path::PathBuf;

use super::agent::AgentRecord;
use super::difference;
use super::manifest::Manifest;
use super::stored::Stored;
use crate::error::TournamentError;
use crate::game::PlayedGame;

/// The games in `folders` that `manifest` would play too, under its own numbers. A game that is drawn
/// [by name](crate::Settings::by_name) is known by its seed.
pub(crate) fn reusable(manifest: &Manifest, folders: &[PathBuf]) -> Result<Vec<PlayedGame>, TournamentError> {
    let (schedule, mut games) = (manifest.schedule(), Vec::new());
    if folders.is_empty() || !manifest.settings().by_name {
        return Ok(games);
    }
    let numbers =
        HashMap::<u64, u64>::from_iter((0..manifest.games()).map(|game| (schedule.fixture(game).seed, game)));
    for folder in folders {
        let stored = Stored::open(&[folder])?;
        let theirs = stored.manifest();
        let is_ours = |there: &AgentRecord| {
            manifest
                .agents()
                .iter()
                .any(|here| here.name == there.name && difference::of_agent(there, here, &[]).is_none())
        };
        let are_ours = Vec::from_iter(theirs.agents().iter().map(is_ours));
        if difference::of_settings(theirs, manifest, &["games", "sizes", "stages"]).is_some() {
            continue;
        }
        stored.for_each_game(|game| {
            if let Some(&number) =
                numbers.get(&game.seed).filter(|_| game.seats.iter().all(|&seat| are_ours[seat]))
            {
                games.push(PlayedGame { number, seats: schedule.fixture(number).seats, ..game });
            }
            std::ops::ControlFlow::<()>::Continue(())
        })?;
    }
    Ok(games)
}
