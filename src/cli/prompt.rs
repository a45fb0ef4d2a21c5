use std::fmt::Arguments;
use std::io::{self, BufRead, IsTerminal, Read};

use super::{Error, Result, say, write_stdout};

/// Nobody types this much, so a longer line comes from a file or a device that was given by mistake.
const LONGEST_LINE: u64 = 1 << 16;

/// Shows a prompt and reads a line that is not blank, trimmed. `None` is the end of the input.
pub(crate) fn ask(prompt: Arguments<'_>) -> Result<Option<String>> {
    loop {
        write_stdout(format_args!("{prompt} "))?;
        let mut bytes = Vec::new();
        let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let length = read.map_err(|error| Error::failed(format_args!("cannot read the input: {error}")))?;
        if length as u64 == LONGEST_LINE {
            say!()?;
            return Err(Error::failed(format_args!(
                "a line of input is over {LONGEST_LINE} bytes; give one answer a line"
            )));
        }
        let text = String::from_utf8_lossy(&bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        // A terminal shows what was typed. Doing the same for a pipe keeps its output readable.
        if length == 0 || !io::stdin().is_terminal() {
            say!("{}", line.chars().take(100).filter(|c| !c.is_control()).collect::<String>())?;
        }
        if length == 0 || !line.is_empty() {
            return Ok((length > 0).then(|| line.to_owned()));
        }
    }
}
