use crate::table::{Entry, TomlTable};
use crate::{ConfigError, Setting};

/// An `[agents.NAME]` table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AgentConfig {
    /// The `NAME`.
    pub name: Setting,
    /// Where the agent's code comes from.
    pub source: Source,
    /// Every other key with its value, in the file's order.
    pub options: Vec<(Setting, Setting)>,
}

/// Where an agent's code comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// The built-in agent named by `kind`, or else by the table's own name.
    BuiltIn(Setting),
    /// A dynamic library.
    Plugin(PluginConfig),
    /// Another program.
    Command(CommandConfig),
}

/// The keys that go with `plugin`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PluginConfig {
    /// `plugin`: the library, or the folder that it was built in.
    pub path: Setting,
    /// `agent`: which one, if the library holds several.
    pub agent: Option<Setting>,
    /// `isolation`: where the library is loaded.
    pub isolation: Option<Setting>,
    /// `sandbox`: whether its workers are confined.
    pub sandbox: Option<Setting>,
    /// `move-limit`: the longest that any move may take.
    pub move_limit: Option<Setting>,
    /// `start-limit`: the longest that it may take to start, or to prepare for a game.
    pub start_limit: Option<Setting>,
    /// `memory-limit`: the most memory that its worker may use.
    pub memory_limit: Option<Setting>,
}

impl PluginConfig {
    /// A plugin with no keys but its path.
    pub fn new(path: Setting) -> PluginConfig {
        PluginConfig {
            path,
            agent: None,
            isolation: None,
            sandbox: None,
            move_limit: None,
            start_limit: None,
            memory_limit: None,
        }
    }
}

/// The keys that go with `command`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CommandConfig {
    /// The first item of `command`.
    pub program: Setting,
    /// The other items of `command`.
    pub arguments: Vec<Setting>,
    /// `protocol`: how to talk to it.
    pub protocol: Option<Setting>,
    /// `dir`: the folder that it runs in.
    pub dir: Option<Setting>,
    /// `move-limit`: the longest that any move may take.
    pub move_limit: Option<Setting>,
    /// `start-limit`: the longest that it may take to start, or to prepare for a game.
    pub start_limit: Option<Setting>,
}

const SOURCES: [&str; 3] = ["kind", "plugin", "command"];

impl AgentConfig {
    pub(crate) fn read(entry: Entry) -> Result<AgentConfig, ConfigError> {
        let name = entry.key.clone();
        if name.text().trim().is_empty() || name.text().contains(|c: char| c == ':' || c.is_control()) {
            let help = "choose a name that is not empty and has no colon or control character";
            return Err(name.error(format_args!("an agent cannot be called {:?}", name.text()), help));
        }
        let mut table = entry.table()?;
        table.refuse_top_level(&["alg1", "alg2"])?;
        let source = read_source(&name, &mut table)?;
        let options = table.into_entries().map(|entry| Ok((entry.key.clone(), entry.single()?)));
        Ok(AgentConfig { name, source, options: options.collect::<Result<_, ConfigError>>()? })
    }
}

fn read_source(name: &Setting, table: &mut TomlTable) -> Result<Source, ConfigError> {
    if let Some(second) = table.keys().filter(|key| key.one_of("key", &SOURCES).is_ok()).nth(1) {
        let title = format_args!("the agent {:?} has more than one of kind, plugin and command", name.text());
        return Err(second.error(title, "keep one"));
    }
    if let Some(path) = table.take_single("plugin")? {
        return Ok(Source::Plugin(PluginConfig {
            path,
            agent: table.take_single("agent")?,
            isolation: table.take_single("isolation")?,
            sandbox: table.take_single("sandbox")?,
            move_limit: table.take_single("move-limit")?,
            start_limit: table.take_single("start-limit")?,
            memory_limit: table.take_single("memory-limit")?,
        }));
    }
    if let Some(entry) = table.take("command") {
        let key = entry.key.clone();
        let mut words = entry.list()?.into_iter();
        let empty = || key.error("the command is empty", "write it like [\"./edax\", \"-gtp\"]");
        return Ok(Source::Command(CommandConfig {
            program: words.next().ok_or_else(empty)?,
            arguments: words.collect(),
            protocol: table.take_single("protocol")?,
            dir: table.take_single("dir")?,
            move_limit: table.take_single("move-limit")?,
            start_limit: table.take_single("start-limit")?,
        }));
    }
    Ok(Source::BuiltIn(table.take_single("kind")?.unwrap_or_else(|| name.clone())))
}
