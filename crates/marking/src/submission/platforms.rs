//! How Sakai, Moodle, Canvas and Gradescope lay out a download. `docs/class.md` shows each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use reversi_core::{Error, Result};
use yaml_rust2::{Yaml, YamlLoader};

use super::Part;
use super::names::{extension, is_archive, is_number, is_system_litter, name_of};

const GRADESCOPE_LIST: &str = "submission_metadata.yml";
const SAKAI_FILES: &str = "Submission attachment(s)";

/// One student's files.
pub(super) struct Claim {
    pub(super) name: String,
    pub(super) id: String,
    pub(super) parts: Vec<Part>,
}

pub(super) struct Recognised {
    pub(super) platform: &'static str,
    pub(super) claims: Result<Vec<Claim>>,
    /// The entries that are not named as the platform names them.
    pub(super) others: Vec<PathBuf>,
}

/// What is in a folder, but for litter, in order.
pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let all = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries = Vec::from_iter(all.filter(|path| !is_system_litter(path)));
    entries.sort();
    entries
}

/// The platform that at least half of a folder's entries are named by.
pub(super) fn recognise(folder: &Path) -> Option<Recognised> {
    type Reader = fn(&Path) -> Option<Claim>;
    let readers: [(&str, Reader); 4] =
        [("Gradescope", gradescope), ("Sakai", sakai), ("Moodle", moodle), ("Canvas", canvas)];
    let mut entries = entries(folder);
    entries.retain(|entry| !["input.txt", "grades.csv", GRADESCOPE_LIST].contains(&&*name_of(entry)));
    readers.into_iter().find_map(|(platform, read)| {
        let (mut students, mut others) = (BTreeMap::<_, Vec<Part>>::new(), Vec::new());
        for entry in &entries {
            match read(entry) {
                Some(Claim { name, id, parts }) => students.entry((name, id)).or_default().extend(parts),
                None => others.push(entry.clone()),
            }
        }
        if students.is_empty() || 2 * others.len() > entries.len() {
            return None;
        }
        let claims = students.into_iter().map(|((name, id), parts)| Claim { name, id, parts });
        let claims = match platform {
            "Gradescope" => with_submitters(claims, &folder.join(GRADESCOPE_LIST)),
            "Canvas" => Ok(claims.map(|claim| Claim { parts: as_uploaded(claim.parts), ..claim }).collect()),
            _ => Ok(claims.collect()),
        };
        Some(Recognised { platform, claims, others })
    })
}

/// Whether a file is what a student typed into a platform's text box.
pub(super) fn is_typed_text(file: &Path) -> bool {
    let name = name_of(file);
    ["onlinetext.html", "text.html", "link.html"].contains(&&*name) || name.ends_with("_submissionText.html")
}

/// `Last, First(ID)/Submission attachment(s)/...`
fn sakai(entry: &Path) -> Option<Claim> {
    let folder = name_of(entry);
    let (name, id) = folder.strip_suffix(')')?.rsplit_once('(')?;
    let is_sakais = |path: &Path| {
        let name = name_of(path).to_lowercase();
        ["comments.txt", "timestamp.txt", "feedbacktext.html", "feedback attachment(s)"].contains(&&*name)
    };
    let inside = entries(entry);
    // A zip has no trace of the empty folders of a student who handed nothing in.
    let is_bare = entry.is_dir() && inside.is_empty() && name.contains(',');
    if !is_bare && !inside.iter().any(|path| is_sakais(path) || path.ends_with(SAKAI_FILES)) {
        return None;
    }
    let part = |source: PathBuf| match source.ends_with(SAKAI_FILES) {
        true => Part::whole(source),
        false => Part { place: name_of(&source).into(), source },
    };
    let name = name.split_once(',').map_or(name.into(), |(last, first)| format!("{} {last}", first.trim()));
    let parts = inside.into_iter().filter(|path| !is_sakais(path)).map(part).collect();
    Some(Claim { name: name.trim().into(), id: id.into(), parts })
}

/// `Full Name_ID_assignsubmission_file/...`, or the same and `_` before a file's name. `onlinetext` may stand for `file`.
fn moodle(entry: &Path) -> Option<Claim> {
    let whole = name_of(entry);
    let (student, rest) = whole.split_once("_assignsubmission_")?;
    let (name, id) = student.rsplit_once('_')?;
    let (kind, file) = rest.split_once('_').unwrap_or((rest, ""));
    let place = Path::new(if kind == "file" { "" } else { kind }).join(file);
    Some(Claim { name: name.into(), id: id.into(), parts: vec![Part { source: entry.into(), place }] })
}

/// `lastfirst_USERID_FILEID_name.ext`, perhaps with `LATE_` before the ids. A text or a link has no file's id.
fn canvas(entry: &Path) -> Option<Claim> {
    let whole = name_of(entry);
    let (name, rest) = whole.split_once('_').filter(|_| entry.is_file())?;
    let (id, rest) =
        rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest).split_once('_')?;
    let file = match rest.split_once('_') {
        Some((number, file)) if is_number(number) && !file.is_empty() => file,
        _ if ["text.html", "link.html"].contains(&rest) => rest,
        _ => return None,
    };
    let part = Part { source: entry.into(), place: file.into() };
    is_number(id).then(|| Claim { name: name.into(), id: id.into(), parts: vec![part] })
}

/// Undoes Canvas's renaming of a file that is handed in again, from `name.ext` to `name-1.ext`. If both are there,
/// the earlier goes into a folder of its own, where it is a candidate that the teacher is told of.
fn as_uploaded(parts: Vec<Part>) -> Vec<Part> {
    let mut by_name = BTreeMap::<PathBuf, Vec<Part>>::new();
    for part in parts {
        let (bare, ending) = (name_of(&part.place.with_extension("")), part.place.extension());
        let first = bare
            .rsplit_once('-')
            .filter(|(first, number)| !first.is_empty() && is_number(number) && number.len() <= 2);
        let name = first.map(|(first, _)| Path::new(first).with_added_extension(ending.unwrap_or_default()));
        by_name.entry(name.unwrap_or(part.place.clone())).or_default().push(part);
    }
    let mut restored = Vec::new();
    for (name, mut versions) in by_name {
        // `part-1.c` and `part-2.c` with no `part.c` are two files.
        if versions.len() > 1 && versions.iter().all(|version| version.place != name) {
            restored.extend(versions);
            continue;
        }
        // Canvas numbers files in the order in which they came.
        versions.sort_by_key(|version| {
            name_of(&version.source).split('_').filter_map(|word| word.parse::<u64>().ok()).nth(1)
        });
        for (age, version) in versions.into_iter().rev().enumerate() {
            let folder = if age == 0 { PathBuf::new() } else { format!("earlier-{age}").into() };
            // `weights-1.bin` may be the name that the code opens, so data keeps both.
            let is_code = ["c", "cc", "cpp", "cxx", "java", "py", "rs"].contains(&&*extension(&name));
            let is_data = !is_code && !is_archive(&name) && !super::is_results(&version.source);
            restored.extend((is_data && version.place != name).then(|| version.clone()));
            restored.push(Part { place: folder.join(&name), ..version });
        }
    }
    restored
}

/// `submission_N/...`
fn gradescope(entry: &Path) -> Option<Claim> {
    let name = name_of(entry);
    let id = name.strip_prefix("submission_").filter(|id| is_number(id) && entry.is_dir())?.to_owned();
    let is_export = entry.with_file_name(GRADESCOPE_LIST).is_file();
    is_export.then(|| Claim { name, id, parts: vec![Part::whole(entry.into())] })
}

/// Each member of a group gets a row.
fn with_submitters(submissions: impl Iterator<Item = Claim>, list: &Path) -> Result<Vec<Claim>> {
    let text = reversi_formats::text::read(list, 256 << 20).map_err(|error| Error::reading(list, error))?;
    let documents = YamlLoader::load_from_str(&text).map_err(|error| {
        Error::unsuitable(format_args!("{GRADESCOPE_LIST} is damaged: {error}; download it again"))
    })?;
    let word = |value: &Yaml| match value {
        Yaml::String(text) | Yaml::Real(text) if !text.is_empty() => Some(text.clone()),
        other => other.as_i64().map(|number| number.to_string()),
    };
    let mut claims = Vec::new();
    for submission in submissions {
        let submitters = documents.first().and_then(|all| all[&*submission.name][":submitters"].as_vec());
        let claim = |person: &Yaml| Claim {
            name: word(&person[":name"]).unwrap_or(submission.name.clone()),
            id: word(&person[":sid"]).or(word(&person[":email"])).unwrap_or(submission.id.clone()),
            parts: submission.parts.clone(),
        };
        let named = Vec::from_iter(submitters.into_iter().flatten().map(claim));
        claims.extend(if named.is_empty() { vec![submission] } else { named });
    }
    Ok(claims)
}
