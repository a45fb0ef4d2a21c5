//! The systems that we cannot confine a program on. No [`Sandbox`](super::Sandbox) is ever made there.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct System;

#[derive(Debug)]
pub(super) enum Watched {}

impl System {
    pub(super) fn probe() -> Result<System, &'static str> {
        Err("that takes Linux on x86-64 or ARM64")
    }

    pub(super) fn confine(
        &self,
        _: &mut Command,
        _: &[PathBuf],
        _: Vec<PathBuf>,
        _: &Path,
    ) -> io::Result<Arc<Watched>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Watched {
    pub(super) fn breach(&self) -> Option<&'static str> {
        match *self {}
    }
}

pub(super) fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
