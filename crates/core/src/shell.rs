//! Commands that we suggest, for the user's shell.

/// Text as one word of a command, for the shells of the system that we run on.
pub fn shell_word(text: &str) -> String {
    if cfg!(windows) { windows_word(text) } else { posix_word(text) }
}

fn is_made_of(text: &str, signs: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
}

fn posix_word(text: &str) -> String {
    if is_made_of(text, "-_./:=,+") { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// PowerShell takes all of these for single quotes.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// For PowerShell, and for cmd too wherever one spelling suits both.
fn windows_word(text: &str) -> String {
    // PowerShell cuts a bare word that starts with a hyphen at its first dot or colon.
    let is_flag_like = text.starts_with('-') && text.contains(['.', ':']);
    if is_made_of(text, r"-_./:=,+\") && !is_flag_like && !text.starts_with(',') && !text.ends_with(',') {
        return text.to_owned();
    }
    // Before a closing quote, a program reads a backslash as an escape. A folder needs none at its end.
    let text = text.trim_end_matches('\\');
    // Within double quotes PowerShell still expands $ and `, and ends the word at a curly quote.
    if !text.contains(['$', '`', '"', '“', '”', '„']) {
        return format!("\"{text}\"");
    }
    let doubled =
        text.chars().flat_map(|c| std::iter::repeat_n(c, if SINGLE_QUOTES.contains(&c) { 2 } else { 1 }));
    format!("'{}'", String::from_iter(doubled))
}

#[cfg(test)]
mod tests {
    use super::{posix_word, windows_word};

    #[test]
    fn a_word_stays_one_word_in_each_shell() {
        for (text, posix, windows) in [
            ("minimax:depth=2,eval=discs", "minimax:depth=2,eval=discs", "minimax:depth=2,eval=discs"),
            (r"C:\agents\mine", r"'C:\agents\mine'", r"C:\agents\mine"),
            (r".\my agent\", r"'.\my agent\'", r#"".\my agent""#),
            ("--OX X", "'--OX X'", r#""--OX X""#),
            ("-a.txt", "-a.txt", r#""-a.txt""#),
            ("a&b;c", "'a&b;c'", r#""a&b;c""#),
            ("$Zoë's", r"'$Zoë'\''s'", "'$Zoë''s'"),
            ("$’", "'$’'", "'$’’'"),
        ] {
            assert_eq!((&*posix_word(text), &*windows_word(text)), (posix, windows));
        }
    }
}
