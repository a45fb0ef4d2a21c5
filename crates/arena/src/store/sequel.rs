//! How a tournament goes on from a stored one: it resumes it, or extends it.

use std::path::Path;

use super::difference;
use crate::TournamentErrorKind::{AgentChanged, Grown, Mismatch};
use crate::tournament::Stage;
use crate::{AgentRecord, Manifest, TournamentError};

/// The manifest for playing `wanted` in the folder that holds `stored`. The stored agents keep their numbers, in
/// whatever order they are named, and newcomers follow.
pub(super) fn manifest(
    folder: &Path,
    stored: &Manifest,
    wanted: &Manifest,
    may_extend: bool,
) -> Result<Manifest, TournamentError> {
    let folder = folder.display();
    let mismatch = |difference: String| {
        let way_out = "use another folder, or the same settings and agents to resume";
        TournamentError::new(Mismatch, format!("{folder} holds another tournament: {difference}; {way_out}"))
    };
    let (names, mut agents, mut settings) =
        (stored.names(), wanted.agents().to_vec(), wanted.settings().clone());
    agents
        .sort_by_cached_key(|agent| names.iter().position(|name| *name == agent.name).unwrap_or(usize::MAX));
    let has_all = agents.iter().map(|agent| &agent.name).take(names.len()).eq(&names);
    let first_matters = settings.gauntlet || settings.sprt.is_some();
    if !has_all || first_matters && wanted.agents()[0].name != names[0] {
        return Err(mismatch(difference::of_names(stored, wanted)));
    }
    let was = Stage { agents: names.len(), games: stored.settings().games };
    let may_differ: &[&str] = if settings.games > was.games { &["stages", "games"] } else { &["stages"] };
    if let Some(difference) = difference::of_settings(stored, wanted, may_differ) {
        return Err(mismatch(difference));
    }
    settings.ignore.extend_from_slice(&stored.settings().ignore);
    settings.ignore.sort();
    settings.ignore.dedup();
    let stages = stored.stages.iter().copied().chain((agents.len() > was.agents).then_some(was)).collect();
    let mut sequel = Manifest::checked(agents, settings, wanted.openings().into(), stages)?;
    sequel.is_split = wanted.is_split;
    if !may_extend {
        refuse_changes(&format!("{folder} cannot resume"), stored, &sequel)?;
    }
    Ok(sequel)
}

fn refuse_changes(outcome: &str, stored: &Manifest, sequel: &Manifest) -> Result<(), TournamentError> {
    let refuse = |kind, difference: String, purpose: &str| {
        let message = format!("{outcome}: {difference}; add --extend to {purpose}, or use another folder");
        Err(TournamentError::new(kind, message))
    };
    for (before, now) in stored.agents().iter().zip(sequel.agents()) {
        if let Some(difference) = difference::of_set_up(before, now) {
            return refuse(AgentChanged, difference, "play that agent's games again");
        }
        if let Some((file, fate)) = before.changed_file(now, &sequel.settings().ignore) {
            return Err(difference::file_changed(outcome, &now.name, file, fate));
        }
    }
    if let Some(newcomer) = sequel.agents().get(stored.agents().len()) {
        return refuse(Grown, format!("{} is a new agent", newcomer.name), "let it in");
    }
    difference::of_settings(stored, sequel, &[]).map_or(Ok(()), |games| refuse(Grown, games, "play more"))
}

/// The numbers of the agents whose stored games another version of them played.
pub(super) fn changed_agents(stored: &Manifest, sequel: &Manifest) -> Vec<usize> {
    let has_changed = |(before, now): (&AgentRecord, &AgentRecord)| {
        difference::of_set_up(before, now).is_some()
            || before.changed_file(now, &sequel.settings().ignore).is_some()
    };
    let changes = stored.agents().iter().zip(sequel.agents()).map(has_changed);
    changes.enumerate().filter_map(|(agent, has_changed)| has_changed.then_some(agent)).collect()
}
