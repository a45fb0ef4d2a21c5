//! From a text with ranges to a [`Tuner`], and from a tuned agent to its table in config.toml.

use reversi_config::{Setting, same_name};
use reversi_engine::{Agent, OptionKind};

use super::Registry;
use super::spec::{Spec, is_path};
use super::sweep::ends;
use crate::{Result, Tuner};

impl Registry {
    /// A search over the options of an [agent](Registry::agent) that are given as ranges, as in
    /// `corner-weighted:corner=0..200,edge=5`. Other options keep their values.
    ///
    /// # Errors
    /// If there is no such agent or option, or as for [`Tuner::new`].
    pub fn tuner(&self, name: impl Into<Setting>) -> Result<Tuner<'_>> {
        let setting = name.into();
        let Spec { name, options } = Spec::parse(&setting)?;
        let (ranged, fixed): (Vec<_>, Vec<_>) =
            options.iter().partition(|(_, value)| ends(value.text()).is_some());
        let fixed =
            Vec::from_iter(fixed.iter().map(|(key, value)| format!("{}={}", key.text(), value.text())));
        let agent = self.agent(setting.with_text(format!("{}:{}", name.text(), fixed.join(","))))?;
        let mut ranges = Vec::new();
        for (key, value) in ranged {
            let numbers = ends(value.text()).unwrap_or_default();
            let [low, high] = numbers[..] else {
                return Err(value
                    .error(
                        format_args!("{:?} has a step", value.text()),
                        "the search needs none; write LOW..HIGH",
                    )
                    .into());
            };
            if agent.options().spec(key.text()).is_none() {
                let names = agent.info().options().iter().map(|option| option.name());
                return Err(key.unknown(&format!("{} option", agent.info().name()), names).into());
            }
            ranges.push((key.text(), low..=high));
        }
        Tuner::new(self, agent, ranges)
    }

    /// An `[agents.NAME]` table with the options in the name of `agent`. If the configuration has its table
    /// already, these are the lines to set there.
    ///
    /// # Errors
    /// If the agent's name is not one that [`agent`](Registry::agent) gives.
    pub fn config_table(&self, agent: &Agent) -> Result<String> {
        let Spec { name, options } = Spec::parse(&Setting::typed(agent.name()))?;
        let mut table = match name.text() {
            name if self.table(name).is_some() => {
                format!("# Set these in the table that you have.\n[agents.{}]\n", key(name))
            }
            name => {
                let stem = format!("{}-tuned", agent.info().name());
                let numbered = (2..).map(|number| format!("{stem}-{number}"));
                let free = [stem.clone()].into_iter().chain(numbered).find(|name| self.table(name).is_none());
                let source = if is_path(name) {
                    format!("plugin = {}", quoted(&self.path_in_config(name)))
                } else {
                    format!("kind = {}", quoted(name))
                };
                format!("[agents.{}]\n{source}\n", key(&free.unwrap_or(stem)))
            }
        };
        for (name, value) in &options {
            let (name, value) = (name.text(), value.text());
            let value = match agent
                .options()
                .spec(name)
                .filter(|_| !same_name(name, "agent"))
                .map(|spec| spec.kind())
            {
                Some(OptionKind::Integer(_) | OptionKind::Boolean) => value.to_owned(),
                Some(OptionKind::Number(_)) => {
                    format!("{:?}", agent.options().get::<f64>(name).unwrap_or_default())
                }
                Some(OptionKind::Path) => quoted(&self.path_in_config(value)),
                _ => quoted(value),
            };
            table += &format!("{} = {value}\n", key(name));
        }
        Ok(table)
    }

    /// A path in the configuration starts from its folder, which need not be ours.
    fn path_in_config(&self, path: &str) -> String {
        let is_here = self
            .config_path()
            .and_then(|path| path.parent())
            .is_none_or(|folder| folder.components().all(|part| part.as_os_str() == "."));
        let absolute = std::path::absolute(path).ok().filter(|_| !is_here);
        absolute.map_or(path.to_owned(), |path| path.to_string_lossy().into_owned())
    }
}

/// JSON's escapes are TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    if name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)) {
        name.to_owned()
    } else {
        quoted(name)
    }
}
