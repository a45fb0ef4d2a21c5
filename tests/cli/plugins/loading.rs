//! Finding a library, and refusing a wrong one.

use super::{Lab, run};

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_library_built_for_version_1_plays_as_it_always_did() {
    let lab = Lab::new();
    lab.compile("v1/frozen.c", "libfrozen.so", &[]);
    lab.write("config.toml", "[agents.inside]\nplugin = 'frozen'\nisolation = 'none'");
    let expected = lab.results("--alg1 greedy-flip --alg2 greedy-flip --sizes 4,4,4,8,8,16");
    assert_eq!(lab.results("--alg1 ./frozen --alg2 inside --sizes 4,4,4,8,8,16"), expected);
    for agent in ["./frozen", "inside"] {
        let answer = lab
            .play(&format!("move {agent}:timed=true --move-time 100s --moves f5d6c3d3c4f4f6 --seed 1"))
            .ok();
        assert_eq!(answer, "b4 (r3c1)\nscore +3.50 (exact), depth 7, nodes 5000000000\n");
        let description = lab.play(&format!("agents {agent}")).ok();
        for piece in
            ["Version 1", "only on size 4, 8, 16", "Its help", "from -5 to 5", "from 0 to 1.5", "fast, slow"]
        {
            assert!(description.contains(piece), "{description}");
        }
    }
    lab.play("--alg1 ./frozen --sizes 6").fails(1, &["does not play on size 6"]);
    lab.play("move ./frozen:integer=6").fails(2, &["from -5 to 5"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_library_with_smaller_or_larger_structs_plays() {
    let lab = Lab::new();
    lab.write("config.toml", "[agents.inside]\nplugin = 'x'\nisolation = 'none'");
    for (flag, answer, has_help) in [
        ("-DSMALLER", "d3 (r2c3)\nscore +1.50\n", false),
        ("-DLARGER", "e6 (r5c4)\nscore +1.50, depth 7\n", true),
    ] {
        lab.compile("growth.c", "libx.so", &[flag]);
        for agent in ["./x", "inside"] {
            assert_eq!(lab.play(&format!("move {agent}")).ok(), answer, "{flag}");
            assert_eq!(lab.play(&format!("agents {agent}")).ok().contains("Its help"), has_help, "{flag}");
        }
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn every_spelling_of_a_path_loads_the_same_file() {
    let lab = Lab::with_faulty();
    let absolute = lab.path("libfaulty.so").display().to_string();
    for path in ["libfaulty.so", "./libfaulty.so", &absolute, "./faulty", "./libfaulty", "faulty.so", "."] {
        assert_eq!(lab.play(&format!("move {path}")).ok(), "d3 (r2c3)\n", "{path}");
    }
    lab.write("config/config.toml", "[agents.mine]\nplugin = '../faulty'");
    assert_eq!(lab.play("move mine").ok(), "d3 (r2c3)\n");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_systems_library_path_is_never_searched() {
    let (elsewhere, lab) = (Lab::with_faulty(), Lab::new());
    let ran = run(lab.command("move libfaulty.so").env("LD_LIBRARY_PATH", elsewhere.path("")));
    ran.fails(1, &["there is no plugin libfaulty.so"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn each_wrong_library_has_its_own_message() {
    let lab = Lab::new();
    lab.write("config.toml", "[agents.inside]\nplugin = 'x'\nisolation = 'none'");
    let mistakes = [
        ("-DVERSION=2", "built for version 2 of the plugin ABI"),
        ("-Dreversi_plugin_v1=reversi_plugin_v3", "built for version 3 of the plugin ABI"),
        ("-Dreversi_plugin_v1=something_else", "has no function reversi_plugin_v1"),
        ("-DSPOIL=not_defined_anywhere()", "undefined symbol: not_defined_anywhere"),
        ("-DSPOIL=return NULL", "failed to describe its agents"),
        ("-DAGENTS=0", "declares no agents"),
        ("-DAGENTS=2", "two agents called \"faulty\""),
        ("-DAGENTS=3", "a pointer to a ReversiAgent is NULL"),
        ("-DAGENTS=1000", "the most is 256"),
        ("-DSPOIL=agent.struct_size=0", "set it to sizeof(ReversiAgent)"),
        ("-DSPOIL=agent.choose=NULL", "has no choose function"),
        ("-DSPOIL=agent.sizes=8", "a size that is not"),
        ("-DSPOIL=what.name=\"isolation\"", "has the name of a key of config.toml"),
        ("-DSPOIL=what.kind=REVERSI_OPTION_BOOLEAN", "has the default \"none\", but takes true or false"),
    ];
    for (flag, message) in mistakes {
        lab.compile("faulty.c", "libx.so", &[flag]);
        lab.play("--alg1 ./x --sizes 4").fails(1, &["cannot load ./libx.so", message]);
        lab.play("--alg1 inside --sizes 4").fails(1, &["config.toml:2", message]);
    }
    lab.compile("faulty.c", "libx.so", &["-DON_LOAD=abort()"]);
    lab.play("--alg1 ./x --sizes 4")
        .fails(1, &["cannot load ./libx.so: it died of an abort", "chatter on load"]);
    for (bytes, message) in [
        ("", "not a dynamic library"),
        ("int x;", "not a dynamic library"),
        ("MZ..", "built for Windows"),
        ("\x7fELF", "the system refuses it"),
    ] {
        lab.write("libx.so", bytes).play("--alg1 ./x --sizes 4").fails(1, &[message]);
    }
    assert_eq!(lab.files(), ["config.toml", "libx.so"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_wrong_key_is_pointed_at() {
    let lab = Lab::with_faulty();
    let mistakes = [
        ("isolation = 'process'", "choose from worker, none"),
        ("agent = 'faulti'", "did you mean \"faulty\"?"),
        ("move-limit = 5", "is not a time"),
        ("start-limit = '0s'", "allows no time at all"),
        ("memory-limit = 512", "is not a memory limit"),
        ("memory-limit = '1MB'", "at least 32MiB"),
        ("move-limit = '1s'\nisolation = 'none'", "only a worker can be held to a limit"),
        ("wat = 'none'", "did you mean \"what\"?"),
    ];
    for (keys, message) in mistakes {
        lab.write("config.toml", format!("[agents.x]\nplugin = 'faulty'\n{keys}"));
        lab.play("move x").fails(1, &["config.toml:3", message]);
    }
    for limit in ["none", "1.5 GB", "256m"] {
        lab.write("config.toml", format!("[agents.x]\nplugin = 'faulty'\nmemory-limit = '{limit}'"));
        assert_eq!(lab.play("move x").ok(), "d3 (r2c3)\n");
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn only_the_agents_that_a_command_plays_are_loaded() {
    let lab = Lab::new();
    lab.compile("faulty.c", "libx.so", &["-DON_LOAD=fclose(fopen(\"loaded\", \"w\"))"]);
    let tables = "[agents.x]\nplugin = 'x'\n[agents.y]\ncommand = ['touch', 'loaded']\nprotocol = 'gtp'";
    lab.write("config.toml", format!("alg1 = 'x'\nalg2 = 'y'\n{tables}"));
    lab.results("--alg1 random --alg2 random --sizes 4");
    for command in
        ["agents", "verify", "show results.txt", "convert results.txt --to ggf", "report results.txt"]
    {
        lab.play(command).ok();
    }
    assert!(!lab.path("loaded").exists());
    lab.play("agents x").ok();
    assert!(lab.path("loaded").exists());
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn move_passes_or_refuses_where_there_is_no_move() {
    let lab = Lab::new();
    assert_eq!(lab.play("move random --position XO--------------O").ok(), "pass\n");
    assert_eq!(lab.play("move random --position -OX-------------X").ok(), "a1 (r0c0)\n");
    lab.play("move random --position XX--------------O").fails(2, &["neither side can move"]);
    lab.play("move random --position XO-").fails(2, &["the board has 3 symbols"]);
    lab.play("move random --moves f5f5").fails(2, &["--moves: move 2", "is occupied"]);
}
