//! The guesses that a look one turn ahead cannot rule out.

use super::bounds::{Bounds, Branching};
use super::game::Game;
use crate::partition::{Parts, Sizes};

/// More than any game has.
pub(super) const CLASSES: usize = 64;

/// A guess with what its class sizes say. The most promising sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prospect {
    likely: u32,
    pub(super) guess: u16,
    /// Its total is no less.
    pub(super) bound: u32,
}

/// Which guesses to look at.
#[derive(Clone, Copy)]
pub(super) enum Scan {
    /// The candidates, by the number of their parts.
    Candidates,
    /// The other guesses, likewise.
    Others,
    /// Every guess, by the sizes of its classes.
    All,
}

/// Finds prospects, with buffers that it uses again.
pub(super) struct Scanner<'a> {
    game: &'a Game,
    parts: Parts,
    sizes: Sizes,
    part_counts: Vec<u8>,
    excesses: Vec<u8>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(game: &'a Game) -> Self {
        Self {
            game,
            parts: Parts::default(),
            sizes: Sizes::default(),
            part_counts: Vec::new(),
            excesses: Vec::new(),
        }
    }

    /// Lists the guesses whose total may be below `limit`, and returns a bound on the totals of the rest. It
    /// narrows `branching` to what it finds.
    pub(super) fn scan(
        &mut self,
        scan: Scan,
        set: &[u16],
        limit: u32,
        branching: &mut Branching,
        list: &mut Vec<Prospect>,
    ) -> u32 {
        let floor = match scan {
            Scan::Candidates => self.candidates(set, limit, branching, list),
            Scan::Others => self.others(set, limit, branching, list),
            Scan::All if set.len() <= u8::MAX.into() => self.in_bulk(set, limit, branching, list),
            Scan::All => self.one_by_one(set, limit, branching, list),
        };
        list.sort_unstable();
        floor
    }

    fn candidates(
        &self,
        set: &[u16],
        limit: u32,
        branching: &mut Branching,
        list: &mut Vec<Prospect>,
    ) -> u32 {
        let (size, classes) = (set.len() as u32, self.game.matrix.classes());
        let (mut most, mut floor) = (0, u32::MAX);
        for &guess in set {
            let seen = set
                .iter()
                .fold(0_u64, |seen, &secret| seen | 1 << self.game.matrix.row(secret)[usize::from(guess)]);
            let parts = (seen ^ 1 << classes).count_ones();
            let bound = 3 * size - 2 - parts;
            most = most.max(parts);
            if bound < limit {
                list.push(Prospect { likely: bound, guess, bound })
            } else {
                floor = floor.min(bound)
            }
            if parts == size - 1 {
                break;
            }
        }
        branching.by_candidate = most;
        floor
    }

    fn others(
        &mut self,
        set: &[u16],
        limit: u32,
        branching: &mut Branching,
        list: &mut Vec<Prospect>,
    ) -> u32 {
        let size = set.len() as u32;
        let bound = |parts: u32| 3 * size - parts.min(size);
        if bound(branching.by_any) < limit {
            self.game.matrix.count_parts(set, &mut self.parts);
            branching.by_any = self.parts.most();
        }
        if bound(branching.by_any) >= limit {
            return bound(branching.by_any);
        }
        let twins = self.game.fingerprints.twins(set);
        for parts in (2..=branching.by_any).rev().take_while(|&parts| bound(parts) < limit) {
            let guesses = self
                .parts
                .guesses_with(parts)
                .filter(|&guess| self.game.fingerprints.is_lowest(guess, &twins));
            list.extend(guesses.map(|guess| Prospect { likely: bound(parts), guess, bound: bound(parts) }));
        }
        limit
    }

    fn in_bulk(
        &mut self,
        set: &[u16],
        limit: u32,
        branching: &mut Branching,
        list: &mut Vec<Prospect>,
    ) -> u32 {
        let Self { game, sizes, part_counts, excesses, .. } = self;
        let size = set.len() as u32;
        game.matrix.count(set, sizes);
        game.matrix.sum(sizes, part_counts, |size| size.min(1));
        branching.by_any = part_counts.iter().copied().fold(0, u8::max).into();
        branching.by_candidate =
            set.iter().map(|&code| part_counts[usize::from(code)]).fold(0, u8::max).into();
        // A class costs two guesses for each code but one, and a third for each code beyond this many.
        let room = branching.saving() as u8 - 1;
        game.matrix.sum(sizes, excesses, |size| size.saturating_sub(room));
        set.iter().for_each(|&code| part_counts[usize::from(code)] += 2);
        let extras = || {
            part_counts.iter().zip(&*excesses).map(|(&saving, &excess)| i16::from(excess) - i16::from(saving))
        };
        let floor = (3 * size).saturating_add_signed(extras().fold(i16::MAX, i16::min).into());
        if floor >= limit {
            return floor;
        }
        let (twins, bounds) = (game.fingerprints.twins(set), branching.bounds());
        let allowed = (i64::from(limit) - i64::from(3 * size)).min(i16::MAX.into()) as i16;
        for (guess, extra) in (0..).zip(extras()) {
            if extra < allowed && game.fingerprints.is_lowest(guess, &twins) {
                list.extend(
                    weigh(game, bounds, size, guess, sizes.of(guess))
                        .filter(|prospect| prospect.bound < limit),
                );
            }
        }
        limit
    }

    fn one_by_one(
        &self,
        set: &[u16],
        limit: u32,
        branching: &mut Branching,
        list: &mut Vec<Prospect>,
    ) -> u32 {
        let (game, classes) = (self.game, self.game.matrix.classes());
        let twins = game.fingerprints.twins(set);
        let split = |guess: u16| {
            let (row, mut sizes) = (game.matrix.row(guess), [0_u16; CLASSES]);
            set.iter().for_each(|&secret| sizes[usize::from(row[usize::from(secret)]) % CLASSES] += 1);
            (guess, sizes)
        };
        let splits: Vec<_> =
            (0..game.codes).filter(|&guess| game.fingerprints.is_lowest(guess, &twins)).map(split).collect();
        *branching = Branching { by_candidate: 0, by_any: 0 };
        for (_, sizes) in &splits {
            let parts = sizes[..classes].iter().filter(|&&size| size > 0).count() as u32;
            branching.by_any = branching.by_any.max(parts);
            branching.by_candidate = branching.by_candidate.max(parts * u32::from(sizes[classes]));
        }
        let (bounds, mut floor) = (branching.bounds(), u32::MAX);
        for (guess, sizes) in &splits {
            match weigh(
                game,
                bounds,
                set.len() as u32,
                *guess,
                sizes[..classes].iter().map(|&size| size.into()),
            ) {
                Some(prospect) if prospect.bound < limit => list.push(prospect),
                Some(prospect) => floor = floor.min(prospect.bound),
                None => {}
            }
        }
        floor
    }
}

/// `None` for a guess that tells nothing.
#[inline]
fn weigh(
    game: &Game,
    bounds: Bounds,
    size: u32,
    guess: u16,
    classes: impl Iterator<Item = u32>,
) -> Option<Prospect> {
    let (mut prospect, mut largest) = (Prospect { likely: 0, guess, bound: size }, 0);
    for class in classes {
        prospect.bound += bounds.of(class);
        prospect.likely += game.likely[class as usize];
        largest = largest.max(class);
    }
    (largest < size).then_some(prospect)
}
