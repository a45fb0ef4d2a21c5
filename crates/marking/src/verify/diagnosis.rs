//! Finds the cause of a wrong file: the fewest slips with which a program would have written its games.

use std::cmp::Reverse;
use std::path::Path;

use reversi_engine::words::counted;

use super::claims::{self, Game, Move, Place};
use super::replay::{as_meant, fit};
use super::slips::{Direction, Slip, advice};

/// Enough for 800 games on 8x8, and few enough to be replayed in a moment.
const MOST_LINES: u64 = 50_000;
/// Each slip is first tried on so many wrong games.
const SAMPLE: usize = 12;
/// So many right lines in a row are no accident.
const CONVINCING: usize = 8;

/// What all the games of a wrong file show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Diagnosis {
    pub(super) causes: Vec<String>,
    /// Whether the causes explain every wrong line of the file.
    pub(super) explains_all: bool,
    /// How much of the file is wrong, or that the causes are all that is.
    pub(super) extent: Option<String>,
}

pub(super) fn diagnose(file: &Path, is_strict: bool) -> Diagnosis {
    let (games, is_whole_file) = claims::games(file, MOST_LINES);
    if games.iter().all(|game| game.size.is_none()) {
        return Diagnosis::default();
    }
    let is_legal = Vec::from_iter(games.iter().map(|game| fit(game, &[]).is_whole));
    let illegal = is_legal.iter().filter(|&&is_legal| !is_legal).count();
    let mut slips = if illegal > 0 { needed(&games, likeliest(&games), illegal) } else { Vec::new() };
    let unexplained = games.iter().filter(|game| !fit(game, &slips).is_whole).count();

    let names_are_swapped = slips.contains(&Slip::NamesSwapped) || slips.contains(&Slip::SecondFirst);
    let spelling = games.iter().flat_map(|game| &game.spelling);
    slips.extend(spelling.filter(|&&slip| slip != Slip::SecondCountFirst || !names_are_swapped));
    if is_strict && illegal == 0 {
        slips.extend(order_of_flips(&games));
    }

    let these =
        format!("{} {}", if is_whole_file { "its" } else { "its first" }, counted(games.len(), "game"));
    let are = if unexplained == 1 { "is" } else { "are" };
    let extent = match (slips.is_empty(), unexplained) {
        (true, 0) => None,
        (false, 0) if games.len() == 1 && is_whole_file => Some("All else is legal.".into()),
        (false, 0) => Some(format!("All else is legal in {these}.")),
        (true, _) if games.len() == 1 => None,
        (true, _) if is_legal[0] && unexplained >= 3 && unexplained + 1 == games.len() => {
            Some(format!("Only the first of {these} is right. Does each game begin on a fresh board?"))
        }
        (false, _) if games.len() == 1 => Some("The game is also wrong in some other way.".into()),
        (true, _) => Some(format!("{unexplained} of {these} {are} wrong.")),
        (false, _) => Some(format!("{unexplained} of {these} {are} also wrong in some other way.")),
    };
    Diagnosis {
        explains_all: is_whole_file && unexplained == 0 && !slips.is_empty(),
        causes: advice(slips),
        extent,
    }
}

/// The lines that `slips` explain, with a bonus for each whole game.
fn score<'a>(games: impl IntoIterator<Item = &'a Game>, slips: &[Slip]) -> usize {
    let fits = games.into_iter().map(|game| fit(game, slips));
    fits.map(|fit| fit.lines + if fit.is_whole { CONVINCING } else { 0 }).sum()
}

/// Adds the slips that explain most of what is left, for as long as any explain more.
fn likeliest(games: &[Game]) -> Vec<Slip> {
    let mut slips = Vec::new();
    loop {
        let sample = Vec::from_iter(games.iter().filter(|game| !fit(game, &slips).is_whole).take(SAMPLE));
        let on_sample = |slips: &[Slip]| score(sample.iter().copied(), slips);
        let (sample_before, before) = (on_sample(&slips), score(games, &slips));
        let tried = candidates(games, &slips).into_iter().map(|more| [&slips[..], &more].concat());
        let mut gains = Vec::from_iter(tried.map(|set| (on_sample(&set), set)));
        gains.retain(|(score, _)| *score > sample_before);
        gains.sort_by_key(|(score, _)| Reverse(*score));
        // A slip may fit a few wrong games by chance, and then the right games speak against it.
        let Some((_, best)) = gains.into_iter().find(|(_, set)| score(games, set) > before) else {
            return slips;
        };
        slips = best;
    }
}

/// The sets of slips that may be added to the `known` ones, the simplest first.
fn candidates(games: &[Game], known: &[Slip]) -> Vec<Vec<Slip>> {
    let mut sets = vec![Vec::new()];
    for kind in Slip::AT_THE_START.into_iter().filter(|_| known.is_empty()) {
        let with = |slip| sets.iter().map(move |set| [set, &[slip][..]].concat());
        sets.extend(Vec::from_iter(kind.iter().copied().flat_map(with)));
    }
    sets.sort_by_key(Vec::len);
    // A direction is blamed only if no line of the file has a flip in it.
    let mut unused = Vec::from_iter(Direction::all());
    for played in games.iter().flat_map(Game::moves) {
        if unused.is_empty() {
            break;
        }
        let Move { place, flips, .. } = as_meant(played, known);
        unused.retain(|&direction| {
            flips.iter().all(|&flip| Direction::between(place, flip) != Some(direction))
        });
    }
    for slip in [Slip::NeverFlips, Slip::NeverLists] {
        sets.push(unused.iter().copied().map(slip).collect());
    }
    sets.extend(Slip::IN_RULES.map(|slip| vec![slip]));
    sets.retain(|set| !set.is_empty() && set.iter().all(|slip| !known.contains(slip)));
    sets
}

/// Drops the slips that explain nothing in the file as a whole, or so little that it may be chance.
fn needed(games: &[Game], mut slips: Vec<Slip>, illegal: usize) -> Vec<Slip> {
    let explains_all = games.iter().all(|game| fit(game, &slips).is_whole);
    let least = if explains_all { 1 } else { CONVINCING * illegal.div_ceil(4) };
    // The vaguest are last, and so are the first to go.
    slips.sort();
    loop {
        let with_all = score(games, &slips);
        let mut fewer = (0..slips.len()).rev().map(|index| [&slips[..index], &slips[index + 1..]].concat());
        let Some(fewer) = fewer.find(|others| with_all < score(games, others) + least) else { return slips };
        slips = fewer;
    }
}

/// The slip that the order of the flips shows, if it is not ours.
fn order_of_flips(games: &[Game]) -> Option<Slip> {
    let is_ordered = |view: fn(Place) -> Place| {
        games.iter().flat_map(Game::moves).all(|Move { place, flips, .. }| {
            let distance = |flip: Place| (flip.0 - place.0).abs().max((flip.1 - place.1).abs());
            flips.is_sorted_by_key(|&flip| (Direction::between(view(*place), view(flip)), distance(flip)))
        })
    };
    if is_ordered(|place| place) {
        None
    } else if is_ordered(|(row, column)| (column, row)) {
        Some(Slip::AllSwapped)
    } else {
        Some(Slip::FlipOrder)
    }
}
