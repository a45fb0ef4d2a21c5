//! Short names for charts, which keep the part that tells an agent from its relatives.

const SEPARATORS: [char; 6] = ['-', '_', ' ', '/', ':', ','];

/// Names that start with the same this many characters are relatives. So many are also too few to leave out.
const STEM: usize = 8;

/// Whether a chart may have to cut `name`.
pub(super) fn is_long(name: &str) -> bool {
    name.chars().count() > 24
}

/// The names, with `…` for the start and the end that long relatives share.
pub(crate) fn shortened(names: &[&str]) -> Vec<String> {
    let letters: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
    let shorten = |name: &Vec<char>| {
        let family: Vec<&Vec<char>> =
            letters.iter().filter(|other| other.iter().take(STEM).eq(name.iter().take(STEM))).collect();
        let text = |part: &[char]| part.iter().collect::<String>();
        if family.len() == 1 || !family.iter().any(|other| is_long(&text(other))) {
            return text(name);
        }
        // At least one character of the shortest is left.
        let most = family.iter().map(|other| other.len() - 1).fold(usize::MAX, usize::min);
        let start = shared(family.iter().map(|other| other.iter().take(most)));
        let end = shared(family.iter().map(|other| other.iter().rev().take(most - start)));
        // Among other families, the stem says which this is.
        let stem = if family.len() == letters.len() { 0 } else { STEM };
        let (from, head) =
            if start > stem + STEM { (start, text(&name[..stem]) + "…") } else { (0, String::new()) };
        let (to, tail) = if end > STEM { (name.len() - end, "…") } else { (name.len(), "") };
        head + &text(&name[from..to]) + tail
    };
    letters.iter().map(shorten).collect()
}

/// How many first characters all of `names` share, less the word in which they part, or its last few letters.
fn shared<'a>(mut names: impl Iterator<Item = impl Iterator<Item = &'a char>>) -> usize {
    let mut common: Vec<&char> = names.next().into_iter().flatten().collect();
    for name in names {
        common.truncate(name.zip(&common).take_while(|(own, other)| own == *other).count());
    }
    common.len() - common.iter().rev().take(STEM).take_while(|c| !SEPARATORS.contains(c)).count()
}

#[cfg(test)]
mod tests {
    use super::shortened;

    #[test]
    fn what_differs_is_kept() {
        let pair = [
            "team-seven-submission-alpha-with-opening-book",
            "team-seven-submission-omega-with-opening-book",
        ];
        assert_eq!(shortened(&pair), ["…alpha…", "…omega…"]);
        assert_eq!(
            shortened(&[pair[0], pair[1], "random"]),
            ["team-sev…alpha…", "team-sev…omega…", "random"]
        );
        let short = ["minimax:depth=1", "minimax:depth=2", ""];
        assert_eq!(shortened(&short), short);
        let unbroken = ["a", "b"].map(|middle| format!("{0}{middle}{0}", "é".repeat(30)));
        assert_eq!(shortened(&[&unbroken[0], &unbroken[1]])[0], "…ééééééééaéééééééé…");
    }
}
