//! The transposition table, shared by all threads without locks.
//!
//! Keys scatter over the whole table, so even a short search would touch all of a large one, and miss the
//! cache each time. It therefore starts at 1 MiB, and doubles toward its limit as a search goes on.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::eval::INFINITY;

/// What is known of a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) lower: i32,
    pub(super) upper: i32,
    /// The best move found, or the first one tried.
    pub(super) cell: usize,
    pub(super) depth: u32,
    age: u32,
}

const AGES: u32 = 1 << 15;
/// The buckets in a block of 1 MiB.
const BLOCK: usize = (1 << 20) / size_of::<Bucket>();
/// The table doubles once a search has visited this many positions for each bucket, not counting the endgame's.
/// Few of them are stored.
const NODES_PER_BUCKET: u64 = 32;

impl Entry {
    #[inline(always)]
    fn unpack(bits: u64) -> Entry {
        Entry {
            lower: (bits as i16).into(),
            upper: ((bits >> 16) as i16).into(),
            cell: (bits >> 32) as u8 as usize,
            depth: (bits >> 40) as u32 % 512,
            age: (bits >> 49) as u32,
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        let bounds = u64::from(self.lower as u16) | u64::from(self.upper as u16) << 16;
        bounds | (self.cell as u64) << 32 | u64::from(self.depth) << 40 | u64::from(self.age) << 49
    }

    /// The result of a search to `depth` with this window, if the entry makes that search needless.
    #[inline(always)]
    pub(super) fn decides(self, depth: u32, alpha: i32, beta: i32) -> Option<i32> {
        if self.depth < depth {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }
}

/// The key is kept xor the entry, so a slot that two threads wrote at once matches no position (lockless hashing).
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

/// It is allocated when the table grows to it.
type Block = OnceLock<Box<[Bucket; BLOCK]>>;

/// Gives `block` its memory, and says whether the system had it.
fn allocate(block: &Block) -> bool {
    let mut buckets = Vec::new();
    if block.get().is_none() && buckets.try_reserve_exact(BLOCK).is_ok() {
        buckets.resize_with(BLOCK, Bucket::default);
        // Another thread may have been quicker, and then its block stands.
        let _ = buckets.try_into().map(|buckets| block.set(buckets));
    }
    block.get().is_some()
}

pub(crate) struct TranspositionTable {
    blocks: Vec<Block>,
    /// How many blocks are in use.
    used: AtomicUsize,
    age: u32,
    /// Entries from before this age count as empty slots.
    oldest: u32,
}

impl TranspositionTable {
    /// A table that may grow to `mebibytes`.
    pub(crate) fn new(mebibytes: usize) -> TranspositionTable {
        // No machine has more than this TiB, and the list of blocks stays small.
        let blocks = (0..mebibytes.clamp(1, 1 << 20)).map(|_| OnceLock::new()).collect();
        let mut table = TranspositionTable { blocks, used: AtomicUsize::new(0), age: 0, oldest: 0 };
        table.begin(false);
        table
    }

    /// Starts a search. Unless it should `remember`, it behaves exactly as it would with a new table.
    pub(crate) fn begin(&mut self, remember: bool) {
        self.age += 1;
        if self.age == AGES {
            *self = TranspositionTable::new(self.blocks.len());
        } else if !remember {
            assert!(allocate(&self.blocks[0]), "there is memory for one block");
            (self.oldest, self.used) = (self.age, AtomicUsize::new(1));
        }
    }

    /// Grows if a search of this many `nodes` needs it. Other threads may go on, and at worst miss an entry.
    ///
    /// A large table takes a while, so it asks `stop` after each block. Entries that have not moved by then are lost.
    pub(super) fn make_room(&self, nodes: u64, stop: &dyn Fn() -> bool) {
        let old = self.used.load(Relaxed);
        let new = self.blocks.len().min(2 * old);
        if new == old
            || nodes <= NODES_PER_BUCKET * (old * BLOCK) as u64
            || !self.blocks[old..new].iter().all(|block| !stop() && allocate(block))
            || self.used.compare_exchange(old, new, Relaxed, Relaxed).is_err()
        {
            return;
        }
        // An entry only ever moves up, so from the top down it finds its new bucket vacated.
        let blocks = self.blocks[..old].iter().rev().filter_map(OnceLock::get).take_while(|_| !stop());
        for Bucket(slots) in blocks.flat_map(|block| block.iter().rev()) {
            let taken = slots.each_ref().map(|slot| (slot.check.load(Relaxed), slot.entry.load(Relaxed)));
            slots.iter().for_each(|slot| slot.entry.store(0, Relaxed));
            for (check, bits) in taken {
                if Entry::unpack(bits).age >= self.oldest {
                    self.insert(check ^ bits, Entry::unpack(bits));
                }
            }
        }
    }

    /// The slots in which `key` may be. There are none if this thread cannot see a new block yet.
    #[inline(always)]
    fn slots(&self, key: u64) -> Option<&[Slot; 4]> {
        // The key, read as a fraction of 1, times the number of buckets.
        let index = ((u128::from(key) * (self.used.load(Relaxed) * BLOCK) as u128) >> 64) as usize;
        Some(&self.blocks[index / BLOCK].get()?[index % BLOCK].0)
    }

    /// Starts to load the cache line of `key`.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let Some(_slots) = self.slots(key) else { return };
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes no memory.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_slots).cast());
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        for slot in self.slots(key)? {
            let bits = slot.entry.load(Relaxed);
            if slot.check.load(Relaxed) ^ bits == key && Entry::unpack(bits).age >= self.oldest {
                return Some(Entry::unpack(bits));
            }
        }
        None
    }

    /// Records that a search with the window from `alpha` to `beta` gave `score`, by the move on `cell`.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, depth: u32, (alpha, beta): (i32, i32), score: i32, cell: usize) {
        let lower = if score > alpha { score } else { -INFINITY };
        let upper = if score < beta { score } else { INFINITY };
        self.insert(key, Entry { lower, upper, cell, depth, age: self.age });
    }

    /// Joins `new` to what is known of its position, or else replaces the oldest and shallowest entry.
    #[inline(always)]
    fn insert(&self, key: u64, mut new: Entry) {
        let Entry { lower, upper, cell, depth, .. } = new;
        let Some(slots) = self.slots(key) else { return };
        let (mut victim, mut least_worth) = (&slots[0], u32::MAX);
        for slot in slots {
            let bits = slot.entry.load(Relaxed);
            let old = Entry::unpack(bits);
            let is_live = old.age >= self.oldest;
            if is_live && slot.check.load(Relaxed) ^ bits == key {
                if old.depth > depth {
                    return;
                }
                // Selective searches can contradict each other; then the newer stands alone.
                if old.depth == depth && old.lower <= upper && lower <= old.upper {
                    (new.lower, new.upper) = (lower.max(old.lower), upper.min(old.upper));
                }
                new.cell = if lower > -INFINITY { cell } else { old.cell };
                victim = slot;
                break;
            }
            let worth = if is_live { 4 * old.age + old.depth } else { 0 };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        victim.entry.store(new.pack(), Relaxed);
        victim.check.store(new.pack() ^ key, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use reversi_engine::Rng;

    use super::*;

    #[test]
    fn a_huge_table_takes_memory_only_as_a_search_needs_it_and_keeps_its_entries() {
        let allocated = |table: &TranspositionTable| table.blocks.iter().filter_map(OnceLock::get).count();
        let keys = || (0..2000).map(|number| (Rng::derive(1, number), number as i32));
        let mut table = TranspositionTable::new(65536);
        keys().for_each(|(key, score)| table.store(key, 5, (-INFINITY, INFINITY), score, 7));
        table.make_room(1000, &|| false);
        table.make_room(u64::MAX, &|| true);
        assert_eq!(allocated(&table), 1);
        table.make_room(u64::MAX, &|| false);
        assert_eq!(allocated(&table), 2);
        assert!(keys().all(|(key, score)| table.probe(key).is_some_and(|entry| entry.lower == score)));
        table.begin(false);
        assert_eq!(table.used.load(Relaxed), 1);
        assert!(keys().all(|(key, _)| table.probe(key).is_none()));
    }
}
