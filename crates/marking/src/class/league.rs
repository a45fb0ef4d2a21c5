//! The league: a stored tournament for each group, and one table for them all.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use reversi_arena::{Entrant, PlayedGame, Settings, Standings, Stored, Tally};
use reversi_engine::{Agent, AgentInfo, Factory, Player, PlayerError, Rng, Side, Stop};

use super::groups::Groups;
use reversi_core::{Registry, Result, Tournament};

/// Each has its depth set, or it would search for all the time that it is given.
const YARDSTICKS: [&str; 5] =
    ["random", "greedy-flip", "corner-weighted", "minimax:depth=4", "expert:depth=2"];
/// What a yardstick's name begins with. No student's key has a colon.
pub(super) const BUILT_IN: &str = "built-in: ";
/// How many of each student's games are graded.
const GRADED_GAMES: usize = 3;

pub(super) struct League<'a> {
    /// The students who play, by their keys.
    pub(super) students: BTreeMap<&'a str, Entrant>,
    pub(super) groups: &'a Groups,
    pub(super) settings: &'a Settings,
    pub(super) folder: &'a Path,
}

/// One student's games that are worth a word.
#[derive(Default)]
pub(super) struct Season {
    /// By the kind of fault: how many games it forfeited so, and the first of them.
    pub(super) forfeits: BTreeMap<String, (u64, PlayedGame)>,
    /// Its first losses on the board, or else other games, each with its side.
    pub(super) to_grade: Vec<(PlayedGame, Side)>,
}

impl Season {
    fn add(&mut self, game: &PlayedGame, side: Side) {
        match &game.forfeit {
            Some(forfeit) if forfeit.side == side => {
                let (count, first) =
                    self.forfeits.entry(forfeit.kind.clone()).or_insert_with(|| (0, game.clone()));
                *count += 1;
                if game.number < first.number {
                    first.clone_from(game);
                }
            }
            Some(_) => {}
            None => {
                self.to_grade.push((game.clone(), side));
                self.to_grade
                    .sort_by_key(|(game, side)| (game.winner() != Some(side.opponent()), game.number));
                self.to_grade.truncate(GRADED_GAMES);
            }
        }
    }
}

impl League<'_> {
    /// Plays the games that the folder lacks, and returns how many those were.
    pub(super) fn play(
        &self,
        threads: NonZeroUsize,
        stop: &Stop,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<u64> {
        let yardsticks = yardsticks()?;
        let games_of = |group: &Vec<String>| {
            let agents = (group.len() + yardsticks.len()) as u64;
            agents * (agents - 1) / 2 * self.settings.games * self.settings.sizes.len() as u64
        };
        let (total, mut before, mut played) = (self.groups.all().map(games_of).sum(), 0, 0);
        for (number, group) in (0..).zip(self.groups.all()).take_while(|_| !stop.is_requested()) {
            let members =
                group.iter().map(|key| self.students.get(&**key).cloned().unwrap_or_else(|| withdrawn(key)));
            let mut settings = self.settings.clone();
            // Each group has openings of its own. JSON readers keep 53 bits.
            settings.seed =
                if number == 0 { settings.seed } else { Rng::derive(settings.seed, number) >> 11 };
            let tournament =
                Tournament::new(yardsticks.clone()).with_entrants(members).with_settings(settings);
            let tournament = tournament.with_folder(self.group_folder(number)).extending().without_games();
            let mut stored = None;
            tournament.with_threads(threads).with_stop(stop.clone()).play_with(|done, _| {
                stored.get_or_insert(done);
                progress(before + done, total);
            })?;
            played += games_of(group) - stored.unwrap_or(0);
            before += games_of(group);
        }
        Ok(played)
    }

    fn group_folder(&self, number: u64) -> std::path::PathBuf {
        self.folder.join(format!("group-{}", number + 1))
    }

    /// The table of all the stored games between those who are still in the league, and each one's season.
    pub(super) fn tally(&self) -> Result<(Standings, HashMap<String, Season>)> {
        let yardsticks = YARDSTICKS.map(|name| format!("{BUILT_IN}{name}"));
        let names = Vec::from_iter(self.students.keys().map(|key| key.to_string()).chain(yardsticks));
        let (mut tally, mut seasons) =
            (Tally::paired(names.clone()), Vec::from_iter(names.iter().map(|_| Season::default())));
        for number in 0..self.groups.all().count() as u64 {
            let stored = Stored::open(&[self.group_folder(number)])?;
            let places = Vec::from_iter(
                stored.manifest().names().iter().map(|name| names.iter().position(|own| own == name)),
            );
            stored.for_each_game(|mut game| {
                if let [Some(black), Some(white)] = game.seats.map(|seat| places[seat]) {
                    (game.seats, game.number) = ([black, white], number * Settings::MOST_GAMES + game.number);
                    tally.add(&game);
                    Side::BOTH
                        .into_iter()
                        .for_each(|side| seasons[game.seats[side.index()]].add(&game, side));
                }
                ControlFlow::<()>::Continue(())
            })?;
        }
        Ok((tally.standings(), names.into_iter().zip(seasons).collect()))
    }
}

fn yardsticks() -> Result<Vec<Entrant>> {
    let registry = Registry::new();
    YARDSTICKS
        .iter()
        .map(|name| Ok(Entrant::new(registry.agent(*name)?.named(format!("{BUILT_IN}{name}")))))
        .collect()
}

/// Holds the place of a student who has left the league. It forfeits at once, and its games do not count.
fn withdrawn(key: &str) -> Entrant {
    let refuse = |_: &_| Err::<Box<dyn Player>, _>(PlayerError::new("it has left the league"));
    Entrant::new(Agent::new(Factory::new(AgentInfo::new("withdrawn", ""), refuse)).named(key))
}
