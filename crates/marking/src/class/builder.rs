//! From a copy of a submission to an agent that can be loaded.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use reversi_host::{Build, BuildError, BuildErrorKind, Host, Language, Sandbox};
use tempfile::TempDir;

use super::folder::remove_folder;
use crate::submission::{Code, Refusal, Submission, copy_folder, extension, is_litter, private_folder};
use reversi_core::{Error, Result};

/// The name of a project that we make around a student's file.
const HANDED_IN: &str = "handed_in";
/// That of the empty one whose build compiles an SDK. Cargo would take a namesake for built already.
const EMPTY: &str = "only_the_sdk_of_reversi_lab";
const LIBRARIES: [&str; 3] = ["so", "dll", "dylib"];

/// Why an agent was not built.
pub(super) struct Unbuilt {
    pub(super) summary: String,
    pub(super) output: String,
    /// Whether the teacher can mend the cause, by installing something.
    pub(super) needs_teacher: bool,
}

pub(super) struct Builder<'a> {
    host: &'a Host,
    sandbox: Option<&'a Sandbox>,
    time: Duration,
    /// Each Rust SDK, compiled once for all who handed in the same one, by its digest.
    sdks: Mutex<HashMap<String, Arc<OnceLock<Option<Compiled>>>>>,
}

/// A temporary folder, and Cargo's `target` in it.
type Compiled = (TempDir, PathBuf);

impl<'a> Builder<'a> {
    pub(super) fn new(host: &'a Host, sandbox: Option<&'a Sandbox>, time: Duration) -> Builder<'a> {
        Builder { host, sandbox, time, sdks: Mutex::default() }
    }

    /// Builds in the submission's copy, and keeps the outcome in `home`.
    pub(super) fn build(
        &self,
        submission: &Submission,
        code: &Code,
        home: &Path,
    ) -> Result<Result<(), Unbuilt>> {
        let (root, project) = (&submission.root, submission.root.join(code.plugin()));
        if !matches!(code, Code::Ready(_)) {
            complete(submission, code).map_err(Error::system("copy a submission"))?;
            if matches!(code, Code::Cargo(_) | Code::RustFile(_)) {
                self.lend_sdk(submission, code.plugin());
            }
            if let Err(error) = self.run(&project, root) {
                let output = super::without_folder(error.output(), root);
                let needs_teacher = error.kind() == BuildErrorKind::NoTool || output.contains("offline");
                return Ok(Err(Unbuilt {
                    summary: super::without_folder(&error.to_string(), root),
                    output,
                    needs_teacher,
                }));
            }
        }
        remove_folder(home)?;
        // The build may have left links and pipes, which this copy passes over.
        match copy_folder(root, home, is_by_product) {
            Ok(_) => Ok(Ok(())),
            Err(Refusal::Machine(error)) => Err(error),
            Err(Refusal::Unfit(why)) => {
                let summary = format!("what it made cannot be kept: {why}");
                Ok(Err(Unbuilt { summary, output: String::new(), needs_teacher: false }))
            }
        }
    }

    fn run(&self, project: &Path, root: &Path) -> Result<(), BuildError> {
        let Some(build) = Build::of(project)? else { return Ok(()) };
        // Link-time optimisation would compile the SDK again for each student, which is most of a build.
        let build = build.with_variable("CARGO_PROFILE_RELEASE_LTO", "false");
        build.run(self.host, self.time, self.sandbox.map(|sandbox| (sandbox, root)))
    }

    /// Gives a Rust project a `target` in which its SDK is compiled. It is a copy, and no student's own code has
    /// had a part in it, so nobody can spoil another's build. If anything fails, Cargo compiles the SDK itself.
    fn lend_sdk(&self, submission: &Submission, project: &Path) -> Option<()> {
        let digest = submission.digest_within(&project.join("sdk"));
        let slot =
            Arc::clone(self.sdks.lock().unwrap_or_else(PoisonError::into_inner).entry(digest).or_default());
        let project = submission.root.join(project);
        let (_, compiled) = slot.get_or_init(|| self.compile_sdk(&project.join("sdk"))).as_ref()?;
        let (target, now) = (project.join("target"), SystemTime::now());
        // Cargo rebuilds whatever is older than what it was made from.
        let touch = |file| File::options().write(true).open(target.join(file))?.set_modified(now);
        copy_folder(compiled, &target, |_| false).ok()?.into_iter().try_for_each(touch).ok()
    }

    fn compile_sdk(&self, sdk: &Path) -> Option<Compiled> {
        let (top, project) = private_folder(&std::env::temp_dir()).ok()?;
        copy_folder(sdk, &project.join("sdk"), is_litter).ok()?;
        add_from_scaffold(Language::Rust, EMPTY, &project, |file| file == "Cargo.toml").ok()?;
        write_new(&project.join(Language::Rust.source_file()), b"").ok()?;
        self.run(&project, &project).ok()?;
        let target = project.join("target");
        // Its build could have made this a link to what it may not read.
        if target.is_symlink() {
            return None;
        }
        // The empty library must not be taken for the student's.
        let library = format!("{}{EMPTY}{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
        let kept = top.path().join("kept");
        copy_folder(&target, &kept, |_| false).ok()?;
        fs::remove_file(kept.join("release").join(library)).ok()?;
        Some((top, kept))
    }
}

/// Adds the parts of the scaffold that the student has left out, and removes what was built on another machine.
fn complete(submission: &Submission, code: &Code) -> io::Result<()> {
    let project = submission.root.join(code.plugin());
    let is_built = |file: &&Path| [&LIBRARIES[..], &["o", "obj"]].concat().contains(&&*extension(file));
    submission.files().filter(is_built).try_for_each(|file| fs::remove_file(submission.root.join(file)))?;
    if let Code::RustFile(file) = code {
        write_new(&project.join(Language::Rust.source_file()), &fs::read(submission.root.join(file))?)?;
    }
    let lacks_sdk = !project.join("sdk").exists();
    match code {
        Code::Native(_) => {
            add_from_scaffold(Language::Cpp, HANDED_IN, &project, |file| file.starts_with("reversi_plugin."))
        }
        _ => add_from_scaffold(Language::Rust, HANDED_IN, &project, |file| {
            file == "Cargo.toml" || lacks_sdk && file.starts_with("sdk/")
        }),
    }
}

fn add_from_scaffold(
    language: Language,
    name: &str,
    folder: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> io::Result<()> {
    let files = language.scaffold(name).map_err(io::Error::other)?;
    let mut wanted = files.iter().filter(|(file, _)| is_wanted(file));
    wanted.try_for_each(|(file, text)| write_new(&folder.join(file), text.as_bytes()))
}

/// Writes a file unless something is in its way.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.exists() || path.ancestors().any(Path::is_file) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// Of Cargo's `target`, only the library is kept.
fn is_by_product(path: &Path) -> bool {
    let mut parts = path.iter().skip_while(|part| *part != "target").skip(1);
    match (parts.next(), parts.next()) {
        (None, _) => is_litter(path) && !path.ends_with("target"),
        (Some(profile), None) => profile != "release",
        (Some(_), Some(_)) => !LIBRARIES.contains(&&*extension(path)),
    }
}
