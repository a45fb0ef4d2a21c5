//! What `reversi class` and `mastermind class` share.

use std::path::PathBuf;
use std::time::Duration;

use reversi_engine::parse_duration;

use crate::cli::{
    InTerminal, Progress, Result, ThreadsFlag, columns, counted, given, remark, shown, switched, warn,
};
use crate::{Class, ClassMarks, Mark, MarkingStep, Registry, Warning, Worker};

#[derive(clap::Args)]
pub(crate) struct ClassFlags {
    /// The zip or folder from Sakai, Moodle, Canvas or Gradescope; or a folder with a folder, zip or file for each student
    #[arg(value_name = "SUBMISSIONS")]
    submissions: PathBuf,
    /// The folder to write. It keeps the other flags, but for --threads and --no-sandbox
    #[arg(long, short, alias = "output", value_name = "MARKS")]
    out: PathBuf,
    /// Say which of a student's files count, such as ada=final
    #[arg(long, value_name = "ID=PATH", value_parser = choice)]
    choose: Vec<(String, PathBuf)>,
    /// Lay the files in this folder over each submission before it is built
    #[arg(long, value_name = "FOLDER")]
    harness: Option<PathBuf>,
    /// The time for each build [default: 60s]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    build_time: Option<Duration>,
    /// The time for each run of a whole program [default: as in `check`]
    #[arg(long, value_name = "TIME", value_parser = some_time)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    threads: ThreadsFlag,
    /// Remove the rows of students who are not among the submissions
    #[arg(long)]
    drop_missing: bool,
    /// Forget the flags that the folder keeps
    #[arg(long)]
    reset: bool,
    /// Let the students' code do whatever you can
    #[arg(long)]
    no_sandbox: bool,
}

pub(crate) fn some_time(text: &str) -> std::result::Result<Duration, String> {
    let time = parse_duration(text).map_err(|error| error.to_string())?;
    if time.is_zero() { Err("that is no time at all; give more, such as 100ms".into()) } else { Ok(time) }
}

fn choice(text: &str) -> std::result::Result<(String, PathBuf), &'static str> {
    let (student, path) =
        text.split_once('=').ok_or("write a student's id, = and a path, such as ada=final/agent.py")?;
    Ok((student.trim().into(), path.trim().into()))
}

impl ClassFlags {
    /// Marks the class that `new` makes of the submissions, and prints what was found.
    pub(crate) fn mark(self, new: impl FnOnce(PathBuf) -> Class) -> Result {
        let mut class = new(self.submissions).with_threads(self.threads.get());
        class = given(class, self.harness, Class::with_harness);
        class = given(class, self.build_time, Class::with_build_time);
        class = given(class, self.time_limit, Class::with_time_limit);
        class = switched(class, self.drop_missing, Class::dropping_missing);
        class = switched(class, self.reset, Class::resetting);
        class = switched(class, self.no_sandbox, Class::without_sandbox);
        for (student, path) in self.choose {
            class = class.choosing(student, path);
        }
        let registry = Registry::new().with_worker(Worker::running());
        registry.stop_on_interrupt()?;
        let mut bar = None;
        let marks = class.mark_with(&registry, &self.out, move |step, done, total| {
            bar.take_if(|(shown, _)| *shown != (step, total));
            bar.get_or_insert_with(|| ((step, total), Progress::follow(unit(step)))).1(done, total);
        })?;
        marks.warnings.iter().cloned().map(Warning::Doubtful).for_each(warn);
        print(&marks)
    }
}

fn unit(step: MarkingStep) -> &'static str {
    match step {
        MarkingStep::Build => "submissions built",
        MarkingStep::Check => "agents checked",
        MarkingStep::League => "games",
        _ => "moves graded",
    }
}

fn print(marks: &ClassMarks) -> Result {
    let students = &marks.students;
    remark!("This is {}.", marks.layout)?;
    let has_programs = students.iter().any(|mark| mark.program.is_some());
    if has_programs {
        let row =
            |mark: &Mark| Some([mark.student.clone(), mark.program.clone()?, mark.broken_rules.join(" ")]);
        remark!("{}", columns(["Student", "Program", "Broken rules"], students.iter().filter_map(row)))?;
    }
    if students.iter().any(|mark| mark.program.is_none()) {
        let rows = students.iter().filter(|mark| mark.program.is_none()).map(cells);
        remark!("{}", columns(["Student", "Agent", "Results", "Rank", "Score", "Forfeits"], rows))?;
    }
    for mark in students.iter().filter(|mark| mark.needs_attention) {
        remark!("{}: {}", mark.student, mark.note)?;
    }
    for names in &marks.same_results {
        remark!("identical results.txt: {} (which proves no copying)", names.join(", "))?;
    }
    let mut work = format!(
        "{} and {}",
        counted(marks.agents_built, "new agent"),
        counted(marks.games_played, "new game")
    );
    if has_programs {
        let programs = counted(marks.programs_checked, "new program");
        work = if marks.agents_built as u64 + marks.games_played > 0 {
            format!("{programs}, {work}")
        } else {
            programs
        };
    }
    remark!("Marked {}, with {work}.", counted(students.len(), "student"))?;
    remark!("wrote {}, with marks.csv and a page for each student", shown(&marks.page))
}

fn cells(mark: &Mark) -> [String; 6] {
    let [rank, score, forfeits] = mark.standing.as_ref().map_or(["-"; 3].map(String::from), |(rank, row)| {
        [rank.to_string(), format!("{:.1}%", 100.0 * row.score), row.forfeits.to_string()]
    });
    [mark.student.clone(), mark.agent.to_string(), mark.results.to_string(), rank, score, forfeits]
}
