//! Finds the programs among a submission's files, and the files of each.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::WholeProgram;
use crate::language::has_extension;
use crate::{Language, Plugin};

/// No student writes a longer source.
const LONGEST_SOURCE: u64 = 1 << 20;

struct Source<'a> {
    path: &'a Path,
    /// A header has none.
    language: Option<Language>,
    code: String,
    is_main: bool,
}

impl WholeProgram {
    /// The programs among `files`, which are paths from `root`. The likeliest comes first: one that is compiled, is
    /// called `main`, and lies least deep.
    pub fn find<'a>(root: &Path, files: impl IntoIterator<Item = &'a Path>) -> Vec<WholeProgram> {
        let mut sources = Vec::from_iter(files.into_iter().filter_map(|path| Source::read(root, path)));
        sources.sort_by_key(|source| (source.path.iter().count(), source.path));
        let mut programs = Vec::new();
        for main in sources.iter().filter(|source| source.is_main) {
            let Some(language) = main.language else { continue };
            let is_script = language == Language::Python;
            let is_guarded = main.code.contains("__main__");
            let is_used = || sources.iter().any(|other| other.path != main.path && other.uses(main));
            if is_script && main.is_helper(root) || is_script && !is_guarded && is_used() {
                continue;
            }
            let folder = main.project();
            let is_named = main.stem().trim_matches('_').eq_ignore_ascii_case("main");
            let rank = [
                is_script.into(),
                (!is_named).into(),
                folder.iter().count(),
                usize::from(is_used()) * 2 + usize::from(is_script && !is_guarded),
            ];
            let others = companions(main, &folder, &sources);
            programs.push(WholeProgram {
                root: root.into(),
                language,
                folder,
                main: main.path.into(),
                others,
                rank,
            });
        }
        programs.sort_by_key(|program| program.rank);
        programs
    }

    /// Any Python file can be run, so only its guard or its output shows that it is meant to be.
    pub(super) fn is_certain(&self) -> bool {
        self.language != Language::Python || is_meant_to_run(&text(&self.root.join(&self.main)))
    }
}

fn is_meant_to_run(script: &str) -> bool {
    ["__main__", "results.txt", "argv"].into_iter().any(|sign| script.contains(sign))
}

/// The sources in `folder` that belong to `main`. Those of a program in a deeper folder do not, nor does a deeper
/// copy of a file.
fn companions(main: &Source<'_>, folder: &Path, sources: &[Source<'_>]) -> Vec<PathBuf> {
    let other_mains = sources.iter().filter(|other| other.is_main && other.language == main.language);
    let other_folders =
        Vec::from_iter(other_mains.map(Source::project).filter(|other| !folder.starts_with(other)));
    let mut kept: Vec<&Source<'_>> = vec![main];
    for source in sources.iter().filter(|source| source.path.starts_with(folder) && source.path != main.path)
    {
        let is_own = match source.language {
            None => matches!(main.language, Some(Language::C | Language::Cpp)),
            language => language == main.language && (!source.is_main || language == Some(Language::Python)),
        };
        let is_copy = kept.iter().any(|other| other.path.file_name() == source.path.file_name());
        if is_own && !is_copy && !other_folders.iter().any(|other| source.path.starts_with(other)) {
            kept.push(source);
        }
    }
    kept[1..].iter().map(|source| source.path.into()).collect()
}

impl<'a> Source<'a> {
    fn read(root: &Path, path: &'a Path) -> Option<Source<'a>> {
        let language = Language::of_file(path);
        // CMake leaves a program of its own there, with which it has tried the compiler.
        if language.is_none() && !is_header(path) || path.iter().any(|part| part == "CMakeFiles") {
            return None;
        }
        let text = text(&root.join(path));
        let code = if language == Some(Language::Python) { text } else { without_comments(&text) };
        let is_main = language.is_some_and(|language| (language.row().whole.has_main)(&code))
            && !path.ends_with("build.rs");
        Some(Source { path, language, code, is_main })
    }

    fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// Whether a Python file is a package's own, a test or a plugin.
    fn is_helper(&self, root: &Path) -> bool {
        ["__init__", "setup", "conftest", "reversi_lab", "mastermind_lab"].contains(&self.stem())
            || self.stem().starts_with("test_")
            || !is_meant_to_run(&self.code) && Plugin::is_at(&root.join(self.path))
    }

    /// Whether it imports `other`, or for a Java class names it.
    fn uses(&self, other: &Source<'_>) -> bool {
        let names = |text: &str| words(text).any(|word| word == other.stem());
        let is_import = |line: &&str| matches!(words(line).next(), Some("import" | "from"));
        match self.language {
            _ if self.language != other.language => false,
            Some(Language::Python) => self.code.lines().filter(is_import).any(names),
            Some(Language::Java) => names(&self.code),
            _ => false,
        }
    }

    /// Its folder, but above the folders of its Java package, and above `src` unless it is a script.
    fn project(&self) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let package =
            java_package(&self.code).filter(|_| self.language == Some(Language::Java)).unwrap_or_default();
        let parts = Vec::from_iter(package.split_terminator('.'));
        let depth = if folder.ends_with(PathBuf::from_iter(&parts)) { parts.len() } else { 0 };
        let folder = folder.ancestors().nth(depth).unwrap_or(folder);
        let is_source_folder = folder.ends_with("src") && self.language != Some(Language::Python);
        folder.parent().filter(|_| is_source_folder).unwrap_or(folder).into()
    }
}

pub(super) fn is_header(file: &Path) -> bool {
    Language::ALL.into_iter().any(|language| has_extension(file, language.row().headers))
}

/// The ASCII of a source, which is all that its keywords and file names are looked for in.
pub(super) fn text(file: &Path) -> String {
    let mut bytes = Vec::new();
    // A file that cannot be read has no `main`.
    let _ = File::open(file).and_then(|file| file.take(LONGEST_SOURCE).read_to_end(&mut bytes));
    bytes.into_iter().filter(|byte| (1..128).contains(byte)).map(char::from).collect()
}

pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !is_in_name(c)).filter(|word| !word.is_empty())
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether `code` has a function `main` that follows one of these words, such as `int`.
pub(super) fn defines_main(code: &str, after: &[&str]) -> bool {
    code.match_indices("main").any(|(at, name)| {
        let before = &code[..at];
        let last_word = before.trim_end().rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
        // Old C has no type in front.
        let is_typed = before.ends_with(char::is_whitespace) && after.contains(&last_word);
        let is_bare = after.contains(&"int") && (before.is_empty() || before.ends_with('\n'));
        (is_typed || is_bare) && code[at + name.len()..].trim_start().starts_with('(')
    })
}

pub(super) fn java_package(code: &str) -> Option<&str> {
    Some(code.trim_start().strip_prefix("package ")?.split_once(';')?.0.trim())
}

/// Students often keep an old `main` in a comment.
pub(super) fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(at) = text.find(['/', '"']) {
        let (before, rest) = text.split_at(at);
        let end_of = |close: &str| rest[2..].find(close).map_or(rest.len(), |end| end + 2 + close.len());
        let (length, is_comment) = match rest.as_bytes() {
            [b'/', b'/', ..] => (end_of("\n"), true),
            [b'/', b'*', ..] => (end_of("*/"), true),
            // A string may hold the start of a comment. One that is misread ends with its line.
            [b'"', ..] => (rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2), false),
            _ => (1, false),
        };
        code.extend([before, if is_comment { "\n" } else { &rest[..length] }]);
        text = &rest[length..];
    }
    code + text
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Each program among these files, as its folder and then its sources.
    fn found(files: &[(&str, &str)]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        let line = |program: WholeProgram| {
            let sources = Vec::from_iter(program.sources().map(|source| source.display().to_string()));
            format!("{}: {}", program.folder.display(), sources.join(" ")).replace('\\', "/")
        };
        WholeProgram::find(root.path(), files.iter().map(|(name, _)| Path::new(name)))
            .into_iter()
            .map(line)
            .collect()
    }

    #[test]
    fn old_copies_and_what_an_ide_leaves_are_no_part_of_a_program() {
        let main = "int\nmain (void) {}";
        let files = [
            ("hw/src/game.cpp", main),
            ("hw/src/board.cpp", "/* int main() {} */ // int main()\nint domain();"),
            ("hw/include/board.h", ""),
            ("hw/backup/old/board.cpp", ""),
            ("hw/draft/try.cpp", main),
            ("hw/draft/more.cpp", ""),
            ("hw/build/CMakeFiles/Id.cpp", main),
            ("hw/plot.py", ""),
        ];
        let own = "hw: hw/src/game.cpp hw/include/board.h hw/src/board.cpp";
        assert_eq!(found(&files), [own, "hw/draft: hw/draft/try.cpp hw/draft/more.cpp", "hw: hw/plot.py"]);
    }

    #[test]
    fn a_module_that_is_imported_and_a_plugin_are_no_programs() {
        let files =
            [("board.py", ""), ("play.py", "from board import Board"), ("test_board.py", "import play")];
        assert_eq!(found(&files[..2]), [": play.py board.py"]);
        assert_eq!(found(&[("agent.py", "def choose(turn):\n    return turn.moves[0]\n")]), [""; 0]);
        let java = [(
            "src/uni/hw/Game.java",
            "package uni.hw;\nclass Game { public static void main(String[] a) {} }",
        )];
        assert_eq!(found(&java), [": src/uni/hw/Game.java"]);
    }
}
