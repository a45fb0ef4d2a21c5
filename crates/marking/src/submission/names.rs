//! The names of a submission's files.

use std::path::{Path, PathBuf};

use reversi_engine::words::printable;

/// Whether a file or folder is hidden, or one that an operating system leaves behind. It is nobody's submission.
pub(crate) fn is_system_litter(name: &Path) -> bool {
    let name = name.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with('.') || ["__macosx", "desktop.ini", "thumbs.db"].contains(&&*name)
}

/// The same, or one that a tool leaves behind inside a submission.
pub(crate) fn is_litter(name: &Path) -> bool {
    let is_named = |folder| name.file_name().is_some_and(|name| name.eq_ignore_ascii_case(folder));
    is_system_litter(name) || ["__pycache__", "node_modules", "target", "venv"].into_iter().any(is_named)
}

/// The extension in lower case.
pub(crate) fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path inside a submission, as it is written on every system.
pub(crate) fn shown(path: &Path) -> String {
    printable(&Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")).into()
}

/// Where an entry of a zip belongs, unless that could be outside the folder that it is unpacked in.
pub(super) fn path_inside(name: &str) -> Option<PathBuf> {
    // Some programs on Windows write backslashes.
    let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    // Windows drops the dots and spaces that end a name, and takes what precedes a colon for a drive.
    let is_unsafe = |part: &str| {
        part.trim_end_matches(['.', ' ']).is_empty()
            || part.contains([':', '\0'])
            || cfg!(windows) && reversi_host::is_reserved_name(part)
    };
    if name.starts_with(['/', '\\']) || parts.clone().any(is_unsafe) { None } else { Some(parts.collect()) }
}

#[test]
fn no_entry_of_a_zip_leads_outside() {
    for name in ["../x", "a/../../x", "/tmp/x", "\\x", "a\\..\\x", "C:x", "C:\\x", "a/.. /x", "a\0"] {
        assert_eq!(path_inside(name), None, "{name}");
    }
    for name in ["a/b.txt", "./a//b.txt", "a\\b.txt"] {
        assert_eq!(path_inside(name), Some(Path::new("a").join("b.txt")));
    }
}
