//! From the names on a command line to the agents that take part.

use reversi_arena::{Entrant, Settings};
use reversi_config::Setting;
use reversi_engine::Size;

use crate::cli::Result;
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
        for single in sweep(setting)? {
            let agent = registry.agent(&single)?;
            check_sizes(&agent, sizes)?;
            let mut entrant = Entrant::new(agent);
            entrant.command = registry.command_of(&Spec::parse(&single)?.name);
            entrants.push(entrant);
        }
    }
    Ok(entrants)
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
