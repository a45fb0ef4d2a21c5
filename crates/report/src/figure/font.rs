//! The bundled font, and how much room text takes in it.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use resvg::usvg::fontdb::Database;
use ttf_parser::Face;

use crate::words::characters;

pub(super) const FILES: [&[u8]; 2] = [
    include_bytes!("../../assets/font/Arimo-Regular.ttf"),
    include_bytes!("../../assets/font/Arimo-Bold.ttf"),
];

/// The bundled font, then those with the same metrics that a reader of an SVG may have.
pub(crate) const FAMILIES: &str = "Arimo, Arial, Liberation Sans, Helvetica, sans-serif";

/// CSS that brings the bundled font into a page, since a wider one would overrun the room that charts leave.
pub(crate) fn style_sheet() -> String {
    let face = |(file, weight)| {
        let data = BASE64_STANDARD.encode(file);
        format!(
            "@font-face {{ font-family: Arimo; font-weight: {weight}; src: url(data:font/ttf;base64,{data}); }}\n"
        )
    };
    FILES.into_iter().zip(["normal", "bold"]).map(face).collect()
}

/// A size of type, in the units of a figure.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Type {
    pub(crate) size: u32,
    pub(crate) is_bold: bool,
}

impl Type {
    pub(crate) const TITLE: Type = Type::bold(40);
    pub(crate) const BODY: Type = Type::plain(30);
    pub(crate) const SMALL: Type = Type::plain(26);

    pub(crate) const fn plain(size: u32) -> Type {
        Type { size, is_bold: false }
    }

    pub(crate) const fn bold(size: u32) -> Type {
        Type { size, is_bold: true }
    }
}

/// The characters of `text`, with a replacement for those that XML cannot hold.
pub(crate) fn drawable(text: &str) -> impl Iterator<Item = char> {
    let is_refused = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars().map(move |c| if is_refused(c) { '?' } else { c })
}

/// Each character's width in ems, or `None` if the bundled font lacks it.
fn advances(text: &str, is_bold: bool) -> impl Iterator<Item = Option<f64>> {
    let face = Face::parse(FILES[usize::from(is_bold)], 0).ok();
    text.chars().map(move |c| {
        let face = face.as_ref()?;
        Some(f64::from(face.glyph_hor_advance(face.glyph_index(c)?)?) / f64::from(face.units_per_em()))
    })
}

/// Whether the bundled font has every character of `text`.
pub(super) fn covers(text: &str) -> bool {
    advances(&text.replace(|c: char| c.is_ascii(), ""), false).all(|advance| advance.is_some())
}

/// Names the characters of `texts` that neither the bundled font nor any font on this machine has.
pub(crate) fn warning<'a>(texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut missing: BTreeSet<char> =
        texts.into_iter().flat_map(drawable).filter(|c| !c.is_ascii()).collect();
    missing.retain(|c| !covers(&c.to_string()));
    let mut fonts = Database::new();
    if !missing.is_empty() {
        fonts.load_system_fonts();
    }
    for font in fonts.faces() {
        fonts.with_face_data(font.id, |data, index| {
            Face::parse(data, index).map(|face| missing.retain(|&c| face.glyph_index(c).is_none()))
        });
    }
    Some(format!(
        "no font on this machine has {}, so PNG and PDF show boxes; install one that does, such as Noto, or \
         give other names",
        characters(missing)?
    ))
}

/// How wide `text` is. A character from another font counts as a full em.
pub(crate) fn width(text: &str, style: Type) -> u32 {
    let ems: f64 = advances(text, style.is_bold).map(|advance| advance.unwrap_or(1.0)).sum();
    (ems * f64::from(style.size)).ceil() as u32
}

/// `text`, shortened in the middle if it is wider than `room`. Agents' names tend to differ at their ends.
pub(crate) fn fit(text: &str, style: Type, room: u32) -> String {
    let characters: Vec<char> = drawable(text).collect();
    let mut shown: String = characters.iter().collect();
    for kept in (0..characters.len()).rev() {
        if width(&shown, style) <= room {
            break;
        }
        let (head, tail) = (&characters[..kept.div_ceil(2)], &characters[characters.len() - kept / 2..]);
        shown = head.iter().chain(&['…']).chain(tail).collect();
    }
    shown
}

/// `text` as lines no wider than `room`.
pub(crate) fn wrap(text: &str, style: Type, room: u32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(|word| fit(word, style, room)) {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), style) <= room => line.extend([" ", &word]),
            _ => lines.push(word),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_character_that_no_font_has_is_named() {
        assert_eq!(super::warning(["Zoë", "Ωж"]), None);
        // Unicode has not assigned this one.
        assert!(super::warning(["a\u{50001}"]).unwrap().contains("(U+50001)"));
    }
}
