//! Tests of reading config.toml.

use std::path::Path;

use reversi_config::{Config, Setting, Source};

fn parse(text: &str) -> Config {
    Config::parse(Path::new("lab/config.toml"), text).unwrap()
}

fn refusal(text: &str) -> String {
    Config::parse(Path::new("config.toml"), text).unwrap_err().to_string()
}

#[test]
fn an_empty_file_gives_the_defaults() {
    let config = parse("");
    assert_eq!((config.alg1().text(), config.alg2().text(), config.seed()), ("minimax", "greedy-flip", None));
}

#[test]
fn every_kind_of_table_is_read() {
    let config = parse(
        r#"
        version = 1
        ALG1 = "deep"
        seed = 18446744073709551615
        [agents.deep]
        kind = "minimax"
        depth = 0x10
        [agents.mine]
        plugin = "plugins/mine"
        move_limit = "2s"
        [agents.edax]
        command = ["./edax", "-l", 6]
        [tournament]
        sizes = [4, 8]
        move_time = "1s"
        [mastermind]
        solver = "entropy"
        "#,
    );
    assert_eq!((config.alg1().text(), config.seed()), ("deep", Some(u64::MAX)));
    let [deep, mine, edax] = config.agents() else { panic!("three agents") };
    assert!(matches!(&deep.source, Source::BuiltIn(kind) if kind.text() == "minimax"));
    assert_eq!((deep.options[0].0.text(), deep.options[0].1.text()), ("depth", "16"));
    let Source::Plugin(plugin) = &mine.source else { panic!("a plugin") };
    assert_eq!(plugin.path.path(), Path::new("lab/plugins/mine"));
    assert_eq!(plugin.move_limit.as_ref().map(Setting::text), Some("2s"));
    assert!(matches!(&edax.source, Source::Command(command) if command.arguments[1].text() == "6"));
    assert_eq!(config.tournament("sizes").len(), 2);
    assert_eq!(config.tournament("move-time")[0].text(), "1s");
    assert_eq!(config.solver().unwrap().text(), "entropy");
}

#[test]
fn an_error_shows_the_line_and_the_nearest_name() {
    let config = Config::parse(Path::new("config.toml"), "alg1 = \"minmax\"\n").unwrap();
    let expected = r#"error: unknown agent "minmax"
 --> config.toml:1:8
  |
1 | alg1 = "minmax"
  |        ^^^^^^^^ did you mean "minimax"?"#;
    assert_eq!(config.alg1().unknown("agent", ["random", "minimax"]).to_string(), expected);
}

#[test]
fn each_slip_gets_its_place_and_way_out() {
    for (text, place, help) in [
        ("sead = 1", ":1:1", "did you mean \"seed\"?"),
        ("[agent.x]", ":1:2", "did you mean \"agents\"?"),
        ("seed = -1", ":1:8", "whole number from 0"),
        ("alg1 = minimax", ":1:8", "key = \"text\""),
        ("alg1 = \u{201c}minimax\u{201d}", ":1:8", "straight quotes"),
        ("[agents.x]\nplugin = \"C:\\work\"", ":2:", "single quotes"),
        ("alg1 = [\"a\"]", ":1:1", "single value"),
        ("agents = 3", ":1:1", "must be a table"),
        ("[agents.x]\nkind = \"random\"\nalg1 = \"x\"", ":3:1", "above the first [table]"),
        ("[agents.x]\nkind = \"a\"\nplugin = \"b\"", ":3:1", "keep one"),
        ("[agents.a-b]\n[agents.A_b]", ":2:9", "given twice"),
        ("[agents.\"a:b\"]", ":1:9", "no colon"),
        ("[agents.x]\ncommand = []", ":2:1", "empty"),
        ("version = 2\nnew = 1", ":1:11", "newer"),
    ] {
        let error = refusal(text);
        assert!(error.contains(&format!("config.toml{place}")) && error.contains(help), "{error}");
    }
}

#[test]
fn every_cut_of_a_file_reads_or_names_its_place() {
    let text = "alg1 = \"größe\" # é\n[agents.\"ü\"]\ncommand = [\"a\\u00e9\", '''b''']\nx = { y = 1.5 }\n";
    for (end, _) in text.char_indices() {
        if let Err(error) = Config::parse(Path::new("config.toml"), &text[..end]) {
            assert!(error.to_string().contains("config.toml:"), "{error}");
        }
    }
}

#[test]
fn deep_nesting_is_refused() {
    assert!(refusal(&format!("alg1 = {}", "[".repeat(100_000))).contains("config.toml:1:"));
    assert!(refusal(&format!("{}a = 1", "a.".repeat(100_000))).contains("config.toml:1:"));
}
