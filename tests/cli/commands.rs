use crate::lab::{Lab, Ran};

#[test]
fn init_makes_a_folder_that_runs_and_overwrites_nothing() {
    let lab = Lab::new();
    lab.write("input.txt", "4").reversi("init").ok();
    assert_eq!(lab.read("input.txt"), "4");
    lab.reversi("--alg1 deep").ok();
    lab.write("config.toml", "# mine").reversi("init").ok();
    assert_eq!(lab.read("config.toml"), "# mine");
}

#[test]
fn the_commented_lines_of_the_first_config_are_valid() {
    let lab = Lab::new();
    lab.reversi("init").ok();
    let config = lab.read("config.toml");
    let is_setting = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines: Vec<&str> =
        config.lines().map(|line| line.trim_start_matches("# ")).filter(is_setting).collect();
    assert!(lab.write("config.toml", lines.join("\n")).reversi("agents").ok().contains("rhino: the program"));
}

#[test]
fn agents_lists_options_with_their_defaults() {
    let list = Lab::new().reversi("agents").ok();
    for piece in ["random:", "greedy-flip:", "corner-weighted:", "minimax:", "depth = 4", "corner = 100"] {
        assert!(list.contains(piece), "{list}");
    }
}

#[test]
fn verify_checks_every_file_and_reads_no_config() {
    let lab = Lab::new();
    lab.reversi("--sizes 4 --seed 1").ok();
    let good = lab.read("results.txt");
    lab.write("config.toml", "not toml").write("crlf.txt", good.replace('\n', "\r\n"));
    lab.write("bad.txt", good.replacen("alg2,", "alg1,", 1));
    let ran =
        lab.reversi("verify bad.txt crlf.txt none.txt").fails(1, &["bad.txt:3:9: expected", "none.txt"]);
    assert!(ran.stdout.starts_with("crlf.txt: 1 game, all correct"));
    lab.reversi("verify --strict crlf.txt").fails(1, &["crlf.txt:1:9", "carriage return"]);
}

#[test]
fn perft_prints_the_published_counts() {
    let lab = Lab::new();
    for (depth, count) in [(0, "1\n"), (1, "4\n"), (5, "1396\n"), (9, "3005288\n")] {
        assert_eq!(lab.reversi(&format!("perft --size 8 --depth {depth} --threads 3")).ok(), count);
    }
    assert_eq!(lab.reversi("perft --size 4 --depth 30").ok(), "60060\n");
}

#[test]
fn every_command_has_help_with_an_example() {
    let lab = Lab::new();
    let help = lab.reversi("--help").ok();
    let jobs = help.split_once("reversi <COMMAND>").unwrap().1.split_once("Options of run:").unwrap().0;
    let commands = Vec::from_iter(jobs.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()));
    assert!(commands.contains(&"verify"));
    for command in commands {
        assert!(lab.reversi(&format!("{command} --help")).ok().contains("Example"), "{command}");
    }
    assert!(lab.reversi("completions bash").ok().contains("--alg1"));
    lab.reversi("verfy").fails(2, &["verify"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let lab = Lab::new();
    for command in ["agents", "completions zsh", "perft --depth 1", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(lab.command(command).stdout(writer).output().unwrap());
        assert_eq!((ran.code, &*ran.stderr), (Some(0), ""), "{command}");
    }
}
