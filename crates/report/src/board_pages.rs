//! A grid of boards for print. Shapes, not colours, tell the new disc and the flipped discs from the others.

use reversi_engine::{Position, Side, Size};

use crate::figure::font::Type;
use crate::figure::{Figure, Paper, Xml, wrap};
use crate::marks::Marks;
use crate::notation::Notation;

const WIDTH: u32 = Paper::Print.width();
pub(crate) const MARGIN: u32 = 24;
/// A page of boards still fits an A4 sheet with its margins and a caption.
const TALLEST: u32 = 2300;
/// The room above a board for its heading and score, and beside it for the names of rows.
const CAPTION: u32 = 78;
const AXIS: u32 = 34;

pub(crate) const INK: &str = "#16181a";
const FELT: &str = "#dcebdd";
const RING: &str = "#a32c00";
const FAULT: &str = "#1347c9";

/// One board, with the words above it.
pub(crate) struct Frame {
    pub(crate) number: usize,
    /// `Start`, or `Move 3: Black r1c0`.
    pub(crate) heading: String,
    /// The discs of each side, and the pass that follows if there is one.
    pub(crate) score: String,
    pub(crate) position: Position,
    pub(crate) marks: Marks,
}

pub(crate) fn score(position: &Position) -> String {
    if position.legal_moves().is_empty() && !position.is_over() {
        format!("{}, {} passes", discs(position), position.to_move())
    } else {
        format!("Black {}, White {}", position.count(Side::Black), position.count(Side::White))
    }
}

/// Black's discs, then White's.
pub(crate) fn discs(position: &Position) -> String {
    format!("{}-{}", position.count(Side::Black), position.count(Side::White))
}

pub(crate) fn draw(title: &str, outcome: &str, frames: &[Frame], notation: Notation) -> Vec<Figure> {
    let Some(size) = frames.first().map(|frame| frame.position.size().get() as u32) else {
        return Vec::new();
    };
    let across = match size {
        4 => 5,
        6 | 8 => 4,
        _ => 3,
    };
    // A few boards share the width, up to half of it each.
    let across = across.min(frames.len().max(2));
    let pitch = (WIDTH - 2 * MARGIN) / across as u32;
    let side = pitch - AXIS - 16;
    let row_height = CAPTION + AXIS + side + 24;
    let (head, y) = heading(title, &[outcome]);
    let (head, top) = (head + &key(y, frames), y + 80);
    let down = ((TALLEST.saturating_sub(top) / row_height) as usize).max(1);
    let pages = frames.len().div_ceil(across * down);
    // The pages share the rows evenly, so that the last one is not left with a single board.
    let per_page = frames.len().div_ceil(across).div_ceil(pages) * across;
    let pages = frames.len().div_ceil(per_page);
    let page = |(number, frames): (usize, &[Frame])| {
        let mut body = head.clone();
        if pages > 1 {
            body += &text(WIDTH - MARGIN, top - 34, "end", Type::SMALL, &format!("Page {number} of {pages}"));
        }
        for (index, frame) in frames.iter().enumerate() {
            let (x, y) =
                (MARGIN + (index % across) as u32 * pitch, top + (index / across) as u32 * row_height);
            body += &board(frame, x + AXIS, y, side, notation);
        }
        Figure::new(title, Paper::Print, top + frames.len().div_ceil(across) as u32 * row_height, &body)
    };
    (1..).zip(frames.chunks(per_page)).map(page).collect()
}

impl Figure {
    /// One small board, with the side to move and the discs of each.
    pub fn of_position(position: &Position) -> Figure {
        let heading = if position.is_over() {
            "Game over".to_owned()
        } else {
            format!("{} to move", position.to_move())
        };
        let frame =
            Frame { number: 0, heading, score: score(position), position: *position, marks: Marks::NONE };
        let side = Paper::Phone.width() - 2 * MARGIN - AXIS;
        let body = board(&frame, MARGIN + AXIS, 0, side, Notation::RowColumn);
        Figure::new(&frame.heading, Paper::Phone, CAPTION + AXIS + side + MARGIN, &body)
    }
}

/// The title and the paragraphs under it, and how far down they reach.
pub(crate) fn heading(title: &str, paragraphs: &[&str]) -> (String, u32) {
    let (mut svg, mut y) = (String::new(), MARGIN);
    for (words, style) in
        [(title, Type::TITLE)].into_iter().chain(paragraphs.iter().map(|&words| (words, Type::BODY)))
    {
        for line in wrap(words, style, WIDTH - 2 * MARGIN) {
            y += style.size * 4 / 3;
            svg += &text(MARGIN, y - 12, "start", style, &line);
        }
    }
    (svg, y)
}

/// What the marks mean, in a line under `y`.
fn key(y: u32, frames: &[Frame]) -> String {
    let mut keys = vec![
        ("Black", disc(Side::Black, 0, 0)),
        ("White", disc(Side::White, 0, 0)),
        ("New disc", highlight(0, 0) + &disc(Side::Black, 0, 0) + &cross(Side::Black, 0, 0)),
        ("Flipped", disc(Side::White, 0, 0) + &ring(0, 0)),
    ];
    // Only the board of a wrong line has these, and it comes last.
    let marks = frames.last().map_or(Marks::NONE, |frame| frame.marks);
    keys.extend((!marks.missed.is_empty()).then(|| ("Missed", frame_around(0, 0))));
    keys.extend((!marks.wrong.is_empty()).then(|| ("Wrong", strike(0, 0))));
    keys.extend((!marks.legal.is_empty()).then(|| ("Legal", dot(0, 0))));
    let (mut svg, mut x) = (String::new(), MARGIN);
    for (label, shape) in keys {
        svg += &format!("<g transform=\"translate({x} {}) scale(.46)\">{shape}</g>\n", y + 14);
        svg += &text(x + 56, y + 46, "start", Type::SMALL, label);
        x += 96 + crate::figure::width(label, Type::SMALL);
    }
    svg
}

fn board(frame: &Frame, x: u32, y: u32, side: u32, notation: Notation) -> String {
    let size = frame.position.size();
    let mut svg = text(x, y + 34, "start", Type::bold(26), &frame.heading);
    svg += &text(x, y + 68, "start", Type::SMALL, &frame.score);
    let mut discs = String::new();
    for square in size.squares() {
        let (marks, row, column) = (&frame.marks, square.row(), square.column());
        if let Some(owner) = frame.position.at(square) {
            discs += &disc(owner, row, column);
            discs.extend(marks.flips.contains(square).then(|| ring(row, column)));
            discs.extend((marks.placed == Some(square)).then(|| cross(owner, row, column)));
        }
        discs.extend(marks.missed.contains(square).then(|| frame_around(row, column)));
        discs.extend(marks.wrong.contains(square).then(|| strike(row, column)));
        discs.extend(marks.legal.contains(square).then(|| dot(row, column)));
    }
    let new = frame.marks.placed.map(|square| highlight(square.row(), square.column())).unwrap_or_default();
    svg + &grid(size, (x, y + CAPTION + AXIS), side, notation, &new, &discs)
}

/// A board of `side` units with the names of its rows and columns. `fills` go under its lines and `discs` over them,
/// in units of which a square has 100.
pub(crate) fn grid(
    size: Size,
    (x, top): (u32, u32),
    side: u32,
    notation: Notation,
    fills: &str,
    discs: &str,
) -> String {
    let (mut svg, length) = (String::new(), size.get() as u32);
    let small = Type::plain((side / length * 2 / 3).min(22));
    for index in 0..length {
        let [row, column] = notation.headings(index as usize);
        let middle = (2 * index + 1) * side / (2 * length);
        svg += &text(x + middle, top - 9, "middle", small, &column);
        svg += &text(x - 7, top + middle + small.size / 3, "end", small, &row);
    }

    let (extent, scale) = (100 * length, f64::from(side) / f64::from(100 * length));
    svg += &format!("<g transform=\"translate({x} {top}) scale({scale:.5})\">\n");
    svg += &format!("<rect width=\"{extent}\" height=\"{extent}\" fill=\"{FELT}\"/>\n");
    svg += fills;
    let lines = (0..=extent).step_by(100).map(|at| format!("M{at} 0V{extent}M0 {at}H{extent}"));
    let (lines, thin) = (lines.collect::<String>(), 1.6 / scale);
    svg += &format!("<path d=\"{lines}\" stroke=\"#66786a\" stroke-width=\"{thin:.1}\"/>\n");
    svg + discs + "</g>\n"
}

pub(crate) fn circle(row: usize, column: usize, attributes: &str) -> String {
    format!("<circle cx=\"{}\" cy=\"{}\" {attributes}/>\n", 100 * column + 50, 100 * row + 50)
}

fn disc(side: Side, row: usize, column: usize) -> String {
    let fill = if side == Side::Black { INK } else { "#fff" };
    circle(row, column, &format!("r=\"30\" fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"3\""))
}

/// The gap inside the ring keeps it apart from a black disc in greyscale.
fn ring(row: usize, column: usize) -> String {
    circle(
        row,
        column,
        &format!("class=\"flipped\" r=\"43\" fill=\"none\" stroke=\"{RING}\" stroke-width=\"11\""),
    )
}

fn frame_around(row: usize, column: usize) -> String {
    let (x, y) = (100 * column + 8, 100 * row + 8);
    format!(
        "<path class=\"missed\" d=\"M{x} {y}h84v84h-84z\" fill=\"none\" stroke=\"{FAULT}\" stroke-width=\"13\"/>\n"
    )
}

/// Its arms reach past a disc, so that it shows on a black one.
fn strike(row: usize, column: usize) -> String {
    let (x, y) = (100 * column + 8, 100 * row + 8);
    format!(
        "<path class=\"wrong\" d=\"M{x} {y}l84 84m0-84l-84 84\" stroke=\"{FAULT}\" stroke-width=\"13\"/>\n"
    )
}

fn dot(row: usize, column: usize) -> String {
    circle(row, column, &format!("class=\"legal\" r=\"13\" fill=\"{FAULT}\""))
}

fn highlight(row: usize, column: usize) -> String {
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"100\" height=\"100\" fill=\"#ffd84d\"/>\n",
        100 * column,
        100 * row
    )
}

fn cross(side: Side, row: usize, column: usize) -> String {
    let (x, y, stroke) = (100 * column + 50, 100 * row + 50, if side == Side::Black { "#fff" } else { INK });
    format!(
        "<path class=\"new\" d=\"M{x} {y}m-19 0h38m-19-19v38\" stroke=\"{stroke}\" stroke-width=\"10\"/>\n"
    )
}

fn text(x: u32, y: u32, anchor: &str, style: Type, words: &str) -> String {
    let (size, weight) = (style.size, if style.is_bold { " font-weight=\"bold\"" } else { "" });
    let words = Xml(words);
    format!(
        "<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"{size}\"{weight}>{words}</text>\n"
    )
}
