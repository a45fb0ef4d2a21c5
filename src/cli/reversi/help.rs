//! The list of commands in `reversi --help`, by job. clap can only list them all under one heading.

use clap::Command;

const JOBS: [(&str, &[&str]); 6] = [
    ("Make and check results.txt", &["run", "init", "agents", "verify", "check", "class"]),
    ("Compare agents", &["tournament", "standings", "rate", "report"]),
    ("Play and study games", &["serve", "play", "show", "analyze", "solve", "convert"]),
    ("Write and improve an agent", &["plugin", "move", "suite", "tune", "dataset", "train"]),
    ("Work with other programs", &["gtp", "nboard", "completions"]),
    ("Check the rules", &["perft"]),
];

/// `program`, with a help that lists its commands under their jobs.
pub(super) fn by_job(program: Command) -> Command {
    let (heading, literal) = (program.get_styles().get_header(), program.get_styles().get_literal());
    let mut list = String::new();
    for (job, names) in JOBS {
        list += &format!("{heading}{job}:{heading:#}\n");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            list += &format!("  {literal}{name:<12}{literal:#} {about}\n");
        }
        list += "\n";
    }
    let options = format!("{heading}Options of run:{heading:#}\n{{options}}");
    program.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{options}{{after-help}}"
    ))
}

#[test]
fn every_command_has_one_job() {
    let program = <super::Cli as clap::CommandFactory>::command();
    let mut commands = Vec::from_iter(program.get_subcommands().map(Command::get_name));
    let mut listed = JOBS.map(|(_, names)| names).concat();
    commands.sort_unstable();
    listed.sort_unstable();
    assert_eq!(listed, commands);
}
