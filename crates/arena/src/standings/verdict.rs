//! The results in words. Only the numbers decide them.

use std::collections::BTreeMap;

use reversi_engine::words::counted;

use super::model::{Row, SprtState, Table};
use crate::Hypothesis;

/// By agent and kind: how many, and the number and reason of the earliest.
pub(super) type Forfeits = BTreeMap<(usize, String), (u64, (u64, String))>;

/// A table, and what the notes need to know besides.
#[derive(Clone)]
pub(super) struct Summary {
    pub(super) table: Table,
    /// Whether its strongest agent is still clear when we allow for looking at every size.
    pub(super) stands_out: bool,
    /// How many openings the games of three or more agents come from, if that is too few to name a strongest.
    pub(super) few_openings: Option<usize>,
}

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

/// A share from 0 to 1 as a percentage. Only all and nothing are shown as 100% and 0%.
///
/// ```
/// assert_eq!([0.625, 0.9999, 1.0].map(reversi_arena::percent), ["62.5%", "99.9%", "100.0%"]);
/// ```
pub fn percent(score: f64) -> String {
    let share = if score > 0.0 && score < 1.0 { score.clamp(0.001, 0.999) } else { score };
    format!("{:.1}%", 100.0 * share)
}

/// A test can accept a lead that the interval does not yet show, which would puzzle a reader.
pub(super) fn sequential_note(state: &SprtState, table: &Table) -> String {
    let favours_first = state.accepted == Some(Hypothesis::H1) && state.test.elo0 >= 0.0;
    if favours_first && table.strongest.is_none() {
        "The first agent passed the test. The interval asks for more, since it must hold wherever a test stops."
    } else {
        "The intervals are wider than usual, so that they hold wherever the test stops."
    }
    .into()
}

pub(super) fn notes(names: &[String], all: &Summary, sizes: &[Summary], forfeits: &Forfeits) -> Vec<String> {
    let overall = &all.table;
    let mut notes = Vec::new();
    let (games, distinct) = (overall.games, overall.distinct_games);
    if distinct * 10 < games * 9 {
        let verb = if distinct == 1 { "is" } else { "are" };
        notes.push(format!(
            "Only {distinct} of the {games} games {verb} distinct. Repeats do not narrow the intervals."
        ));
    }
    if let Some(openings) = all.few_openings {
        let openings = counted(openings, "opening");
        notes.push(format!("All pairings share the same {openings}, which is too few to name a strongest."));
    }
    let clear = sizes.iter().filter(|part| part.stands_out).map(|part| &part.table);
    for table in clear.filter(|table| table.strongest != overall.strongest) {
        if let (Some(size), Some(name)) = (table.size, &table.strongest) {
            notes.push(format!("On {size}x{size}, taken alone, {name} is ahead with 95% confidence."));
        }
    }
    let is_sweep = |row: &Row| row.rating.is_known() && row.rating.low.is_some() != row.rating.high.is_some();
    if overall.rows.iter().any(is_sweep) && (overall.rows.len() > 2 || overall.strongest.is_none()) {
        notes.push("An agent that won or lost every game has only a one-sided bound on its Elo.".into());
    }
    for ((agent, kind), (count, (number, reason))) in forfeits {
        let reason = reason.lines().next().unwrap_or_default().replace(char::is_control, " ");
        let games = counted(count, "game");
        notes.push(format!(
            "{} forfeited {games} by {kind}, first game {}: {reason}",
            names[*agent],
            number + 1
        ));
    }
    notes
}
