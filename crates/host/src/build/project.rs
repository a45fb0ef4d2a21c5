//! A plugin's source code: which files it is, and where its build keeps things.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi_engine::words::plain_name;

use super::{files_in, files_under, modified, name_of, whole_path};
use crate::Language;
use crate::language::has_extension;

/// Where make, Cargo and CMake leave a library.
pub(crate) const BUILD_FOLDERS: [&str; 6] =
    ["", "target/release", "target/debug", "build", "build/Release", "build/Debug"];
/// The hidden folder in which builds keep their records.
pub(super) const STATE: &str = ".reversi";

/// A folder of source, or one source file that shares its folder with other things.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// An absolute path.
    pub(crate) folder: PathBuf,
    pub(crate) language: Language,
    /// The file's name, if it is one file.
    pub(crate) lone: Option<PathBuf>,
    /// The name of the library that is wanted, where a build may make several.
    pub(crate) library: Option<PathBuf>,
}

impl Project {
    pub(crate) fn of_file(file: &Path) -> Option<Project> {
        let (folder, language) = (whole_path(&file.parent()?.join(".")), Language::of_file(file)?);
        let name = file.file_name()?;
        // A script or a class by its usual name has the folder to itself. Any other file stands alone.
        let has_folder = language.row().launch.is_some() && name == language.source_file();
        Some(Project { folder, language, lone: (!has_folder).then(|| name.into()), library: None })
    }

    /// The project in a folder, if it has a build file or a plugin's source.
    pub(crate) fn in_folder(folder: &Path) -> Option<Project> {
        let in_language =
            |language| Project { folder: whole_path(folder), language, lone: None, library: None };
        let (scripts, compiled): (Vec<_>, Vec<_>) = Language::ALL
            .into_iter()
            .map(in_language)
            .partition(|project| project.language.row().build.is_none());
        let is_plugin = |project: &&Project| {
            project.has_usual_source()
                || !project.sources().is_empty() && (project.has_build_file() || project.has_mark())
        };
        let by_script = scripts
            .iter()
            .find(|project| project.language.row().launch.is_some() && project.has_usual_source());
        // A build file can also stand for a language that we do not know, which needs no C++ compiler.
        let by_build_file = || compiled.iter().rev().find(|project| project.has_build_file());
        by_script.or_else(|| compiled.iter().find(is_plugin)).or_else(by_build_file).cloned()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.lone.is_none() && self.folder.join(name).is_file()
    }

    fn has_usual_source(&self) -> bool {
        self.has(self.language.source_file())
    }

    pub(crate) fn has_build_file(&self) -> bool {
        self.language.row().build_files.iter().any(|name| self.has(name))
    }

    /// Whether its code is written as a plugin, and is no whole program or helper.
    pub(crate) fn has_mark(&self) -> bool {
        self.code().iter().filter(|file| !Language::is_sdk(file)).any(|file| {
            let mut bytes = b"\n".to_vec();
            // A file that cannot be read is no evidence.
            let _ = File::open(self.folder.join(file))
                .and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
            // The ASCII alone reads the same after a byte-order mark, and in UTF-16.
            let text =
                String::from_iter(bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from));
            self.language.row().marks.iter().any(|mark| text.contains(mark))
        })
    }

    /// The file that a script starts from.
    pub(crate) fn script(&self) -> PathBuf {
        self.lone.clone().unwrap_or(self.language.source_file().into())
    }

    /// Its source files, by their paths from its folder.
    pub(crate) fn sources(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.code().into_iter().filter(|file| has_extension(file, self.language.extensions())))
    }

    /// Those, with its headers and build files. A build may find that it needs more.
    pub(crate) fn code(&self) -> Vec<PathBuf> {
        let row = self.language.row();
        if self.lone.is_some() || row.build.is_none() {
            return vec![self.script()];
        }
        let deeper =
            ["src", "include"].into_iter().flat_map(|place| files_under(&self.folder.join(place), &|_| true));
        let is_code = |file: &PathBuf| {
            has_extension(file, self.language.extensions())
                || has_extension(file, row.headers)
                || row.build_files.contains(&&*name_of(file))
        };
        let code = files_in(&self.folder).chain(deeper).filter(is_code);
        code.filter_map(|file| Some(file.strip_prefix(&self.folder).ok()?.to_owned())).collect()
    }

    /// The name of its folder, or of its one file.
    pub(crate) fn name(&self) -> String {
        let stem = self.lone.as_deref().and_then(Path::file_stem);
        stem.map_or_else(|| name_of(&self.folder), |stem| stem.to_string_lossy().into_owned())
    }

    /// Where its build keeps its own files. The name has no space, which some tools would take for its end.
    pub(crate) fn state(&self) -> PathBuf {
        let name = self.lone.as_deref().or(self.library.as_deref()).map_or("build".into(), name_of);
        self.folder.join(STATE).join(name.replace(' ', "%20"))
    }

    /// The library that the compiler makes where there is no build file.
    pub(crate) fn usual_library(&self) -> String {
        let name = self.name().to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("{DLL_PREFIX}{name}.{DLL_EXTENSION}")
    }

    /// A source file that has changed since `library` was written.
    pub(crate) fn newer_than(&self, library: &Path) -> Option<PathBuf> {
        self.code().into_iter().find(|file| modified(&self.folder.join(file)) > modified(library))
    }

    /// The library that its build has left, among those that `fits` takes.
    pub(super) fn library(&self, fits: impl Fn(&Path) -> bool) -> Result<Option<PathBuf>, String> {
        let is_wanted = |file: &Path| self.library.as_ref().is_none_or(|name| file.ends_with(name));
        library_in(&self.folder, |file| self.lone.is_none() && is_wanted(file) && fits(file))
    }
}

/// The one library in a folder or in its usual places for builds, among those that `fits` takes.
pub(crate) fn library_in(folder: &Path, fits: impl Fn(&Path) -> bool) -> Result<Option<PathBuf>, String> {
    let built = BUILD_FOLDERS.iter().flat_map(|place| files_in(&folder.join(place)));
    let mut libraries: Vec<_> =
        built.filter(|file| has_extension(file, &[DLL_EXTENSION]) && fits(file)).collect();
    if libraries.iter().any(|file| is_namesake(file, folder)) {
        libraries.retain(|file| is_namesake(file, folder));
    }
    if let Some(other) = libraries.iter().find(|file| file.file_name() != libraries[0].file_name()) {
        let (folder, first, other) = (folder.display(), libraries[0].display(), other.display());
        return Err(format!("{folder} holds several libraries, such as {first} and {other}; name one"));
    }
    // Of a debug and a release build, the later one has the author's last change.
    Ok(libraries.into_iter().max_by_key(|file| modified(file)))
}

/// A library's name without `lib` and the extension.
pub(crate) fn library_name(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    plain_name(stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem))
}

pub(crate) fn is_namesake(library: &Path, folder: &Path) -> bool {
    library_name(library) == plain_name(&name_of(&whole_path(folder)))
}
