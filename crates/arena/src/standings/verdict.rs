//! The results in words. Only the numbers decide them.

use super::tally::Forfeits;
use super::{Row, Table};

/// `rivals` are the agents that the first row has not been shown to beat.
pub(super) fn sentence(rows: &[Row], rivals: &[String]) -> String {
    let Some(first) = rows.first().filter(|row| row.games > 0) else {
        return "No game has been played.".into();
    };
    let (leader, score) = (&first.agent, percent(first.score));
    let interval = format!("95% interval {} to {}", percent(first.score_low), percent(first.score_high));
    match (rows, rivals) {
        ([_, other], []) => match (first.rating.low, first.rating.high) {
            (Some(low), None) => format!(
                "{leader} is stronger than {}: it won every game, so its lead of at least {low:.0} Elo is only a lower bound.",
                other.agent
            ),
            _ => format!("{leader} is stronger than {}: it scored {score} ({interval}).", other.agent),
        },
        ([_, other], _) => format!(
            "These games cannot tell whether {leader} or {} is stronger: {leader} scored {score} ({interval}).",
            other.agent
        ),
        (_, []) => format!("{leader} is the strongest: it is ahead of each other agent with 95% confidence."),
        (_, [rival]) => format!("These games cannot tell whether {leader} or {rival} is the strongest."),
        (_, [rival, others @ ..]) => format!(
            "These games cannot tell who is the strongest: {leader} is first, but not clear of {rival} and {} more.",
            others.len()
        ),
    }
}

/// Rounds, but never to 0% or 100% from a score that is not.
fn percent(score: f64) -> String {
    let share = if score > 0.0 && score < 1.0 { score.clamp(0.001, 0.999) } else { score };
    format!("{:.1}%", 100.0 * share)
}

pub(super) fn notes(names: &[String], overall: &Table, sizes: &[Table], forfeits: &Forfeits) -> Vec<String> {
    let mut notes = Vec::new();
    let (games, distinct) = (overall.games, overall.distinct_games);
    if distinct * 10 < games * 9 {
        let verb = if distinct == 1 { "is" } else { "are" };
        notes.push(format!(
            "Only {distinct} of the {games} games {verb} distinct. Repeats do not narrow the intervals."
        ));
    }
    for table in sizes.iter().filter(|table| table.strongest != overall.strongest) {
        if let (Some(size), Some(name)) = (table.size, &table.strongest) {
            notes.push(format!("On {size}x{size}, taken alone, {name} is ahead with 95% confidence."));
        }
    }
    let is_sweep = |row: &Row| row.rating.low.is_some() != row.rating.high.is_some();
    if overall.rows.iter().any(is_sweep) && (overall.rows.len() > 2 || overall.strongest.is_none()) {
        notes.push("An agent that won or lost every game has only a one-sided bound on its Elo.".into());
    }
    for ((agent, kind), (count, (number, reason))) in forfeits {
        let reason = reason.lines().next().unwrap_or_default().replace(char::is_control, " ");
        let games = if *count == 1 { "game" } else { "games" };
        notes.push(format!(
            "{} forfeited {count} {games} by {kind}, first game {}: {reason}",
            names[*agent],
            number + 1
        ));
    }
    notes
}
