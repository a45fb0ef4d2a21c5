//! From a copy of a submission to an agent that can be loaded.

use std::fs;
use std::path::Path;
use std::time::Duration;

use reversi_host::{BuildErrorKind, BuildOptions, Host, Plugin, Sandbox, SharedSdks};

use super::folder::remove_folder;
use crate::submission::{Code, Refusal, Submission, copy_folder, extension};
use reversi_core::{Error, Result};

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
    sdks: SharedSdks,
}

impl<'a> Builder<'a> {
    pub(super) fn new(host: &'a Host, sandbox: Option<&'a Sandbox>, time: Duration) -> Builder<'a> {
        Builder { host, sandbox, time, sdks: SharedSdks::new(std::env::temp_dir()) }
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
            // What was built on another machine is not used.
            let is_built = |file: &&Path| ["so", "dll", "dylib", "o", "obj"].contains(&&*extension(file));
            let mut built = submission.files().filter(is_built);
            built
                .try_for_each(|file| fs::remove_file(root.join(file)))
                .map_err(Error::system("copy a submission"))?;
            let mut plugin = Plugin::new(project);
            if let Some(sandbox) = self.sandbox {
                plugin = plugin.with_sandbox(sandbox.clone().reading(root));
            }
            let options = BuildOptions::default().with_time(self.time).with_shared_sdks(&self.sdks);
            if let Err(error) = plugin.build(self.host, &options) {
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
        match copy_folder(root, home, |path| path.ends_with("target")) {
            Ok(_) => Ok(Ok(())),
            Err(Refusal::Machine(error)) => Err(error),
            Err(Refusal::Unfit(why)) => {
                let summary = format!("what it made cannot be kept: {why}");
                Ok(Err(Unbuilt { summary, output: String::new(), needs_teacher: false }))
            }
        }
    }
}
