//! Who meets whom. A round robin grows with the square of the class, so a large one plays in groups.

use serde::{Deserialize, Serialize};

use crate::submission::digest;

/// Up to so many students all meet each other.
const ROUND_ROBIN: usize = 40;
/// More are drawn into groups of about this size, so many times over. The draws overlap, which ties all the
/// ratings together.
const GROUP: usize = 12;
const DRAWS: usize = 3;

/// For each draw, its groups of students. A stored tournament cannot lose an entrant, so those who leave stay here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Groups(Vec<Vec<Vec<String>>>);

impl Groups {
    fn draw(students: &[&str], seed: u64) -> Groups {
        let (draws, count) =
            if students.len() <= ROUND_ROBIN { (1, 1) } else { (DRAWS, students.len() / GROUP) };
        let draw = |number: usize| {
            let mut order = students.to_vec();
            order.sort_by_cached_key(|name| digest([&format!("{seed} {number}"), *name]));
            let group =
                |first| order.iter().skip(first).step_by(count).map(|name| name.to_string()).collect();
            (0..count).map(group).collect()
        };
        Groups((0..draws).map(draw).collect())
    }

    /// Puts each newcomer in the smallest group of each draw. Returns false if the class has changed so much that
    /// it was drawn afresh, and no stored game fits.
    pub(super) fn admit(&mut self, students: &[&str], seed: u64) -> bool {
        for draw in &mut self.0 {
            for name in students {
                if !draw.iter().flatten().any(|member| member == name) {
                    draw.iter_mut()
                        .min_by_key(|group| group.len())
                        .into_iter()
                        .for_each(|group| group.push(name.to_string()));
                }
            }
        }
        let largest = if self.is_round_robin() { ROUND_ROBIN + GROUP } else { 2 * GROUP };
        let members: usize = self.0.first().into_iter().flatten().map(Vec::len).sum();
        let fits = (1..=2 * students.len() + GROUP).contains(&members)
            && self.all().all(|group| group.len() <= largest);
        if !fits {
            *self = Groups::draw(students, seed);
        }
        fits
    }

    pub(super) fn is_round_robin(&self) -> bool {
        self.0.len() <= 1
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Vec<String>> {
        self.0.iter().flatten()
    }

    pub(super) fn draws(&self) -> usize {
        self.0.len()
    }
}

#[test]
fn a_large_class_plays_in_overlapping_groups_that_late_students_join() {
    let names = Vec::from_iter((0..200).map(|number| number.to_string()));
    let first = |count: usize| Vec::from_iter(names[..count].iter().map(String::as_str));
    let mut groups = Groups::default();
    assert!(!groups.admit(&first(40), 1) && groups.admit(&first(45), 1) && groups.is_round_robin());
    assert!(!groups.admit(&first(190), 1));
    let before = groups.clone();
    assert!(groups.admit(&first(200), 1));
    assert!(
        before
            .all()
            .zip(groups.all())
            .all(|(old, new)| new.starts_with(old) && (13..=14).contains(&new.len()))
    );
    for name in &names {
        let own = Vec::from_iter(groups.all().filter(|group| group.contains(name)));
        let met = std::collections::HashSet::<&String>::from_iter(own.iter().copied().flatten());
        assert!(own.len() == DRAWS && met.len() > 2 * GROUP, "{name} meets {}", met.len());
    }
    assert!(groups.admit(&first(150), 1) && !groups.admit(&first(20), 1) && groups.is_round_robin());
}
