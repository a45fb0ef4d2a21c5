use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A progress bar on stderr. It shows only on a terminal, and clears itself when dropped.
#[derive(Clone)]
pub(crate) struct Progress(ProgressBar);

impl Progress {
    /// A bar for `total` things, of which `done` are done already. `unit` is what they are, in the plural.
    pub(crate) fn new(done: u64, total: u64, unit: &'static str) -> Progress {
        let template = "{bar:30} {human_pos}/{human_len} {prefix}, {eta} left {wide_msg}";
        Progress::styled(template, done, total, unit)
    }

    /// A count of things whose total is not known.
    pub(crate) fn counter(unit: &'static str) -> Progress {
        Progress::styled("{spinner} {human_pos} {prefix}", 0, 0, unit)
    }

    /// Says that a plugin is being built.
    pub(crate) fn building(name: &str) -> Progress {
        let progress = Progress::styled("{spinner} building {msg}, {elapsed} so far", 0, 0, "");
        progress.describe(reversi_engine::words::printable(name).into_owned());
        progress
    }

    fn styled(template: &str, done: u64, total: u64, unit: &'static str) -> Progress {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(total).with_style(style).with_prefix(unit).with_position(done);
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Progress(bar.with_finish(ProgressFinish::AndClear))
    }

    /// A callback for the library's long jobs, which shows a bar from its first call until it is dropped.
    pub(crate) fn follow(unit: &'static str) -> impl FnMut(u64, u64) {
        let mut bar = None;
        move |done, total| bar.get_or_insert_with(|| Progress::new(done, total, unit)).reach(done)
    }

    pub(crate) fn reach(&self, done: u64) {
        self.0.set_position(done);
    }

    pub(crate) fn advance(&self, count: u64) {
        self.0.inc(count);
    }

    /// Shows `message` beside the bar.
    pub(crate) fn describe(&self, message: String) {
        self.0.set_message(message);
    }

    /// Hides the bar while `print` writes to the terminal.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}
