//! The transposition table, shared by all threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::INFINITY;
use crate::memory::large_table;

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

/// The key is kept xor the entry, so a slot that two threads wrote at once matches no position.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub(crate) struct Table {
    buckets: Vec<Bucket>,
    age: u32,
    /// Entries from before this age count as empty slots.
    oldest: u32,
}

impl Table {
    /// A table of `mebibytes`, or of half as many, and so on, if the system will not give that much.
    pub(crate) fn new(mebibytes: usize) -> Table {
        let wanted = mebibytes.max(1).saturating_mul((1 << 20) / size_of::<Bucket>());
        let buckets = (0..wanted.ilog2()).find_map(|halvings| large_table(wanted >> halvings));
        Table { buckets: buckets.expect("there is memory for two buckets"), age: 1, oldest: 1 }
    }

    /// Starts a search. Unless it should `remember`, it behaves exactly as it would with a new table.
    pub(crate) fn begin(&mut self, remember: bool) {
        self.age += 1;
        if self.age == AGES {
            self.buckets.fill_with(Bucket::default);
            (self.age, self.oldest) = (1, 1);
        } else if !remember {
            self.oldest = self.age;
        }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to load the cache line of `key`.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let _bucket = self.bucket(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes no memory.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_bucket).cast());
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        for slot in &self.bucket(key).0 {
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
        let mut new = Entry { lower, upper, cell, depth, age: self.age };
        let slots = &self.bucket(key).0;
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
                new.cell = if score > alpha { cell } else { old.cell };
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
