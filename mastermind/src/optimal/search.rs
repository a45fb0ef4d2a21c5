//! Branch and bound over sets of candidates.
//!
//! A set's *total* is the fewest guesses in which each of its codes can be found, added up over them all. It is
//! the size of the set, plus the totals of the classes that the best guess leaves.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::thread;

use super::bounds::Branching;
use super::game::Game;
use super::memo::Known;
use super::shortlist::{CLASSES, Prospect, Scan, Scanner};
use crate::{Conditions, Event};

/// More than any total, and small enough for the table.
const UNBOUNDED: u32 = u16::MAX as u32;
/// The threads share out the guesses for a set of such a size. A larger one has few guesses that differ, and a
/// smaller one is solved before a thread has started.
const SHARED_SIZES: std::ops::RangeInclusive<usize> = 64..=400;
/// Up to this size, the number of parts says nearly all about a guess that the class sizes would.
const MOST_SMALL: usize = 28;
/// A smaller set is solved sooner than it is found in the table.
const LEAST_REMEMBERED: usize = 4;
const SETS_PER_EVENT: u64 = 1 << 13;

/// One thread's search.
pub(super) struct Search<'a> {
    game: &'a Game,
    conditions: &'a Conditions,
    /// The sets that the observer has not heard of.
    uncounted: u64,
    /// The threads that this one may start.
    helpers: usize,
    scanner: Scanner<'a>,
    spare_lists: Vec<Vec<Prospect>>,
    spare_splits: Vec<Split>,
}

/// The classes that a guess leaves.
#[derive(Default)]
struct Split {
    codes: Vec<u16>,
    open: Vec<Class>,
}

/// A class whose total is not known yet.
#[derive(Clone, Copy)]
struct Class {
    start: u16,
    size: u16,
    bound: u32,
    key: u128,
}

/// The best guess so far: its total, and then its place in the list. So of equal guesses the first wins, in
/// whatever order the threads finish.
struct Best(AtomicU64);

impl Best {
    fn new(limit: u32) -> Self {
        Self(AtomicU64::new(u64::from(limit) << 32))
    }

    /// What the total of the guess at `index` must be below.
    fn limit_for(&self, index: usize) -> u32 {
        let best = self.0.load(Relaxed);
        (best >> 32) as u32 + u32::from((index as u32) < best as u32)
    }

    fn offer(&self, total: u32, index: usize) {
        self.0.fetch_min(u64::from(total) << 32 | index as u64, Relaxed);
    }

    fn get(&self) -> (u32, usize) {
        let best = self.0.load(Relaxed);
        ((best >> 32) as u32, best as u32 as usize)
    }
}

/// The games were called off.
pub(super) struct Stopped;

impl<'a> Search<'a> {
    pub(super) fn new(game: &'a Game, conditions: &'a Conditions, helpers: usize) -> Self {
        Self {
            game,
            conditions,
            uncounted: 0,
            helpers,
            scanner: Scanner::new(game),
            spare_lists: Vec::new(),
            spare_splits: Vec::new(),
        }
    }

    /// The first guess, in an order that depends on the set alone, that has the least total.
    pub(super) fn best_guess(&mut self, set: &[u16]) -> Result<u16, Stopped> {
        let (bound, limit) = match self.game.memo.get(self.game.key(set)) {
            Some(Known { total, is_exact: true }) => (total, total + 1),
            _ => (0, UNBOUNDED),
        };
        let (_, guess) = self.solve(set, bound, limit, self.game.branching())?;
        Ok(guess.unwrap_or(set[0]))
    }

    /// The total of a set and its best guess, if that total is below `limit`. Otherwise a bound of at least
    /// `limit`. The total is known to be at least `bound`.
    fn solve(
        &mut self,
        set: &[u16],
        bound: u32,
        limit: u32,
        mut branching: Branching,
    ) -> Result<(u32, Option<u16>), Stopped> {
        self.count()?;
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let (mut limit, mut floor, mut guess) = (limit, u32::MAX, None);
        // For a small set, the best candidate often leaves no need to look at the other guesses.
        let scans: &[Scan] =
            if set.len() <= MOST_SMALL { &[Scan::Candidates, Scan::Others] } else { &[Scan::All] };
        for &scan in scans {
            list.clear();
            floor = floor.min(self.scanner.scan(scan, set, limit, &mut branching, &mut list));
            if !list.is_empty() {
                let (total, index) = self.try_all(set, &list, bound, limit, branching)?;
                if total < limit {
                    (limit, guess) = (total, Some(list[index].guess));
                }
                floor = floor.min(total);
            }
            if limit <= bound {
                break;
            }
        }
        self.spare_lists.push(list);
        Ok((floor, guess))
    }

    /// The least total among `list` and its place, or else `limit`.
    fn try_all(
        &mut self,
        set: &[u16],
        list: &[Prospect],
        bound: u32,
        limit: u32,
        branching: Branching,
    ) -> Result<(u32, usize), Stopped> {
        let (best, next) = (Best::new(limit), AtomicUsize::new(1));
        let try_one = |search: &mut Search<'_>, index: usize| {
            let limit = best.limit_for(index);
            if list[index].bound.max(bound) < limit {
                let total = search.try_guess(set, list[index].guess, limit, branching)?;
                if total < limit {
                    best.offer(total, index);
                }
            }
            Ok(())
        };
        if self.helpers == 0 || !SHARED_SIZES.contains(&set.len()) {
            return (0..list.len()).try_for_each(|index| try_one(self, index)).map(|()| best.get());
        }
        // The first guess is likely to be the best, and its total then spares the others most of their work.
        try_one(self, 0)?;
        let uncounted = AtomicU64::new(0);
        let work = || {
            let mut search = Search::new(self.game, self.conditions, 0);
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let outcome = indices
                .take_while(|&index| index < list.len())
                .try_for_each(|index| try_one(&mut search, index));
            uncounted.fetch_add(search.uncounted, Relaxed);
            outcome
        };
        thread::scope(|scope| {
            for _ in 0..self.helpers.min(list.len() / 8) {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work()
        })?;
        self.uncounted += uncounted.into_inner();
        // This also notices a stop that made another thread give up its guess.
        self.count().map(|()| best.get())
    }

    /// The total with this guess first, if that is below `limit`. Otherwise a bound of at least `limit`.
    fn try_guess(
        &mut self,
        set: &[u16],
        guess: u16,
        limit: u32,
        branching: Branching,
    ) -> Result<u32, Stopped> {
        let mut split = self.spare_splits.pop().unwrap_or_default();
        let mut total = self.split(set, guess, limit, branching, &mut split);
        let Split { codes, open } = &mut split;
        // A little more on the bound of each class is far cheaper to prove than much more on one. So each is
        // asked for its share of what is lacking, round after round, and the cheap small ones first.
        open.reverse();
        while total < limit && !open.is_empty() {
            let mut weight: u32 = open.iter().map(|class| u32::from(class.size)).sum();
            let mut index = 0;
            while total < limit && index < open.len() {
                let class = &mut open[index];
                let share = ((limit - total) * u32::from(class.size)).div_ceil(weight);
                weight -= u32::from(class.size);
                let codes = &codes[class.start.into()..][..class.size.into()];
                let (bound, guess) = self.solve(codes, class.bound, class.bound + share, branching)?;
                if codes.len() >= LEAST_REMEMBERED {
                    self.game.memo.put(class.key, Known { total: bound, is_exact: guess.is_some() });
                }
                total += bound - std::mem::replace(&mut class.bound, bound);
                if guess.is_some() { _ = open.remove(index) } else { index += 1 }
            }
        }
        self.spare_splits.push(split);
        Ok(total)
    }

    /// Sorts the set into classes, the largest first, and returns the total that is known without a search. It
    /// stops short if that reaches `limit`.
    fn split(&self, set: &[u16], guess: u16, limit: u32, branching: Branching, split: &mut Split) -> u32 {
        let (matrix, bounds) = (&self.game.matrix, branching.bounds());
        // The rows of the set are in the cache, and that of the guess is not.
        let class = |secret: u16| usize::from(matrix.row(secret)[usize::from(guess)]) % CLASSES;
        let mut places = [0_u16; CLASSES];
        set.iter().for_each(|&secret| places[class(secret)] += 1);
        let (mut total, mut start) = (set.len() as u32, 0);
        split.open.clear();
        for place in &mut places[..matrix.classes()] {
            let size = std::mem::replace(place, start);
            let bound = bounds.of(size.into());
            if size > 2 {
                split.open.push(Class { start, size, bound, key: 0 });
            }
            (total, start) = (total + bound, start + size);
        }
        if total >= limit || split.open.is_empty() {
            return total;
        }
        places[matrix.classes()] = start;
        split.codes.resize(set.len(), 0);
        for &secret in set {
            let place = &mut places[class(secret)];
            split.codes[usize::from(*place)] = secret;
            *place += 1;
        }
        split.open.sort_unstable_by_key(|class| std::cmp::Reverse(class.size));
        split.open.retain_mut(|class| {
            if total >= limit || usize::from(class.size) < LEAST_REMEMBERED {
                return true;
            }
            class.key = self.game.key(&split.codes[class.start.into()..][..class.size.into()]);
            let Some(known) = self.game.memo.get(class.key) else { return true };
            total += known.total.saturating_sub(class.bound);
            class.bound = class.bound.max(known.total);
            !known.is_exact
        });
        total
    }

    fn count(&mut self) -> Result<(), Stopped> {
        self.uncounted += 1;
        if self.uncounted >= SETS_PER_EVENT {
            self.conditions.tell(Event::Searched(std::mem::take(&mut self.uncounted)));
        }
        if self.conditions.is_stopped() { Err(Stopped) } else { Ok(()) }
    }
}
