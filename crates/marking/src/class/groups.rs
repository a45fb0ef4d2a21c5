//! Who meets whom, and how often. A round robin grows with the square of the class, so a large one plays in groups.
//!
//! All of it follows from the seed and the students' names, so it does not matter who handed in first.

use std::collections::BTreeMap;

use reversi_arena::Settings;
use reversi_engine::Rng;
use serde::{Deserialize, Serialize};

use crate::submission::digest;

/// Up to so many students all meet each other.
const ROUND_ROBIN: usize = 40;
/// More are drawn into groups of one to two times this size, so many times over. The draws overlap, which ties all
/// the ratings together.
const GROUP: usize = 10;
const DRAWS: usize = 3;
/// So many games against classmates tell apart agents that differ by 200 Elo. The simulation in `ranks` shows it.
const GAMES_A_STUDENT: usize = 160;
/// A pairing alone needs no more.
const MOST_GAMES_A_PAIRING: usize = 64;

/// For each draw, its groups of students.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Groups(Vec<Vec<Vec<String>>>);

impl Groups {
    /// A student's group depends on no other student. The number of groups is a power of two, so as the class grows
    /// a group only splits in half, and the games inside each half still count.
    pub(super) fn draw(students: &[&str], seed: u64) -> Groups {
        let (draws, count) = match students.len() {
            ..=ROUND_ROBIN => (1, 1),
            all => (DRAWS, 1 << (all / GROUP).ilog2()),
        };
        let draw = |number: usize| {
            let mut groups = BTreeMap::<u64, Vec<String>>::new();
            for &name in students {
                let lot = u64::from_str_radix(&digest([&format!("{seed} {number}"), name])[..16], 16);
                groups.entry(lot.unwrap_or_default() % count).or_default().push(name.into());
            }
            groups.into_values().collect()
        };
        Groups((0..draws).map(draw).collect())
    }

    /// Stored groups, with each newcomer in the smallest group of each draw. There are none if anybody has left.
    pub(super) fn joined_by(mut self, students: &[&str]) -> Option<Groups> {
        for draw in &mut self.0 {
            for name in students {
                if !draw.iter().flatten().any(|member| member == name) {
                    draw.iter_mut().min_by_key(|group| group.len())?.push(name.to_string());
                }
            }
        }
        let fits = |group: &Vec<String>| {
            group.len() <= ROUND_ROBIN + GROUP && group.iter().all(|member| students.contains(&&**member))
        };
        (!self.0.is_empty() && self.0.iter().flatten().all(fits)).then_some(self)
    }

    /// Each group with the settings of its tournament. Two who meet in two draws play other openings in each.
    pub(super) fn with_settings(&self, league: &Settings) -> Vec<(&[String], Settings)> {
        let mut all = Vec::new();
        for (number, draw) in (0..).zip(&self.0) {
            let mut settings = league.clone();
            // JSON readers keep 53 bits.
            settings.seed = if number == 0 { league.seed } else { Rng::derive(league.seed, number) >> 11 };
            all.extend(draw.iter().map(|group| (&group[..], settings.clone())));
        }
        all
    }

    pub(super) fn draws(&self) -> usize {
        self.0.len()
    }
}

/// The games for each pairing and size, unless the teacher sets them.
pub(super) fn usual_games(students: usize, sizes: usize) -> u64 {
    let classmates = match students {
        // With nobody to be ranked against, a few games place it among the yardsticks.
        ..=1 => GAMES_A_STUDENT / 10,
        2..=ROUND_ROBIN => students - 1,
        _ => ROUND_ROBIN,
    };
    let games = GAMES_A_STUDENT.div_ceil(classmates).min(MOST_GAMES_A_PAIRING);
    games.div_ceil(sizes.max(1)).next_multiple_of(2) as u64
}

#[test]
fn a_large_class_plays_in_overlapping_groups_that_only_split_as_it_grows() {
    let names = Vec::from_iter((0..200).map(|number| number.to_string()));
    let first = |count: usize| Groups::draw(&Vec::from_iter(names[..count].iter().map(String::as_str)), 1);
    assert_eq!((first(40).draws(), first(41).draws()), (1, DRAWS));
    let (small, large) = (first(100), first(200));
    for (before, after) in small.0.iter().zip(&large.0) {
        for group in after {
            let early = Vec::from_iter(group.iter().filter(|name| names[..100].contains(name)));
            assert!(before.iter().any(|old| early.iter().all(|name| old.contains(name))));
        }
    }
    for name in &names {
        let own = Vec::from_iter(large.0.iter().flatten().filter(|group| group.contains(name)));
        let met = std::collections::HashSet::<&String>::from_iter(own.iter().copied().flatten());
        assert!(own.len() == DRAWS && met.len() > 2 * GROUP, "{name} meets {}", met.len());
    }
}
