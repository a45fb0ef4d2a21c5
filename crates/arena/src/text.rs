//! Standings for a terminal.

use std::fmt;
use std::time::Duration;

use reversi_engine::words::counted;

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
        let basis = if self.overall.rows.len() > 2 { "the average agent" } else { "the opponent" };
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
    let rows: Vec<_> =
        std::iter::once(header.map(String::from)).chain(table.rows.iter().map(cells)).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    // Long names first cost the columns a space each, and then get lines of their own.
    let room = |gap: usize| WIDTH.saturating_sub(widths[1..].iter().map(|width| gap + width).sum());
    let gap = if widths[0] > room(2) && (widths[0] <= room(1) || room(2) < header[0].len()) { 1 } else { 2 };
    let width = widths[0].min(room(gap));
    for [name, numbers @ ..] in &rows {
        if name.chars().count() > width {
            write!(f, "{name}\n{:width$}", "")?;
        } else {
            write!(f, "{name:width$}")?;
        }
        numbers
            .iter()
            .zip(&widths[1..])
            .try_for_each(|(text, width)| write!(f, "{text:>0$}", gap + width))?;
        writeln!(f)?;
    }
    writeln!(f)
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
