//! The Reversi assignment: a program reads input.txt and writes results.txt.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_core::{Error, Result};
use reversi_engine::Size;
use reversi_engine::words::{counted, printable};
use reversi_formats::results;
use reversi_host::{End, Executable, Finished, RunLimits};
use reversi_jobs::AtomicFile;

use super::report::indented;
use super::{BrokenRule, Built, Checker, Findings, ProgramStatus, Rule, last_words, mishap, rules};
use crate::submission::{Submission, shown};
use crate::{ResultsStatus, Verdict};

const INPUT: &str = "input.txt";
const RESULTS: &str = "results.txt";

/// What many programs get wrong, and a few games may never come to.
const SITUATIONS: [&str; 3] = ["pass", "tie", "early end"];

/// The findings on a program for the Reversi assignment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProgramReport {
    /// Its status, and the reason.
    pub findings: Findings,
    /// The other rules that it breaks.
    pub broken_rules: Vec<BrokenRule>,
    /// The sizes in the input.txt of its last run, which is the one that failed if any did.
    pub input: Vec<Size>,
    /// The verdict on the games that it wrote then.
    pub verdict: Option<Verdict>,
    /// Its correct games, in all runs.
    pub games: u64,
    /// Which of `pass`, `tie` and `early end` no game had. Only a correct program has any.
    pub untested: Vec<&'static str>,
}

impl ProgramReport {
    pub(super) fn new(findings: Findings) -> ProgramReport {
        ProgramReport {
            findings,
            broken_rules: Vec::new(),
            input: Vec::new(),
            verdict: None,
            games: 0,
            untested: Vec::new(),
        }
    }

    /// Whether its games are correct and it breaks no rule.
    pub fn passed(&self) -> bool {
        self.findings.status == ProgramStatus::Correct && self.broken_rules.is_empty()
    }

    /// What is wrong with its games, or how many are right, in one line.
    pub fn summary(&self) -> String {
        let all_correct = || format!("{}, all correct", counted(self.games, "game"));
        self.findings.message.as_deref().map_or_else(all_correct, |message| printable(message).into())
    }

    /// All else for a reader, in lines with ANSI colours: the compiler's words or the diagnosis, the broken rules, and
    /// the notes.
    pub fn detail(&self) -> String {
        let mut text = indented(&self.findings.output);
        text += &indented(&self.verdict.iter().map(Verdict::diagnosis).collect::<String>());
        if self.findings.status != ProgramStatus::Correct && !self.input.is_empty() {
            let (shown, rest) = self.input.split_at(self.input.len().min(12));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            text += &format!("  Its input.txt was {}{more}.\n", with_commas(shown));
        }
        text.extend(
            self.broken_rules
                .iter()
                .map(|broken| format!("broken rule {}: {}\n", broken.rule, broken.detail)),
        );
        text.extend(self.findings.notes.iter().map(|note| format!("note: {note}\n")));
        text
    }
}

/// First many small games, which are quick and meet the most situations, and then every size, up and down.
fn own_inputs() -> Vec<Vec<Size>> {
    let small = [4, 4, 6, 4, 4].repeat(12);
    [&small[..], &[8, 16, 4, 10, 6, 14, 12, 8, 8]]
        .map(|sizes| sizes.iter().filter_map(|&size| Size::new(size).ok()).collect())
        .into()
}

/// A simple program looks at every square for every move, so its work grows with the squares squared.
fn limits(sizes: &[Size], time: Option<Duration>) -> RunLimits {
    let cells = || sizes.iter().map(|size| size.cells() as u64);
    let seconds = 10 + cells().map(|cells| cells * cells).sum::<u64>() / 10_000;
    // A program that draws the board at every move breaks a rule, but its games can still be judged.
    let mebibytes = 16 + (cells().map(|cells| 4 * cells * cells).sum::<u64>() >> 20);
    RunLimits { time: time.unwrap_or(Duration::from_secs(seconds)), output: mebibytes << 20 }
}

fn with_commas(sizes: &[Size]) -> String {
    Vec::from_iter(sizes.iter().map(Size::to_string)).join(",")
}

impl Checker {
    /// Builds and runs the program in `copy` itself, which loses its input.txt and results.txt.
    pub(crate) fn check_copy(&self, copy: &Submission, main: Option<&Path>) -> Result<ProgramReport> {
        let Built { findings, program, executable } = self.build(copy, main)?;
        let mut report = ProgramReport::new(findings);
        let mut broken =
            Vec::from_iter(program.and_then(|program| rules::student_number(&copy.root, &program)));
        if let Some(executable) = executable {
            if self.rules.contains(&Rule::Globals) {
                broken.extend(rules::no_globals(&executable, &mut report.findings.notes));
            }
            report.untested = SITUATIONS.into();
            for sizes in self.verifier.sizes().map_or_else(own_inputs, |sizes| vec![sizes.into()]) {
                let run = self.run(&executable, copy, sizes, &mut report)?;
                broken.extend(rules::quiet_console(&run));
                if report.findings.status != ProgramStatus::Correct {
                    report.untested.clear();
                    break;
                }
            }
        }
        if !report.untested.is_empty() {
            let missing = report.untested.join(" and no ");
            report.findings.notes.push(format!("Its games had no {missing}, so that was not tested."));
        }
        broken.retain(|broken| self.rules.contains(&broken.rule));
        broken.sort_by_key(|broken| broken.rule);
        broken.dedup_by_key(|broken| broken.rule);
        Ok(ProgramReport { broken_rules: broken, ..report })
    }

    /// Runs the program on one input, and adds what it did to `report`.
    fn run(
        &self,
        executable: &Executable,
        copy: &Submission,
        sizes: Vec<Size>,
        report: &mut ProgramReport,
    ) -> Result<Finished> {
        let (folder, limits) = (executable.folder(), limits(&sizes, self.time_limit));
        let start = || {
            set_input(folder, &copy.root, &sizes)?;
            let mut running = executable.start(&[], limits)?;
            // One who waits for Enter goes on, and is found out by what is left of this.
            running.type_in("\n\n\n\n").map(|()| running)
        };
        let run = start().map_err(Error::system("run the program"))?.finish();
        let mishap = mishap(&run, limits.time)?;

        let file = games_file(folder, &run.written);
        let verifier = self.verifier.clone().with_sizes(sizes.iter().copied());
        let verdict = file.map(|file| verifier.compare(&folder.join(file), file));
        if let (Some(file), Some(output)) = (file, &self.output) {
            let games = fs::read(folder.join(file)).map_err(|error| Error::reading(file, error))?;
            AtomicFile::save(output, &games)?;
        }
        let failure = match (mishap, &run.end, file.zip(verdict.as_ref())) {
            (Some(mishap), ..) => Some(mishap),
            // An exception ends Java, Python and Rust with a status and a trace. A bare status is the student's choice.
            (None, End::Exited(code), _) if *code != 0 && !run.stderr.trim().is_empty() => {
                Some((ProgramStatus::Crashed, format!("it failed with exit status {code}")))
            }
            (None, _, Some((file, verdict))) => judge(file, verdict),
            (None, _, None) => Some((ProgramStatus::Missing, no_results(&run))),
        };
        match failure {
            None => strike_tested(&folder.join(RESULTS), &mut report.untested),
            Some((status, message)) => {
                let findings = &mut report.findings;
                (findings.status, findings.message) = (status, Some(message));
                if status == ProgramStatus::Crashed {
                    findings.output = last_words(&run.stderr, &copy.root);
                }
            }
        }
        report.games += verdict.as_ref().map_or(0, Verdict::games);
        // What a program that died has left may end in half a line, and says little.
        let has_died = matches!(report.findings.status, ProgramStatus::Crashed | ProgramStatus::TimedOut);
        (report.input, report.verdict) = (sizes, verdict.filter(|_| !has_died));
        Ok(run)
    }
}

/// Writes input.txt, and removes any results.txt, so that none is taken for the program's own.
fn set_input(folder: &Path, root: &Path, sizes: &[Size]) -> io::Result<()> {
    if !is_inside(folder, root) {
        return Err(io::Error::other("it has moved its own folder"));
    }
    for entry in fs::read_dir(folder)?.flatten() {
        if [INPUT, RESULTS].iter().any(|name| entry.file_name().eq_ignore_ascii_case(name)) {
            fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()))?;
        }
    }
    fs::write(folder.join(INPUT), with_commas(sizes) + "\n")
}

/// A program could leave a link in place of its folder, to have us read or write elsewhere.
fn is_inside(folder: &Path, root: &Path) -> bool {
    folder.ancestors().take_while(|folder| folder.starts_with(root)).all(|folder| !folder.is_symlink())
}

/// The file with the program's games: results.txt, or else another new one that begins as they do.
fn games_file<'a>(folder: &Path, written: &'a [PathBuf]) -> Option<&'a Path> {
    let begins_right = |file: &&Path| {
        let mut start = [0; 4];
        let read =
            File::open(folder.join(file)).and_then(|mut file| io::Read::read_exact(&mut file, &mut start));
        read.is_ok() && start.eq_ignore_ascii_case(b"size")
    };
    let mut files = written.iter().map(PathBuf::as_path).filter(|_| !folder.is_symlink());
    files.clone().find(|file| *file == Path::new(RESULTS)).or_else(|| files.find(begins_right))
}

fn judge(file: &Path, verdict: &Verdict) -> Option<(ProgramStatus, String)> {
    if file != Path::new(RESULTS) {
        let games = verdict
            .message
            .as_deref()
            .map_or("They are all correct.".into(), |fault| format!("Also, {fault}"));
        return Some((
            ProgramStatus::Missing,
            format!("it writes its games to {}, not to {RESULTS}. {games}", shown(file)),
        ));
    }
    let status = match verdict.status {
        ResultsStatus::Correct => return None,
        ResultsStatus::Wrong => ProgramStatus::Wrong,
        ResultsStatus::Incomplete => ProgramStatus::Incomplete,
        ResultsStatus::Missing => ProgramStatus::Missing,
    };
    Some((status, verdict.message.clone().unwrap_or_default()))
}

fn no_results(run: &Finished) -> String {
    let advice = if run.stdout.lines().any(|line| line.starts_with("size")) {
        "it prints its games on the console instead".into()
    } else if let [file, ..] = &run.written[..] {
        format!("it writes {} instead", shown(file))
    } else {
        format!("open \"{INPUT}\" and \"{RESULTS}\" by those bare names, with no folder in front")
    };
    format!("it writes no {RESULTS}; {advice}")
}

/// Takes from `untested` the situations that the games of a correct file have.
fn strike_tested(file: &Path, untested: &mut Vec<&'static str>) {
    for game in results::open(file, false).into_iter().flatten().flatten() {
        let has_pass = game.moves().windows(2).any(|pair| pair[0].side == pair[1].side);
        let met = [has_pass, game.winner().is_none(), game.position().empties() > 0];
        untested.retain(|situation| {
            !SITUATIONS.iter().zip(met).any(|(name, is_met)| is_met && name == situation)
        });
    }
}
