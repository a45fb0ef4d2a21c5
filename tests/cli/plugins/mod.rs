//! Plugins and external engines. These need cc, c++, make, a JDK and python3, and look for processes in /proc.

mod building;
mod changes;
mod codingame;
mod conformance;
mod disturbance;
mod engines;
mod fair_play;
mod faults;
mod java;
mod loading;
mod processes;
mod python;
mod reports;
mod rust;
mod scaffold;
mod solvers;
mod state;
mod tournament;
mod tuning;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::lab::{Lab, Ran, wait_until};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/plugins/fixtures");

/// The interpreter itself: `python3` may be a script that takes longer to start than most tests do to run.
fn python() -> &'static str {
    static PYTHON: OnceLock<String> = OnceLock::new();
    let ask = || run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).ok();
    PYTHON.get_or_init(|| ask().trim().to_owned())
}

fn run(command: &mut Command) -> Ran {
    command.output().unwrap().into()
}

impl Lab {
    /// Compiles a C fixture into a library in the folder.
    fn compile(&self, source: &str, library: &str, flags: &[&str]) -> &Lab {
        let mut cc = self.program("cc");
        cc.args(["-shared", "-fPIC", "-w", "-o", library, &format!("{FIXTURES}/{source}")]);
        run(cc.arg(format!("-I{ROOT}/crates/plugin/include")).args(flags)).ok();
        self
    }

    fn with_faulty() -> Lab {
        let lab = Lab::new();
        lab.compile("faulty.c", "libfaulty.so", &[]);
        lab
    }

    /// Configures the mock engine as the agent `mock`. `words` are its protocol and its quirks.
    fn mock(&self, words: &str, keys: &str) -> &Lab {
        self.write("engine/mock.py", include_str!("fixtures/mock_engine.py"));
        self.write(
            "engine/reversi_lab.py",
            fs::read(format!("{ROOT}/crates/host/python/reversi_lab.py")).unwrap(),
        );
        let command: Vec<&str> = [python(), "-S", "mock.py"].into_iter().chain(words.split(' ')).collect();
        let protocol = command[3];
        self.write(
            "config.toml",
            format!("[agents.mock]\ncommand = {command:?}\nprotocol = {protocol:?}\ndir = 'engine'\n{keys}"),
        )
    }

    /// As [`Lab::reversi`], and no process may be left behind.
    fn play(&self, arguments: &str) -> Ran {
        let ran = run(self.command(arguments).env("REVERSI_PYTHON", python()));
        self.assert_no_processes();
        ran
    }

    /// The results.txt of a seeded run that prints nothing.
    #[track_caller]
    fn results(&self, arguments: &str) -> String {
        let ran = self.play(&format!("--seed 5 {arguments}"));
        assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), "", ""));
        self.read("results.txt")
    }

    fn with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// The first line that a server answers, and how it ends. Its input stays open until then, since the end of
    /// the input would stop a search.
    fn first_answer(&self, arguments: &str, input: &str) -> (String, Ran) {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        let mut answer = String::new();
        let mut output = std::io::BufReader::with_capacity(1, child.stdout.as_mut().unwrap());
        std::io::BufRead::read_line(&mut output, &mut answer).unwrap();
        (answer, child.wait_with_output().unwrap().into())
    }

    /// Runs a script with `reversi` on the PATH.
    fn shell(&self, script: &str) -> Ran {
        let programs = Path::new(env!("CARGO_BIN_EXE_reversi")).parent().unwrap();
        let mut shell = self.program("sh");
        shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        // Optimising would only make the tests wait.
        shell.envs([("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_LTO", "off")]);
        shell.envs([("CXXFLAGS", "-Wall -Wextra -Werror"), ("CFLAGS", "-Wall -Wextra -Werror")]);
        run(shell.env("REVERSI_PYTHON", python()).env_remove("CARGO_TARGET_DIR").args(["-ec", script]))
    }

    /// Runs the command that a failure's message offers.
    fn repeat(&self, failure: &Ran) -> Ran {
        self.shell(failure.stderr.lines().find_map(|line| line.split_once("to repeat it: ")).unwrap().1)
    }

    /// Whatever a test starts works in its folder, which is how it is found.
    fn processes(&self) -> usize {
        let folder = self.path("").canonicalize().unwrap();
        let places = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.path().join("cwd").read_link().ok());
        places.filter(|place| place.starts_with(&folder)).count()
    }

    #[track_caller]
    fn assert_no_processes(&self) {
        wait_until(|| self.processes() == 0);
    }
}
