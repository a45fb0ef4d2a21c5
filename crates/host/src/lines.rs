//! Text from other programs: read with a limit, and shown without harm.

use std::io::{self, BufRead, Read};

/// The longest line of any text protocol. A whole 16x16 game in GGF takes a fifth of it.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// The next line without the white space around it, or `None` at the end of the input.
///
/// A line over the limit is an error of the kind `InvalidData`, and the rest of it is left unread.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > LONGEST_LINE && !line.ends_with(b"\n") {
        let message = format!("a line is longer than {} KiB", LONGEST_LINE / 1024);
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    let text = String::from_utf8_lossy(&line);
    Ok(Some(text.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// The next line of a program that owes one.
pub(crate) fn expect_line(input: &mut impl BufRead) -> io::Result<String> {
    read_line(input)?.ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}

/// At most `most` characters of `text`, with nothing that would break the line or steer a terminal.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let mut shown = text.chars().map(|c| if c == '\t' { ' ' } else { c }).filter(|c| !c.is_control());
    let mut excerpt: String = shown.by_ref().take(most).collect();
    if shown.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}

/// An agent's message, which may have a few lines, made as harmless as an [`excerpt`].
pub(crate) fn paragraph(text: &str) -> String {
    let lines: Vec<String> = text.lines().take(20).map(|line| excerpt(line, 500)).collect();
    lines.join("\n").trim_end().to_owned()
}

/// The next command for a server, or `None` at the end. One over the limit is skipped whole, and is an inner error.
pub(crate) fn read_command(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    match read_line(input) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            input.skip_until(b'\n').map(|_| Some(Err(error.to_string())))
        }
        other => Ok(other?.map(Ok)),
    }
}
