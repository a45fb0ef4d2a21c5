//! What every chart has around its data: title, note, legend, axes and their labels.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Axis;
use crate::figure::font::{FAMILIES, Type, drawable};
use crate::figure::{Figure, FigureError, Paper, fit, width, wrap};

pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Plot<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<Axis, Axis>>;
pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(super) const INK: RGBColor = RGBColor(0x16, 0x18, 0x1a);
pub(super) const GREY: RGBColor = RGBColor(0x5c, 0x63, 0x6a);
pub(super) const RULE: RGBColor = RGBColor(0xe0, 0xe3, 0xe6);
/// From Okabe and Ito's palette for colour-blind readers. The blue is dark and the orange is light.
pub(super) const BLUE: RGBColor = RGBColor(0x00, 0x5a, 0x96);
pub(super) const ORANGE: RGBColor = RGBColor(0xf0, 0xb0, 0x3c);
pub(super) const SERIES: [RGBColor; 4] = [BLUE, RGBColor(0xd9, 0x8a, 0x00), RGBColor(0x00, 0x9e, 0x73), INK];

const MARGIN: u32 = 24;
/// The room for the label of an axis.
const LABEL: u32 = 52;

/// The words around a chart, and the paper that it is for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Words<'a> {
    pub(crate) title: &'a str,
    /// What the chart rests on and how to read it, so that it stands alone in another document.
    pub(crate) note: &'a str,
    pub(crate) x: &'a str,
    pub(crate) y: &'a str,
    pub(crate) paper: Paper,
}

impl Words<'_> {
    /// The width that is left for the body of the chart.
    pub(super) const fn room(self) -> u32 {
        self.paper.width() - 2 * MARGIN - if self.y.is_empty() { 0 } else { LABEL }
    }
}

/// The sample beside a legend's label.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Marker(usize),
    Fill(RGBColor),
    Line(RGBColor),
    Number(usize),
    /// A number that stands for no point, only for a direction.
    HollowNumber(usize),
}

/// Draws `words` and `legend`, and lets `body` fill an area of `height` between them.
pub(super) fn draw(
    words: Words<'_>,
    legend: &[(Key, String)],
    height: u32,
    body: impl FnOnce(&Area<'_>) -> Drawn,
) -> Result<Figure, FigureError> {
    let (whole, inner) = (words.paper.width(), words.paper.width() - 2 * MARGIN);
    let styled = |text, style| wrap(text, style, inner).into_iter().map(move |line| (line, style));
    let (title, heading, top) = match words.paper {
        Paper::Document => (format!("{}. {}", words.title, words.note), Vec::new(), 0),
        _ => {
            let lines = styled(words.title, Type::TITLE).chain(styled(words.note, Type::SMALL));
            (words.title.to_owned(), lines.collect(), MARGIN + 12)
        }
    };
    let keys = lay_out(legend, inner);
    let legend_top = top + heading.iter().map(|line| leading(line.1)).sum::<u32>();
    let top = legend_top + keys.last().map_or(0, |key| key.1.1 + 48) + 12;
    let room = |label: &str| if label.is_empty() { 0 } else { LABEL };
    let bottom = if words.paper == Paper::Document { 0 } else { MARGIN };
    let (left, total) = (MARGIN + room(words.y), top + height + room(words.x) + bottom);

    let mut svg = String::new();
    let paint = |root: Area<'_>| -> Drawn {
        let mut y = MARGIN;
        for (line, style) in &heading {
            let colour = if style.is_bold { &INK } else { &GREY };
            write(&root, line, *style, colour, HPos::Left, (MARGIN, y + style.size / 2))?;
            y += leading(*style);
        }
        for ((key, _), (label, (x, y))) in legend.iter().zip(&keys) {
            let (x, y) = (MARGIN + x, legend_top + y + 20);
            draw_key(&root, *key, (x as i32 + 18, y as i32))?;
            write(&root, label, Type::SMALL, &INK, HPos::Left, (x + 48, y))?;
        }
        write(&root, words.x, Type::BODY, &INK, HPos::Center, ((whole + left) / 2, top + height + 26))?;
        if !words.y.is_empty() {
            let upright = font(Type::BODY, &INK).transform(FontTransform::Rotate270);
            let centre = (MARGIN as i32 + 16, (top + height / 2) as i32 - 20);
            root.draw_text(words.y, &upright.pos(Pos::new(HPos::Center, VPos::Center)), centre)?;
        }
        body(&root.clone().shrink((left, top), (words.room(), height)))?;
        root.present()
    };
    paint(SVGBackend::with_string(&mut svg, (whole, total)).into_drawing_area())
        .map_err(FigureError::drawing)?;
    Ok(Figure::new(title.trim_end(), words.paper, total, &elements(&svg)))
}

/// What is inside the backend's root element, without attributes that repeat a default.
fn elements(svg: &str) -> String {
    let inside = svg.split_once(">\n").map_or("", |parts| parts.1).trim_end().trim_end_matches("</svg>");
    let family = format!(" font-family=\"{FAMILIES}\"");
    // The backend escapes quotes in text, so these match attributes only.
    [" opacity=\"1\"", " stroke=\"none\"", &family]
        .iter()
        .fold(inside.to_owned(), |svg, noise| svg.replace(noise, ""))
}

const fn leading(style: Type) -> u32 {
    style.size * 4 / 3
}

/// Each key's label and place. A legend that is too long for one row goes into columns.
fn lay_out(legend: &[(Key, String)], inner: u32) -> Vec<(String, (u32, u32))> {
    const LONGEST_KEY: u32 = 776;
    let room = |label: &str| width(label, Type::SMALL) + 88;
    let fits_one_row = legend.iter().map(|key| room(&key.1)).sum::<u32>() <= inner;
    let widest = legend.iter().map(|key| room(&key.1)).fold(1, u32::max).min(inner.min(LONGEST_KEY));
    let mut next = (0, 0);
    let place = |(_, label): &(Key, String)| {
        let step = if fits_one_row { room(label) } else { widest };
        let at = if next.0 + step > inner { (0, next.1 + 42) } else { next };
        next = (at.0 + step, at.1);
        (fit(label, Type::SMALL, step - 64), at)
    };
    legend.iter().map(place).collect()
}

pub(super) fn draw_key(area: &Area<'_>, key: Key, (x, y): (i32, i32)) -> Drawn {
    match key {
        Key::Marker(series) => {
            let style = SERIES[series % SERIES.len()].filled();
            let corners =
                |points: &[(i32, i32)]| points.iter().map(|(dx, dy)| (x + dx, y + dy)).collect::<Vec<_>>();
            match series % SERIES.len() {
                0 => area.draw(&Circle::new((x, y), 11, style)),
                1 => area.draw(&Rectangle::new([(x - 10, y - 10), (x + 10, y + 10)], style)),
                2 => area.draw(&Polygon::new(corners(&[(0, -14), (14, 10), (-14, 10)]), style)),
                _ => area.draw(&Polygon::new(corners(&[(0, -14), (12, 0), (0, 14), (-12, 0)]), style)),
            }
        }
        Key::Fill(colour) => {
            let corners = [(x - 16, y - 12), (x + 16, y + 12)];
            area.draw(&Rectangle::new(corners, colour.filled()))?;
            area.draw(&Rectangle::new(corners, GREY.stroke_width(1)))
        }
        Key::Line(colour) => area.draw(&PathElement::new([(x - 18, y), (x + 18, y)], colour.stroke_width(5))),
        Key::Number(number) | Key::HollowNumber(number) => {
            let (fill, ink) = if matches!(key, Key::Number(_)) { (BLUE, WHITE) } else { (WHITE, BLUE) };
            area.draw(&Circle::new((x, y), 20, WHITE.filled()))?;
            area.draw(&Circle::new((x, y), 18, fill.filled()))?;
            area.draw(&Circle::new((x, y), 17, BLUE.stroke_width(2)))?;
            write(
                area,
                &number.to_string(),
                Type::bold(if number < 100 { 22 } else { 18 }),
                &ink,
                HPos::Center,
                (x as u32, y as u32 + 1),
            )
        }
    }
}

fn font(style: Type, colour: &RGBColor) -> TextStyle<'static> {
    let weight = if style.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    // The SVG backend divides a size by this much.
    FontDesc::new(FontFamily::Name(FAMILIES), f64::from(style.size) * 1.24, weight).color(colour)
}

/// Writes a line of text whose middle is at the height of `at`.
pub(super) fn write(
    area: &Area<'_>,
    text: &str,
    style: Type,
    colour: &RGBColor,
    anchor: HPos,
    at: (u32, u32),
) -> Drawn {
    if text.is_empty() {
        return Ok(());
    }
    let style = font(style, colour).pos(Pos::new(anchor, VPos::Center));
    area.draw_text(&drawable(text).collect::<String>(), &style, (at.0 as i32, at.1 as i32))
}

/// Draws axes and a grid, and returns the area inside them.
pub(super) fn plot<'a>(area: &Area<'a>, x: &Axis, y: &Axis) -> Drawn<Plot<'a>> {
    let label_room = y.ticks.iter().map(|tick| width(&tick.1, Type::SMALL)).fold(50, u32::max) + 20;
    // The last label is centred on its tick, which may be at the edge.
    let overhang = x.ticks.last().map_or(0, |tick| width(&tick.1, Type::SMALL) / 2).clamp(28, 48);
    let mut builder = ChartBuilder::on(area);
    builder.margin_top(12).margin_right(overhang).x_label_area_size(50).y_label_area_size(label_room);
    let x = x.legible_in(area.dim_in_pixel().0.saturating_sub(label_room + overhang));
    let mut chart = builder.build_cartesian_2d(x, y.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.bold_line_style(RULE.stroke_width(2)).axis_style(GREY.stroke_width(2));
    mesh.set_all_tick_mark_size(7).label_style(font(Type::SMALL, &INK)).draw()?;
    Ok(chart.plotting_area().clone())
}

/// A dashed line, for a level that means "even".
pub(super) fn reference_line(plot: &Plot<'_>, ends: [(f64, f64); 2]) -> Drawn {
    plot.draw(&plotters::element::DashedPathElement::new(ends, 14, 10, GREY.stroke_width(2)))
}

/// Small charts side by side, each under its own heading.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    across: usize,
    down: usize,
    /// The height of a panel without its heading.
    height: u32,
    heading: u32,
}

impl Grid {
    pub(super) fn new(panels: usize, across: usize, height: u32) -> Grid {
        Grid { across, down: panels.div_ceil(across).max(1), height, heading: 48 }
    }

    /// Panels for plots, larger the fewer they are.
    pub(super) fn of_plots(panels: usize, paper: Paper) -> Grid {
        match panels {
            _ if paper == Paper::Phone => Grid::new(panels, 1, if panels > 4 { 280 } else { 400 }),
            // Its caption says what a lone panel shows.
            1 if paper == Paper::Document => Grid { heading: 0, ..Grid::new(1, 1, 320) },
            _ if paper == Paper::Document => Grid::new(panels, panels.clamp(1, 2), 300),
            1 => Grid::new(1, 1, 620),
            2 | 4 => Grid::new(panels, 2, 440),
            _ => Grid::new(panels, 3, if panels > 15 { 250 } else { 320 }),
        }
    }

    pub(super) fn height(self) -> u32 {
        self.down as u32 * (self.height + self.heading)
    }

    /// Writes the heading of panel `index`, and returns the area under it.
    pub(super) fn panel<'a>(self, area: &Area<'a>, index: usize, heading: &str) -> Drawn<Area<'a>> {
        let width = area.dim_in_pixel().0 / self.across as u32;
        let (x, y) = (
            (index % self.across) as u32 * width,
            (index / self.across) as u32 * (self.height + self.heading),
        );
        let heading = if self.heading > 0 { heading } else { "" };
        let style = Type::bold(if self.across > 2 { 24 } else { 28 });
        write(
            area,
            &fit(heading, style, width - 44),
            style,
            &INK,
            HPos::Center,
            (x + width / 2 + 16, y + 30),
        )?;
        Ok(area.clone().shrink((x, y + self.heading), (width, self.height)))
    }
}
