//! Turns what users call an agent into an [`Agent`]. Every command gets its agents here.

mod external;
mod spec;

use reversi_config::{AgentConfig, Config, PluginConfig, Setting, Source, same_name};
use reversi_engine::{Agent, Fault, OptionError, OptionKind, Size, Stop};
use reversi_host::{Diversion, Host, Isolation, unbuilt_change};
pub(crate) use spec::Spec;

use crate::cli::{ConfigFlag, Error, Result, note, request_on_interrupt, shell_word};

/// The built-in agents, and those of the configuration. Outside code is loaded only when it is asked for.
pub(crate) struct Registry {
    built_in: Vec<Agent>,
    config: Config,
    flag: ConfigFlag,
    host: Host,
    /// What ends the host's waits.
    stop: Stop,
    /// Whether to say so when a library is older than its source.
    warns: bool,
}

impl Registry {
    /// Reads the configuration, and checks as much of it as needs no outside code.
    pub(crate) fn load(flag: &ConfigFlag) -> Result<Registry> {
        let factories = reversi_agents::factories().into_iter().chain([reversi_expert::factory()]);
        let built_in = factories.map(Agent::new).collect();
        let stop = Stop::new();
        let registry = Registry {
            built_in,
            config: flag.load()?,
            flag: flag.clone(),
            host: external::host(&stop),
            stop,
            warns: true,
        };
        for table in
            registry.config.agents().iter().filter(|table| matches!(table.source, Source::BuiltIn(_)))
        {
            registry.configured(table)?;
        }
        Ok(registry)
    }

    /// Whether to show what plugins and engines print.
    pub(crate) fn verbose(self, verbose: bool) -> Registry {
        Registry { host: self.host.with_echo(verbose), ..self }
    }

    /// As [`verbose`](Registry::verbose), for a command that otherwise prints nothing at all.
    pub(crate) fn silent_unless(self, verbose: bool) -> Registry {
        Registry { warns: verbose, ..self.verbose(verbose) }
    }

    /// As [`crate::cli::stop_on_interrupt`], and Ctrl-C also ends the wait for an agent that is starting.
    pub(crate) fn stop_on_interrupt(&self) -> Result<Stop> {
        request_on_interrupt(self.stop.clone())
    }

    /// Keeps what a plugin with `isolation = "none"` prints out of stdout, until the result is dropped.
    ///
    /// What the command itself prints meanwhile is lost too, if the configuration has such a plugin.
    pub(crate) fn hush(&self) -> Result<Option<Diversion>> {
        let shares_process = |table: &AgentConfig| matches!(&table.source, Source::Plugin(plugin) if matches!(external::isolation(plugin), Ok(Isolation::None)));
        self.config.agents().iter().any(shares_process).then(|| self.divert()).transpose()
    }

    /// Takes stdout for the command alone.
    pub(crate) fn divert(&self) -> Result<Diversion> {
        Diversion::new(&self.host)
            .map_err(|error| Error::failed(format_args!("cannot redirect the output: {error}")))
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn built_in(&self) -> &[Agent] {
        &self.built_in
    }

    /// The names of the built-in agents and then the configured ones, each once.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = self.built_in.iter().map(Agent::name).filter(|name| self.table(name).is_none());
        built_in.chain(self.config.agents().iter().map(|table| table.name.text()))
    }

    /// The agent for `name`, `name:option=value,...` or a library's path.
    ///
    /// Its [`Agent::name`] is again such a text, and gives the same agent.
    pub(crate) fn agent(&self, setting: &Setting) -> Result<Agent> {
        let mut spec = Spec::parse(setting)?;
        // After a path, `agent=NAME` picks one of the library's agents.
        let is_path = spec::is_path(spec.name.text()) && self.table(spec.name.text()).is_none();
        let picked = spec.options.extract_if(.., |(key, _)| is_path && same_name(key.text(), "agent")).next();
        let mut agent = self.named(&spec.name, picked.as_ref().map(|(_, name)| name))?;
        let mut given = Vec::from_iter(picked.map(|_| format!("agent={}", agent.info().name())));
        for (key, value) in &spec.options {
            given.push(set_option(&mut agent, key, value)?);
        }
        for source in agent.files().iter().filter(|_| self.warns).filter_map(|file| unbuilt_change(file)) {
            note!("warning: {} has changed since the library was built; build it again", source.display());
        }
        let name = if given.is_empty() {
            agent.name().into()
        } else {
            format!("{}:{}", agent.name(), given.join(","))
        };
        Ok(agent.named(name))
    }

    fn named(&self, name: &Setting, picked: Option<&Setting>) -> Result<Agent> {
        if let Some(table) = self.table(name.text()) {
            return self.configured(table);
        }
        if let Some(agent) = self.built_in.iter().find(|agent| same_name(agent.name(), name.text())) {
            return Ok(agent.clone());
        }
        if spec::is_path(name.text()) {
            let mut plugin = PluginConfig::new(name.clone());
            plugin.agent = picked.cloned();
            let agent = external::plugin(&plugin, &self.host)?;
            // A shell completes a folder's name with a slash, which makes it no other agent.
            let path = name.path().to_string_lossy().into_owned();
            let bare = path.trim_end_matches(['/', '\\']);
            return Ok(agent.named(if spec::is_path(bare) { bare } else { &path }));
        }
        if !name.text().is_empty() && name.path().is_dir() {
            let help = format!("to load the plugin in that folder, write ./{}", name.text());
            return Err(name.error(format_args!("unknown agent {:?}", name.text()), help).into());
        }
        if ["human", "person", "me"].iter().any(|word| same_name(word, name.text())) {
            let help = "to play yourself, run `reversi play` or `reversi serve`";
            return Err(name.error(format_args!("unknown agent {:?}", name.text()), help).into());
        }
        Err(name.unknown("agent", self.names()).into())
    }

    /// The program and arguments of a configured external engine, and else nothing.
    pub(crate) fn command_of(&self, name: &Setting) -> Vec<String> {
        let Some(Source::Command(command)) = self.table(name.text()).map(|table| &table.source) else {
            return Vec::new();
        };
        std::iter::once(&command.program)
            .chain(&command.arguments)
            .map(|word| word.text().to_owned())
            .collect()
    }

    fn table(&self, name: &str) -> Option<&AgentConfig> {
        self.config.agents().iter().find(|table| same_name(table.name.text(), name))
    }

    fn configured(&self, table: &AgentConfig) -> Result<Agent> {
        let mut agent = match &table.source {
            Source::BuiltIn(kind) => self.of_kind(table, kind)?,
            Source::Plugin(plugin) => external::plugin(plugin, &self.host)?,
            Source::Command(command) => external::command(table.name.text(), command, &self.host)?,
            _ => return Err(table.name.error("this program cannot run such an agent", "").into()),
        };
        for (key, value) in &table.options {
            set_option(&mut agent, key, value)?;
        }
        Ok(agent.named(table.name.text()))
    }

    fn of_kind(&self, table: &AgentConfig, kind: &Setting) -> Result<Agent> {
        let agent = self.built_in.iter().find(|agent| same_name(agent.name(), kind.text()));
        agent.cloned().ok_or_else(|| {
            Error::from(if *kind == table.name {
                let title = format_args!("the agent {:?} has no kind, plugin or command", kind.text());
                kind.error(title, "add a line such as kind = \"minimax\" below")
            } else {
                kind.unknown("built-in agent", self.built_in.iter().map(Agent::name))
            })
        })
    }

    /// Everything about a fault, with the command that repeats it. `game` says which game it was.
    pub(crate) fn explain(&self, fault: &Fault, agent: &Agent, game: &str) -> String {
        let (position, seed) = (fault.position().to_string(), fault.seed());
        let command = format!("reversi move {}{}", shell_word(agent.name()), self.flag.repeated());
        format!(
            "{} ({}) {} in {game}, at move {}: {}\n  position: {position}\n  to repeat it: {command} --position {} --seed {seed}",
            agent.name(),
            reversi_formats::results::name(fault.side()),
            fault.kind(),
            fault.move_number(),
            fault.error(),
            shell_word(&position),
        )
    }
}

/// Refuses an agent that does not play one of `sizes`.
pub(crate) fn check_sizes(agent: &Agent, sizes: &[Size]) -> Result {
    let own = agent.info().sizes();
    let Some(size) = sizes.iter().find(|size| !own.contains(size)) else { return Ok(()) };
    let own: Vec<String> = own.iter().map(|size| size.get().to_string()).collect();
    let (name, size, own) = (agent.name(), size.get(), own.join(", "));
    Err(Error::failed(format_args!("{name} does not play on size {size}; choose from its sizes: {own}")))
}

/// Returns the option as `name=value`.
fn set_option(agent: &mut Agent, key: &Setting, value: &Setting) -> Result<String> {
    let Some(spec) = agent.options().spec(key.text()).cloned() else {
        if key.one_of("key", &["move-limit", "start-limit", "memory-limit", "isolation"]).is_ok() {
            let help = "it is a key for an [agents.NAME] table of config.toml that has a plugin or a command";
            return Err(key
                .error(format_args!("{} is not an option of {}", key.text(), agent.name()), help)
                .into());
        }
        let what = format!("{} option", agent.info().name());
        return Err(key.unknown(&what, agent.info().options().iter().map(|option| option.name())).into());
    };
    let is_path = *spec.kind() == OptionKind::Path && !value.text().is_empty();
    let text = if is_path { value.path().to_string_lossy().into_owned() } else { value.text().to_owned() };
    agent.options_mut().set(spec.name(), &text).map_err(|error| match (&error, spec.kind()) {
        (OptionError::Invalid { .. }, OptionKind::Choice(choices)) => {
            value.unknown(spec.name(), choices.iter().map(String::as_str))
        }
        _ => value
            .error(format_args!("{} cannot be {text:?}", spec.name()), format_args!("write {}", spec.kind())),
    })?;
    Ok(format!("{}={}", spec.name(), agent.options().text(spec.name()).unwrap_or(&text)))
}
