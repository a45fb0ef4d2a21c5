//! Charts that shade the cells of a grid by a share.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::sheet::{self, Area, Drawn, GREY, Grid, INK, Key, RULE, write};
use super::{Panel, Words};
use crate::Notation;
use crate::figure::font::Type;
use crate::figure::{Figure, FigureError, Paper, fit, width};

/// From nearly white at 0 to dark blue at 1.
fn shade(share: f64) -> RGBColor {
    let channel = |light: f64, dark: f64| (light + (dark - light) * share).round() as u8;
    RGBColor(channel(247.0, 0.0), channel(251.0, 70.0), channel(255.0, 130.0))
}

fn scale() -> Vec<(Key, String)> {
    (0..=4)
        .map(|quarter| (Key::Fill(shade(f64::from(quarter) / 4.0)), format!("{}%", 25 * quarter)))
        .collect()
}

/// A shaded cell, with its percentage if there is room.
fn cell(area: &Area<'_>, (x, y): (u32, u32), (width, height): (u32, u32), share: f64) -> Drawn {
    let gap = i32::from(width > 8);
    let corners = [(x as i32 + gap, y as i32 + 1), ((x + width) as i32 - gap, (y + height) as i32 - 1)];
    area.draw(&Rectangle::new(corners, shade(share).filled()))?;
    if width < 40 || height < 28 {
        return Ok(());
    }
    let (style, colour) = (Type::plain((width / 2 + 2).min(26)), if share > 0.62 { WHITE } else { INK });
    write(
        area,
        &format!("{:.0}", 100.0 * share),
        style,
        &colour,
        HPos::Center,
        (x + width / 2, y + height / 2 + 2),
    )
}

/// A board for each panel, shaded by how often the agent played each square.
pub(crate) fn squares(
    words: Words<'_>,
    panels: &[Panel<'_>],
    notation: Notation,
) -> Result<Figure, FigureError> {
    const AXIS: u32 = 44;
    let across = match panels.len() {
        _ if words.paper == Paper::Phone => 1,
        ..=2 | 4 => 2,
        3 | 5 | 9 => 3,
        _ => 4,
    };
    let room = words.room() / across - AXIS - 12;
    let grid = Grid::new(panels.len(), across as usize, room + AXIS);
    let mut legend = scale();
    legend.push((Key::Fill(RGBColor(0xb4, 0xb4, 0xb4)), "Filled at the start".to_owned()));
    sheet::draw(words, &legend, grid.height(), |area| {
        for (index, Panel { heading, profile }) in panels.iter().enumerate() {
            let area = grid.panel(area, index, heading)?;
            let length = profile.size.get();
            let side = room / length as u32;
            let corner = |row: usize, column: usize| (AXIS + column as u32 * side, row as u32 * side + 4);
            for square in profile.size.squares() {
                let (x, y) = corner(square.row(), square.column());
                if let Some(share) = profile.share(square) {
                    cell(&area, (x, y), (side, side), share)?;
                } else {
                    let (x, y, side) = (x as i32, y as i32, side as i32);
                    let corners = [(x + 1, y + 1), (x + side - 1, y + side - 1)];
                    area.draw(&Rectangle::new(corners, RGBColor(0xb4, 0xb4, 0xb4).filled()))?;
                    area.draw(&Circle::new((x + side / 2, y + side / 2), 3, INK.filled()))?;
                }
            }
            let outline = [corner(0, 0), corner(length, length)].map(|(x, y)| (x as i32, y as i32));
            area.draw(&Rectangle::new(outline, GREY.stroke_width(2)))?;
            for line in (0..length).step_by(if side < 30 { 2 } else { 1 }) {
                let ((x, y), [row, column]) = (corner(line, line), notation.headings(line));
                let (style, bottom) = (Type::plain(22), corner(length, 0).1);
                write(&area, &row, style, &INK, HPos::Right, (AXIS - 8, y + side / 2))?;
                write(&area, &column, style, &INK, HPos::Center, (x + side / 2, bottom + 20))?;
            }
        }
        Ok(())
    })
}

/// The score of each row's agent against each column's. The columns go by the rows' numbers.
pub(crate) fn cross_table(
    words: Words<'_>,
    names: &[String],
    scores: &[Vec<Option<f64>>],
) -> Result<Figure, FigureError> {
    let (count, whole) = (names.len() as u32, words.room());
    let widest = names.iter().map(|name| width(name, Type::SMALL)).fold(0, u32::max);
    let label_room = (widest + 16).min(whole - (count * 60).clamp(whole / 2, whole * 3 / 4));
    let across = ((whole - label_room) / count).clamp(1, 200);
    let (down, left) =
        (across.clamp(32, 64), (whole - label_room).saturating_sub(across * count) / 2 + label_room);
    // Narrow columns leave room to number only some of them.
    let every = (width(&count.to_string(), Type::SMALL) + 8).div_ceil(across);
    sheet::draw(words, &scale(), count * down + 44, |area| {
        for (row, (name, scores)) in (0..).zip(names.iter().zip(scores)) {
            let y = row * down;
            write(
                area,
                &fit(name, Type::SMALL, label_room - 14),
                Type::SMALL,
                &INK,
                HPos::Right,
                (left - 12, y + down / 2),
            )?;
            let below = (left + row * across + across / 2, count * down + 24);
            if row % every == 0 {
                write(area, &(row + 1).to_string(), Type::SMALL, &INK, HPos::Center, below)?;
            }
            for (x, score) in (left..).step_by(across as usize).zip(scores) {
                let corners = [(x as i32, y as i32), ((x + across) as i32, (y + down) as i32)];
                match score {
                    Some(score) => cell(area, (x, y), (across, down), *score)?,
                    None => area.draw(&PathElement::new(corners, RULE.stroke_width(3)))?,
                }
            }
        }
        let outline = [(left as i32, 0), ((left + count * across) as i32, (count * down) as i32)];
        area.draw(&Rectangle::new(outline, GREY.stroke_width(2)))
    })
}
