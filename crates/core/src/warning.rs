use std::fmt;
use std::path::PathBuf;

use reversi_engine::Size;
use reversi_engine::words::counted;
use reversi_jobs::SetAside;

use crate::Error;

/// Something that a user should hear of, though the job went on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Warning {
    /// A folder of plugins has other entries too, with these names.
    NotPlugins(PathBuf, Vec<String>),
    /// One of many games or plugins is left out, for this reason.
    LeftOut(Error),
    /// The files of a report have too many players, so it compares Black with White. The text has the limit.
    ComparesColours(String),
    /// This many games are left out, since only one size was asked for.
    OtherBoards(u64, Size),
    /// Something in a game or a figure is doubtful, as the text says.
    Doubtful(String),
    /// Stored games were set aside, or the machine's limits slow the games down, as the text says.
    Games(String),
    /// Files that were in a job's way have been moved, and not replaced.
    SetAside(SetAside),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::NotPlugins(folder, names) => {
                write!(
                    f,
                    "in {}, these are no plugins and do not play: {}",
                    folder.display(),
                    names.join(", ")
                )
            }
            Warning::OtherBoards(games, size) => {
                write!(f, "left out {} on other boards than {size}x{size}", counted(*games, "game"))
            }
            Warning::Doubtful(text) | Warning::Games(text) => f.write_str(text),
            Warning::SetAside(files) => files.fmt(f),
            Warning::LeftOut(error) => error.fmt(f),
            Warning::ComparesColours(why) => write!(f, "{why}, so the report compares Black with White"),
        }
    }
}
