//! Printing that never panics, and drops colours where they are not wanted.

use std::fmt::Arguments;
use std::io::Write;
use std::path::Path;

use super::{Error, Result};

/// Prints a line on stdout, and returns a [`Result`].
macro_rules! say {
    () => { $crate::cli::write_stdout(format_args!("\n")) };
    ($($text:tt)*) => { $crate::cli::write_stdout(format_args!("{}\n", format_args!($($text)*))) };
}

/// Prints a line on stderr. If that fails there is nowhere left to say so.
macro_rules! note {
    ($($text:tt)*) => {{
        let _ = std::io::Write::write_all(&mut anstream::stderr(), (format!($($text)*) + "\n").as_bytes());
    }};
}

pub(crate) use {note, say};

pub(crate) fn write_stdout(text: Arguments<'_>) -> Result {
    let mut stdout = anstream::stdout().lock();
    let outcome = stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush());
    outcome.map_err(|error| Error::writing(Path::new("the output"), error))
}

pub(crate) fn say_json(value: &impl serde::Serialize) -> Result {
    say!("{}", serde_json::to_string_pretty(value).map_err(Error::failed)?)
}
