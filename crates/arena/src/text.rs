//! Standings for a terminal.

use std::fmt;
use std::time::Duration;

use reversi_engine::words::counted;

use crate::columns::columns_within;
use crate::{Hypothesis, Row, Sprt, SprtState, Standings, Table, percent};

/// That of the usual terminal.
const WIDTH: usize = 80;
const COLUMNS: usize = 8;

/// The tables, the verdict and the notes. `{:#}` makes the titles and the verdict bold on a terminal.
impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sizes.iter().try_for_each(|table| write_table(f, table))?;
        if self.sizes.len() > 1 {
            write_table(f, &self.overall)?;
        }
        writeln!(f, "{}", bold(f, &self.overall.verdict))?;
        if let Some(state) = &self.sprt {
            writeln!(f, "{}", sprt_sentence(state))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        let basis = self.overall.elo_basis();
        let seed = self.seed.map(|seed| format!(" The seed is {seed}.")).unwrap_or_default();
        write!(f, "Elo is the lead over {basis}.{seed}")
    }
}

fn bold(f: &fmt::Formatter<'_>, text: &str) -> String {
    if f.alternate() { format!("\x1b[1m{text}\x1b[0m") } else { text.to_owned() }
}

fn write_table(f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
    let title = bold(f, &table.size.map_or("All sizes".into(), |size| format!("{size}x{size}")));
    writeln!(f, "{title}: {}, {} distinct", counted(table.games, "game"), table.distinct_games)?;
    let header = ["Agent", "Won", "Drawn", "Lost", "Score", "Discs", "Elo (95% interval)", "Time/move"];
    writeln!(f, "{}", columns_within(WIDTH, header, table.rows.iter().map(cells)))
}

fn cells(row: &Row) -> [String; COLUMNS] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let each_move = Duration::try_from_secs_f64(row.seconds / row.moves as f64).ok();
    [
        row.agent.clone(),
        row.wins.to_string(),
        row.draws.to_string(),
        row.losses.to_string(),
        or_dash((row.games > 0).then(|| percent(row.score))),
        or_dash(row.margin.map(|margin| format!("{margin:+.1}"))),
        row.rating.to_string(),
        or_dash(each_move.map(|time| format!("{time:.*?}", usize::from(time.as_nanos() >= 1000)))),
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
