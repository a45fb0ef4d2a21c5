//! Standings for a terminal.

use std::time::Duration;

use anstyle::Style;
use reversi_arena::{Hypothesis, Row, Sprt, SprtState, Standings, Table};

use crate::cli::{Result, columns, counted, say, say_json};

const BOLD: Style = Style::new().bold();

pub(super) fn print(standings: &Standings, as_json: bool) -> Result {
    if as_json {
        return say_json(standings);
    }
    standings.sizes.iter().try_for_each(print_table)?;
    if standings.sizes.len() > 1 {
        print_table(&standings.overall)?;
    }
    say!("{BOLD}{}{BOLD:#}", standings.overall.verdict)?;
    if let Some(state) = &standings.sprt {
        say!("{}", sprt_sentence(state))?;
    }
    standings.notes.iter().try_for_each(|note| say!("{note}"))?;
    let basis = if standings.overall.rows.len() > 2 { "the average agent" } else { "the opponent" };
    let seed = standings.seed.map(|seed| format!(" The seed is {seed}.")).unwrap_or_default();
    say!("Elo is the lead over {basis}.{seed}")
}

fn print_table(table: &Table) -> Result {
    let title = table.size.map_or("All sizes".into(), |size| format!("{size}x{size}"));
    say!("{BOLD}{title}{BOLD:#}: {}, {} distinct", counted(table.games, "game"), table.distinct_games)?;
    let header = [
        "Agent",
        "Won",
        "Drawn",
        "Lost",
        "Score",
        "Discs",
        "Elo (95% interval)",
        "Time/move",
        "Forfeits",
        "Distinct",
    ];
    say!("{}", columns(header, table.rows.iter().map(cells)))
}

fn cells(row: &Row) -> [String; 10] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let each_move = Duration::try_from_secs_f64(row.seconds / row.moves as f64).ok();
    [
        row.agent.clone(),
        row.wins.to_string(),
        row.draws.to_string(),
        row.losses.to_string(),
        or_dash((row.games > 0).then(|| format!("{:.1}%", 100.0 * row.score))),
        or_dash(row.margin.map(|margin| format!("{margin:+.1}"))),
        row.rating.to_string(),
        or_dash(each_move.map(|time| format!("{time:.*?}", usize::from(time.as_nanos() >= 1000)))),
        row.forfeits.to_string(),
        row.distinct_games.to_string(),
    ]
}

fn sprt_sentence(state: &SprtState) -> String {
    let Sprt { elo0, elo1, .. } = state.test;
    let answer = match state.accepted {
        Some(Hypothesis::H1) => format!("H1 accepted. The first agent's lead is more than {elo0} Elo"),
        Some(Hypothesis::H0) => format!("H0 accepted. The first agent's lead is less than {elo1} Elo"),
        None => format!("no answer yet between {elo0} and {elo1} Elo"),
    };
    format!("SPRT: {answer} (LLR {:+.2}, bounds ±{:.2}).", state.llr, Sprt::BOUND)
}
