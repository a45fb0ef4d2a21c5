use std::path::PathBuf;
use std::time::Duration;

use reversi_engine::parse_duration;

use crate::cli::{
    InTerminal, Progress, Result, SeedFlag, ThreadsFlag, columns, counted, parse_sizes_flag, remark, shown,
};
use crate::{ClassMarks, Mark, MarkingStep, Registry, Verifier, Worker, read_sizes};

/// Mark a whole class: check each results.txt, build each agent, and play a league
///
/// Writes marks.csv, a leaderboard in index.html, and a page to hand back to each student. Running it again does only
/// the new work. Builds and agents are kept in a sandbox.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi class submissions --input input.txt --out marks
  reversi class submissions --games 10 --move-time 500ms --hide-names --out marks")]
pub(super) struct Class {
    /// Each folder, zip or other file in here is one student's work
    #[arg(value_name = "DIR")]
    submissions: PathBuf,
    /// The folder to write
    #[arg(long, short, alias = "output", value_name = "MARKS")]
    out: PathBuf,
    /// Demand of each results.txt one game for each board size in this file, in order
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Also demand our order of flips, LF line ends, and no stray space or byte-order mark
    #[arg(long)]
    strict: bool,
    /// The league's board sizes [default: 8]
    #[arg(long, alias = "size", value_name = "N,...", allow_negative_numbers = true)]
    sizes: Option<String>,
    /// Games for each pairing and size, an even number [default: 4, or 2 for over 40 agents]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    /// The time for each move, in the check and in the league [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    move_time: Option<Duration>,
    /// The time for each build [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    build_time: Option<Duration>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Put aliases on the leaderboard in place of names
    #[arg(long, alias = "anonymous")]
    hide_names: bool,
    /// Let the students' code do whatever you can
    #[arg(long)]
    no_sandbox: bool,
}

fn some_time(text: &str) -> std::result::Result<Duration, String> {
    let time = parse_duration(text).map_err(|error| error.to_string())?;
    if time.is_zero() { Err("that is no time at all; give more, such as 100ms".into()) } else { Ok(time) }
}

impl Class {
    pub(super) fn run(self) -> Result {
        use crate::Class;
        let set = self.input.as_deref().map(read_sizes).transpose()?;
        let verifier = set.into_iter().fold(Verifier::new(), Verifier::with_sizes);
        let class = Class::new(self.submissions).with_verifier(if self.strict {
            verifier.strict()
        } else {
            verifier
        });
        let class = self
            .sizes
            .as_deref()
            .map(parse_sizes_flag)
            .transpose()?
            .into_iter()
            .fold(class, Class::with_sizes);
        let class = self.games.into_iter().fold(class, Class::with_games);
        let class = self.move_time.into_iter().fold(class, Class::with_move_time);
        let class = self.build_time.into_iter().fold(class, Class::with_build_time);
        let class = self.seed.seed.into_iter().fold(class, Class::with_seed).with_threads(self.threads.get());
        let class = if self.hide_names { class.hiding_names() } else { class };
        let class = if self.no_sandbox { class.without_sandbox() } else { class };

        let registry = Registry::new().with_worker(Worker::running());
        registry.stop_on_interrupt()?;
        let mut bar = None;
        let marks = class.mark_with(&registry, &self.out, move |step, done, total| {
            bar.take_if(|(shown, _)| *shown != (step, total));
            bar.get_or_insert_with(|| ((step, total), Progress::follow(unit(step)))).1(done, total);
        })?;
        print(&marks)
    }
}

fn unit(step: MarkingStep) -> &'static str {
    match step {
        MarkingStep::Build => "submissions built",
        MarkingStep::Check => "agents checked",
        MarkingStep::League => "games",
        MarkingStep::Grade => "moves graded",
    }
}

fn print(ClassMarks { students, page, agents_built, games_played, .. }: &ClassMarks) -> Result {
    remark!(
        "{}",
        columns(["Student", "Agent", "Results", "Rank", "Score", "Forfeits"], students.iter().map(cells))
    )?;
    for mark in students.iter().filter(|mark| !mark.note.is_empty()) {
        remark!("{}: {}", mark.student, mark.note)?;
    }
    for Mark { student, same_results_as: others, .. } in students {
        if !others.is_empty() && others.iter().all(|other| other > student) {
            remark!("identical results.txt: {student}, {}", others.join(", "))?;
        }
    }
    let (agents, games) = (counted(agents_built, "new agent"), counted(games_played, "new game"));
    remark!("Marked {}, with {agents} and {games}.", counted(students.len(), "student"))?;
    remark!("wrote {}, with marks.csv and a page for each student", shown(page))
}

fn cells(mark: &Mark) -> [String; 6] {
    let [rank, score, forfeits] = mark.standing.as_ref().map_or(["-"; 3].map(String::from), |(rank, row)| {
        [rank.to_string(), format!("{:.1}%", 100.0 * row.score), row.forfeits.to_string()]
    });
    [mark.student.clone(), mark.agent.to_string(), mark.results.to_string(), rank, score, forfeits]
}
