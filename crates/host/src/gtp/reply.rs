use std::io::{self, BufRead};

use crate::lines::{LONGEST_LINE, expect_line};

/// The text after `=`, or as an error the text after `?`.
pub(crate) type Reply = Result<String, String>;

/// Reads one reply. Lines before it, such as a banner or a search log, go to `overhear`.
pub(crate) fn read_reply<R: BufRead>(input: &mut R, overhear: impl Fn(&mut R, &str)) -> io::Result<Reply> {
    let (success, mut text) = loop {
        let line = expect_line(input)?;
        match opening(&line) {
            Some((success, text)) => break (success, text.to_owned()),
            None if line.is_empty() => {}
            None => overhear(input, &line),
        }
    };
    loop {
        let line = expect_line(input)?;
        if line.is_empty() {
            let text = text.trim().to_owned();
            return Ok(if success { Ok(text) } else { Err(text) });
        }
        if text.len() + line.len() >= LONGEST_LINE {
            let message = format!("a reply is longer than {} KiB", LONGEST_LINE / 1024);
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        text.extend(["\n", &line]);
    }
}

/// A rule of equals signs in a banner is not a reply.
fn opening(line: &str) -> Option<(bool, &str)> {
    let rest = line.strip_prefix(['=', '?']).filter(|rest| !rest.starts_with(['=', '?']))?;
    Some((line.starts_with('='), rest.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start()))
}
