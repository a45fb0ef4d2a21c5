//! From a name with options to an agent, in the same way for both games.

use reversi_config::{AgentConfig, PluginConfig, Setting, Source, same_name};
use reversi_engine::{AgentHandle, OptionError, OptionKind};

use super::kind::Kind;
use super::spec::{self, Spec};
use super::{Registry, external};
use crate::{Error, Result};

impl Registry {
    pub(super) fn look_up<A: Kind + ?Sized>(&self, name: &Setting) -> Result<AgentHandle<A>> {
        let mut spec = Spec::parse(name)?;
        if let Some(configured) = A::stand_in(self, &spec.name) {
            // Options that follow the stand-in replace the configured ones.
            let own = Spec::parse(configured)?;
            let is_kept = |(key, _): &(Setting, Setting)| {
                !spec.options.iter().any(|(given, _)| same_name(given.text(), key.text()))
            };
            let options = own.options.into_iter().filter(is_kept).chain(spec.options.clone()).collect();
            spec = Spec { name: own.name, options };
        }
        // After a path, `agent=NAME` picks one of the library's agents.
        let is_path = spec::is_path(spec.name.text()) && self.table(spec.name.text()).is_none();
        let picked = spec.options.extract_if(.., |(key, _)| is_path && same_name(key.text(), "agent")).next();
        let mut agent: AgentHandle<A> = self.named(&spec.name, picked.as_ref().map(|(_, name)| name))?;
        let mut given = Vec::from_iter(picked.map(|_| format!("agent={}", agent.info().name())));
        for (key, value) in &spec.options {
            given.push(set_option(&mut agent, key, value)?);
        }
        let name = if given.is_empty() {
            agent.name().into()
        } else {
            format!("{}:{}", agent.name(), given.join(","))
        };
        Ok(agent.named(name))
    }

    fn named<A: Kind + ?Sized>(&self, name: &Setting, picked: Option<&Setting>) -> Result<AgentHandle<A>> {
        let built_in = A::built_in(self).into_iter().find(|agent| same_name(agent.name(), name.text()));
        if let Some(table) = self.table(name.text()).filter(|_| built_in.is_none() || A::TABLE_WINS) {
            return self.configured(table);
        }
        if let Some(agent) = built_in {
            return Ok(agent);
        }
        if spec::is_path(name.text()) {
            let mut plugin = PluginConfig::new(name.clone());
            plugin.agent = picked.cloned();
            let agent: AgentHandle<A> = external::plugin(&plugin, &self.host)?;
            // A shell completes a folder's name with a slash, which makes it no other agent.
            let path = name.path().to_string_lossy().into_owned();
            let bare = path.trim_end_matches(['/', '\\']);
            return Ok(agent.named(if spec::is_path(bare) { bare } else { &path }));
        }
        if !name.text().is_empty() && name.path().is_dir() {
            let help = format!("to load the plugin in that folder, write ./{}", name.text());
            return Err(name.error(format_args!("unknown {} {:?}", A::NOUN, name.text()), help).into());
        }
        if ["human", "person", "me"].iter().any(|word| same_name(word, name.text())) {
            let help = format!("to play yourself, run {}", A::PLAY);
            return Err(name.error(format_args!("unknown {} {:?}", A::NOUN, name.text()), help).into());
        }
        Err(name.unknown(A::NOUN, A::names(self).iter().map(String::as_str)).into())
    }

    pub(super) fn configured<A: Kind + ?Sized>(&self, table: &AgentConfig) -> Result<AgentHandle<A>> {
        let mut agent: AgentHandle<A> = match &table.source {
            Source::BuiltIn(kind) => self.of_kind(table, kind)?,
            Source::Plugin(plugin) => external::plugin(plugin, &self.host)?,
            Source::Command(command) => A::of_command(table.name.text(), command, &self.host)?,
            _ => return Err(table.name.error("this program cannot run such an agent", "").into()),
        };
        for (key, value) in &table.options {
            set_option(&mut agent, key, value)?;
        }
        Ok(agent.named(table.name.text()))
    }

    fn of_kind<A: Kind + ?Sized>(&self, table: &AgentConfig, kind: &Setting) -> Result<AgentHandle<A>> {
        let built_in = A::built_in(self);
        let agent = built_in.iter().find(|agent| same_name(agent.name(), kind.text()));
        agent.cloned().ok_or_else(|| {
            Error::from(if *kind == table.name {
                let title = format_args!("the agent {:?} has no kind, plugin or command", kind.text());
                kind.error(title, format_args!("add a line such as kind = {:?} below", A::EXAMPLE))
            } else {
                kind.unknown(&format!("built-in {}", A::NOUN), built_in.iter().map(AgentHandle::name))
            })
        })
    }
}

/// Returns the option as `name=value`.
fn set_option<A: Kind + ?Sized>(
    agent: &mut AgentHandle<A>,
    key: &Setting,
    value: &Setting,
) -> Result<String> {
    A::admit(agent, key.text());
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
