//! Numbers as they stand in sentences and tables.

pub(crate) use reversi_arena::percent;

/// `12,345`.
pub(crate) fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// `1 game` or `2,000 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    reversi_engine::words::counted(grouped(count), noun)
}

/// `+2.5` or `−2.5`, with a true minus sign. What rounds to zero has no sign.
pub fn signed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    match () {
        () if digits.bytes().all(|byte| matches!(byte, b'0' | b'.')) => digits,
        () if value < 0.0 => format!("−{digits}"),
        () => format!("+{digits}"),
    }
}

/// `a`, `a and b` or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `中 (U+4E2D) and 文 (U+6587)`, with at most three by name. Nothing if there are none.
pub(crate) fn characters(all: std::collections::BTreeSet<char>) -> Option<String> {
    let named = all.iter().take(3).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
    let more = (all.len() > 3).then(|| format!("{} more", all.len() - 3));
    (!all.is_empty()).then(|| listed(named.chain(more)))
}

/// `8x8`.
pub fn board(size: reversi_engine::Size) -> String {
    format!("{size}x{size}")
}

/// `1.25 ms`, with three digits.
pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1e-9, "ns"));
    let decimals = usize::from(seconds < 10.0 * unit) + usize::from(seconds < 100.0 * unit);
    format!("{:.decimals$} {name}", seconds / unit)
}
