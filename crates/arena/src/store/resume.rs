//! How a tournament goes on from a stored one: it resumes it, or extends it.

use std::path::Path;

use super::difference::{self, ChangedFile};
use super::manifest::Manifest;
use crate::error::TournamentError;
use crate::error::TournamentErrorKind::{AgentChanged, Grown, Mismatch};

/// The manifest for playing `wanted` in the folder that holds `stored`.
pub(super) fn manifest(
    folder: &Path,
    stored: &Manifest,
    wanted: Manifest,
    may_extend: bool,
) -> Result<Manifest, TournamentError> {
    let folder = folder.display();
    if let Some(difference) = difference::beyond_growth(stored, &wanted) {
        let way_out = "use another folder, or the same settings and agents to resume";
        let message = format!("{folder} holds another tournament: {difference}; {way_out}");
        return Err(TournamentError::new(Mismatch, message));
    }
    let next = wanted.grown_from(stored)?;
    if !may_extend {
        refuse_changes(&format!("{folder} cannot resume"), stored, &next)?;
    }
    Ok(next)
}

fn refuse_changes(outcome: &str, stored: &Manifest, next: &Manifest) -> Result<(), TournamentError> {
    let refuse = |kind, difference: String, purpose: &str| {
        let message = format!("{outcome}: {difference}; add --extend to {purpose}, or use another folder");
        Err(TournamentError::new(kind, message))
    };
    for (before, now) in stored.agents().iter().zip(next.agents()) {
        if let Some(difference) = difference::of_set_up(before, now) {
            return refuse(AgentChanged, difference, "play that agent's games again");
        }
        if let Some(file) = ChangedFile::between(before, now, &next.settings().ignore) {
            return Err(file.into_error(outcome));
        }
    }
    if let Some(newcomer) = next.agents().get(stored.agents().len()) {
        return refuse(Grown, format!("{} is a new agent", newcomer.name), "let it in");
    }
    difference::of_settings(stored, next, &[]).map_or(Ok(()), |games| refuse(Grown, games, "play more"))
}

/// The numbers of the agents whose stored games another version of them played.
pub(super) fn changed_agents(stored: &Manifest, next: &Manifest) -> Vec<usize> {
    let (before, now, ignore) = (stored.agents(), next.agents(), &next.settings().ignore);
    (0..before.len())
        .filter(|&agent| difference::of_agent(&before[agent], &now[agent], ignore).is_some())
        .collect()
}
