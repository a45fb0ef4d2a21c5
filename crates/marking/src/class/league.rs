//! The league: a stored tournament for each group, and one table for them all.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;

use reversi_arena::{Entrant, Manifest, Openings, PlayedGame, Row, Settings, Standings, Stored, Tally};
use reversi_core::{Registry, Result, Tournament};
use reversi_engine::{Rng, Side};
use reversi_jobs::{Context, Folder, SetAside};

use super::groups::Groups;
use super::ranks::{Contender, ranks};

/// Each has its depth set, or it would search for all the time that it is given.
const YARDSTICKS: [&str; 5] =
    ["random", "greedy-flip", "corner-weighted", "minimax:depth=4", "expert:depth=2"];
/// What a yardstick's name begins with. No student's key has a colon.
const BUILT_IN: &str = "built-in: ";
/// How many of each student's games are graded.
const GRADED_GAMES: usize = 3;

pub(super) struct League<'a> {
    /// The students who play, by their keys. An entrant's command is its digest.
    pub(super) students: BTreeMap<&'a str, Entrant>,
    pub(super) groups: Groups,
    pub(super) settings: Settings,
    pub(super) has_openings: bool,
    /// Whether the groups are version 1's, whose tournaments go on as they began.
    pub(super) is_version_1: bool,
    pub(super) folder: &'a Folder,
}

/// What the games come to.
#[derive(Default)]
pub(super) struct Results {
    /// By the student's key.
    pub(super) students: HashMap<String, Performance>,
    /// Under their plain names.
    pub(super) yardsticks: Vec<Row>,
}

/// One student's games.
#[derive(Default)]
pub(super) struct Performance {
    pub(super) standing: Option<(usize, Row)>,
    /// Wins, draws and losses, by yardstick.
    pub(super) against: HashMap<String, [u64; 3]>,
    /// By the kind of fault: how many games it forfeited so, and one of them.
    pub(super) forfeits: BTreeMap<String, (u64, PlayedGame)>,
    /// Some of its losses on the board, or else other games, each with its side.
    pub(super) to_grade: Vec<(PlayedGame, Side)>,
}

impl Performance {
    /// Examples are taken in the order of their seeds, since a game's number depends on who handed in first.
    fn add(&mut self, game: &PlayedGame, side: Side) {
        match &game.forfeit {
            Some(forfeit) if forfeit.side == side => {
                let (count, example) =
                    self.forfeits.entry(forfeit.kind.clone()).or_insert_with(|| (0, game.clone()));
                *count += 1;
                if game.seed < example.seed {
                    example.clone_from(game);
                }
            }
            Some(_) => {}
            None => {
                self.to_grade.push((game.clone(), side));
                self.to_grade.sort_by_key(|(game, side)| (game.winner() != Some(side.opponent()), game.seed));
                self.to_grade.truncate(GRADED_GAMES);
            }
        }
    }
}

fn group_folder(place: usize) -> String {
    format!("league/group-{}", place + 1)
}

impl League<'_> {
    fn tournaments(&self) -> Vec<(&[String], Settings)> {
        let mut all = self.groups.with_settings(&self.settings);
        for (number, (_, settings)) in (0..).zip(&mut all) {
            settings.by_name = !self.is_version_1;
            if self.is_version_1 && number > 0 {
                settings.seed = Rng::derive(self.settings.seed, number) >> 11;
            }
        }
        all
    }

    /// The folders of the stored tournaments that cannot grow into their groups', such as one whose student has left.
    pub(super) fn misfits(&self) -> Result<Vec<String>> {
        let wanted = self.tournaments();
        let fits = |place: usize, stored: &Manifest| {
            wanted.get(place).is_some_and(|(members, settings)| {
                let mut grown = stored.settings().clone();
                grown.games = grown.games.max(settings.games);
                let stays = |name: &String| name.starts_with(BUILT_IN) || members.contains(name);
                grown == *settings
                    && stored.names().iter().all(stays)
                    && (stored.openings() != "none") == self.has_openings
            })
        };
        let entries = self.folder.path().join("league").read_dir().into_iter().flatten().flatten();
        let numbers = entries
            .filter_map(|entry| entry.file_name().to_str()?.strip_prefix("group-")?.parse::<usize>().ok());
        let mut misfits = Vec::new();
        for place in numbers.filter_map(|number| number.checked_sub(1)) {
            let stored = Manifest::read(&self.folder.path().join(group_folder(place)))?;
            misfits.extend(stored.is_none_or(|stored| !fits(place, &stored)).then(|| group_folder(place)));
        }
        misfits.sort();
        Ok(misfits)
    }

    /// Moves those tournaments away, and returns the folders that they are in now. The teacher's own files stay.
    pub(super) fn set_aside_misfits(&self) -> Result<Option<(SetAside, Vec<String>)>> {
        let misfits = self.misfits()?;
        let files = misfits
            .iter()
            .flat_map(|group| ["games.jsonl", "manifest.json"].map(|file| format!("{group}/{file}")));
        let place = self.folder.next_set_aside();
        let moved = Vec::from_iter(misfits.iter().map(|group| format!("{place}/{group}")));
        Ok(self.folder.set_aside(files)?.map(|aside| (aside, moved)))
    }

    /// Plays the games that neither the folder nor the `earlier` tournaments in it have, and returns how many.
    pub(super) fn play(
        &self,
        context: &Context,
        earlier: &[String],
        mut progress: impl FnMut(u64, u64),
    ) -> Result<u64> {
        let (yardsticks, tournaments) = (yardsticks()?, self.tournaments());
        let games_of = |members: &[String]| {
            let agents = (members.len() + yardsticks.len()) as u64;
            agents * (agents - 1) / 2 * self.settings.games * self.settings.sizes.len() as u64
        };
        let earlier = earlier.iter().map(|name| self.folder.path().join(name));
        let earlier = Vec::from_iter(earlier.filter(|folder| folder.join("manifest.json").exists()));
        let (total, mut before, mut played) =
            (tournaments.iter().map(|(members, _)| games_of(members)).sum(), 0, 0);
        for (place, (members, settings)) in
            tournaments.into_iter().enumerate().take_while(|_| !context.stop.is_requested())
        {
            let tournament = Tournament::new(yardsticks.clone())
                .with_entrants(members.iter().map(|key| self.students[&**key].clone()))
                .with_settings(settings)
                .with_openings(if self.has_openings { Openings::Seeded } else { Openings::None })
                .with_folder(self.folder.path().join(group_folder(place)))
                .reusing(earlier.clone())
                .extending()
                .without_games();
            let mut stored = None;
            tournament.with_threads(context.threads()).with_stop(context.stop.clone()).play_with(
                |done, _| {
                    stored.get_or_insert(done);
                    progress(before + done, total);
                },
            )?;
            played += games_of(members) - stored.unwrap_or(0);
            before += games_of(members);
        }
        Ok(played)
    }

    pub(super) fn results(&self) -> Result<Results> {
        let yardsticks = YARDSTICKS.map(|name| format!("{BUILT_IN}{name}"));
        let names = Vec::from_iter(self.students.keys().map(|key| key.to_string()).chain(yardsticks));
        let mut performances = Vec::from_iter(names.iter().map(|_| Performance::default()));
        let (mut tally, mut seen) = (Tally::paired(names.clone()), HashSet::new());
        for place in 0..self.tournaments().len() {
            let stored = Stored::open(&[self.folder.path().join(group_folder(place))])?;
            let seats = Vec::from_iter(
                stored.manifest().names().iter().map(|name| names.iter().position(|own| own == name)),
            );
            stored.for_each_game(|mut game| {
                // The yardsticks play each other alike in every group of a draw.
                if let [Some(black), Some(white)] = game.seats.map(|seat| seats[seat])
                    && seen.insert(game.seed)
                {
                    (game.seats, game.number) =
                        ([black, white], place as u64 * Settings::MOST_GAMES + game.number);
                    tally.add(&game);
                    Side::BOTH
                        .into_iter()
                        .for_each(|side| performances[game.seats[side.index()]].add(&game, side));
                }
                ControlFlow::<()>::Continue(())
            })?;
        }
        Ok(self.ranked(&tally, performances))
    }

    fn ranked(&self, tally: &Tally, performances: Vec<Performance>) -> Results {
        let (Standings { overall, .. }, comparison) = (tally.standings(), tally.comparison());
        let (rows, mut results) = (
            HashMap::<&str, &Row>::from_iter(overall.rows.iter().map(|row| (&*row.agent, row))),
            Results::default(),
        );
        let contender =
            |(key, entrant): (&&str, _)| Contender { elo: rows[*key].rating.elo, digest: digest_of(entrant) };
        let ranks = ranks(&Vec::from_iter(self.students.iter().map(contender)), |a, b, tail| {
            comparison.is_ahead(a, b, tail)
        });
        for ((key, rank), performance) in self.students.keys().zip(ranks).zip(performances) {
            let standing = Some((rank, rows[*key].clone()));
            results.students.insert(key.to_string(), Performance { standing, ..performance });
        }
        // Students are entered first, so they are the first of a pairing with a yardstick.
        for met in &overall.pairings {
            if let (Some(student), Some(yardstick)) =
                (results.students.get_mut(&met.agent), met.opponent.strip_prefix(BUILT_IN))
            {
                student.against.insert(yardstick.into(), [met.wins, met.draws, met.losses]);
            }
        }
        for mut row in overall.rows.iter().filter(|row| row.agent.starts_with(BUILT_IN)).cloned() {
            row.agent.drain(..BUILT_IN.len());
            results.yardsticks.push(row);
        }
        results
    }
}

fn digest_of(entrant: &Entrant) -> &str {
    entrant.command.first().map_or("", String::as_str)
}

fn yardsticks() -> Result<Vec<Entrant>> {
    let registry = Registry::new();
    YARDSTICKS
        .iter()
        .map(|name| Ok(Entrant::new(registry.agent(*name)?.named(format!("{BUILT_IN}{name}")))))
        .collect()
}
