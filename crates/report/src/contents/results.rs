//! What the Results section of a student's report has.

use super::duel::Duel;
use super::{figures, prose, tables};
use crate::document::Document;
use crate::{FigureError, Report};

pub(crate) fn document(report: &Report) -> Result<Document, FigureError> {
    let tables = match Duel::of(report) {
        Some(duel) => vec![duel.table()],
        None if report.standings.sizes.len() == 1 => vec![tables::overall(report)],
        None => vec![tables::overall(report), tables::scores_by_size(report)],
    };
    let paragraphs =
        vec![format!("{} {}", report.verdict(), prose::evidence(report)), prose::summary(report)];
    Ok(Document { paragraphs, tables, charts: figures::for_document(report)? })
}
