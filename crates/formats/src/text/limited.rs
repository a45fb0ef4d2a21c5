use std::fs::File;
use std::io::{self, Read, Take};
use std::path::Path;

use crate::ReadError;

/// Opens a file, unless it is known to be larger than `limit`. Pipes and devices report no length.
pub(crate) fn open(path: &Path, limit: u64) -> Result<File, ReadError> {
    if path.is_dir() {
        return Err(ReadError::Unsuitable("this is a folder, not a file".into()));
    }
    let file = File::open(path)?;
    if file.metadata()?.len() > limit { Err(ReadError::Unsuitable(too_large(limit))) } else { Ok(file) }
}

/// A stream that fails past its limit, where [`Take`] would end as if nothing were missing.
#[derive(Debug)]
pub(crate) struct Limited<R>(Take<R>, u64);

impl<R: Read> Limited<R> {
    pub(crate) fn new(input: R, limit: u64) -> Limited<R> {
        Limited(input.take(limit.saturating_add(1)), limit)
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 { Err(io::Error::other(too_large(self.1))) } else { self.0.read(buffer) }
    }
}

fn too_large(limit: u64) -> String {
    let unit = [(30, "GiB"), (20, "MiB")].into_iter().find(|(bits, _)| limit.is_multiple_of(1 << bits));
    let (bits, unit) = unit.unwrap_or((0, "bytes"));
    format!("the file is larger than the limit of {} {unit}", limit >> bits)
}
