//! The main job and no other, as `cargo play` runs it: input.txt and config.toml in, results.txt out.

use std::process::ExitCode;

use reversi_lab::{ErrorKind, Registry, Result, Run, Worker};

fn play() -> Result<ExitCode> {
    let Some(worker) = Worker::this_program()? else { return Ok(ExitCode::SUCCESS) };
    if std::env::args_os().len() > 1 {
        eprintln!(
            "error: `cargo play` takes no arguments; `cargo run --release -- --help` has every flag and command"
        );
        return Ok(ExitCode::from(2));
    }
    let registry = Registry::find()?.with_worker(worker);
    let stop = registry.stop().clone();
    // Without a handler Ctrl-C still ends the program. With one, the finished games are kept too.
    let _ = ctrlc::set_handler(move || stop.request());
    Run::configured(&registry, "input.txt")?.write("results.txt")?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    play().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(if error.kind() == ErrorKind::Stopped { 130 } else { 1 })
    })
}
