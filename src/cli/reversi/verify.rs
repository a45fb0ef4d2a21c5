use std::path::PathBuf;

use reversi_report::class::{Field, csv};
use serde_json::{Value, json};

use crate::cli::{Error, Result, counted, note, remark, say_json, shown, write_stdout};
use crate::{ResultsStatus, Verdict, Verifier, read_sizes};

/// Replay anyone's results.txt, and name the first wrong line
#[derive(clap::Args)]
#[command(after_help = "Examples:
  reversi verify
  reversi verify submissions --input input.txt          Every results.txt in a folder, with the games that were set
  reversi verify submissions --input input.txt --csv")]
pub(super) struct Verify {
    /// The files to check. A folder or a zip stands for each results.txt in it
    #[arg(value_name = "FILE", default_value = "results.txt")]
    files: Vec<PathBuf>,
    /// Demand one game for each board size in this file, in order
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Also demand our order of flips, LF line ends, and no stray space or byte-order mark
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV, with a row for each file
    #[arg(long)]
    csv: bool,
}

const FIELDS: [&str; 10] = [
    "file",
    "status",
    "games",
    "alg1_wins",
    "alg2_wins",
    "draws",
    "line",
    "message",
    "slips",
    "identical_to",
];

impl Verify {
    pub(super) fn run(self) -> Result {
        let sizes = self.input.as_deref().map(read_sizes).transpose()?;
        let verifier = sizes.into_iter().fold(Verifier::new(), Verifier::with_sizes);
        let verdicts = if self.strict { verifier.strict() } else { verifier }.verify(&self.files)?;
        let rows = verdicts.iter().map(values);
        let printed = if self.json {
            let object = |row: [Value; 10]| Value::from_iter(FIELDS.into_iter().zip(row));
            say_json(&json!({ "files": Vec::from_iter(rows.map(object)) }))
        } else if self.csv {
            write_stdout(format_args!("{}", csv(FIELDS, rows.map(|row| row.map(field)))))
        } else {
            verdicts.iter().try_for_each(tell).and_then(|()| tell_copies(&verdicts))
        };
        // The exit status is a verdict on every file, whoever is listening.
        if verdicts.iter().all(|verdict| verdict.status == ResultsStatus::Correct) {
            printed
        } else {
            Err(Error::Reported)
        }
    }
}

fn values(verdict: &Verdict) -> [Value; 10] {
    let [alg1, alg2, draws] = verdict.outcomes;
    [
        json!(verdict.file.to_string_lossy()),
        json!(verdict.status.to_string()),
        json!(verdict.games()),
        json!(alg1),
        json!(alg2),
        json!(draws),
        json!(verdict.line),
        json!(verdict.message),
        json!(verdict.slips),
        verdict.identical_to.iter().map(|file| file.to_string_lossy()).collect(),
    ]
}

fn field(value: Value) -> Field {
    match value {
        Value::String(text) => Field::Text(text),
        Value::Array(items) => Field::Text(Vec::from_iter(items.iter().filter_map(Value::as_str)).join("; ")),
        other => Field::Number(other.as_f64()),
    }
}

fn tell(verdict: &Verdict) -> Result {
    let Some(message) = &verdict.message else {
        let ([alg1, alg2, draws], games) = (verdict.outcomes, counted(verdict.games(), "game"));
        let file = shown(&verdict.file);
        return remark!("{file}: {games}, all correct (alg1 won {alg1}, alg2 won {alg2}, {draws} drawn)");
    };
    Error::failed(message).report();
    verdict.slips.iter().for_each(|slip| note!("  {slip}"));
    Ok(())
}

fn tell_copies(verdicts: &[Verdict]) -> Result {
    let is_first = |verdict: &&Verdict| verdict.identical_to.iter().all(|other| *other > verdict.file);
    for verdict in verdicts.iter().filter(|verdict| !verdict.identical_to.is_empty()).filter(is_first) {
        let names = [&verdict.file].into_iter().chain(&verdict.identical_to).map(|file| shown(file));
        remark!("identical: {}", Vec::from_iter(names).join(", "))?;
    }
    Ok(())
}
