//! Rust: with the folder's Cargo.toml, or with one that we write for source that has none.

use std::collections::HashMap;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use reversi_jobs::sha256_of;
use tempfile::TempDir;

use super::stamp::prerequisites;
use super::{
    Build, BuildError, Built, Project, Step, files_in, files_under, library_in, made_no_library, tools,
};
use crate::Language;
use crate::game::Game;
use crate::language::{CARGO_MANIFEST, has_extension};

/// The name of the empty plugin whose build compiles an SDK. Cargo would take a namesake for built already.
const EMPTY: &str = "only_the_sdk_of_reversi_lab";

pub(crate) fn build(build: &Build<'_>) -> Result<Built, BuildError> {
    let (project, cargo) = (build.project, tools::rust("cargo")?);
    let top = if project.has("Cargo.toml") { project.folder.clone() } else { write_manifest(build)? };
    if !top.join("sdk").exists() && build.read(&top.join("Cargo.toml")).contains("\"sdk/plugin\"") {
        for (path, text) in Language::Rust.sdk(Game::Mastermind) {
            build.write(&top.join(path), text.as_bytes())?;
        }
    }
    let release = top.join("target/release");
    if build.has_backdated_change() {
        build.remove(&release.join(".fingerprint"))?;
    }
    // Cargo puts back the library that is current, and not one that the plugin had under another name.
    let mut libraries = files_in(&release).filter(|file| has_extension(file, &[DLL_EXTENSION]));
    libraries.try_for_each(|file| build.remove(&file))?;
    if let Some(sdks) = build.options.sdks.filter(|_| top.join("target").symlink_metadata().is_err()) {
        sdks.lend(build, &top);
    }
    let printed = build.run(&step(build, &top, &cargo))?;
    let product = match library_in(&top, |file| file.starts_with(&release)) {
        Ok(Some(library)) => library,
        other => return Err(made_no_library(other.err())),
    };
    // The list has the files of `include_bytes!` and of other local crates too.
    let listed =
        prerequisites(&build.read(&product.with_extension("d"))).into_iter().map(|path| top.join(path));
    Ok(Built { inputs: listed.chain([top.join("Cargo.lock")]).collect(), product, printed })
}

fn step(build: &Build<'_>, top: &Path, cargo: &Path) -> Step {
    // The library must be where it is looked for, whatever CARGO_TARGET_DIR says.
    let step = Step::new(top, cargo, ["build", "--release", "--target-dir", "target"]);
    // A shared SDK serves only builds with its own settings, and nothing is built twice there.
    let settings = [("CARGO_PROFILE_RELEASE_LTO", "false"), ("CARGO_PROFILE_RELEASE_INCREMENTAL", "false")];
    step.with_variables(settings.into_iter().filter(|_| build.options.sdks.is_some()))
}

/// Makes a project in the hidden folder around a source file, and returns that folder.
fn write_manifest(build: &Build<'_>) -> Result<PathBuf, BuildError> {
    let (project, top) = (build.project, build.project.state());
    let source =
        project.sources().into_iter().min_by_key(|file| !file.ends_with("lib.rs")).unwrap_or_default();
    // A debug string is a TOML string, but for control characters.
    let lib = format!("[lib]\npath = {:?}", Path::new("../..").join(source));
    build.write(
        &top.join("Cargo.toml"),
        Language::fill(CARGO_MANIFEST, "lone").replace("[lib]", &lib).as_bytes(),
    )?;
    Ok(top)
}

/// Each Rust SDK, compiled once for all the plugins that have the same one, as those of a class do.
#[derive(Debug)]
pub struct SharedSdks {
    temporary: PathBuf,
    /// By the list of an SDK's files with their hashes.
    compiled: Mutex<HashMap<String, Arc<OnceLock<Option<TempDir>>>>>,
}

impl SharedSdks {
    /// They are kept in folders of their own inside `temporary`, until this is dropped.
    pub fn new(temporary: impl Into<PathBuf>) -> SharedSdks {
        SharedSdks { temporary: temporary.into(), compiled: Mutex::default() }
    }

    /// Gives the project at `top` a `target` in which its SDK is compiled. It is a copy, and no plugin's own code has
    /// had a part in it, so nobody can spoil another's build. If anything fails, Cargo compiles the SDK itself.
    fn lend(&self, build: &Build<'_>, top: &Path) -> Option<()> {
        let sdk = top.join("sdk");
        build.check_path(&sdk).ok()?;
        let line = |file: &PathBuf| {
            Some(format!("{} {:?}\n", sha256_of(fs::File::open(file).ok()?).ok()?, file.strip_prefix(&sdk)))
        };
        let listing =
            files_under(&sdk, &|path| !path.is_symlink()).iter().map(line).collect::<Option<String>>()?;
        let slot = Arc::clone(
            self.compiled.lock().unwrap_or_else(PoisonError::into_inner).entry(listing).or_default(),
        );
        let compiled = slot.get_or_init(|| self.compile(build, &sdk)).as_ref()?;
        copy(&compiled.path().join("target"), &top.join("target"), SystemTime::now()).ok()
    }

    fn compile(&self, build: &Build<'_>, sdk: &Path) -> Option<TempDir> {
        let folder = tempfile::Builder::new().prefix("reversi-sdk-").tempdir_in(&self.temporary).ok()?;
        let project =
            &Project { folder: super::whole_path(folder.path()), lone: None, ..build.project.clone() };
        let (build, top) = (Build { project, ..*build }, &project.folder);
        copy(sdk, &top.join("sdk"), SystemTime::now()).ok()?;
        build.write(&top.join("Cargo.toml"), Language::fill(CARGO_MANIFEST, EMPTY).as_bytes()).ok()?;
        build.write(&top.join(Language::Rust.source_file()), b"").ok()?;
        build.run(&step(&build, top, Path::new("cargo"))).ok()?;
        // The empty library must not be taken for the plugin's.
        build.remove(&library_in(top, |_| true).ok()??).ok()?;
        Some(folder)
    }
}

/// Copies files and folders, but no link, and gives all one date: Cargo rebuilds what is older than its sources.
fn copy(from: &Path, to: &Path, date: SystemTime) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            copy(&entry.path(), &target, date)?;
        } else if kind.is_file() {
            let mut file = fs::File::create_new(target)?;
            io::copy(&mut fs::File::open(entry.path())?, &mut file)?;
            file.set_modified(date)?;
        }
    }
    Ok(())
}
