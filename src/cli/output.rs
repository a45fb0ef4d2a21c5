//! Printing that never panics, drops colours where they are not wanted, and lets no name steer the terminal.

use std::fmt::Arguments;
use std::io::Write;
use std::path::Path;

use reversi_engine::words::{printable, printable_lines};

use super::{Error, Result};

/// Prints a line on stdout, and returns a [`Result`]. If nobody is reading any more, that ends the command quietly.
macro_rules! say {
    () => { $crate::cli::write_stdout(format_args!("\n")) };
    ($($text:tt)*) => { $crate::cli::write_stdout(format_args!("{}\n", format_args!($($text)*))) };
}

/// As [`say`], for a command whose real product is a file or its exit status. It goes on whoever is listening.
macro_rules! remark {
    ($($text:tt)*) => { $crate::cli::unheard($crate::cli::say!($($text)*)) };
}

/// Prints a line of plain text on stderr. If that fails there is nowhere left to say so.
macro_rules! note {
    ($($text:tt)*) => {
        $crate::cli::write_stderr(&reversi_engine::words::printable_lines(&format!($($text)*)))
    };
}

pub(crate) use {note, remark, say};

/// A file's name for [`say`], which would let a colour in it through.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

/// Takes a closed pipe for a success.
pub(crate) fn unheard(printed: Result) -> Result {
    if matches!(printed, Err(Error::PipeClosed)) { Ok(()) } else { printed }
}

/// `text` may have colours.
pub(crate) fn write_stderr(text: &str) {
    let _ = anstream::stderr().write_all((only_colours(text) + "\n").as_bytes());
}

pub(crate) fn write_stdout(text: Arguments<'_>) -> Result {
    write_all(&mut anstream::stdout().lock(), &only_colours(&text.to_string()))
}

pub(crate) fn say_json(value: &impl serde::Serialize) -> Result {
    let text = serde_json::to_string_pretty(value).map_err(Error::failed)?;
    write_all(&mut std::io::stdout().lock(), &(text + "\n"))
}

fn write_all(stdout: &mut impl Write, text: &str) -> Result {
    let outcome = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    outcome.map_err(|error| Error::writing(Path::new("the output"), error))
}

/// Spells out every control character but those of a colour or a style, which are the only ones that we write.
fn only_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = printable_lines(pieces.next().unwrap_or_default());
    pieces.fold(first, |text, piece| {
        let is_colour = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').starts_with('m');
        text + if is_colour { "\x1b[" } else { "\\u{1b}[" } + &printable_lines(piece)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_colours_reach_the_terminal() {
        let shown = super::only_colours("\x1b[1;31mred\x1b[0m\t\x1b[2J\x1b]0;title\x07\rx\n");
        assert_eq!(shown, "\x1b[1;31mred\x1b[0m\t\\u{1b}[2J\\u{1b}]0;title\\u{7}\\rx\n");
    }
}
