//! What the manual shows must keep working: its commands, flags, configurations and links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::lab::{Lab, Ran};

/// The README, the changelog and each page under docs/, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files =
        docs.filter(|file| file.is_file()).chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    files.map(|file| (file.clone(), fs::read_to_string(file).unwrap())).collect()
}

/// A command's help. The parser comes to `--help` only if it takes every word before it.
fn help(words: &[String]) -> Ran {
    let program =
        if words[0] == "reversi" { env!("CARGO_BIN_EXE_reversi") } else { env!("CARGO_BIN_EXE_mastermind") };
    Command::new(program).args(&words[1..]).arg("--help").output().unwrap().into()
}

/// The help of these words, and of every command under them.
fn all_help(words: Vec<String>) -> String {
    let own = help(&words).ok();
    let listed = own.split("\n\n").filter(|part| {
        !["Options", "Arguments", "Example", "The "].iter().any(|start| part.starts_with(start))
    });
    let names = listed.flat_map(str::lines).filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    let names = names
        .map(|(name, _)| name)
        .filter(|name| name.bytes().all(|byte| byte.is_ascii_lowercase()) && !["", "help"].contains(name));
    let below = String::from_iter(names.map(|name| all_help([&words[..], &[name.into()]].concat())));
    own + &below
}

/// The words of a line that is one of our commands, up to any remark or redirection.
fn command_in(line: &str) -> Option<Vec<String>> {
    let line = line.trim_start().trim_start_matches("$ ").split("  ").next()?;
    let parts = line.split(['\'', '"']).enumerate();
    let words = parts.flat_map(
        |(place, part)| if place % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
    );
    let words = Vec::from_iter(
        words.take_while(|word| !["--", "#", ">", "<", "|", "&", "\\"].contains(word)).map(String::from),
    );
    let is_number_game =
        words.first()? == "mastermind" && words.get(1).is_none_or(|word| word.starts_with(['-', '<']));
    let is_usage = line.contains(['[', '<']) || line.starts_with("reversi help");
    (["reversi", "mastermind"].contains(&&*words[0]) && !is_number_game && !is_usage).then_some(words)
}

#[test]
fn every_command_of_the_manual_and_the_help_parses_and_every_flag_exists() {
    let helps = all_help(vec!["reversi".into()]) + &all_help(vec!["mastermind".into()]);
    let (mut commands, mut flags) = (0, 0);
    for (page, text) in pages().into_iter().chain([("--help".into(), helps.clone())]) {
        for words in text.lines().filter_map(command_in) {
            let ran = help(&words);
            assert_eq!(ran.code, Some(0), "{}: {words:?}: {}", page.display(), ran.stderr);
            commands += 1;
        }
        // The other pages also have the flags of other programs.
        let is_for_users = !["benchmarks", "fuzzing", "architecture"]
            .iter()
            .any(|name| page.ends_with(format!("{name}.md")));
        for quoted in
            text.split('`').skip(1).step_by(2).filter(|quoted| is_for_users && quoted.starts_with("--"))
        {
            let flag = quoted.split([' ', '=', '\n']).next().unwrap();
            let is_flag = flag[2..].starts_with(|c: char| c.is_ascii_lowercase());
            assert!(!is_flag || helps.contains(flag), "{}: {flag}", page.display());
            flags += 1;
        }
    }
    assert!(commands > 100 && flags > 100, "{commands} commands and {flags} flags");
}

#[test]
fn every_configuration_of_the_manual_is_read() {
    let mut count = 0;
    for (page, text) in pages() {
        let blocks = text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for block in blocks.filter(|block| !block.contains("[dependencies]")) {
            let ran = Lab::new().write("config.toml", block).reversi("move random");
            assert_eq!(ran.code, Some(0), "{}: {}", page.display(), ran.stderr);
            count += 1;
        }
    }
    assert!(count > 2);
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let letters = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        String::from_iter(letters.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)))
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http") && !link.contains("::")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !(target.exists() && (heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading)))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
