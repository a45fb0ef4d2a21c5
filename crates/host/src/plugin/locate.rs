//! From what a user calls a plugin to the file that holds its code.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi_engine::words::plain_name;

use crate::game::Game;

/// The file that makes a folder a Python plugin.
pub(super) const PYTHON_ENTRY: &str = "agent.py";
/// Where make, Cargo and CMake leave a library.
pub(super) const BUILD_FOLDERS: [&str; 6] =
    ["", "target/release", "target/debug", "build", "build/Release", "build/Debug"];

pub(super) enum Code {
    Library(PathBuf),
    Python(PathBuf),
}

pub(super) fn locate(path: &Path, game: Game) -> Result<Code, String> {
    if path.as_os_str().is_empty() {
        return Err("the plugin's path is empty; name a library, a Python file or a folder".to_owned());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let spellings = [
        format!("{DLL_PREFIX}{name}.{DLL_EXTENSION}"),
        format!("{DLL_PREFIX}{}.{DLL_EXTENSION}", name.replace('-', "_")),
        format!("{name}.{DLL_EXTENSION}"),
        format!("{DLL_PREFIX}{name}"),
        format!("{name}.py"),
    ];
    let beside = || spellings.iter().map(|name| path.with_file_name(name)).find(|file| file.is_file());
    let file = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => path.to_owned(),
        Ok(metadata) if metadata.is_dir() => in_folder(path, game).or_else(|why| beside().ok_or(why))?,
        Ok(_) => return Err(format!("{} is neither a file nor a folder", path.display())),
        Err(_) => beside().ok_or_else(|| {
            format!(
                "there is no plugin {}; check the path, or start one with `{} plugin new NAME`",
                path.display(),
                game.program()
            )
        })?,
    };
    Ok(if has_extension(&file, "py") { Code::Python(file) } else { Code::Library(file) })
}

pub(super) fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file() && !is_litter(&path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Whether a name is of something that a tool left: a hidden file, a Mac's `._agent.py`, or Python's cache.
pub(super) fn is_litter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["__MACOSX", "__pycache__", "Thumbs.db"].contains(&name)
}

pub(super) fn collection(folder: &Path) -> Vec<PathBuf> {
    let has_any = |folder: &Path, names: &[&str]| names.iter().any(|name| folder.join(name).is_file());
    let is_code = |file: &Path| {
        has_extension(file, DLL_EXTENSION)
            || has_extension(file, "py")
                && !["reversi_lab.py", "mastermind_lab.py"].iter().any(|ours| file.ends_with(ours))
    };
    let has_code = |folder: &Path| in_folder(folder, Game::Reversi).is_ok();
    let is_member = |path: &PathBuf| match &*path.file_name().unwrap_or_default().to_string_lossy() {
        name if is_litter(name) || ["target", "build"].contains(&name) => false,
        // One that is not built yet is a member too, and gets that error.
        _ if path.is_dir() => {
            has_any(path, &["Cargo.toml", "Makefile"])
                || files_in(path).any(|file| is_code(&file))
                || has_code(path)
        }
        _ => is_code(path),
    };
    let mut members: Vec<PathBuf> = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(is_member)
        .collect();
    members.sort();
    let is_project = has_any(folder, &[PYTHON_ENTRY, "Cargo.toml", "Makefile", "CMakeLists.txt"]);
    let has_projects = members.iter().filter(|member| member.is_dir() && has_code(member)).count() > 1;
    if is_project && !has_projects && has_code(folder) { Vec::new() } else { members }
}

fn in_folder(folder: &Path, game: Game) -> Result<PathBuf, String> {
    if folder.join(PYTHON_ENTRY).is_file() {
        return Ok(folder.join(PYTHON_ENTRY));
    }
    let built = BUILD_FOLDERS.iter().flat_map(|place| files_in(&folder.join(place)));
    let mut libraries: Vec<_> = built.filter(|file| has_extension(file, DLL_EXTENSION)).collect();
    libraries.sort();
    let own_name =
        fs::canonicalize(folder).ok().and_then(|path| Some(plain_name(&path.file_name()?.to_string_lossy())));
    let is_namesake = |file: &PathBuf| Some(super::label(file)) == own_name;
    if libraries.iter().any(is_namesake) {
        libraries.retain(is_namesake);
    }
    if let Some(other) = libraries.iter().find(|file| file.file_name() != libraries[0].file_name()) {
        let (folder, first, other) = (folder.display(), libraries[0].display(), other.display());
        return Err(format!("{folder} holds several libraries, such as {first} and {other}; name one"));
    }
    // Of a debug and a release build, the later one has the author's last change.
    let newest = libraries
        .into_iter()
        .max_by_key(|file| file.metadata().and_then(|metadata| metadata.modified()).ok());
    newest.ok_or_else(|| {
        let shown = folder.display();
        if ["Cargo.toml", "Makefile"].iter().any(|file| folder.join(file).is_file()) {
            return format!("{shown} is not built yet; run `{} plugin build` in it", game.program());
        }
        let script = files_in(folder).filter(|file| has_extension(file, "py")).min();
        let hint =
            script.map(|file| format!("; rename {}, or name that file", file.display())).unwrap_or_default();
        format!("{shown} holds neither a .{DLL_EXTENSION} library nor an {PYTHON_ENTRY}{hint}")
    })
}

/// The system's own words for a file of the wrong kind are "invalid ELF header" or "file too short".
pub(super) fn check_library(file: &Path) -> Result<(), String> {
    let mut magic = Vec::new();
    File::open(file)
        .and_then(|file| file.take(4).read_to_end(&mut magic))
        .map_err(|error| error.to_string())?;
    let (extension, system) = match magic[..] {
        [0x7F, b'E', b'L', b'F'] => ("so", "Linux"),
        [b'M', b'Z', ..] => ("dll", "Windows"),
        [0xCE | 0xCF, 0xFA, 0xED, 0xFE] | [0xCA, 0xFE, 0xBA, 0xBE] => ("dylib", "macOS"),
        _ => {
            return Err(format!(
                "it is not a dynamic library; name the .{DLL_EXTENSION} file that the build made, or its folder"
            ));
        }
    };
    if extension == DLL_EXTENSION {
        Ok(())
    } else {
        Err(format!("it was built for {system}; build it again on this machine"))
    }
}
