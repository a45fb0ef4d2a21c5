use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

/// A hidden file that takes another's place once it is whole. It is removed if it is dropped before that.
#[derive(Debug)]
pub struct Draft {
    /// Until it is closed.
    file: Option<File>,
    path: TempPath,
}

impl Draft {
    pub(crate) fn new_in(folder: &Path) -> io::Result<Draft> {
        // Left to itself, tempfile would make a file that only its owner can read.
        let create = |name: &Path| File::create_new(name);
        let made = tempfile::Builder::new().prefix(".reversi-").suffix(".tmp").make_in(folder, create)?;
        let (file, path) = made.into_parts();
        Ok(Draft { file: Some(file), path })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the bytes on the disk, which may find out only now that it is full.
    pub(crate) fn close(&mut self) -> io::Result<()> {
        self.file.take().map_or(Ok(()), |file| file.sync_all())
    }

    /// After a kill or a power cut, `target` is either the old file or the new.
    pub(crate) fn replace(mut self, target: &Path) -> io::Result<()> {
        // The bytes must be on the disk before the name that leads to them.
        self.close()?;
        if let Ok(old) = fs::metadata(target) {
            // Some file systems have no permissions to keep.
            let _ = fs::set_permissions(&self.path, old.permissions());
        }
        self.path.persist(target)?;
        sync_name(target);
        Ok(())
    }
}

/// Puts a new name on the disk. Windows cannot open a folder, and has no need.
pub(crate) fn sync_name(path: &Path) {
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
