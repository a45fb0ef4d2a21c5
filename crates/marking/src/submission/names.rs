//! The names of students, and of their files.

use std::path::{Path, PathBuf};

use reversi_engine::words::printable;
use reversi_host::is_reserved_name;

/// In bytes. File systems allow 255.
const LONGEST_FILE_NAME: usize = 120;

/// Whether a file or folder is hidden, or one that an operating system leaves behind. It is nobody's submission.
pub(crate) fn is_system_litter(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.starts_with('.') || ["__macosx", "desktop.ini", "thumbs.db"].contains(&&*name)
}

/// The same, or one that a tool leaves behind inside a submission.
pub(crate) fn is_litter(name: &Path) -> bool {
    let is_named = |folder| name.file_name().is_some_and(|name| name.eq_ignore_ascii_case(folder));
    is_system_litter(name) || ["__pycache__", "node_modules", "target", "venv"].into_iter().any(is_named)
}

/// The last part of a path.
pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The extension in lower case.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is named as a zip, a tar or a tar.gz. Canvas makes `x.tar-1.gz` of one that is handed in again.
pub(crate) fn is_archive(file: &Path) -> bool {
    match &*extension(file) {
        "gz" => extension(&file.with_extension("")).split('-').next() == Some("tar"),
        other => ["zip", "tar", "tgz"].contains(&other),
    }
}

/// A file's name without its extension, or without both of a tar.gz.
pub(super) fn stem(file: &Path) -> String {
    let bare = file.with_extension("");
    name_of(&if extension(file) == "gz" && is_archive(file) { bare.with_extension("") } else { bare })
}

/// A path inside a submission, as it is written on every system.
pub(crate) fn shown(path: &Path) -> String {
    printable(&Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")).into()
}

/// Where an entry of an archive belongs, unless that could be outside the folder that it is unpacked in.
pub(super) fn path_inside(name: &str) -> Option<PathBuf> {
    // Some programs on Windows write backslashes.
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    let is_absolute = matches!(name.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    // Windows drops the dots and spaces that end a name, and takes what precedes a colon for a drive.
    let is_unsafe = |part: &str| {
        part.trim_end_matches(['.', ' ']).is_empty()
            || part.contains('\0')
            || cfg!(windows) && is_reserved_name(part)
    };
    let allowed = |part: &str| if cfg!(windows) { part.replace(is_forbidden, "_") } else { part.to_owned() };
    if is_absolute || parts.clone().any(is_unsafe) { None } else { Some(parts.map(allowed).collect()) }
}

/// Whether some system allows no such character in a file's name.
fn is_forbidden(character: char) -> bool {
    "<>:\"/\\|?*".contains(character)
}

/// A name that is safe for a file on any system.
pub(super) fn file_name(name: &str) -> String {
    let is_unsafe = |c: char| is_forbidden(c) || printable(&c.to_string()) != c.to_string();
    let name = name[..name.floor_char_boundary(LONGEST_FILE_NAME)].replace(is_unsafe, "_");
    if is_reserved_name(&name) { format!("_{name}") } else { name }
}

/// Sorts names as a class list does: without regard to case and accents, and with 9 before 10.
pub(super) fn sort_key(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().into_bytes();
    let runs = plain.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_utf8_lossy);
    runs.map(|run| if is_number(&run) { format!("{run:0>24}") } else { run.into() }).collect()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_entry_of_an_archive_leads_outside() {
        for name in ["../x", "a/../../x", "/tmp/x", "\\x", "a\\..\\x", "C:/x", "C:\\x", "a/.. /x", "a\0"] {
            assert_eq!(path_inside(name), None, "{name}");
        }
        for name in ["a/b.txt", "./a//b.txt", "a\\b.txt"] {
            assert_eq!(path_inside(name), Some(Path::new("a").join("b.txt")));
        }
        let colon = if cfg!(windows) { "Project 1_ Reversi" } else { "Project 1: Reversi" };
        assert_eq!(path_inside("Project 1: Reversi/a"), Some(Path::new(colon).join("a")));
    }

    #[test]
    fn a_page_is_named_safely() {
        for (name, safe) in
            [("Zoë O'Neil", "Zoë O'Neil"), ("a<b>:c\n", "a_b__c_"), ("CON", "_CON"), ("nul.x", "_nul.x")]
        {
            assert_eq!(file_name(name), safe);
        }
        assert_eq!(file_name(&"é".repeat(200)), "é".repeat(60));
    }

    #[test]
    fn names_sort_as_in_a_class_list() {
        let names = ["ada", "Åsa", "Bo", "E\u{301}lise", "Émile", "Eve", "Łukasz", "s2", "s10", "Zoë"];
        assert!(names.is_sorted_by_key(|name| sort_key(name)));
    }
}
