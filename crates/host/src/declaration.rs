//! Checks what a plugin says about its agents, in whatever language it is written.

use std::borrow::Cow;

use reversi_engine::words::plain_name;
use reversi_engine::{AgentInfo, OptionKind, OptionSpec, Options};
use reversi_plugin::abi;

use crate::lines::excerpt;

/// The most agents in a plugin, and the most options of an agent.
pub(crate) const MOST_ITEMS: u32 = 256;
const LONGEST_NAME: usize = 64;
const LONGEST_HELP: usize = 300;
/// The keys of config.toml that say how to load a plugin, and so never reach it.
const RESERVED: [&str; 8] =
    ["agent", "command", "isolation", "kind", "memory-limit", "move-limit", "plugin", "start-limit"];

/// Names match whatever their case, with `_` for `-`.
pub(crate) fn option(
    kind: u32,
    name: &str,
    help: &str,
    default: Option<&str>,
    allowed: &str,
) -> Result<OptionSpec, String> {
    let wrong =
        |why: &str| format!("the option {:?} {}", excerpt(name, LONGEST_NAME), excerpt(why, LONGEST_HELP));
    if name.is_empty()
        || name.len() > LONGEST_NAME
        || !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    {
        return Err(wrong("needs a short name of letters, digits, - and _"));
    }
    if RESERVED.contains(&plain_name(name).as_str()) {
        return Err(wrong("has the name of a key of config.toml; choose another"));
    }
    let kind = abi::option_kind(kind, allowed).map_err(|why| wrong(&why))?;
    let spec = OptionSpec::new(name, kind, excerpt(help, LONGEST_HELP));
    let Some(default) = default else { return Ok(spec) };
    let mut trial = Options::new(&AgentInfo::new("", "").with_option(spec.clone()));
    trial
        .set(name, default)
        .map_err(|_| wrong(&format!("has the default {default:?}, but takes {}", spec.kind())))?;
    Ok(spec.with_default(trial.text(name).unwrap_or(default)))
}

/// An option's value as a plugin gets it. A path that the user gave starts from the user's folder, and the plugin works
/// in its own, so that is made absolute.
pub(crate) fn value_for_plugin<'a>(options: &'a Options, name: &str) -> Option<Cow<'a, str>> {
    let text = options.text(name)?;
    let is_users_path = options.is_given(name) && *options.spec(name)?.kind() == OptionKind::Path;
    let whole = is_users_path.then(|| std::path::absolute(text).ok()).flatten();
    Some(whole.map_or(text.into(), |path| path.to_string_lossy().into_owned().into()))
}

pub(crate) fn agent(
    name: &str,
    summary: &str,
    sizes: u32,
    options: Vec<OptionSpec>,
) -> Result<AgentInfo, String> {
    let wrong = |why: &str| format!("the agent {:?} {why}", excerpt(name, LONGEST_NAME));
    if name.trim().is_empty() || name != excerpt(name, LONGEST_NAME) {
        return Err(wrong("needs a short name on one line"));
    }
    let sizes =
        abi::sizes(sizes).ok_or_else(|| wrong("declares a size that is not 4, 6, 8, 10, 12, 14 or 16"))?;
    if let Some(name) = repeated(options.iter().map(OptionSpec::name)) {
        return Err(wrong(&format!("declares the option {name:?} twice")));
    }
    let info = AgentInfo::new(name, excerpt(summary, LONGEST_HELP)).with_sizes(&sizes);
    Ok(options.into_iter().fold(info, AgentInfo::with_option))
}

pub(crate) fn check_count(count: u32, items: &str) -> Result<u32, String> {
    if count > MOST_ITEMS {
        Err(format!("it declares {count} {items}; the most is {MOST_ITEMS}"))
    } else {
        Ok(count)
    }
}

pub(crate) fn check_agents<'a>(
    mut agents: impl ExactSizeIterator<Item = &'a AgentInfo>,
) -> Result<(), String> {
    if agents.len() == 0 {
        return Err("it declares no agents".to_owned());
    }
    repeated(agents.by_ref().map(AgentInfo::name))
        .map_or(Ok(()), |name| Err(format!("it has two agents called {name:?}")))
}

fn repeated<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.find(|name| !seen.insert(plain_name(name)))
}
