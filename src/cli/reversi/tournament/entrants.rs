//! From the names on a command line to the agents that take part.

use std::path::{Path, PathBuf};

use reversi_arena::{Entrant, Settings};
use reversi_config::{Setting, same_name};
use reversi_engine::Size;
use reversi_host::Plugin;

use crate::cli::{Error, Result, counted, note};
use crate::registry::{Registry, Spec, check_sizes};

/// The agents in `arguments`, else those of `[tournament]`, else alg1 and alg2.
pub(super) fn gather(registry: &Registry, arguments: &[String], sizes: &[Size]) -> Result<Vec<Entrant>> {
    let config = registry.config();
    let named = match (arguments, config.tournament("agents")) {
        ([], []) => vec![config.alg1().clone(), config.alg2().clone()],
        ([], listed) => listed.to_vec(),
        _ => arguments.iter().map(Setting::typed).collect(),
    };
    let mut entrants = Vec::new();
    for setting in &named {
        let folder = setting.path();
        let members =
            if registry.names().any(|name| same_name(name, setting.text())) || setting.text().is_empty() {
                Vec::new()
            } else {
                Plugin::collection(&folder)
            };
        if members.is_empty() {
            for single in sweep(setting)? {
                entrants.push(entrant(registry, &single, sizes)?);
            }
        } else {
            entrants.extend(class(registry, &folder, &members, sizes)?);
        }
    }
    Ok(entrants)
}

fn entrant(registry: &Registry, setting: &Setting, sizes: &[Size]) -> Result<Entrant> {
    let agent = registry.agent(setting)?;
    check_sizes(&agent, sizes)?;
    let mut entrant = Entrant::new(agent);
    entrant.command = registry.command_of(&Spec::parse(setting)?.name);
    Ok(entrant)
}

/// A folder's plugins under their own names. Every one that does not load is named, not only the first.
fn class(registry: &Registry, folder: &Path, members: &[PathBuf], sizes: &[Size]) -> Result<Vec<Entrant>> {
    let entries =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| !members.contains(&entry.path()));
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut others: Vec<String> =
        names.filter(|name| !name.starts_with(['.', '_']) && name != "reversi_lab.py").collect();
    others.sort();
    if !others.is_empty() {
        note!(
            "warning: in {}, these are no plugins and do not play: {}",
            folder.display(),
            others.join(", ")
        );
    }
    let mut entrants = Vec::new();
    for path in members {
        match entrant(registry, &Setting::typed(path.to_string_lossy()), sizes) {
            Ok(mut entrant) => {
                let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
                entrant.name = name.unwrap_or_default().to_string_lossy().into_owned();
                entrants.push(entrant);
            }
            Err(error) => drop(error.report()),
        }
    }
    match members.len() - entrants.len() {
        0 => Ok(entrants),
        broken => Err(Error::failed(format_args!(
            "{} in {} cannot take part; mend or move out what is named above",
            counted(broken as u64, "plugin"),
            folder.display()
        ))),
    }
}

/// One agent for each whole number of an option such as `depth=1..6`, both ends included, and for each
/// combination if there are several such options.
fn sweep(setting: &Setting) -> Result<Vec<Setting>> {
    let spec = Spec::parse(setting)?;
    let mut texts = vec![format!("{}:", spec.name.text())];
    for (key, value) in &spec.options {
        let ends = value.text().split_once("..");
        let ends = ends.and_then(|(first, last)| {
            first.parse::<i64>().ok().zip(last.trim_start_matches('=').parse().ok())
        });
        let values: Vec<String> = match ends {
            Some((first, last)) => {
                (first..=last).take(Settings::MOST_AGENTS + 1).map(|n| n.to_string()).collect()
            }
            None => vec![value.text().to_owned()],
        };
        if !(1..=Settings::MOST_AGENTS).contains(&(texts.len() * values.len())) {
            let title = format_args!(
                "the sweep {:?} must give 1 to {} agents",
                setting.text(),
                Settings::MOST_AGENTS
            );
            return Err(setting
                .error(title, "write a short range with the lower end first, such as depth=1..6")
                .into());
        }
        let extend = |text: &String| {
            values.iter().map(|value| format!("{text}{}={value},", key.text())).collect::<Vec<_>>()
        };
        texts = texts.iter().flat_map(extend).collect();
    }
    Ok(texts.into_iter().map(|text| setting.with_text(text)).collect())
}
