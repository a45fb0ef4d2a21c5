//! The jobs that own a folder, each with two commands that write to `out`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use crate::lab::{Lab, Ran};

/// What the user writes.
pub(super) const MINE: &str = "my own words";

pub(super) struct Job {
    pub(super) first: &'static str,
    /// It goes on from the first, and replaces some of its files.
    pub(super) second: &'static str,
    /// Some files that it writes.
    pub(super) files: &'static [&'static str],
    /// One of its products, which the user edits between the two commands.
    edited: Option<&'static str>,
    /// A file that a seed fixes.
    answer: &'static str,
    /// The folder after the first command, and after the second.
    snapshots: [OnceLock<Snapshot>; 2],
}

/// The files below a folder, by name.
type Snapshot = BTreeMap<String, Vec<u8>>;

const fn job(
    [first, second]: [&'static str; 2],
    files: &'static [&'static str],
    edited: Option<&'static str>,
    answer: &'static str,
) -> Job {
    Job { first, second, files, edited, answer, snapshots: [OnceLock::new(), OnceLock::new()] }
}

/// Static, so that the tests share the undisturbed runs.
static JOBS: [Job; 6] = [
    job(
        [
            "reversi tournament bo random greedy-flip --sizes 4 --games 4 --seed 1",
            "reversi tournament bo random greedy-flip --sizes 4 --games 6 --extend --config changed.toml",
        ],
        &["manifest.json", "games.jsonl"],
        None,
        "games.jsonl",
    ),
    job(
        [
            "reversi tournament bo random --sizes 4 --games 4 --seed 1 --slurm 2",
            "reversi tournament bo random greedy-flip --sizes 4 --extend --slurm 2",
        ],
        &["job.sh", "manifest.json"],
        Some("job.sh"),
        "shard-2/games.jsonl",
    ),
    job(
        [
            "reversi tune bo:corner=0..90 --sizes 4 --games 40 --match-games 2 --seed 1",
            "reversi tune bo:corner=0..90 --sizes 4 --games 40 --match-games 8",
        ],
        &["tune.json", "steps.csv", "options.png", "match"],
        Some("options.svg"),
        "match/games.jsonl",
    ),
    job(
        ["reversi report results.txt", "reversi report results.txt --names a,b"],
        &["index.html", "figures", "tables/standings.csv"],
        Some("tables/standings.md"),
        "tables/games.csv",
    ),
    job(
        [
            "mastermind compare knuth --pegs 2 --colors 3",
            "mastermind compare knuth entropy --pegs 3 --colors 3",
        ],
        &["index.html", "tables/games.csv"],
        Some("index.html"),
        "tables/games.csv",
    ),
    job(
        [
            "reversi class early --input input.txt --no-sandbox --seed 1",
            "reversi class all --input input.txt --no-sandbox --seed 1",
        ],
        &["index.html", "marks.csv", "students/ada.html"],
        Some("students/ada.html"),
        "marks.csv",
    ),
];

/// Each job gets a thread with its name, which a failure then shows.
pub(super) fn for_each_job(test: impl Fn(&Job) + Sync) {
    std::thread::scope(|scope| {
        for job in JOBS.iter().filter(|job| cfg!(unix) || !job.first.contains("--slurm")) {
            std::thread::Builder::new().name(job.first.into()).spawn_scoped(scope, || test(job)).unwrap();
        }
    });
}

impl Job {
    /// All that any of the jobs reads.
    pub(super) fn inputs(&self) -> Lab {
        let (lab, agent) = (Lab::new(), "[agents.bo]\nkind = 'corner-weighted'\n");
        lab.write("config.toml", agent).write("changed.toml", format!("{agent}edge = 1"));
        lab.write("input.txt", "4").reversi("--seed 1").ok();
        for student in ["early/ada", "all/ada", "all/bo"] {
            lab.write(&format!("{student}/results.txt"), lab.read("results.txt"));
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink("/usr/bin/true", lab.path("sbatch")).unwrap();
        lab
    }

    pub(super) fn command(&self, lab: &Lab, words: &str) -> Command {
        let (program, arguments) = words.split_once(' ').unwrap();
        let mut command = lab.program(match program {
            "reversi" => env!("CARGO_BIN_EXE_reversi"),
            _ => env!("CARGO_BIN_EXE_mastermind"),
        });
        command.args(arguments.split(' ')).args(["--out", "out"]);
        if arguments.contains("--slurm") {
            command.env("PATH", lab.path(""));
        }
        command
    }

    pub(super) fn run(&self, lab: &Lab, words: &str) -> Ran {
        self.command(lab, words).output().unwrap().into()
    }

    /// The folder after the first command, with a file of the user's and an edit.
    pub(super) fn used_folder(&self) -> Lab {
        let lab = self.inputs();
        for (name, bytes) in self.snapshots[0].get_or_init(|| self.after(&self.inputs(), self.first)) {
            lab.write(&format!("out/{name}"), bytes);
        }
        for name in ["notes.txt"].into_iter().chain(self.edited) {
            lab.write(&format!("out/{name}"), format!("{MINE} in {name}"));
        }
        lab
    }

    /// The folder after a command, and after the tasks that it has submitted.
    fn after(&self, lab: &Lab, words: &str) -> Snapshot {
        self.run(lab, words).ok();
        for task in ["1", "2"].into_iter().filter(|_| words.contains("--slurm")) {
            Ran::from(lab.program("sh").arg("out/job.sh").env("SLURM_ARRAY_TASK_ID", task).output().unwrap())
                .ok();
        }
        snapshot(lab)
    }

    /// Runs the second command in a [used folder](Job::used_folder). Whatever has happened there since, it must leave
    /// what an undisturbed run does, and all that the user wrote and that was played.
    pub(super) fn assert_finishes(&self, lab: &Lab) {
        let found = self.after(lab, self.second);
        let expected = self.snapshots[1].get_or_init(|| self.after(&self.used_folder(), self.second));
        let names = |files: &Snapshot| {
            Vec::from_iter(files.keys().filter(|name| !name.contains("set-aside/")).cloned())
        };
        assert_eq!(names(&found), names(expected));
        assert!(
            !found.keys().any(|name| name.contains("-lock") || name.ends_with(".tmp")),
            "{:?}",
            found.keys()
        );
        assert_eq!(timeless(&found[self.answer]), timeless(&expected[self.answer]));

        let all = String::from_iter(found.values().map(|bytes| String::from_utf8_lossy(bytes)));
        for name in ["notes.txt"].into_iter().chain(self.edited) {
            assert!(all.contains(&format!("{MINE} in {name}")), "{name} is lost");
        }
        let played = self.snapshots[0].wait().iter().filter(|(name, _)| name.ends_with("games.jsonl"));
        for game in played.flat_map(|(_, bytes)| str::from_utf8(bytes).unwrap().lines()) {
            assert!(all.contains(game), "{game} is lost");
        }
    }
}

/// The sorted lines of a file, without the thinking times of games.
fn timeless(bytes: &[u8]) -> Vec<String> {
    let line = |line: &str| String::from_iter(line.split(',').filter(|field| !field.contains("_seconds\"")));
    let mut lines = Vec::from_iter(str::from_utf8(bytes).unwrap().lines().map(line));
    lines.sort();
    lines
}

pub(super) fn snapshot(lab: &Lab) -> Snapshot {
    files_in(&lab.path("out"))
}

pub(super) fn files_in(folder: &Path) -> Snapshot {
    fn add(files: &mut Snapshot, folder: &Path, prefix: &str) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().display());
            if entry.path().is_dir() {
                add(files, &entry.path(), &format!("{name}/"));
            } else {
                // Windows lets nobody read a file that is locked.
                files.insert(name, fs::read(entry.path()).unwrap_or_default());
            }
        }
    }
    let mut files = Snapshot::new();
    add(&mut files, folder, "");
    files
}
