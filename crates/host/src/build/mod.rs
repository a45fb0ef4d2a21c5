//! Builds a plugin when its source has changed.
//!
//! 1. The [stamp](stamp::Stamp) of the last build lists its inputs with their hashes. If they still hold, its product
//!    is played, and nothing is run or written.
//! 2. Otherwise the folder is locked, so that two runs at once build only once.
//! 3. The language's recipe builds, and says which files it read.
//! 4. The product is kept under a name that has its hash, so no later build changes what a running job plays.
//! 5. The stamp is replaced. After a failure the old one stays, and no longer fits the source.

pub(crate) mod cargo;
mod folder;
pub(crate) mod native;
mod project;
mod stamp;
mod step;
pub(crate) mod tools;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::cargo::SharedSdks;
pub(crate) use self::folder::{entries, files_in, files_under, modified, name_of, whole_path};
pub(crate) use self::project::{BUILD_FOLDERS, Project, is_namesake, library_in, library_name};
use self::stamp::{Input, Stamp};
pub(crate) use self::step::Step;
pub use self::step::{BuildError, BuildErrorKind};
pub(crate) use self::tools::tool_folders;
use crate::{Host, Sandbox};

/// Flags in these change a library without changing its source.
const FLAG_VARIABLES: [&str; 6] = ["CFLAGS", "CPPFLAGS", "CXXFLAGS", "LDFLAGS", "LDLIBS", "RUSTFLAGS"];
/// The products of earlier builds stay for a while, since a running job may still start workers from one.
const KEPT_PRODUCTS: usize = 5;

/// How a plugin is built. The default is what loading it does.
#[derive(Clone, Copy, Debug)]
pub struct BuildOptions<'a> {
    time: Duration,
    is_forced: bool,
    sdks: Option<&'a SharedSdks>,
}

impl Default for BuildOptions<'_> {
    fn default() -> Self {
        BuildOptions { time: Duration::from_secs(3600), is_forced: false, sdks: None }
    }
}

impl<'a> BuildOptions<'a> {
    /// Sets how long the compiler may take, in place of an hour.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        BuildOptions { time, ..self }
    }

    /// Builds even if nothing has changed.
    #[must_use]
    pub fn forced(self) -> Self {
        BuildOptions { is_forced: true, ..self }
    }

    /// Compiles the Rust SDK once for all the plugins that are built with `sdks`.
    #[must_use]
    pub fn with_shared_sdks(self, sdks: &'a SharedSdks) -> Self {
        BuildOptions { sdks: Some(sdks), ..self }
    }
}

/// What a recipe has made.
pub(crate) struct Built {
    pub(crate) product: PathBuf,
    /// The files that the tools say they read.
    pub(crate) inputs: Vec<PathBuf>,
    /// What the compiler printed, such as warnings.
    pub(crate) printed: String,
}

/// A build that fits the source as it is now. All paths are absolute.
#[derive(Clone, Debug)]
pub(crate) struct Product {
    pub(crate) file: PathBuf,
    /// What it was made from.
    pub(crate) inputs: Vec<PathBuf>,
    /// The library that was there before we first built this same source.
    pub(crate) earlier: Option<PathBuf>,
    /// What the compiler printed, if it ran just now.
    pub(crate) printed: Option<String>,
}

/// One build of a project.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub(crate) project: &'a Project,
    pub(crate) host: &'a Host,
    pub(crate) sandbox: Option<&'a Sandbox>,
    pub(crate) options: BuildOptions<'a>,
}

impl Build<'_> {
    /// The product of the source as it is now, which is built if need be.
    pub(crate) fn product(
        &self,
        recipe: fn(&Build<'_>) -> Result<Built, BuildError>,
    ) -> Result<Product, BuildError> {
        if let Some(product) = self.up_to_date() {
            return Ok(product);
        }
        let by_hand = self.built_by_hand();
        let built = self.lock().and_then(|_lock| match self.up_to_date() {
            Some(product) => Ok(product),
            None => self.rebuild(recipe, by_hand.as_deref()),
        });
        // Where nothing can be built, as on many clusters' nodes, dates are all there is to go by.
        let may_fall_back = self.sandbox.is_none() && !self.options.is_forced;
        match (built, by_hand) {
            (Err(error), Some(file)) if error.kind() == BuildErrorKind::NoTool && may_fall_back => {
                let code = self.project.code().into_iter().map(|file| self.project.folder.join(file));
                let inputs = code.chain([file.clone()]).collect();
                Ok(Product { file, inputs, earlier: None, printed: None })
            }
            (built, _) => built,
        }
    }

    fn up_to_date(&self) -> Option<Product> {
        let stamp = Stamp::read(self.project).filter(|_| !self.options.is_forced)?;
        let product = self.product_of(&stamp, None);
        let is_there = product.file.is_file() && self.check_path(&product.file).is_ok();
        (is_there && stamp.changes(self.project).is_empty()).then_some(product)
    }

    fn product_of(&self, stamp: &Stamp, printed: Option<String>) -> Product {
        let (folder, state) = (&self.project.folder, self.project.state());
        let flags = Some(state.join("flags")).filter(|file| file.is_file());
        let inputs = stamp.inputs.keys().map(|path| folder.join(path)).chain(flags).collect();
        let earlier = Some(state.join("earlier")).filter(|file| file.is_file());
        Product { file: folder.join(&stamp.product), inputs, earlier, printed }
    }

    /// In a project that we have never built, the library that is as new as its source.
    fn built_by_hand(&self) -> Option<PathBuf> {
        let library = self.project.library(|_| !Stamp::path(self.project).exists()).ok()??;
        (self.project.newer_than(&library).is_none() && self.check_path(&library).is_ok()).then_some(library)
    }

    /// Whether a tool that goes by dates could miss a change, as it does when a backup is put back.
    fn has_backdated_change(&self) -> bool {
        let last_build = modified(&Stamp::path(self.project));
        let is_backdated = |time: &Option<_>| time.is_some() && *time <= last_build;
        Stamp::read(self.project).is_none_or(|stamp| stamp.changes(self.project).iter().any(is_backdated))
    }

    /// Waits until no other run is building in the folder.
    fn lock(&self) -> Result<File, BuildError> {
        let top = self.project.folder.join(project::STATE);
        self.write(&top.join(".gitignore"), b"*\n")?;
        let path = top.join("lock");
        self.check_path(&path)?;
        let file =
            File::options().create(true).append(true).read(true).open(&path).map_err(cannot_write(&path))?;
        // Where the file system has no locks, two builds of one source may at worst make each other fail.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if self.host.stop.is_requested() {
                return Err(BuildError::new(BuildErrorKind::Stopped, "the build was stopped"));
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(file)
    }

    fn rebuild(
        &self,
        recipe: fn(&Build<'_>) -> Result<Built, BuildError>,
        by_hand: Option<&Path>,
    ) -> Result<Product, BuildError> {
        let _progress = self.host.announce_build(&self.project.name());
        let (project, state, last) = (self.project, self.project.state(), Stamp::read(self.project));
        let set =
            FLAG_VARIABLES.iter().filter_map(|name| Some(format!("{name}={}\n", std::env::var(name).ok()?)));
        let flags = String::from_iter(set);
        if !flags.is_empty() || last.as_ref().is_none_or(|last| !last.changes(project).is_empty()) {
            let library = by_hand.and_then(|library| fs::read(library).ok()).unwrap_or_default();
            self.write_or_remove(&state.join("earlier"), &library)?;
        }
        // Inputs are hashed before the build where we know of them, so that an edit during it shows at the next run.
        let known =
            project.code().into_iter().chain(last.into_iter().flat_map(|last| last.inputs.into_keys()));
        let hashed = |path: PathBuf| Some((path.clone(), Input::of(&project.folder.join(path), None)?));
        let before: BTreeMap<_, _> = known.filter_map(hashed).collect();

        let Built { product, inputs, printed } = recipe(self)?;
        let inputs = project.code().into_iter().chain(inputs.iter().filter_map(|path| self.input_path(path)));
        let inputs = inputs.filter_map(|path| {
            before.get(&path).map(|was| (path.clone(), was.clone())).or_else(|| hashed(path))
        });
        let stamp = Stamp { inputs: inputs.collect(), product: self.keep(&product)? };
        self.write_or_remove(&state.join("flags"), flags.as_bytes())?;
        self.write(&Stamp::path(project), stamp.text(project).as_bytes())?;
        Ok(self.product_of(&stamp, Some(step::around_first_error(&printed))))
    }

    /// The path from the project's folder of a file that a tool has read, unless a build made that file.
    fn input_path(&self, path: &Path) -> Option<PathBuf> {
        let folder = &self.project.folder;
        let path = pathdiff::diff_paths(whole_path(&folder.join(path)), folder).unwrap_or(path.into());
        let is_made =
            [project::STATE, "target"].iter().any(|place| path.starts_with(place)) || is_build_output(&path);
        // Code that is not trusted must not have us read other files.
        let is_allowed = self.sandbox.is_none() || path.is_relative() && !path.starts_with("..");
        (is_allowed && !is_made).then_some(path)
    }

    /// Copies the product to a hidden name with its hash, and returns that path from the project's folder.
    fn keep(&self, product: &Path) -> Result<PathBuf, BuildError> {
        self.check_path(product)?;
        let bytes = fs::read(product).map_err(cannot_write(product))?;
        let hash = reversi_jobs::sha256(&bytes);
        // A library may find others by its own place, so it stays among them. Cargo's folder is often deleted.
        let is_cargos = product.parent().is_some_and(|folder| folder.ends_with("target/release"));
        let place = product.parent().filter(|_| !is_cargos).map_or(self.project.state(), Path::to_owned);
        let (prefix, extension) =
            (format!(".{}-", name_of(product)), product.extension().unwrap_or_default());
        let kept = place.join(format!("{prefix}{}.{}", &hash[..16], extension.display()));
        // Windows would not replace a library that is loaded.
        if !kept.is_file() || fs::read(&kept).ok().as_ref() != Some(&bytes) {
            self.write(&kept, &bytes)?;
        }
        let others = fs::read_dir(&place).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut others =
            Vec::from_iter(others.filter(|path| name_of(path).starts_with(&prefix) && *path != kept));
        others.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        others.iter().skip(KEPT_PRODUCTS - 1).for_each(|path| drop(fs::remove_file(path)));
        Ok(kept.strip_prefix(&self.project.folder).unwrap_or(&kept).to_owned())
    }

    /// Runs a tool. In a sandbox it may write in the project's folder, or for a lone file in the hidden one.
    pub(crate) fn run(&self, step: &Step) -> Result<String, BuildError> {
        let writable =
            if self.project.lone.is_some() { self.project.state() } else { self.project.folder.clone() };
        step.run(self.host, self.options.time, self.sandbox.map(|sandbox| (sandbox, &*writable)))
    }

    /// We read and write unconfined, so we follow no link that code which is not trusted may have left.
    fn check_path(&self, path: &Path) -> Result<(), BuildError> {
        let mut inner = path.ancestors().take_while(|place| *place != self.project.folder);
        match inner.find(|place| self.sandbox.is_some() && place.is_symlink()) {
            Some(link) => Err(BuildError::new(
                BuildErrorKind::Failed,
                format_args!(
                    "{} is a link, which a build in the sandbox may not use; remove it",
                    link.display()
                ),
            )),
            None => Ok(()),
        }
    }

    /// The text of a file that a tool may have written.
    fn read(&self, path: &Path) -> String {
        let bytes = (path.is_file() && self.check_path(path).is_ok()).then(|| fs::read(path).ok());
        String::from_utf8_lossy(&bytes.flatten().unwrap_or_default()).into_owned()
    }

    /// Puts a whole file in place at once, unless it is there already: Cargo would build again for its new date.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), BuildError> {
        self.check_path(path)?;
        if path.is_file() && fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let write = || {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)?;
            // Unlike the usual temporary file, others may read this one as far as they may read any new file.
            let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            draft.write_all(bytes)?;
            draft.persist(path).map(drop).map_err(|error| error.error)
        };
        write().map_err(cannot_write(path))
    }

    fn write_or_remove(&self, path: &Path, bytes: &[u8]) -> Result<(), BuildError> {
        if bytes.is_empty() { self.remove(path) } else { self.write(path, bytes) }
    }

    /// Removes a file or folder that a build has made, if it is there.
    pub(crate) fn remove(&self, path: &Path) -> Result<(), BuildError> {
        self.check_path(path)?;
        let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        removed.or_else(|error| if path.exists() { Err(cannot_write(path)(error)) } else { Ok(()) })
    }
}

/// Whether a file is what compilers and linkers make.
pub(crate) fn is_build_output(path: &Path) -> bool {
    let endings = ["so", "dll", "dylib", "o", "obj", "d", "pdb", "ilk", "exp", "lib", "class"];
    crate::language::has_extension(path, &endings)
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> BuildError {
    move |error| {
        BuildError::no_tool(format_args!(
            "cannot write {}: {error}; build it once where you may, with `plugin build`",
            path.display()
        ))
    }
}

fn made_no_library(several: Option<String>) -> BuildError {
    let none = || format!("its build made no .{} library", std::env::consts::DLL_EXTENSION);
    BuildError::new(BuildErrorKind::Failed, several.unwrap_or_else(none))
}
