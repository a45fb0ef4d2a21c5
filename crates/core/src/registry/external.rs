//! Agents whose code is outside this program.

use std::time::Duration;

use reversi_config::{CommandConfig, PluginConfig, Setting, same_name};
use reversi_engine::{Agent, AgentHandle, parse_duration};
use reversi_host::{Engine, Host, Isolation, Limits, LoadError, LoadErrorKind, Plugin, Sandbox};

use super::kind::Kind;
use crate::{Error, ErrorKind, Result};

pub(super) fn plugin<A: Kind + ?Sized>(config: &PluginConfig, host: &Host) -> Result<AgentHandle<A>> {
    let mut limits = time_limits(&config.move_limit, &config.start_limit)?;
    limits.memory = config.memory_limit.as_ref().map(|limit| limit.parse(parse_memory)).transpose()?;
    let mut plugin = Plugin::new(config.path.path()).with_isolation(isolation(config)?).with_limits(limits);
    if let Some(sandbox) = sandbox(config)? {
        plugin = plugin.with_sandbox(sandbox);
    }
    let mut agents = A::load(&plugin, host).map_err(|error| failure(&config.path, error))?;
    let place = config.agent.as_ref().map_or(Ok(0), |wanted| {
        let names = agents.iter().map(|agent| agent.info().name());
        let place = names.clone().position(|name| same_name(name, wanted.text()));
        place.ok_or_else(|| wanted.unknown("plugin agent", names))
    })?;
    Ok(agents.swap_remove(place))
}

pub(super) fn sandbox(config: &PluginConfig) -> Result<Option<Sandbox>> {
    let Some(setting) = &config.sandbox else { return Ok(None) };
    if setting.one_of("value", &["true", "false"])? == "false" {
        return Ok(None);
    }
    let sandbox =
        Sandbox::new().map_err(|lack| setting.error(lack, "if you trust the plugin, remove this line"))?;
    Ok(Some(sandbox))
}

pub(super) fn isolation(config: &PluginConfig) -> Result<Isolation> {
    let Some(setting) = &config.isolation else { return Ok(Isolation::Worker) };
    if setting.one_of("isolation", &["worker", "none"])? == "worker" {
        return Ok(Isolation::Worker);
    }
    match [&config.move_limit, &config.start_limit, &config.memory_limit].into_iter().flatten().next() {
        Some(limit) => Err(limit
            .error("only a worker can be held to a limit", "remove this line, or isolation = \"none\"")
            .into()),
        None => Ok(Isolation::None),
    }
}

pub(super) fn command(name: &str, config: &CommandConfig, host: &Host) -> Result<Agent> {
    let program = &config.program;
    let Some(protocol) = &config.protocol else {
        return Err(program
            .error("the command has no protocol", "add protocol = \"codingame\" if it reads a board and prints a move, or \"gtp\" or \"nboard\"")
            .into());
    };
    if config.arguments.is_empty() && program.text().contains(" -") && !program.path().exists() {
        let list = format!("write it as {:?}", Vec::from_iter(program.text().split_whitespace()));
        return Err(program.error("a command is a list of words", list).into());
    }
    let words = [program].into_iter().chain(&config.arguments).map(Setting::text);
    let mut engine = match protocol.one_of("protocol", &["codingame", "gtp", "nboard"])? {
        "codingame" => Engine::codingame(words),
        "gtp" => Engine::gtp(words),
        _ => Engine::nboard(words),
    };
    if let Some(dir) = &config.dir {
        if !dir.path().join(".").is_dir() {
            let title = format!("there is no folder {}", dir.path().display());
            return Err(dir.error(title, "a relative path starts from this file's folder").into());
        }
        engine = engine.in_dir(dir.path());
    }
    let engine = engine.relative_to(program.with_text("").path());
    let engine = engine.with_limits(time_limits(&config.move_limit, &config.start_limit)?);
    Ok(Agent::new(engine.load(name, host).map_err(|error| failure(program, error))?))
}

/// Says what went wrong, then shows the line that names the code if there is one, and then what the code printed.
fn failure(place: &Setting, error: LoadError) -> Error {
    let mut summary = error.summary().to_owned();
    if error.kind() == LoadErrorKind::NoWorker {
        summary += "; name one with Registry::with_worker";
    }
    let located = Some(place.error(&summary, "")).filter(|located| located.is_in_file());
    let parts = [&located.map_or(summary, |located| located.message()), error.output()];
    Error::new(ErrorKind::Load, parts.join("\n").trim_end()).caused_by(error)
}

fn time_limits(move_limit: &Option<Setting>, start_limit: &Option<Setting>) -> Result<Limits> {
    let parse = |text: &str| match parse_duration(text) {
        Ok(Duration::ZERO) => {
            Err(format!("a limit of {text:?} allows no time at all; write one like 500ms or 2m"))
        }
        other => other.map_err(|error| error.to_string()),
    };
    let mut limits = Limits::default();
    limits.move_time = move_limit.as_ref().map(|limit| limit.parse(parse)).transpose()?;
    limits.start_time = start_limit.as_ref().map(|limit| limit.parse(parse)).transpose()?;
    Ok(limits)
}

/// Reads `512MiB`, `512 MB` or `1.5G`, all in powers of 1024, or `none`.
fn parse_memory(text: &str) -> std::result::Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let mebibytes = match unit {
        "none" if number.is_empty() => return Ok(u64::MAX),
        "m" | "mb" | "mib" => number.trim().parse::<f64>().ok(),
        "g" | "gb" | "gib" => number.trim().parse::<f64>().ok().map(|number| number * 1024.0),
        _ => None,
    };
    let bytes = mebibytes.filter(|size| (32.0..1e9).contains(size)).map(|size| (size as u64) << 20);
    bytes.ok_or_else(|| format!("{text:?} is not a memory limit; write one like \"512MiB\" or \"4GiB\" (at least 32MiB), or \"none\""))
}
