use std::path::PathBuf;
use std::time::Duration;

use crate::cli::class::{ClassFlags, some_time};
use crate::cli::{Error, Result, SeedFlag, given, parse_sizes_flag, switched};
use crate::{Rule, Verifier, read_sizes};

/// Mark a whole class: check each results.txt and program, build each agent, and play a league
///
/// Writes marks.csv, a leaderboard in index.html, and a page to hand back to each student. Running it again does only
/// the new work. The students' code is kept in a sandbox.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi class download.zip --input input.txt --out marks
  reversi class submissions --games 10 --move-time 500ms --hide-names --out marks
  reversi class submissions --choose ada=final --out marks")]
pub(super) struct Class {
    #[command(flatten)]
    class: ClassFlags,
    /// Demand one game for each board size in this file, in order. Whole programs are run on it
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Also demand our order of flips, "win = draw" for a tie, LF line ends, and no stray space or byte-order mark
    #[arg(long)]
    strict: bool,
    /// The rules for whole programs, or none [default: globals,console-output,console-input,student-number]
    #[arg(long, value_name = "RULE,...")]
    rules: Option<String>,
    /// The league's board sizes [default: 8]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games for each pairing and size, an even number [default: enough for 160 a student against classmates]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    /// The time for each move, in the check and in the league [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    move_time: Option<Duration>,
    /// Start every game from the standard position, for agents that keep their own board
    #[arg(long)]
    no_openings: bool,
    #[command(flatten)]
    seed: SeedFlag,
    /// Put aliases on the leaderboard in place of names
    #[arg(long, alias = "anonymous")]
    hide_names: bool,
    /// Put the names back
    #[arg(long, conflicts_with = "hide_names")]
    show_names: bool,
}

impl Class {
    pub(super) fn run(self) -> Result {
        use crate::Class;
        let mut verifier = if self.strict { Verifier::new().strict() } else { Verifier::new() };
        if let Some(input) = &self.input {
            verifier = verifier.with_sizes(read_sizes(input)?);
        }
        let sizes = self.sizes.as_deref().map(parse_sizes_flag).transpose()?;
        let rules = self.rules.as_deref().map(Rule::parse_list).transpose().map_err(Error::bad_call)?;
        self.class.mark(|submissions| {
            let mut class = Class::new(submissions).with_verifier(verifier);
            class = given(class, rules, Class::with_rules);
            class = given(class, sizes, Class::with_sizes);
            class = given(class, self.games, Class::with_games);
            class = given(class, self.move_time, Class::with_move_time);
            class = given(class, self.seed.seed, Class::with_seed);
            class = switched(class, self.no_openings, Class::without_openings);
            class = switched(class, self.hide_names, Class::hiding_names);
            switched(class, self.show_names, Class::showing_names)
        })
    }
}
