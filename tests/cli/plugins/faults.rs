//! Whatever a library does in a worker, the program explains it and carries on.

use serde_json::Value;

use super::Lab;

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn each_fault_names_agent_game_move_position_and_output_and_can_be_repeated() {
    let lab = Lab::with_faulty();
    let faults = [
        ("segfault", "crashed", "it died of a segmentation fault"),
        ("abort", "crashed", "it died of an abort"),
        ("recurse", "crashed", "it died of"),
        ("exit", "crashed", "it exited with status 0"),
        ("orphan", "crashed", "it exited with status 3"),
        ("hoard", "crashed", "it had 64 MiB; memory-limit"),
        ("fail", "failed", "the book is missing"),
        ("occupied", "made an illegal move", "(d4) is occupied"),
        ("off-board", "made an illegal move", "(j10) is off the board"),
        ("no-flips", "made an illegal move", "(h8) flips nothing"),
        ("no-square", "made an illegal move", "it returned 300"),
    ];
    lab.write("config.toml", "[agents.bad]\nplugin = 'faulty'\nmemory-limit = '64MiB'\nmove-limit = '1h'");
    for (what, kind, detail) in faults {
        let (title, printed) =
            (format!("bad:what={what} (alg1) {kind} in game 2"), format!("| last words before {what}"));
        let ran = lab.play(&format!("--alg1 bad:what={what} --alg2 random --sizes 4,8 --seed 1"));
        let ran = ran.fails(1, &[&title, "at move 9", detail, &printed, "position: "]);
        lab.repeat(&ran).fails(1, &[kind, detail, &printed]);
        assert!(!lab.path("results.txt").exists() && lab.read("results.partial.txt").starts_with("size = 4"));
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_fault_before_the_first_move_is_explained_too() {
    let lab = Lab::with_faulty();
    for when in ["create", "new-game"] {
        lab.play(&format!("move ./faulty:what=abort,when={when}"))
            .fails(1, &["crashed", "last words before abort"]);
        lab.play(&format!("move ./faulty:what=fail,when={when}"))
            .fails(1, &["failed", "the book is missing"]);
    }
    lab.write("config.toml", "[agents.bad]\nplugin = 'faulty'\nstart-limit = '1s'");
    lab.play("move bad:what=loop,when=create").fails(1, &["no answer in 1s (start-limit in config.toml"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_crash_costs_one_game_and_the_next_has_a_new_worker() {
    let ran = Lab::with_faulty().play(
        "tournament ./faulty:what=segfault,when=size-6 random --sizes 4,6,8 --games 2 --threads 1 --json",
    );
    let table: Value = serde_json::from_str(&ran.ok()).unwrap();
    let row = table["standings"].as_array().unwrap().iter().find(|row| row["agent"] != "random").unwrap();
    assert!(row["games"] == 6 && row["forfeits"] == 2, "{table}");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn an_endless_loop_loses_on_time_and_the_tournament_finishes() {
    let lab = Lab::with_faulty();
    lab.write("config.toml", "[agents.bad]\nplugin = 'faulty'\nwhat = 'loop'\nmove-limit = '300ms'");
    lab.play("--alg1 bad --sizes 8")
        .fails(1, &["ran out of time", "no answer in 300ms (move-limit in config.toml"]);
    let ran = lab.play("tournament ./faulty:what=loop random --games 2 --move-time 300ms --json");
    let ran = ran.fails(0, &["(alg1) ran out of time in game 1", "| last words before loop"]);
    lab.repeat(&ran).fails(1, &["no answer in 300ms"]);
    let table: Value = serde_json::from_str(&ran.ok()).unwrap();
    assert_eq!(table["standings"][1]["forfeits"], 2, "{table}");
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn printing_reading_and_dying_afterwards_change_nothing() {
    let lab = Lab::with_faulty();
    let expected = lab.results("--alg1 ./faulty --alg2 random --sizes 8,4");
    for options in ["what=print", "what=flood", "what=read", "what=abort,when=destroy"] {
        assert_eq!(lab.results(&format!("--alg1 ./faulty:{options} --alg2 random --sizes 8,4")), expected);
    }
    let shown = lab.play("--alg1 ./faulty:what=print --sizes 4 --verbose");
    assert_eq!(
        shown.fails(0, &["[faulty] = chatter on load", "[faulty] = chatter in another move"]).stdout,
        ""
    );
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_plugin_that_prints_corrupts_no_protocol_and_no_json() {
    let lab = Lab::with_faulty();
    for isolation in ["worker", "none"] {
        lab.write(
            "config.toml",
            format!("[agents.loud]\nplugin = 'faulty'\nwhat = 'print'\nisolation = '{isolation}'"),
        );
        for command in
            ["move loud --json", "tournament loud random --sizes 4 --games 2 --json", "move loud --json -v"]
        {
            assert!(serde_json::from_str::<Value>(&lab.play(command).ok()).is_ok(), "{command}");
        }
        assert_eq!(lab.with_input("gtp loud", "genmove b\nquit\n").ok(), "= d3\n\n= \n\n");
        let (answer, ran) = lab.first_answer("nboard loud", "go\n");
        assert!(answer.starts_with("=== D3//") && ran.ok().is_empty(), "{answer}");
        let games = lab.results("--alg1 loud --sizes 4");
        assert_eq!(lab.play("--alg1 loud --sizes 4 --seed 5 --output /dev/stdout").ok(), games);
        assert!(!lab.play("plugin check loud --sizes 4").ok().contains("chatter"));
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn the_check_finds_a_fault_that_only_an_awkward_position_shows() {
    let lab = Lab::with_faulty();
    let report = lab.play("plugin check ./faulty --games 1").ok();
    assert_eq!(report.matches(" 6  yes\n").count(), 7, "{report}");
    let ran = lab.play("plugin check ./faulty:what=abort,when=last-square --sizes 8 --games 1");
    lab.repeat(&ran.fails(1, &["(alg2) crashed in a position with one empty square on size 8"]))
        .fails(1, &["an abort"]);
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_served_agents_fault_is_told_to_the_other_program() {
    let lab = Lab::with_faulty();
    let agent = "./faulty:what=fail,when=size-6";
    let ran = lab.with_input(&format!("gtp {agent}"), "boardsize 6\ngenmove b\nboardsize 8\ngenmove b\n");
    let replies = ran.fails(0, &["to repeat it"]).stdout;
    assert_eq!(replies, "= \n\n? Black failed at move 1: the book is missing\n\n= \n\n= d3\n\n");
    lab.first_answer("nboard ./faulty:what=abort,when=create", "go\n")
        .1
        .fails(1, &["an abort", "to repeat it"]);
}
