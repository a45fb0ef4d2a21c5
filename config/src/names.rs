use reversi_engine::words::{self, plain_name};

/// Whether two names are the same but for case, and for `_` in place of `-`.
pub fn same_name(a: &str, b: &str) -> bool {
    words::same_name(a, b)
}

/// The candidate that `word` is most likely a slip or an abbreviation for.
pub(crate) fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let word: String = plain_name(word).chars().take(100).collect();
    let likeness = |candidate: &str| {
        let candidate = plain_name(candidate);
        let is_part = word.len() >= 3 && (candidate.contains(&word) || word.starts_with(&candidate));
        strsim::normalized_damerau_levenshtein(&word, &candidate) + if is_part { 0.5 } else { 0.0 }
    };
    let scored = candidates.iter().rev().map(|&candidate| (likeness(candidate), candidate));
    scored
        .filter(|&(score, _)| score >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
