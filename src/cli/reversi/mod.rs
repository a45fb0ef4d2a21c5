//! The commands of `reversi`. Each parses its arguments, calls a library and prints.

mod agents;
mod analyze;
mod check;
mod class;
mod convert;
mod dataset;
mod help;
mod init;
mod one_move;
mod perft;
mod play;
mod plugin;
mod protocols;
mod rate;
mod report;
mod run;
mod serve;
mod show;
mod solve;
mod suite;
mod tournament;
mod train;
mod tune;
mod verify;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::cli::{Result, write_stdout};

/// A workbench for Reversi agents.
///
/// With no command, plays alg1 against alg2 once for each board size in input.txt, and writes results.txt.
#[derive(Parser)]
// Without `bin_name`, help on Windows would say reversi.exe.
#[command(name = "reversi", bin_name = "reversi", version)]
#[command(args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Run,
}

const EXAMPLES: &str = "Examples:
  reversi init                                  Write a config.toml and an input.txt
  reversi                                       Play them, and write results.txt
  reversi --sizes 8,8 --alg1 minimax:depth=6    Play without the files
  reversi help verify                           Explain a command";

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Init(init::Init),
    Agents(agents::Agents),
    Verify(verify::Verify),
    Check(check::Check),
    Class(class::Class),
    Tournament(tournament::Play),
    Standings(tournament::Standings),
    Rate(rate::Rate),
    Report(report::Report),
    Show(show::Show),
    Analyze(analyze::Analyze),
    Suite(suite::Suite),
    Tune(tune::Tune),
    Dataset(dataset::Dataset),
    Convert(convert::Convert),
    Play(play::Play),
    Serve(serve::Serve),
    #[command(subcommand)]
    Plugin(plugin::Plugin),
    Move(one_move::Move),
    /// Serve an agent to another program over the Go Text Protocol, on stdin and stdout
    #[command(
        after_help = "Example:\n  printf 'play black f5\\ngenmove white\\n' | reversi gtp minimax:depth=6"
    )]
    Gtp(protocols::Served),
    /// Serve an agent to another program over the NBoard protocol, on stdin and stdout
    #[command(after_help = "Example:\n  printf 'nboard 2\\nmove F5\\ngo\\n' | reversi nboard minimax")]
    Nboard(protocols::Served),
    Solve(solve::Solve),
    Train(train::Train),
    Perft(perft::Perft),
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "Example:\n  source <(reversi completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

pub(crate) fn main(words: Vec<std::ffi::OsString>) -> Result {
    let matches = help::by_job(Cli::command()).get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(command) => command.run(),
        Command::Init(command) => command.run(),
        Command::Agents(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Class(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Tournament(command) => command.run(),
        Command::Standings(command) => command.run(),
        Command::Plugin(command) => command.run(),
        Command::Move(command) => command.run(),
        Command::Gtp(command) => command.gtp(),
        Command::Nboard(command) => command.nboard(),
        Command::Rate(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Show(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Suite(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Dataset(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Serve(command) => command.run(),
        Command::Perft(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "reversi", &mut script);
            write_stdout(format_args!("{}", String::from_utf8_lossy(&script)))
        }
    }
}
