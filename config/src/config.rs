use std::path::Path;
use std::sync::Arc;

use crate::error::File;
use crate::table::TomlTable;
use crate::{AgentConfig, ConfigError, Setting, same_name};

const KEYS: [&str; 7] = ["alg1", "alg2", "seed", "agents", "tournament", "mastermind", "version"];

/// The contents of a `config.toml`. The default is what an empty file gives.
#[derive(Clone, Debug)]
pub struct Config {
    alg1: Setting,
    alg2: Setting,
    seed: Option<u64>,
    agents: Vec<AgentConfig>,
    tournament: Vec<(Setting, Vec<Setting>)>,
    solver: Option<Setting>,
}

impl Default for Config {
    fn default() -> Config {
        let (alg1, alg2) = (Setting::typed("minimax"), Setting::typed("greedy-flip"));
        Config { alg1, alg2, seed: None, agents: Vec::new(), tournament: Vec::new(), solver: None }
    }
}

impl Config {
    /// Reads `text`. Errors name `path`, and relative paths in the text start from its folder.
    ///
    /// # Errors
    /// If the text is not TOML, or has an unknown key or a value of the wrong shape.
    pub fn parse(path: &Path, text: &str) -> Result<Config, ConfigError> {
        let mut top = TomlTable::parse(&Arc::new(File { path: path.to_owned(), text: text.to_owned() }))?;
        if let Some(version) = top.take_single("version")?.filter(|version| version.text() != "1") {
            let title = format_args!("this program reads config version 1, not {:?}", version.text());
            return Err(version.error(title, "install a newer Reversi Lab, or remove this line"));
        }
        if let Some(sizes) = top.take("sizes") {
            let help = "a run's sizes go in input.txt, and a tournament's below [tournament]";
            return Err(sizes.key.error("sizes cannot be set here", help));
        }
        top.allow_only(&KEYS)?;
        let mut mastermind = top.take_table("mastermind")?;
        mastermind.refuse_top_level(&["alg1", "alg2", "seed"])?;
        mastermind.allow_only(&["solver"])?;
        let default = Config::default();
        Ok(Config {
            alg1: top.take_single("alg1")?.unwrap_or(default.alg1),
            alg2: top.take_single("alg2")?.unwrap_or(default.alg2),
            seed: top.take_single("seed")?.map(|seed| seed.parse(Config::parse_seed)).transpose()?,
            agents: top
                .take_table("agents")?
                .into_entries()
                .map(AgentConfig::read)
                .collect::<Result<_, _>>()?,
            tournament: read_tournament(top.take_table("tournament")?)?,
            solver: mastermind.take_single("solver")?,
        })
    }

    /// Reads a seed.
    ///
    /// # Errors
    /// If it is not a whole number that fits in 64 bits.
    pub fn parse_seed(text: &str) -> Result<u64, String> {
        let wrong = |_| format!("{text:?} is not a seed; write a whole number from 0 to {}", u64::MAX);
        text.trim().parse().map_err(wrong)
    }

    /// The agent that plays Black.
    pub fn alg1(&self) -> &Setting {
        &self.alg1
    }

    /// The agent that plays White.
    pub fn alg2(&self) -> &Setting {
        &self.alg2
    }

    /// The seed, if the file fixes one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The `[agents.NAME]` tables, in the file's order.
    pub fn agents(&self) -> &[AgentConfig] {
        &self.agents
    }

    /// What `[tournament]` gives for a key: nothing, one value, or the items of a list.
    pub fn tournament(&self, key: &str) -> &[Setting] {
        self.tournament.iter().find(|(name, _)| same_name(name.text(), key)).map_or(&[], |(_, values)| values)
    }

    /// The keys of `[tournament]`. Whoever knows a tournament's options checks them.
    pub fn tournament_keys(&self) -> impl Iterator<Item = &Setting> {
        self.tournament.iter().map(|(key, _)| key)
    }

    /// The `solver` of `[mastermind]`.
    pub fn solver(&self) -> Option<&Setting> {
        self.solver.as_ref()
    }
}

fn read_tournament(table: TomlTable) -> Result<Vec<(Setting, Vec<Setting>)>, ConfigError> {
    table.refuse_top_level(&["alg1", "alg2"])?;
    table.into_entries().map(|entry| Ok((entry.key.clone(), entry.list()?))).collect()
}
