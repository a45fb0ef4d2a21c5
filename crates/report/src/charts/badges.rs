//! Numbers for the points of a scatter plot, placed so that none hides another.

use plotters::prelude::*;

use super::sheet::{Area, Drawn, GREY, INK, Key, Plot, draw_key};

type Point = (i32, i32);

/// The radius of a number's disc, with its rim.
const RADIUS: i32 = 20;

/// Marks each point with its number. Where points crowd, each is a dot with a line to its number.
pub(super) fn number_points(
    area: &Area<'_>,
    plot: &Plot<'_>,
    numbered: impl Iterator<Item = (Key, (f64, f64))>,
) -> Drawn {
    let (left, top) = area.get_base_pixel();
    let in_area = |(x, y): Point| (x - left, y - top);
    let (numbers, points): (Vec<Key>, Vec<Point>) =
        numbered.map(|(number, at)| (number, in_area(plot.map_coordinate(&at)))).unzip();
    let (across, down) = plot.get_pixel_range();
    let places = spread(&points, [(across.start, down.start), (across.end, down.end)].map(in_area));
    for ((&point, &place), number) in points.iter().zip(&places).zip(&numbers) {
        if point != place {
            area.draw(&PathElement::new([point, place], GREY.stroke_width(1)))?;
            if matches!(number, Key::Number(_)) {
                area.draw(&Circle::new(point, 6, INK.filled()))?;
            }
        }
    }
    numbers.into_iter().zip(places).try_for_each(|(number, place)| draw_key(area, number, place))
}

/// For each point, the nearest place between two corners where its number covers no other number or point.
fn spread(points: &[Point], [(left, top), (right, bottom)]: [Point; 2]) -> Vec<Point> {
    let squared = |a: Point, b: Point| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
    let is_clear =
        |place, others: &[Point], gap: i32| others.iter().all(|&at| squared(place, at) >= gap.pow(2));
    let lattice = |from: i32, to: i32| (from + RADIUS..=to - RADIUS).step_by(RADIUS as usize / 2 + 1);
    let mut free: Vec<Point> =
        lattice(left, right).flat_map(|x| lattice(top, bottom).map(move |y| (x, y))).collect();
    let is_alone =
        |point: Point| points.iter().filter(|&&at| squared(point, at) < (2 * RADIUS).pow(2)).count() == 1;
    let alone: Vec<Point> = points.iter().copied().filter(|&point| is_alone(point)).collect();
    free.retain(|&place| is_clear(place, points, RADIUS + 8) && is_clear(place, &alone, 2 * RADIUS));
    let place = |&point: &Point| {
        let nearest = free.iter().copied().min_by_key(|&place| squared(place, point));
        let place = nearest.filter(|_| !is_alone(point)).unwrap_or(point);
        free.retain(|&other| is_clear(other, &[place], 2 * RADIUS));
        place
    };
    points.iter().map(place).collect()
}
