//! C and C++: with the folder's Makefile, with CMake, or else with the compiler alone.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::stamp::prerequisites;
use super::tools::{self, Compiler};
use super::{Build, BuildError, Built, Project, Step, made_no_library, modified};
use crate::Language;
use crate::game::Game;
use crate::language::MAKEFILES;

pub(crate) fn build(build: &Build<'_>) -> Result<Built, BuildError> {
    let (project, state) = (build.project, build.project.state());
    let compiler = Compiler::find(project.language)?;
    // The SDK's headers, for a plugin that has none beside it. Its own come first.
    let headers = state.join("include");
    for (name, text) in Language::Cpp.sdk(Game::Mastermind) {
        build.write(&headers.join(name), text.as_bytes())?;
    }
    // GCC and Clang each list the files that they include when a variable asks, whatever flags a Makefile gives them.
    let (gcc_list, clang_list) = (state.join("included-by-gcc"), state.join("included-by-clang"));
    build.remove(&clang_list)?;
    build.write(&gcc_list, b"\n")?;
    // GCC's variable ends at a space. Only a make that changes its folder needs the whole path.
    let has_space = gcc_list.to_string_lossy().contains(' ');
    let gcc_path = gcc_list.strip_prefix(&project.folder).ok().filter(|_| has_space).unwrap_or(&gcc_list);
    let own_path = env::var_os("CPATH").filter(|path| !path.is_empty());
    let search_path = own_path.iter().flat_map(env::split_paths).chain([headers.clone()]);
    let variables: [(&str, OsString); 4] = [
        ("CPATH", env::join_paths(search_path).unwrap_or_default()),
        ("DEPENDENCIES_OUTPUT", gcc_path.into()),
        ("CC_PRINT_HEADERS", "1".into()),
        ("CC_PRINT_HEADERS_FILE", clang_list.clone().into()),
    ];

    // The file system's own clock says which libraries this build has written.
    let began = state.join("began");
    build.remove(&began).and_then(|()| build.write(&began, b""))?;
    let began = modified(&began);
    let new_library = || match project.library(|file| modified(file) >= began) {
        Ok(Some(library)) => Ok(library),
        other => Err(made_no_library(other.err())),
    };
    let make =
        tools::make().filter(|_| !compiler.is_msvc() && MAKEFILES.iter().any(|name| project.has(name)));
    let (printed, product, mut inputs) = if project.has("build/CMakeCache.txt") && build.sandbox.is_none() {
        let cmake = tools::on_path("cmake")
            .ok_or(BuildError::no_tool("there is no cmake on the PATH; install it"))?;
        let step = Step::new(&project.folder, cmake, ["--build", "build", "--clean-first"]);
        (build.run(&step.with_variables(variables))?, new_library()?, Vec::new())
    } else if let Some(make) = make {
        // Dates would let make pass over a backup that was put back, or a header that the Makefile does not name.
        let printed = build.run(&make_step(project, &make, &compiler, &["-B"]).with_variables(variables))?;
        let product = new_library()?;
        let listing =
            make_step(project, &make, &compiler, &["-n", "--debug=v"]).with_variables([("LC_ALL", "C")]);
        (printed, product, considered(&build.run(&listing).unwrap_or_default()))
    } else if project.sources().is_empty() {
        return Err(BuildError::no_tool("a Makefile needs make, with GCC or Clang; install them"));
    } else {
        let place = if project.lone.is_some() { &state } else { &project.folder };
        let library = place.join(project.usual_library());
        (
            build.run(&compile_step(project, compiler, &headers, &library).with_variables(variables))?,
            library,
            Vec::new(),
        )
    };
    inputs.extend(prerequisites(&build.read(&gcc_list)));
    // Clang lists the system's headers too, by their whole paths.
    let included = build.read(&clang_list);
    inputs.extend(included.lines().map(PathBuf::from).filter(|path| path.is_relative()));
    Ok(Built { product, inputs, printed })
}

fn make_step(project: &Project, make: &Path, compiler: &Compiler, flags: &[&str]) -> Step {
    // Left to itself make calls cc or g++, and a machine may have only gcc or clang++.
    let name = compiler.program.file_name().filter(|_| env::var_os(compiler.variable()).is_none());
    Step::new(&project.folder, make, flags).with_variables(name.map(|name| (compiler.variable(), name)))
}

/// The files in make's own account of its work, such as a table that a rule turns into a header.
fn considered(account: &str) -> Vec<PathBuf> {
    let names = account.lines().filter_map(|line| line.trim().strip_prefix("Considering target file "));
    names.map(|name| name.trim_end_matches('.').trim_matches(['\'', '`']).into()).collect()
}

/// What the scaffold's Makefile does.
fn compile_step(project: &Project, compiler: Compiler, headers: &Path, library: &Path) -> Step {
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(OsString::from));
    let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
    let standard = compiler.standard();
    let (before, after) = if compiler.is_msvc() {
        let flags = compiler.flags().unwrap_or("/O2 /W3".into());
        let objects = joined("/Fo", &project.state().join(""));
        (
            words(&format!("/nologo /LD /utf-8 {standard} {flags} /I.")),
            vec![joined("/I", headers), objects, joined("/Fe", library)],
        )
    } else {
        let flags = compiler.flags().unwrap_or("-O2 -g -Wall -Wextra".into());
        // MinGW's own libraries are not where Windows looks for them.
        let system = if cfg!(windows) { "-static" } else { "-fPIC -lm" };
        let after = [vec!["-o".into(), library.into()], words(system)].concat();
        (words(&format!("{standard} -shared -fvisibility=hidden {flags} -I.")), after)
    };
    // With its folder in front, no name is taken for a flag.
    let sources = project.sources().into_iter().map(|file| Path::new(".").join(file).into());
    let arguments = before.into_iter().chain(sources).chain(after);
    Step::new(&project.folder, compiler.program, arguments).with_variables(compiler.variables)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn msvc_gets_its_own_flags() {
        let project = Project::of_file(Path::new("My Agent.cpp")).unwrap();
        let step = compile_step(&project, Compiler::msvc(), Path::new("sdk"), Path::new("x.dll")).command();
        let source = Path::new(".").join("My Agent.cpp");
        for argument in ["/LD", "/std:c++17", "/EHsc", source.to_str().unwrap(), "/Isdk", "/Fex.dll"] {
            assert!(step.get_args().any(|given| given == argument), "{argument}: {step:?}");
        }
        assert_eq!(step.get_envs().count(), 1);
        assert!(project.usual_library().contains("my_agent."));
    }

    #[test]
    fn makes_account_is_read_in_old_and_new_quotes() {
        let account = "Considering target file 'a.so'.\n  Considering target file `w 1.txt'.\n Finished\n";
        assert_eq!(considered(account), ["a.so", "w 1.txt"].map(PathBuf::from));
    }
}
