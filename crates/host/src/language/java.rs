//! Builds and starts a Java agent. Its jar holds the author's classes, the SDK and the worker.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{Files, Start};
use crate::Language;
use crate::build::{Build, BuildError, Built, Step, files_under, tools};
use crate::remote::Launch;

macro_rules! sources {
    ($package:literal: $($class:literal)*) => {
        &[$((
            concat!($package, "/", $class, ".java"),
            include_str!(concat!("../../java/", $package, "/", $class, ".java")),
        )),*]
    };
}

pub(super) const REVERSI: Files = sources!("reversilab": "Move" "Option" "Player" "Plugin" "Position" "Rng" "Side" "Square" "Thought" "Turn");
pub(super) const MASTERMIND: Files = sources!("mastermindlab": "Code" "Hint" "Solver" "Turn");
const WORKER: Files =
    sources!("reversiworker": "Channel" "Loader" "MastermindSeat" "Refusal" "ReversiSeat" "Setting" "Worker");
pub(super) const RUNTIME: &[Files] = &[REVERSI, MASTERMIND, WORKER];

/// A quick start, and neither a log on the console nor a file in /tmp.
pub(crate) const JVM: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable"];

/// What any call of `javac` on these `sources` begins with.
pub(crate) fn compiler_flags(mut sources: impl Iterator<Item = PathBuf>) -> Vec<OsString> {
    // Every byte is a letter in Latin-1, so that no comment stops the build, whatever it was saved in.
    let is_utf8 = sources.all(|source| std::fs::read_to_string(source).is_ok());
    let own = ["-encoding", if is_utf8 { "UTF-8" } else { "ISO-8859-1" }, "-proc:none", "-nowarn"];
    tool_flags().chain(own.map(OsString::from)).collect()
}

/// The JDK's tools run in a JVM too.
fn tool_flags() -> impl Iterator<Item = OsString> {
    JVM.into_iter().chain(["-Xmx1g", "-XX:TieredStopAtLevel=1"]).map(|flag| format!("-J{flag}").into())
}

pub(super) fn build(build: &Build<'_>) -> Result<Built, BuildError> {
    let (folder, state) = (&build.project.folder, build.project.state());
    let (javac, archiver) = (tools::jdk("javac")?, tools::jdk("jar")?);
    let (classes, product) = (state.join("classes"), state.join("agent.jar"));
    let mut sources =
        Vec::from_iter(build.project.sources().iter().map(|source| Path::new(".").join(source)));
    // The copy in sdk/ is for editors. This one is sure to fit the host.
    for (name, text) in RUNTIME.iter().copied().flatten() {
        sources.push(state.join("sdk").join(name));
        build.write(&state.join("sdk").join(name), text.as_bytes())?;
    }
    // The compiler finds packages by itself, so any source in a plugin's own folder may count.
    let (mut inputs, mut packages) = (Vec::new(), classes.clone());
    if build.project.lone.is_none() {
        inputs = files_under(folder, &|path| *path != folder.join("sdk"));
        inputs.retain(|file| Language::of_file(file) == Some(Language::Java));
        packages = ".".into();
    }
    let mut arguments =
        compiler_flags(sources.iter().map(|source| folder.join(source)).chain(inputs.clone()));
    let places = [("-sourcepath", &packages), ("-classpath", &classes), ("-d", &classes)];
    arguments.extend(places.into_iter().flat_map(|(flag, place)| [flag.into(), place.into()]));
    arguments.extend(sources.into_iter().map(OsString::from));
    build.remove(&classes)?;
    let printed = build.run(&Step::new(folder, javac, arguments))?;
    let packing = ["cf".as_ref(), product.as_os_str(), "-C".as_ref(), classes.as_os_str(), ".".as_ref()];
    build.run(&Step::new(folder, archiver, tool_flags().chain(packing.map(OsString::from))))?;
    Ok(Built { product, inputs, printed })
}

pub(super) fn launch(
    &Start { product, folder, name, limits, host, .. }: &Start<'_>,
) -> Result<Launch, String> {
    let java = tools::jdk("java").map_err(|error| error.to_string())?;
    // The JVM needs room beside the heap, and a search needs a deep stack.
    let heap = limits.memory.map(|bytes| format!("-Xmx{}m", (bytes >> 21).max(16)));
    let flags =
        JVM.into_iter().chain(["-Xss8m", "-Xms16m", "-XX:+DisplayVMOutputToStderr", "-Dfile.encoding=UTF-8"]);
    let mut arguments = Vec::from_iter(flags.chain(heap.as_deref()).chain(["-cp"]).map(OsString::from));
    arguments.extend([product.into(), "reversiworker.Worker".into(), product.into(), name.into()]);
    Ok(Launch { dir: Some(folder.to_owned()), ..Launch::new(name, java, arguments, limits, host) })
}
