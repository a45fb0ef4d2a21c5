//! Mastermind solvers as plugins.

use serde_json::Value;

use super::{Lab, ROOT, Ran};

impl Lab {
    /// Runs `mastermind`, which may leave no process behind.
    fn mastermind(&self, arguments: &str) -> Ran {
        let ran = self.shell(&format!("mastermind {arguments}"));
        self.assert_no_processes();
        ran
    }

    pub(super) fn solved(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.mastermind(&format!("solve --json {arguments}")).ok()).unwrap()
    }
}

#[test]
#[ignore = "needs make, a C and a C++ compiler, a JDK and Python"]
fn each_scaffold_breaks_every_classic_code_alike() {
    let games = ["rust", "c", "cpp", "java", "python"].map(|language| {
        let lab = Lab::new();
        let steps = lab.mastermind(&format!("plugin new mine --lang {language}")).ok();
        let (commands, config) = steps.split_once("Or name it in config.toml").unwrap();
        let printed = lab
            .shell(
                &commands
                    .split_once("Next:")
                    .unwrap()
                    .1
                    .replace("check", "check --games 3")
                    .replace("compare", "compare --games 9"),
            )
            .ok();
        assert!(printed.contains("all won") && !printed.contains("  no\n"), "{printed}");
        lab.play("move ./mine").fails(1, &["it is a Mastermind solver, not a Reversi agent"]);
        lab.write("config.toml", config.split_once(':').unwrap().1);
        let all = lab.solved("--solver mine:sample=30 --pegs 4 --colors 6 --all --share-guesses");
        assert_eq!((all["games"].as_u64(), all["failures"].as_u64()), (Some(1296), Some(0)));
        [all, lab.solved("--secret 9081726")]
    });
    assert!(games.iter().all(|played| *played == games[0]), "{games:?}");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_fault_costs_one_game_and_can_be_repeated() {
    let lab = Lab::new();
    lab.compile("solver.c", "libx.so", &[]);
    lab.write("config.toml", "[agents.hasty]\nplugin = 'x'\nmove-limit = '1s'");
    for (solver, message) in [
        ("./x:what=abort", "| last words"),
        ("./x:what=fail", "the solver failed: the book is missing"),
        ("./x:what=colour", "it guessed 7777, but a code has 4 pegs of 6 colours"),
        ("./x:what=number", "take a code from the turn's lists"),
        ("./x:what=stubborn", "did not find the secret in 100 guesses"),
        ("hasty:what=loop", "no answer in 1s"),
    ] {
        let ran = lab
            .mastermind(&format!("compare {solver} consistent --pegs 4 --share-guesses --json"))
            .fails(0, &["the game of 6666", message]);
        let json: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(
            (json["solvers"][0]["failures"].as_u64(), json["best"].as_str()),
            (Some(1), Some("consistent"))
        );
        lab.repeat(&ran).fails(1, &[message]);
    }
    lab.mastermind("plugin check ./x:what=abort").fails(1, &["the game of 6666"]);
    let ran =
        lab.mastermind("solve --solver ./x:what=fail --pegs 4 --all").fails(1, &["the book is missing"]);
    assert!(ran.stdout.contains("1296 games: 1 lost"), "{}", ran.stdout);
    let played = lab.shell("printf '1111\\n2222\\n3333\\n4444\\n5555\\nhint\\n6666\\n' | mastermind play --pegs 4 --secret 6666 --solver ./x:what=abort").ok();
    assert!(
        ["has no hint", "You found 6666", "would have lost"].iter().all(|piece| played.contains(piece)),
        "{played}"
    );
    let assisted =
        lab.shell("printf '00\\n00\\n00\\n00\\n00\\n' | mastermind assist --pegs 4 --solver ./x:what=fail");
    lab.repeat(&assisted.fails(1, &["at guess 6"])).fails(1, &["the book is missing"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_library_plays_as_a_built_in_does_however_it_is_loaded() {
    let lab = Lab::new();
    lab.compile("solver.c", "libx.so", &[]);
    lab.write("config.toml", "[agents.inside]\nplugin = 'x'\nisolation = 'none'");
    let games = |solver: &str| {
        lab.solved(&format!("--digits 5 --games 200 --seed 4 --threads 3 --solver {solver}"))["distribution"]
            .take()
    };
    for (built_in, what) in [("random", "random"), ("consistent", "print")] {
        assert_eq!(
            [games(&format!("./x:what={what}")), games(&format!("inside:what={what}"))],
            [games(built_in), games(built_in)]
        );
    }
}

#[test]
#[ignore = "needs a C compiler and Python"]
fn a_plugin_of_the_other_game_is_named_as_such() {
    let lab = Lab::with_faulty();
    lab.write("x.py", "def choose(turn): pass");
    lab.write("config.toml", "[agents.inside]\nplugin = 'faulty'\nisolation = 'none'\n[agents.engine]\ncommand = ['x']\nprotocol = 'gtp'");
    for agent in ["./faulty", "inside", "x.py"] {
        lab.mastermind(&format!("solve --solver {agent}"))
            .fails(1, &["it is a Reversi agent, not a Mastermind solver"]);
    }
    lab.mastermind("solve --solver engine").fails(1, &["is a Reversi engine"]);
    lab.mastermind("solve --solver ./none").fails(1, &["`mastermind plugin new NAME`"]);
}

#[test]
#[ignore = "needs Python"]
fn python_sees_the_hosts_lists_and_scores_as_it_does() {
    let source = r#"
from mastermind_lab import score
def guess(turn):
    fitting = [code for code in turn.codes if all(score(code, clue.guess) == clue.hint for clue in turn.clues)]
    assert fitting == list(turn.candidates) == turn.candidates[:] and turn.candidates[-1] == fitting[-1]
    assert fitting[0] in turn.candidates and all(clue.guess not in turn.candidates for clue in turn.clues)
    assert set(turn.rules.symbols) == {symbol for code in turn.codes for symbol in code}
    return list(turn.rng.choice(turn.candidates))
"#;
    let lab = Lab::new();
    lab.write("x.py", source);
    for rules in ["--pegs 5 --colors 5", "--pegs 2 --colors 10", "--digits 3"] {
        assert_eq!(lab.solved(&format!("--solver x.py {rules} --games 3 --seed 1"))["failures"], 0);
    }
    for (source, message) in [
        ("def pick(turn): pass", "it defines no function guess(turn)"),
        ("def guess(turn): return '1234'", "guess returned '1234'; return a code"),
        ("def guess(turn): return (1, 1, 2, 3)", "it guessed 1123, but a code has 4 different digits"),
        ("def guess(turn): return 1 / 0", "ZeroDivisionError"),
    ] {
        lab.write("x.py", source).mastermind("solve --solver x.py").fails(1, &[message]);
    }
    let page = std::fs::read_to_string(format!("{ROOT}/docs/solvers.md")).unwrap();
    lab.write("careful.py", page.split("```").nth(1).unwrap().strip_prefix("python").unwrap());
    // A copy of the 3.3 million candidates would not fit.
    lab.write("config.toml", "[agents.careful]\nplugin = 'careful.py'\nmemory-limit = '64MiB'");
    assert_eq!(lab.solved("--solver careful:most=20 --secret 918273645")["failures"], 0);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_solver_built_for_version_1_plays_as_it_always_did() {
    let lab = Lab::new();
    lab.compile("v1/solver.c", "libfrozen.so", &[]);
    for (rules, total) in [("--pegs 4 --colors 6", 7471), ("--digits 1", 45)] {
        assert_eq!(lab.solved(&format!("--solver ./frozen --all {rules}"))["total"], total);
    }
}
