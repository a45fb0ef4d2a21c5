use crate::lab::Lab;

#[test]
fn the_nearest_config_applies_and_flags_override_it() {
    let lab = Lab::new();
    lab.write("config/config.toml", "alg1 = 'random'\nseed = 5");
    lab.reversi("--sizes 4 -v").fails(0, &["config: config/config.toml", "alg1: random", "seed: 5"]);
    lab.write("config.toml", "\u{feff}alg1 = 'Corner_Weighted'\r\n");
    lab.reversi("--sizes 4 -v").fails(0, &["config: config.toml", "alg1: corner-weighted"]);
    lab.write("other.toml", "alg2 = 'random'\nseed = 5");
    lab.reversi("--sizes 4 -v --config other.toml --alg2 minimax --seed 6")
        .fails(0, &["alg2: minimax", "seed: 6"]);
    lab.reversi("--sizes 4 --config missing.toml").fails(1, &["missing.toml: there is no such file"]);
}

#[test]
fn a_table_and_an_argument_give_the_same_agent() {
    let lab = Lab::new();
    lab.write("config.toml", "alg1 = 'x'\nseed = 1\n[agents.x]\nkind = 'minimax'\ndepth = 1\neval = 'discs'");
    lab.reversi("--sizes 8,8 --output table.txt").ok();
    lab.reversi("--sizes 8,8 --output flag.txt --alg1 minimax:depth=1,eval=discs").ok();
    lab.reversi("--sizes 8,8 --output other.txt --alg1 x:depth=2").ok();
    assert_eq!(lab.read("table.txt"), lab.read("flag.txt"));
    assert_ne!(lab.read("table.txt"), lab.read("other.txt"));
}

#[test]
fn a_wrong_setting_is_marked_with_the_way_out() {
    let lab = Lab::new();
    for (config, place, help) in [
        ("alg1 = 'minmax'", "config.toml:1:8", "^^^^^^^^ did you mean \"minimax\"?"),
        ("alg2 = 'greedy'", "config.toml:1:8", "did you mean \"greedy-flip\"?"),
        ("[agents.x]\nkind = 'minimax'\ndept = 3", "config.toml:3:1", "did you mean \"depth\"?"),
        ("[agents.x]\nkind = 'minimax'\ndepth = 0", "config.toml:3:9", "a whole number from 1 to"),
        ("[agents.minimax]\neval = 'disks'", "config.toml:2:8", "did you mean \"discs\"?"),
        ("[agents.x]\ndepth = 3", "config.toml:1:9", "kind = \"minimax\""),
    ] {
        lab.write("config.toml", config).reversi("--sizes 4").fails(1, &[place, help]);
    }
}

#[test]
fn a_wrong_agent_argument_is_a_bad_call() {
    let lab = Lab::new();
    for (agent, help) in [
        ("zzz", "choose from random, greedy-flip"),
        ("minimax:6", "like minimax:depth=6"),
        ("minimax:depth=deep", "a whole number"),
        ("minimax:depth=1,depth=2", "given twice"),
        ("random:depth=2", "no random option"),
    ] {
        lab.reversi(&format!("--sizes 4 --alg1 {agent}")).fails(2, &[help]);
    }
}

#[test]
fn an_agent_that_is_not_used_is_not_loaded() {
    let lab = Lab::new();
    lab.write("config.toml", "[agents.a]\nplugin = 'missing'\n[agents.b]\ncommand = ['./missing']");
    lab.reversi("--sizes 4").ok();
    assert!(lab.reversi("agents").ok().contains("a: the plugin missing"));
}
