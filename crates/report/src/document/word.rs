//! A document as Office Open XML: a zip of XML parts and pictures.

use std::io::{self, Cursor, Write};

use askama::Template;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Document;
use crate::ReportError;
use crate::figure::font::{Type, width};
use crate::figure::{Figure, Xml};
use crate::table::Table;

/// The text is 160 mm wide. Word measures a table in twentieths of a point.
const TEXT_WIDTH: u32 = 9070;
/// It measures a picture in English Metric Units.
const EMU_PER_MILLIMETRE: f64 = 36_000.0;

#[derive(Template)]
#[template(path = "word/document.xml", escape = "none")]
struct Body<'a> {
    document: &'a Document,
}

#[derive(Template)]
#[template(path = "word/relationships.xml")]
struct Relationships {
    figures: usize,
}

pub(super) fn package(document: &Document) -> Result<Vec<u8>, ReportError> {
    let body = Body { document }.render().map_err(io::Error::other)?;
    let relationships =
        Relationships { figures: document.charts.len() }.render().map_err(io::Error::other)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // Nearly all of it is pictures, which are compressed already.
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut add = |name: &str, bytes: &[u8]| {
        zip.start_file(name, stored)?;
        zip.write_all(bytes)
    };
    add("[Content_Types].xml", include_bytes!("../../templates/word/content-types.xml"))?;
    add("_rels/.rels", include_bytes!("../../templates/word/package.xml"))?;
    add("word/styles.xml", include_bytes!("../../templates/word/styles.xml"))?;
    add("word/settings.xml", include_bytes!("../../templates/word/settings.xml"))?;
    add("word/_rels/document.xml.rels", relationships.as_bytes())?;
    add("word/document.xml", body.as_bytes())?;
    for (number, chart) in (1..).zip(&document.charts) {
        add(&format!("word/media/figure{number}.png"), &chart.figure.png()?)?;
    }
    Ok(zip.finish().map_err(io::Error::from)?.into_inner())
}

/// A run of text, which may be a user's.
fn run(text: &str) -> String {
    format!("<w:r><w:t xml:space=\"preserve\">{}</w:t></w:r>", Xml(text))
}

/// The attributes that give a picture its printed size.
fn extent(figure: &Figure) -> String {
    let [width, height] = figure.millimetres().map(|length| (length * EMU_PER_MILLIMETRE).round());
    format!("cx=\"{width}\" cy=\"{height}\"")
}

/// Shares the text's width among the columns by their widest cells. A long name wraps before a number would.
fn column_widths(table: &Table) -> Vec<u32> {
    const TYPE: Type = Type::bold(180);
    const PADDING: u32 = 160;
    const WIDEST: u32 = 2400;
    let needed = |(index, column): (usize, &crate::table::Column)| {
        let cells = table.rows.iter().map(|row| &*row[index].shown).chain(column.heading.split(' '));
        cells.map(|text| width(text, TYPE)).fold(0, u32::max).min(WIDEST) + PADDING
    };
    let needs = Vec::from_iter(table.columns.iter().enumerate().map(needed));
    let all: u32 = needs.iter().sum();
    needs.iter().map(|need| need * TEXT_WIDTH / all).collect()
}
