use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use super::reader::Reader;
use super::{Folder, GAMES};
use crate::{PlayedGame, TournamentError};

/// `games.jsonl`, open for more games.
pub(crate) struct Journal {
    file: File,
    path: PathBuf,
    _folder: Folder,
}

impl Journal {
    /// Brings the folder up to its new manifest, and shows `kept` every game that stays. The games of a changed agent
    /// go, and so does a last line that was only half written.
    ///
    /// They go before the manifest is replaced. A kill in between thus leaves the old tournament with some games to
    /// play again, and never the old agent's games under the new one's record.
    pub(crate) fn open(folder: Folder, mut kept: impl FnMut(PlayedGame)) -> Result<Journal, TournamentError> {
        let (path, changed) = (folder.path.join(GAMES), folder.changed_agents());
        let (mut whole, mut lacks_line_feed) = (0, false);
        if let Some(stored) = folder.stored.as_ref().filter(|_| path.exists()) {
            if !changed.is_empty() {
                folder.replace(GAMES, |write| {
                    let mut reader = Reader::open(&path)?;
                    while let Some(game) = reader.next_game(stored)? {
                        if !game.seats.iter().any(|seat| changed.contains(seat)) {
                            write(&reader.line)?;
                        }
                    }
                    Ok(())
                })?;
            }
            let mut reader = Reader::open(&path)?;
            while let Some(game) = reader.next_game(stored)? {
                kept(game);
            }
            (whole, lacks_line_feed) = (reader.whole, reader.lacks_line_feed);
        }
        folder.save_manifest()?;
        let mend = || {
            let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
            file.set_len(whole)?;
            file.seek(io::SeekFrom::End(0))?;
            file.write_all(if lacks_line_feed { b"\n" } else { b"" }).map(|()| file)
        };
        let file = mend().map_err(TournamentError::io("write", &path))?;
        Ok(Journal { file, path, _folder: folder })
    }

    /// Nothing is buffered, so a kill loses at most the line that is being written.
    pub(crate) fn append(&mut self, lines: &[u8]) -> Result<(), TournamentError> {
        self.file.write_all(lines).map_err(TournamentError::io("write", &self.path))
    }
}
