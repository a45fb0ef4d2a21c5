//! A dynamic library in this process: the host's side of the C ABI. A worker uses it too.

mod call;
mod folder;
mod instance;
mod player;
mod solver;

use std::error::Error;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::Arc;

use libloading::Library;
use reversi_engine::{AgentSource, OptionSpec};
use reversi_plugin::abi::{self, Growing};

use self::folder::InFolder;
use crate::declaration;
use crate::game::{Declared, Game};

type Entry = unsafe extern "C" fn() -> *const abi::Plugin;

/// One agent of a loaded library.
pub(crate) struct LibraryFactory {
    pub(crate) declared: Declared,
    /// A worker does not know it.
    pub(crate) source: Option<Arc<dyn AgentSource>>,
    /// Whether it has files that it may open in the middle of a game.
    has_data: bool,
    agent: abi::Agent,
    /// The plugin's own struct, which its `create` is shown.
    address: *const abi::Agent,
}

// SAFETY: the header makes the description constant, and lets any thread create a player from it.
unsafe impl Send for LibraryFactory {}
// SAFETY: as above.
unsafe impl Sync for LibraryFactory {}

/// As [`load`], in the program's own process, whose working folder is not the plugin's.
pub(crate) fn load_here(file: &Path, source: Arc<dyn AgentSource>) -> Result<Vec<LibraryFactory>, String> {
    // Loading runs its code, and the user's other paths must not move if that changes the working folder.
    let (home, _in_folder) = (std::env::current_dir(), source.folder().and_then(InFolder::enter));
    let loaded = load(file);
    let _ = home.and_then(std::env::set_current_dir);
    let has_data = !source.data().is_empty();
    Ok(Vec::from_iter(loaded?.into_iter().map(|factory| LibraryFactory {
        source: Some(source.clone()),
        has_data,
        ..factory
    })))
}

/// Loads the library at an absolute path, which keeps the system from searching for it.
///
/// It is never unloaded: its thread-local destructors, and its players, may run at any later time.
pub(crate) fn load(file: &Path) -> Result<Vec<LibraryFactory>, String> {
    let library = ManuallyDrop::new(open(file).map_err(|error| {
        let reason = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        format!("the system refuses it: {}", reason.trim_start_matches(&format!("{}: ", file.display())))
    })?);
    // SAFETY: the header fixes the type of this symbol; those of other versions are only looked for.
    let entry = |version: u32| unsafe { library.get::<Entry>(format!("reversi_plugin_v{version}")) }.ok();
    let Some(entry) = entry(abi::VERSION) else {
        return Err((2..10).find(|&version| entry(version).is_some()).map_or_else(
            || "it is a library, but has no function reversi_plugin_v1; `reversi plugin new` shows how to export one".to_owned(),
            wrong_version,
        ));
    };
    // SAFETY: naming a library is trusting it to keep the header's promises, by which all this is valid for good.
    let factories = unsafe {
        let plugin = entry();
        if plugin.is_null() {
            return Err("it failed to describe its agents".to_owned());
        }
        if (*plugin).abi_version != abi::VERSION {
            return Err(wrong_version((*plugin).abi_version));
        }
        let plugin = sized(plugin)?;
        let agents = abi::slice(plugin.agents, declaration::check_count(plugin.agent_count, "agents")?);
        agents.iter().map(|&agent| factory(agent)).collect::<Result<Vec<_>, _>>()?
    };
    declaration::check_agents(factories.iter().map(|factory| &factory.declared.info))?;
    Ok(factories)
}

fn wrong_version(version: u32) -> String {
    format!(
        "it is built for version {version} of the plugin ABI, and this program has version {}; \
         build it with the SDK that `reversi plugin new` writes",
        abi::VERSION
    )
}

/// Every symbol is bound now, so that a missing one stops the load and not a game.
#[cfg(unix)]
fn open(file: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::unix;
    // SAFETY: naming a library is asking for its initialisers to run.
    unsafe { unix::Library::open(Some(file), unix::RTLD_NOW | unix::RTLD_LOCAL) }.map(Library::from)
}

/// Libraries that it depends on may lie beside it.
#[cfg(windows)]
fn open(file: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::windows;
    // SAFETY: naming a library is asking for its initialisers to run.
    unsafe { windows::Library::load_with_flags(file, windows::LOAD_WITH_ALTERED_SEARCH_PATH) }
        .map(Library::from)
}

/// A struct of the plugin's, in which the fields that it was built without are zero.
///
/// # Safety
/// `pointer` is null, or points to as many bytes as its `struct_size` says.
unsafe fn sized<T: Growing>(pointer: *const T) -> Result<T, String> {
    // Every such struct begins with two 32-bit fields and one of 64 bits, without which it says nothing.
    const LEAST: u32 = 16;
    let name = T::NAME;
    if pointer.is_null() {
        return Err(format!("a pointer to a {name} is NULL; check the count beside its list"));
    }
    // SAFETY: the caller's promise.
    match unsafe { pointer.cast::<u32>().read() } {
        size if size < LEAST.min(T::SIZE) => {
            Err(format!("a {name} has struct_size {size}; set it to sizeof({name})"))
        }
        // SAFETY: the caller's promise.
        _ => Ok(*unsafe { abi::read(pointer) }),
    }
}

/// # Safety
/// `agent` is null or keeps the header's promises.
unsafe fn factory(agent: *const abi::Agent) -> Result<LibraryFactory, String> {
    // SAFETY: the caller's promise.
    unsafe {
        let (address, agent) = (agent, sized(agent)?);
        let [name, summary] = [agent.name, agent.summary].map(|text| abi::text(text).unwrap_or_default());
        let options = abi::slice(agent.options, declaration::check_count(agent.option_count, "options")?);
        let options = options.iter().map(|&pointer| option(pointer)).collect::<Result<_, _>>()?;
        let info = declaration::agent(&name, &summary, agent.sizes, options)?;
        let game = match (agent.choose, agent.guess) {
            (Some(_), None) => Game::Reversi,
            (None, Some(_)) => Game::Mastermind,
            (None, None) => {
                return Err(format!(
                    "the agent {name:?} has no choose function, and no guess function; set one, and struct_size"
                ));
            }
            (Some(_), Some(_)) => {
                return Err(format!("the agent {name:?} has both choose and guess; make it two agents"));
            }
        };
        Ok(LibraryFactory {
            declared: Declared { game, info },
            source: None,
            has_data: false,
            agent,
            address,
        })
    }
}

/// # Safety
/// `option` is null or keeps the header's promises.
unsafe fn option(option: *const abi::AgentOption) -> Result<OptionSpec, String> {
    // SAFETY: the caller's promise.
    unsafe {
        let option = sized(option)?;
        let [name, help, allowed] =
            [option.name, option.help, option.allowed].map(|text| abi::text(text).unwrap_or_default());
        declaration::option(option.kind, &name, &help, abi::text(option.default_text).as_deref(), &allowed)
    }
}
