//! A drawing, and its three file formats.

mod error;
mod export;
pub(crate) mod font;

use std::fmt;

pub use error::{FigureError, FigureErrorKind};
pub(crate) use font::{fit, width, wrap};

/// What a figure is laid out for. Its type has the same size in units on both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paper {
    /// The text width of an A4 page, where a unit is 0.1 mm.
    Print,
    /// A screen of about 390 pixels, where the smallest type is 11 pixels high.
    Phone,
    /// A strip across a page of a student's report. It has no title, since it gets a caption, and its units are
    /// larger, so that the smallest type is above 8 points.
    Document,
}

impl Paper {
    /// In units.
    pub(crate) const fn width(self) -> u32 {
        match self {
            Paper::Print => 1600,
            Paper::Phone => 720,
            Paper::Document => 1400,
        }
    }

    /// The printed width and height of a figure that is `height` units high.
    fn millimetres(self, height: u32) -> [f64; 2] {
        let width = if self == Paper::Phone { 72.0 } else { 160.0 };
        [width, (100.0 * width * f64::from(height) / f64::from(self.width())).round() / 100.0]
    }
}

/// What our files name as their maker, near their start.
const MAKER: &str = "Reversi Lab";

/// A chart or a page of boards, 16 cm wide.
#[derive(Clone, Debug)]
pub struct Figure {
    title: String,
    svg: String,
    millimetres: [f64; 2],
}

impl Figure {
    /// `body` is SVG elements, in units from the top left.
    pub(crate) fn new(title: &str, paper: Paper, height: u32, body: &str) -> Figure {
        let (width, millimetres) = (paper.width(), paper.millimetres(height));
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"{}\" stroke-linejoin=\"round\" role=\"img\">\n<!-- {MAKER} -->\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n",
            millimetres[0],
            millimetres[1],
            font::FAMILIES,
            Xml(title),
        );
        Figure { title: title.to_owned(), svg, millimetres }
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// Its printed width and height.
    pub(crate) const fn millimetres(&self) -> [f64; 2] {
        self.millimetres
    }

    /// The figure as SVG. Its words stay text, in a font with the metrics of Arial.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The figure as a PNG of 300 dots an inch.
    ///
    /// # Errors
    /// If the renderer fails.
    pub fn png(&self) -> Result<Vec<u8>, FigureError> {
        export::png(self)
    }

    /// One PDF with a page for each figure. Letters are outlines, so it needs no font.
    ///
    /// # Errors
    /// If the renderer fails.
    pub fn pdf(pages: &[Figure]) -> Result<Vec<u8>, FigureError> {
        export::pdf(pages)
    }

    /// A warning, if PNG and PDF would show boxes in these figures because no font here has their characters.
    pub fn warning(figures: &[Figure]) -> Option<String> {
        font::warning(figures.iter().map(Figure::svg))
    }

    /// Whether a file that starts with these bytes is an SVG or a PNG that this crate made.
    pub fn is_our_file(bytes: &[u8]) -> bool {
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(300)]);
        head.contains(&format!("<!-- {MAKER} -->")) || head.contains(&format!("Software\0{MAKER}"))
    }
}

/// Text as the content of an XML element or attribute.
pub(crate) struct Xml<'a>(pub(crate) &'a str);

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        font::drawable(self.0).try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            _ => fmt::Write::write_char(f, c),
        })
    }
}
