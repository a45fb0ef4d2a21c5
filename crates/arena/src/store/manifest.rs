use reversi_engine::{GameRecord, Position};
use reversi_jobs::sha256;

use super::agent::AgentRecord;
use crate::game::own_start;
use crate::schedule::{Openings, Schedule, Settings, Shard, Stage};
use crate::{Standings, Tally, TournamentError};

/// What a tournament is: its agents, settings and openings.
#[derive(Clone, Debug)]
pub struct Manifest {
    agents: Vec<AgentRecord>,
    settings: Settings,
    openings: String,
    /// What it was each time before more agents joined.
    pub(super) stages: Vec<Stage>,
    /// Whether the folder plays no games itself, but has a subfolder for each shard.
    pub(super) is_split: bool,
    schedule: Schedule,
}

impl Manifest {
    pub(crate) fn new(
        agents: Vec<AgentRecord>,
        settings: Settings,
        openings: &Openings,
    ) -> Result<Manifest, TournamentError> {
        let openings = match openings {
            Openings::Seeded => "seeded".into(),
            Openings::None => "none".into(),
            Openings::List(games) => {
                let line = |game: &GameRecord| {
                    let start =
                        own_start(game).map_or_else(|| game.size().get().to_string(), Position::to_string);
                    format!("{start} {}\n", game.transcript())
                };
                let text: String = games.iter().map(line).collect();
                format!("sha256:{}", sha256(text))
            }
        };
        Manifest::checked(agents, settings, openings, Vec::new())
    }

    pub(super) fn checked(
        agents: Vec<AgentRecord>,
        settings: Settings,
        openings: String,
        stages: Vec<Stage>,
    ) -> Result<Manifest, TournamentError> {
        let schedule =
            Schedule::new(&Vec::from_iter(agents.iter().map(|agent| &*agent.name)), &settings, &stages)?;
        for (number, agent) in agents.iter().enumerate() {
            if agents[..number].iter().any(|earlier| earlier.name == agent.name) {
                return Err(TournamentError::settings(format_args!("two agents are called {}", agent.name)));
            }
        }
        Ok(Manifest { agents, settings, openings, stages, is_split: false, schedule })
    }

    /// This tournament as the next state of `stored`, whose games keep their numbers.
    pub(super) fn grown_from(self, stored: &Manifest) -> Result<Manifest, TournamentError> {
        let was = Stage { agents: stored.agents.len(), games: stored.settings.games };
        let stages =
            stored.stages.iter().copied().chain((self.agents.len() > was.agents).then_some(was)).collect();
        Ok(Manifest {
            is_split: self.is_split,
            ..Manifest::checked(self.agents, self.settings, self.openings, stages)?
        })
    }

    /// The agents, in the order that their numbers refer to.
    pub fn agents(&self) -> &[AgentRecord] {
        &self.agents
    }

    /// The agents' names, in the same order.
    pub fn names(&self) -> Vec<String> {
        self.agents.iter().map(|agent| agent.name.clone()).collect()
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// `seeded`, `none`, or `sha256:` and the hash of a list.
    pub fn openings(&self) -> &str {
        &self.openings
    }

    /// How many games the whole tournament has, unless a test ends it early.
    pub fn games(&self) -> u64 {
        self.schedule.games()
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub(crate) fn split(&self, count: u32) -> Result<Manifest, TournamentError> {
        let settings = Settings { shard: format!("1/{count}").parse()?, ..self.settings.clone() };
        settings.check(self.agents.len())?;
        Ok(Manifest { is_split: true, settings, ..self.clone() })
    }

    /// The same tournament, with more known of its agents.
    pub(crate) fn with_records(&self, agents: Vec<AgentRecord>) -> Manifest {
        Manifest { agents, ..self.clone() }
    }

    /// The manifest of one subfolder of a folder that is split.
    pub(super) fn of_shard(&self, shard: Shard) -> Manifest {
        Manifest { is_split: false, settings: Settings { shard, ..self.settings.clone() }, ..self.clone() }
    }

    /// The tally's standings, with the test's state and what is missing. `shards` are those that were counted.
    pub(crate) fn standings(&self, tally: &Tally, shards: &[Shard]) -> Standings {
        let mut standings = tally.standings_under(self.settings.sprt);
        standings.seed = Some(self.settings.seed);
        for row in
            standings.sizes.iter_mut().chain([&mut standings.overall]).flat_map(|table| &mut table.rows)
        {
            if let Some(given) = self
                .agents()
                .iter()
                .find(|agent| agent.name == row.agent)
                .and_then(|agent| agent.given.clone())
            {
                row.given = given;
            }
        }
        let (played, planned) = (standings.overall.games, self.games());
        if played < planned && standings.sprt.is_none_or(|state| state.accepted.is_none()) {
            let count = self.settings.shard.count();
            let missing = (1..=count)
                .filter_map(|index| Shard::new(index, count))
                .filter(|shard| !shards.contains(shard));
            let missing: Vec<String> = missing.map(|shard| shard.to_string()).collect();
            let is_whole = missing.is_empty() || count == 1 && !self.is_split;
            let gap =
                if is_whole { String::new() } else { format!(" Missing shards: {}.", missing.join(", ")) };
            standings.notes.insert(0, format!("These are {played} of the {planned} games.{gap}"));
        }
        standings
    }
}
