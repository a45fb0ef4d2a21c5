//! `reversi plugin new`, the steps of docs/plugins.md, and the examples.

use std::fs;

use super::{Lab, ROOT};

#[test]
#[ignore = "needs C and C++ compilers, make, a JDK and Python"]
fn the_steps_in_the_docs_make_plugins_that_beat_greedy_flip() {
    let (lab, page) = (Lab::new(), fs::read_to_string(format!("{ROOT}/docs/plugins.md")).unwrap());
    let mut printed = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => printed += &lab.shell(script).ok(),
            ("text", _) => {}
            // A file's first line is a comment with its path.
            (_, text) => _ = lab.write(text.split_whitespace().nth(1).unwrap(), text),
        }
    }
    for agent in ["./mine", "./mine-cpp", "./mine-java", "./careful.py:corner=30"] {
        assert!(printed.contains(&format!("{agent} is stronger than greedy-flip")), "{printed}");
    }
    assert!(printed.contains("all legal"), "{printed}");
    assert_eq!(lab.read("results.txt").matches("win = ").count(), 3);
}

#[test]
#[ignore = "needs C and C++ compilers, make, a JDK and Python"]
fn the_printed_steps_work_and_the_languages_play_alike() {
    let games = ["c", "cpp", "java", "python"].map(|language| {
        let lab = Lab::new();
        let steps = lab.play(&format!("plugin new plugins/My-Agent --lang {language}")).ok();
        let (commands, config) = steps.split_once("Or name it in config.toml").unwrap();
        let commands =
            commands.split_once("Next:").unwrap().1.replace("plugin check", "plugin check --sizes 4");
        assert!(lab.shell(&commands).ok().contains("all legal"));
        lab.write("config.toml", config.split_once(':').unwrap().1).results("--alg2 random --sizes 4,6,8")
    });
    assert!(games.iter().all(|played| *played == games[0]));
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_scaffold_builds_without_make_and_a_failure_stops_no_other() {
    let lab = Lab::new();
    // A PATH that has the compiler and what it calls, and no make.
    let tools = "mkdir bin; for tool in gcc as ld reversi; do ln -s $(command -v $tool) bin/; done";
    lab.shell(&format!("{tools}; for name in good bad; do reversi plugin new $name --lang c; done")).ok();
    lab.write("bad/agent.c", "int oops(").write("snake/agent.py", "").write("empty/notes.txt", "");
    let pieces = ["agent.c:1", "bad did not build", "empty holds neither", "there is no folder none"];
    let ran = lab.shell("PATH=$PWD/bin reversi plugin build bad empty none good snake").fails(1, &pieces);
    assert_eq!(ran.stdout, "Built good.\nsnake needs no build.\n");
    lab.play("move ./good").ok();
    lab.shell("rm bin/gcc; PATH=$PWD/bin reversi plugin build good").fails(1, &["there is no C compiler"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_check_takes_several_agents_and_a_time_and_prints_json() {
    let lab = Lab::new();
    lab.write("slow.py", "import time\ndef choose(turn):\n    time.sleep(600)\n");
    let ran = lab.play("plugin check ./slow.py nobody greedy-flip --sizes 4 --move-time 2s --json");
    let ran =
        ran.fails(1, &["ran out of time", "--move-time 2000ms", "2 of 3 agents failed: ./slow.py, nobody"]);
    let agents = &serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["agents"];
    assert_eq!([0, 1, 2].map(|index| agents[index]["passed"] == true), [false, false, true]);
    assert!(agents[1]["error"].as_str().unwrap().contains("unknown agent"));
    assert_eq!(agents[2]["sizes"][0]["size"], 4);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_new_plugin_overwrites_nothing_and_needs_a_plain_name() {
    let lab = Lab::new();
    lab.write("mine/agent.py", "precious")
        .play("plugin new mine --lang python")
        .fails(1, &["mine exists already"]);
    assert_eq!(lab.read("mine/agent.py"), "precious");
    for name in ["1st", "a\"b", "a.b", ".", "..", "é", "CON", "nul", "Com1"] {
        lab.play(&format!("plugin new {name}")).fails(2, &["a plugin cannot be called"]);
    }
    assert_eq!(lab.files(), ["mine"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_cpp_exception_costs_a_game_even_in_our_own_process() {
    let lab = Lab::new();
    lab.play("plugin new x --lang cpp").ok();
    let source = "#include \"reversi_plugin.hpp\"
        struct X { reversi::Square choose(reversi::Turn &turn) { return turn.legal_moves().at(turn.position().after(0).size()); } };
        REVERSI_PLUGIN(reversi::agent<X>(\"x\", \"\"))";
    lab.write("x/agent.cpp", source).write("config.toml", "[agents.x]\nplugin = 'x'\nisolation = 'none'");
    lab.shell("reversi move x").fails(1, &["crashed", "it threw an exception: r0c0 is not a legal move"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_examples_pass_the_check_and_beat_random() {
    let lab = Lab::new();
    // Each builds outside the checkout.
    lab.shell(&format!(
        "cd {ROOT}/agents/plugins; tar c --exclude target --exclude sdk . | tar x -C $OLDPWD"
    ))
    .ok();
    for agent in [
        "mcts:playouts=50",
        "frontier",
        "frontier:agent=fewest-flips",
        "deepening:depth=2",
        "endgame:empties=4",
    ] {
        let report = lab.quickly(&format!("plugin check ./{agent} --sizes 6 --games 20")).ok();
        let score: u32 =
            report.split_once("It scored ").unwrap().1.split_once('%').unwrap().0.parse().unwrap();
        assert!(score >= 65 && report.contains("  yes\n"), "{report}");
    }
}
