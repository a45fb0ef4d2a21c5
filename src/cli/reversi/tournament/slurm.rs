//! Hands a tournament's shards to Slurm as one job array.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use super::Play;
use crate::cli::{Error, Result, counted, say, shell_word, warn};
use crate::{Registry, Settings, Tournament, Warning, Worker};

pub(super) fn submit(play: &Play, registry: &Registry, tournament: &Tournament, shards: u32) -> Result {
    let home = tournament.shards(shards)?;
    let folder = home.path().to_owned();
    let script = script(play, registry, &folder, shards, home.settings())?;
    let launch = |script: &Path| sbatch(play, tournament, &folder, shards, script);
    home.submit(&script, |text| warn(Warning::Games(text)), launch).map_err(Error::failed)??;
    let out = tournament.folder().expect("only a tournament with a folder can be split");
    let standings = format!("reversi standings {}", shell_word(&out.to_string_lossy()));
    say!("Submitted {}. At any time, `{standings}` shows the games so far.", counted(shards, "shard"))
}

fn sbatch(play: &Play, tournament: &Tournament, folder: &Path, shards: u32, script: &Path) -> Result {
    let mut sbatch = Command::new("sbatch");
    sbatch.args(["--job-name=reversi", "--requeue", "--open-mode=append", &format!("--array=1-{shards}")]);
    sbatch.args(tournament.threads().map(|threads| format!("--cpus-per-task={threads}")));
    // In a log's name, % starts a pattern.
    sbatch.arg(format!("--output={}/shard-%a.log", text(folder)?.replace('%', "%%")));
    let missing = || Error::failed("sbatch was not found; run this on a Slurm cluster, or use --shard I/N");
    match sbatch.args(&play.sbatch).arg(script).status() {
        Ok(status) if status.success() => Ok(()),
        // Some systems report a missing program only by this exit status.
        Ok(status) if status.code() == Some(127) => Err(missing()),
        Ok(status) => {
            Err(Error::failed(format_args!("sbatch refused the job ({status}); its reason is above")))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Err(missing()),
        Err(error) => Err(Error::failed(format_args!("cannot run sbatch: {error}"))),
    }
}

/// Each task runs this same tournament as one shard. A requeued task finds its folder and resumes.
fn script(
    play: &Play,
    registry: &Registry,
    folder: &Path,
    shards: u32,
    settings: &Settings,
) -> Result<String> {
    let word = |path: std::io::Result<std::path::PathBuf>| {
        Ok::<_, Error>(shell_word(text(&path.map_err(Error::failed)?)?))
    };
    let program =
        Worker::running().program().map(|part| word(Ok(part.into()))).collect::<Result<Vec<_>>>()?;
    let mut words: Vec<String> = play.agents.iter().map(|agent| shell_word(agent)).collect();
    // The script gives these itself.
    let given =
        play.flags.0.iter().filter(|(name, _)| !["games", "ignore", "seed", "threads", "out"].contains(name));
    words.extend(given.map(|(name, text)| match text {
        Some(text) => shell_word(&format!("--{name}={text}")),
        None => format!("--{name}"),
    }));
    // These may come from the folder.
    words.push(format!("--games={}", settings.games));
    words.extend(settings.ignore.iter().map(|file| shell_word(&format!("--ignore={file}"))));
    words.extend(play.verbose.then(|| "--verbose".into()));
    Ok(format!(
        "#!/bin/sh\ncd {here} || exit 1\nexec {program} tournament {words}{config} --seed {seed} \\\n  \
         --threads \"${{SLURM_CPUS_PER_TASK:-1}}\" --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" \\\n  \
         --out {folder}/\"shard-$SLURM_ARRAY_TASK_ID\"\n",
        seed = settings.seed,
        here = word(std::env::current_dir())?,
        program = program.join(" "),
        words = words.join(" "),
        config = registry.config_flag(),
        folder = shell_word(text(folder)?),
    ))
}

fn text(path: &Path) -> Result<&str> {
    let refusal =
        || Error::failed(format_args!("{} is not a UTF-8 path; work in another folder", path.display()));
    OsStr::to_str(path.as_os_str()).ok_or_else(refusal)
}
