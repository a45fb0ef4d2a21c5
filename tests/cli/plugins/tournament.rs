//! Tournaments of plugins.

use serde_json::Value;

use super::Lab;

const ANY_MOVE: &str = "def choose(turn):\n    return turn.best_by(lambda move: 0)\n";

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn crashing_looping_and_cheating_agents_forfeit_and_the_rest_goes_on() {
    let lab = Lab::with_faulty();
    let agents = "[agents.crash]\nplugin = 'faulty'\nwhat = 'segfault'\n[agents.cheat]\nplugin = 'faulty'\nwhat = 'occupied'";
    lab.write(
        "config.toml",
        format!("{agents}\n[agents.loop]\nplugin = 'faulty'\nwhat = 'loop'\nmove-limit = '300ms'"),
    );
    lab.play("tournament random crash loop cheat greedy-flip --gauntlet --games 2 --out cup").ok();
    let games: Vec<Value> =
        lab.read("cup/games.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(games.len(), 8);
    for (agent, forfeit) in [
        ("crash", Some("crash")),
        ("loop", Some("timeout")),
        ("cheat", Some("illegal-move")),
        ("greedy-flip", None),
    ] {
        for game in games.iter().filter(|game| game["black"] == agent || game["white"] == agent) {
            assert_eq!(
                (game["forfeit"].as_str(), game["reason"].is_string()),
                (forfeit, forfeit.is_some()),
                "{game}"
            );
            assert!(forfeit.is_none() || game["winner"] == "random", "{game}");
        }
    }
}

#[test]
#[ignore = "needs C and C++ compilers, make and Python"]
fn a_folder_gives_an_entrant_for_each_plugin_and_a_changed_one_cannot_resume() {
    let lab = Lab::new();
    lab.write("class/ada.py", ANY_MOVE)
        .write("class/bo/agent.py", ANY_MOVE)
        .write("class/notes/marks.txt", "");
    for litter in ["__MACOSX/._ada.py", "__MACOSX/bo/._agent.py", "._ada.py", "bo/._agent.py", "notes/._x.py"]
    {
        lab.write(&format!("class/{litter}"), "\0\x05\x16\x07");
    }
    lab.compile("faulty.c", "class/cy.so", &[]);
    let command = "tournament class --sizes 4 --games 2 --out cup --json";
    let table: Value = serde_json::from_str(&lab.play(command).ok()).unwrap();
    let pairings: Vec<String> =
        table["pairings"].as_array().unwrap().iter().map(|pairing| pairing["opponent"].to_string()).collect();
    assert_eq!(pairings, ["\"bo\"", "\"cy\"", "\"cy\""]);

    lab.write("class/ada.py", format!("# better\n{ANY_MOVE}"))
        .play(command)
        .fails(1, &["the file ada.py of ada has changed"]);
    lab.write("class/di/Makefile", "").write("class/ed.so", "text");
    lab.play("tournament class --out new")
        .fails(1, &["do not play: notes", "di did not build", "ed.so", "2 plugins in class"]);
    assert!(!lab.path("new").exists());
}
