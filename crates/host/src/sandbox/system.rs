//! The systems that we cannot confine a program on. No [`Sandbox`](super::Sandbox) is ever made there.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) fn probe() -> Result<(), &'static str> {
    Err("that takes Linux on x86-64 or ARM64")
}

pub(super) fn confine(_: &mut Command, _: &[PathBuf], _: &Path, _: Option<&Path>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
