//! Writes the marks and the pages, and loses nothing that the teacher has added to them.

use reversi_core::Result;
use reversi_jobs::{FileState, Folder};

use super::gradebook::{self, OwnColumns};
use super::sheet::Sheet;

pub(super) const MARKS: &str = "marks.csv";
pub(super) const LEADERBOARD: &str = "index.html";

pub(super) fn page_name(file: &str) -> String {
    format!("students/{file}")
}

/// Returns what the teacher should be told. Pages that are `unrecorded` may or may not have been edited, so they are
/// set aside, where one that is known to be edited stays.
pub(super) fn publish(
    folder: &Folder,
    sheet: &Sheet,
    unrecorded: impl Fn(&str) -> bool,
) -> Result<Vec<String>> {
    let (mut files, mut kept, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for student in &sheet.students {
        let mut name = page_name(&student.file);
        if folder.state(&name)? == FileState::Edited && !unrecorded(&student.file) {
            kept.push(std::mem::replace(&mut name, page_name(&format!("unedited/{}", student.file))));
        }
        let page = sheet.feedback(student).map_err(folder.writing(&name))?;
        files.push((name, page.into_bytes()));
    }
    if let Some(first) = kept.first() {
        let (more, fresh) = (kept.len() - 1, folder.name().join(page_name("unedited")));
        let pages = if more == 0 { first.clone() } else { format!("{first} and {more} more") };
        warnings.push(format!("your edits to {pages} are kept; today's findings are in {}", fresh.display()));
    }
    let marks = Vec::from_iter(sheet.students.iter().map(|student| &student.mark));
    let own = OwnColumns::read(&folder.path().join(MARKS), sheet.assignment, &marks);
    files.push((LEADERBOARD.into(), sheet.leaderboard().map_err(folder.writing(LEADERBOARD))?.into_bytes()));
    files.push((MARKS.into(), gradebook::csv(sheet.assignment, &marks, &own)));
    // An edited file is set aside by itself. One of ours may hold the teacher's cells too, from an earlier edit.
    if own.has_leftovers && folder.state(MARKS)? == FileState::Ours {
        let aside = folder.next_set_aside();
        let earlier = std::fs::read(folder.path().join(MARKS)).map_err(folder.writing(MARKS))?;
        folder.save(&format!("{aside}/{MARKS}"), earlier)?;
        warnings.push(format!("the earlier {MARKS} is kept in {}", folder.name().join(aside).display()));
    }
    let files = files.iter().map(|(name, bytes)| (name, &bytes[..]));
    let aside = folder.publish(files, |name| !kept.iter().any(|page| page == name))?;
    warnings.extend(aside.map(|aside| aside.to_string()));
    Ok(warnings)
}
