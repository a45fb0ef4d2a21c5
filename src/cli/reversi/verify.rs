use std::collections::BTreeSet;
use std::path::PathBuf;

use reversi_engine::words::printable;
use reversi_report::spreadsheet::{csv, inert};
use serde_json::{Value, json};

use crate::cli::{Error, Result, counted, remark, say_json, shown, write_stderr, write_stdout};
use crate::{ResultsStatus, Verdict, Verifier, read_sizes};

/// Replay anyone's results.txt, and show where it goes wrong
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
    /// Also demand our order of flips, "win = draw" for a tie, LF line ends, and no stray space or byte-order mark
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
        let mut verifier = if self.strict { Verifier::new().strict() } else { Verifier::new() };
        if let Some(sizes) = sizes {
            verifier = verifier.with_sizes(sizes);
        }
        let verdicts = verifier.verify(&self.files)?;
        let downloads = BTreeSet::from_iter(verdicts.iter().filter_map(|verdict| verdict.download.as_ref()));
        downloads.into_iter().for_each(|download| write_stderr(&format!("This is {download}.")));
        let printed = if self.json {
            say_json(&json!({ "files": Vec::from_iter(verdicts.iter().map(object)) }))
        } else if self.csv {
            let rows = verdicts.iter().map(|verdict| values(verdict).map(field));
            write_stdout(format_args!("{}", csv(std::iter::once(FIELDS.map(String::from)).chain(rows))))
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

/// A verdict as JSON: the columns of the CSV, and the diagnosis.
pub(super) fn object(verdict: &Verdict) -> Value {
    let diagnosis = anstream::adapter::strip_str(&verdict.diagnosis()).to_string();
    let more = [("all_else_is_legal", json!(verdict.all_else_is_legal)), ("diagnosis", json!(diagnosis))];
    FIELDS.into_iter().zip(values(verdict)).chain(more).collect()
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

fn field(value: Value) -> String {
    let text = match value {
        Value::String(text) => text,
        Value::Array(items) => Vec::from_iter(items.iter().filter_map(Value::as_str)).join("; "),
        Value::Null => String::new(),
        number => return number.to_string(),
    };
    inert(&printable(&text))
}

fn tell(verdict: &Verdict) -> Result {
    let Some(message) = &verdict.message else {
        let ([alg1, alg2, draws], games) = (verdict.outcomes, counted(verdict.games(), "game"));
        let file = shown(&verdict.file);
        return remark!("{file}: {games}, all correct (alg1 won {alg1}, alg2 won {alg2}, {draws} drawn)");
    };
    Error::failed(message).report();
    verdict.diagnosis().lines().for_each(|line| write_stderr(&format!("  {line}")));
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
