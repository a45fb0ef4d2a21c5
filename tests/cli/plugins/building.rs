//! Plugins build themselves: after an edit, the next run plays the edit.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use super::{Lab, ROOT};
use crate::lab::Ran;

/// The first move of an agent that takes the first, or else the last, of its legal moves.
const FIRST: &str = "d3 (r2c3)\n";
const LAST: &str = "e6 (r5c4)\n";

/// An agent that plays the legal move with the number that `choice` gives.
pub(super) fn native_agent(before: &str, choice: &str) -> String {
    format!(
        "#include \"reversi_plugin.h\"\n{before}
        static int32_t choose(void *state, ReversiTurn *turn) {{ (void)state; return turn->moves[({choice}) % turn->move_count]; }}
        const ReversiPlugin *reversi_plugin_v1(void) {{
            static ReversiAgent agent; static const ReversiAgent *agents[] = {{&agent}};
            static const ReversiPlugin plugin = {{sizeof plugin, REVERSI_ABI_VERSION, agents, 1}};
            agent.struct_size = sizeof agent, agent.name = \"x\", agent.choose = choose;
            return &plugin;
        }}"
    )
}

/// A class with these `members`, and this `body` of `choose`.
pub(super) fn java_agent(members: &str, body: &str) -> String {
    format!(
        "import reversilab.*;
        public class Agent implements Player {{ {members}
            public Square choose(Turn turn) throws Exception {{ {body} }}
        }}"
    )
}

fn rust_agent(choice: &str) -> String {
    format!(
        "use reversi_plugin::{{Player, PlayerError, Square, Turn}};
        struct Mine;
        impl Player for Mine {{
            fn choose(&mut self, turn: &mut Turn<'_>) -> Result<Square, PlayerError> {{
                let moves = turn.legal_moves();
                Ok(moves.iter().nth(({choice}) % moves.len()).unwrap())
            }}
        }}
        reversi_plugin::export!(\"mine\" => Mine);"
    )
}

impl Lab {
    /// Runs `reversi` with builds that are not optimised, which would only make the tests wait.
    pub(super) fn quickly(&self, arguments: &str) -> Ran {
        let mut command = self.command(arguments);
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("CARGO_NET_OFFLINE", "true");
        command.output().unwrap().into()
    }

    /// Runs `reversi` where there is no compiler.
    fn without_tools(&self, arguments: &str) -> Ran {
        self.command(arguments).env("PATH", "").env_remove("CC").env_remove("CXX").output().unwrap().into()
    }

    /// Writes a file with the date that it would have as a backup that is put back.
    fn restore(&self, name: &str, text: &str) -> &Lab {
        let file = File::options().write(true).open(self.write(name, text).path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
        self
    }

    /// From an empty folder to results.txt with no build command, and then through edits and a slip.
    fn edit_and_run(&self, language: &str, file: &str, agent: impl Fn(&str) -> String, slip: &str) {
        self.reversi("init").ok();
        self.reversi(&format!("plugin new mine --lang {language}")).ok();
        self.write("config.toml", "alg1 = 'mine'\n[agents.mine]\nplugin = 'mine'").write("input.txt", "8\n");
        let results = || {
            let ran = self.quickly("--seed 1");
            assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), "", ""));
            self.read("results.txt")
        };
        let scaffolds = results();
        self.reversi("verify").ok();
        self.write(file, agent("3"));
        let edited = results();
        assert_ne!(edited, scaffolds);
        assert_eq!(self.quickly("move alg1").ok(), LAST);

        self.write(file, agent("oops"));
        for _ in 0..2 {
            self.quickly("--seed 2").fails(1, &[slip, "oops"]);
            assert_eq!(self.read("results.txt"), edited);
        }
        assert_eq!(self.restore(file, &agent("0")).quickly("move mine").ok(), FIRST);
    }
}

#[test]
#[cfg_attr(not(all(unix, target_arch = "x86_64")), ignore = "Cargo does not run under an emulator")]
fn a_rust_plugin_plays_each_edit() {
    let lab = Lab::new();
    lab.edit_and_run("rust", "mine/src/lib.rs", rust_agent, "mine did not build: cargo failed");
    // It is unchanged wherever it lies, and without what Cargo has kept.
    fs::rename(lab.path("mine"), lab.path("moved")).unwrap();
    fs::rename(lab.path("moved/target"), lab.path("target")).unwrap();
    assert_eq!(lab.without_tools("move ./moved").ok(), FIRST);
    fs::rename(lab.path("target"), lab.path("moved/target")).unwrap();

    lab.write("moved/src/lib.rs", rust_agent("include_bytes!(\"../../w.bin\").len()"));
    lab.without_tools("move ./moved").fails(1, &["./moved did not build: there is no cargo"]);
    assert_eq!(lab.write("w.bin", "123").quickly("move ./moved").ok(), LAST);
    assert_eq!(lab.write("w.bin", "1234").quickly("move ./moved").ok(), FIRST);
}

#[test]
#[ignore = "needs C and C++ compilers, make, a JDK and Python"]
fn a_plugin_in_any_other_language_plays_each_edit() {
    let native = |choice: &str| native_agent("", choice);
    Lab::new().edit_and_run("c", "mine/agent.c", native, "mine did not build: make failed");
    Lab::new().edit_and_run("cpp", "mine/agent.cpp", native, "agent.cpp:");
    let class = |choice: &str| {
        java_agent("", &format!("return turn.legalMoves().get({choice} % turn.legalMoves().size());"))
    };
    Lab::new().edit_and_run("java", "mine/Agent.java", class, "mine did not build: javac failed");
    let script =
        |choice: &str| format!("def choose(turn): return turn.legal_moves[{choice} % len(turn.legal_moves)]");
    Lab::new().edit_and_run("python", "mine/agent.py", script, "NameError");
}

#[test]
#[ignore = "needs a C compiler and make"]
fn all_that_a_build_reads_is_its_source() {
    let lab = Lab::new();
    lab.reversi("plugin new x --lang c").ok();
    let choice = "\n#include \"../common/far.inc\"\n+\n#include \"made.inc\"\n";
    let rule = "\n$(LIBRARY): made.inc\nmade.inc: table.txt\n\tcp $< $@\n";
    lab.write("x/agent.c", native_agent("", choice)).write("x/Makefile", lab.read("x/Makefile") + rule);
    assert_eq!(lab.write("common/far.inc", "0").write("x/table.txt", "0").reversi("move ./x").ok(), FIRST);
    assert_eq!(lab.restore("common/far.inc", "3").reversi("move ./x").ok(), LAST);
    assert_eq!(lab.write("x/table.txt", "1").reversi("move ./x/libx.so").ok(), FIRST);
    lab.reversi("move ./x").ok();
    // Data and logs are no reason to build.
    assert_eq!(lab.write("x/w.bin", "").write("x/trace.txt", "").without_tools("move ./x").ok(), FIRST);
    lab.write("x/more.c", "int oops(").reversi("move ./x").fails(1, &["more.c:1"]);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_lone_source_builds_and_an_old_library_is_refused() {
    let lab = Lab::new();
    lab.write("my agent.c", native_agent("", "3")).write("x.c", native_agent("", "0"));
    assert_eq!(lab.shell("reversi move './my agent.c'; reversi move x.c").ok(), [LAST, FIRST].concat());
    assert_eq!(lab.files(), [".reversi", "my agent.c", "x.c"]);
    lab.shell(&format!(
        "cc -shared -fPIC -I{ROOT}/crates/plugin/include x.c -o libx.so; reversi move ./libx.so"
    ))
    .ok();
    lab.shell("touch -t 200001010000 libx.so; reversi move ./libx.so")
        .fails(1, &["x.c has changed since ./libx.so"]);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_library_that_was_built_by_hand_plays_where_nothing_can_be_built() {
    let lab = Lab::new();
    lab.shell("reversi plugin new x --lang c; make -C x").ok();
    lab.without_tools("move ./x").ok();
    lab.shell("touch -t 200001010000 x/libx.so").ok();
    lab.without_tools("move ./x").fails(1, &["there is no C compiler"]);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn runs_at_once_build_once_and_an_unchanged_plugin_is_not_written() {
    let lab = Lab::new();
    lab.reversi("plugin new x --lang c").ok();
    lab.write("x/Makefile", lab.read("x/Makefile").replace("\t$(CC)", "\techo >> ../builds\n\t$(CC)"));
    let runs = Vec::from_iter((0..4).map(|_| lab.command("move ./x --seed 1").spawn().unwrap()));
    let moves = Vec::from_iter(runs.into_iter().map(|run| Ran::from(run.wait_with_output().unwrap()).ok()));
    assert_eq!((lab.read("builds").len(), moves.iter().all(|made| *made == moves[0])), (1, true));
    let listing = || lab.shell("ls -lAR --full-time x").ok();
    let before = listing();
    lab.without_tools("move ./x").ok();
    assert_eq!(listing(), before);
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_sandboxed_plugin_is_built_in_the_sandbox_and_needs_landlock() {
    let lab = Lab::new();
    lab.reversi("plugin new x --lang c").ok();
    lab.write("config.toml", "[agents.x]\nplugin = 'x'\nsandbox = true");
    lab.write("x/Makefile", lab.read("x/Makefile").replace("\t$(CC)", "\t-echo > ../outside\n\t$(CC)"));
    lab.reversi("move x").ok();
    lab.reversi("plugin build x").fails(0, &["Permission denied"]);
    assert_eq!(lab.files(), ["config.toml", "x"]);
    lab.write("elsewhere.so", "").write("x/Makefile", "all:\n\tln -sf ../elsewhere.so libx.so\n");
    File::open(lab.path("elsewhere.so"))
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(999))
        .unwrap();
    lab.reversi("move x").fails(1, &["libx.so is a link"]);
}
