//! From what a user calls a plugin to its code.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi_engine::words::plain_name;

use crate::Language;
use crate::build::{
    BUILD_FOLDERS, Project, entries, files_in, is_namesake, library_in, library_name, name_of, whole_path,
};
use crate::game::Game;
use crate::language::has_extension;

/// What a plugin's path leads to.
#[derive(Debug)]
pub(super) enum Code {
    Source(Project),
    /// A library that we do not build. `file` is as the user would write it.
    Library {
        file: PathBuf,
        folder: PathBuf,
        owns_folder: bool,
    },
}

impl Code {
    pub(super) fn locate(path: &Path, game: Game) -> Result<Code, String> {
        if path.as_os_str().is_empty() {
            return Err("the plugin's path is empty; name a folder, a source file or a library".to_owned());
        }
        let beside = || other_spellings(path).find(|file| file.is_file());
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => Code::of_file(path),
            Ok(metadata) if metadata.is_dir() => {
                Code::in_folder(path).or_else(|why| Code::of_file(&beside().ok_or(why)?))
            }
            Ok(_) => Err(format!("{} is neither a file nor a folder", path.display())),
            Err(_) => Code::of_file(&beside().ok_or_else(|| {
                let (path, program) = (path.display(), game.program());
                format!(
                    "there is no plugin {path}; check the path, or start one with `{program} plugin new NAME`"
                )
            })?),
        }
    }

    /// Where it works.
    pub(super) fn folder(&self) -> &Path {
        match self {
            Code::Source(Project { folder, .. }) | Code::Library { folder, .. } => folder,
        }
    }

    /// If not, it may be a program of its own.
    pub(super) fn is_meant_as_plugin(&self) -> bool {
        match self {
            Code::Source(project) => project.has_mark(),
            Code::Library { file, .. } => is_plugin(file),
        }
    }

    fn in_folder(folder: &Path) -> Result<Code, String> {
        if let Some(project) = Project::in_folder(folder) {
            return Ok(Code::Source(project));
        }
        let file = library_in(folder, |_| true)?.ok_or_else(|| {
            let script = files_in(folder).find(|file| is_plugin(file));
            let hint = script.map_or("; name a folder that `plugin new` made".into(), |file| {
                format!(
                    "; rename {} to {}, or name that file",
                    file.display(),
                    Language::Python.source_file()
                )
            });
            format!(
                "{} holds neither a plugin's source nor a .{DLL_EXTENSION} library{hint}",
                folder.display()
            )
        })?;
        Ok(Code::Library { file, folder: whole_path(folder), owns_folder: true })
    }

    fn of_file(file: &Path) -> Result<Code, String> {
        if let Some(project) = Project::of_file(file) {
            return Ok(Code::Source(project));
        }
        let place = whole_path(&file.with_file_name("."));
        let depth = BUILD_FOLDERS
            .iter()
            .filter(|usual| place.ends_with(usual))
            .map(|usual| Path::new(usual).iter().count());
        let folder = place.ancestors().nth(depth.max().unwrap_or(0)).unwrap_or(&place).to_owned();
        let project = Project::in_folder(&folder).filter(|project| project.language.row().launch.is_none());
        let project = project.filter(|_| has_extension(file, &[DLL_EXTENSION]));
        if let Some(project) = project.clone().filter(|project| makes(project, &place.join(name_of(file)))) {
            let is_usual = is_namesake(file, &folder) || project.language == Language::Rust;
            return Ok(Code::Source(Project {
                library: (!is_usual).then(|| name_of(file).into()),
                ..project
            }));
        }
        // Someone else builds it, and all we can do is refuse an old build.
        let is_its_source = |source: &PathBuf| {
            Language::of_file(source).is_some_and(|language| language.row().launch.is_none())
                && plain_name(&source.file_stem().unwrap_or_default().to_string_lossy()) == library_name(file)
        };
        let own_source = files_in(&folder).find(is_its_source).and_then(|source| Project::of_file(&source));
        let source = own_source.or(project.filter(Project::has_mark));
        if let Some(changed) = source.as_ref().and_then(|source| source.newer_than(file)) {
            return Err(format!(
                "{} has changed since {} was built; build it again, or name its source, which builds itself",
                changed.display(),
                file.display()
            ));
        }
        let owns_folder = is_namesake(file, &folder) || source.is_some_and(|source| source.has_build_file());
        Ok(Code::Library { file: file.to_owned(), folder, owns_folder })
    }
}

/// Whether `library` is what our build of the project makes.
fn makes(project: &Project, library: &Path) -> bool {
    match project.has_build_file() {
        true if project.language == Language::Rust => {
            library.starts_with(project.folder.join("target/release"))
        }
        true => project.has_mark(),
        false => *library == project.folder.join(project.usual_library()),
    }
}

/// `lib` and the extension may be left out of a name.
fn other_spellings(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = name_of(path);
    let libraries = [
        format!("{DLL_PREFIX}{name}.{DLL_EXTENSION}"),
        format!("{DLL_PREFIX}{}.{DLL_EXTENSION}", name.replace('-', "_")),
        format!("{name}.{DLL_EXTENSION}"),
        format!("{DLL_PREFIX}{name}"),
    ];
    let extensions = Language::ALL.into_iter().rev().flat_map(Language::extensions);
    let sources = extensions.map(move |extension| format!("{name}.{extension}"));
    libraries.into_iter().chain(sources).map(|name| path.with_file_name(name))
}

/// Whether a folder or file is a plugin by its content, and no whole program or helper.
pub(super) fn is_plugin(path: &Path) -> bool {
    let project = if path.is_dir() { Project::in_folder(path) } else { Project::of_file(path) };
    match project {
        Some(project) => project.has_mark(),
        None if path.is_dir() => !matches!(library_in(path, |_| true), Ok(None)),
        None => path.is_file() && has_extension(path, &["so", "dll", "dylib"]),
    }
}

pub(super) fn collection(folder: &Path) -> Vec<PathBuf> {
    let has_code = |folder: &Path| Code::in_folder(folder).is_ok();
    let is_script = |file: &Path| {
        Language::of_file(file) == Some(Language::Python) && !Language::is_sdk(Path::new(&name_of(file)))
    };
    let all = entries(folder);
    let has_library_of = |source: &Path| {
        let name = plain_name(&source.file_stem().unwrap_or_default().to_string_lossy());
        all.iter().any(|file| has_extension(file, &[DLL_EXTENSION]) && library_name(file) == name)
    };
    let is_member = |path: &&PathBuf| match &*name_of(path) {
        "target" | "build" | "sdk" => false,
        // One whose script has the wrong name is a member too, and gets that error.
        _ if path.is_dir() => {
            has_code(path)
                || files_in(path).any(|file| is_script(&file) || has_extension(&file, &[DLL_EXTENSION]))
        }
        _ if Language::of_file(path).is_none() => has_extension(path, &[DLL_EXTENSION]),
        _ => is_script(path) || is_plugin(path) && !has_library_of(path),
    };
    let members = Vec::from_iter(all.iter().filter(is_member).cloned());
    let has_projects = members
        .iter()
        .filter(|member| member.is_dir() && !member.ends_with("src") && has_code(member))
        .count()
        > 1;
    let is_one_plugin = Project::in_folder(folder).is_some_and(|project| {
        project.has_build_file() || folder.join(project.language.source_file()).is_file() || members.len() < 2
    });
    if is_one_plugin && !has_projects { Vec::new() } else { members }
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
