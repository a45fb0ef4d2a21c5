//! Finds a program before it is run, so that a missing one is a clear error and not a lost game.

use std::env;
use std::path::{self, Path, PathBuf};

/// A bare name is looked for on the `PATH`, as a shell does; any other, in `folders`.
pub(crate) fn find_program(program: &Path, folders: &[&Path]) -> Result<PathBuf, String> {
    let within = |folder: &Path| {
        let mut suffixed = folder.join(program).into_os_string();
        suffixed.push(env::consts::EXE_SUFFIX);
        [suffixed.into(), folder.join(program)].into_iter().find(|path: &PathBuf| path.is_file())
    };
    let (nearby, shown) = (folders.iter().find_map(|folder| within(folder)), program.display());
    let found = if program.parent() == Some(Path::new("")) {
        let search_path = env::var_os("PATH").unwrap_or_default();
        let mut candidates = env::split_paths(&search_path).filter_map(|folder| within(&folder));
        candidates.find(|path| is_executable(path)).ok_or_else(|| match nearby {
            Some(_) => format!("there is no program {shown} on the PATH; write ./{shown} for the one nearby"),
            None => format!("there is no program {shown} on the PATH; install it, or give its whole path"),
        })
    } else {
        nearby.ok_or_else(|| match folders.first().filter(|_| program.is_relative()) {
            Some(folder) => format!("there is no program {shown} in {}", folder.display()),
            None => format!("there is no program {shown}"),
        })
    };
    let found = path::absolute(found?).map_err(|error| error.to_string())?;
    if !is_executable(&found) {
        return Err(format!("{} is not executable; `chmod +x` makes it so", found.display()));
    }
    Ok(found)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> bool {
    path.is_file()
}
