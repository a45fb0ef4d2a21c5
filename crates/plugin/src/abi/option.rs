//! An option's kind as the ABI states it: a number, and a text that says what is allowed.

use std::{ops::RangeInclusive, str::FromStr};

use reversi_engine::OptionKind;

/// The fields `kind` and `allowed`.
pub fn declaration(kind: &OptionKind) -> (u32, String) {
    match kind {
        OptionKind::Integer(range) => (0, format!("{}..{}", range.start(), range.end())),
        OptionKind::Number(range) => (1, format!("{}..{}", range.start(), range.end())),
        OptionKind::Boolean => (2, String::new()),
        OptionKind::Choice(choices) => (3, choices.join("|")),
        OptionKind::Duration => (4, String::new()),
        OptionKind::Path => (5, String::new()),
        _ => (6, String::new()),
    }
}

/// The reverse of [`declaration`].
///
/// # Errors
/// What is wrong with the fields.
pub fn option_kind(kind: u32, allowed: &str) -> Result<OptionKind, String> {
    Ok(match kind {
        0 => OptionKind::Integer(range(allowed)?),
        1 => OptionKind::Number(range(allowed)?),
        2 => OptionKind::Boolean,
        3 if allowed.split('|').any(|choice| choice.trim().is_empty()) => {
            return Err(format!("allows {allowed:?}; write its choices like \"fast|slow\""));
        }
        3 => OptionKind::Choice(allowed.split('|').map(|choice| choice.trim().to_owned()).collect()),
        4 => OptionKind::Duration,
        5 => OptionKind::Path,
        6 => OptionKind::Text,
        _ => return Err(format!("has the kind {kind}; use one of the REVERSI_OPTION_ constants")),
    })
}

fn range<T: FromStr + PartialOrd>(allowed: &str) -> Result<RangeInclusive<T>, String> {
    let ends = allowed.split_once("..");
    let range = ends.and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| format!("allows {allowed:?}; write its range like \"1..60\""))
}
