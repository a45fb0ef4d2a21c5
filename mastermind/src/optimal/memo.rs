//! The transposition table, which all threads share without a lock.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// What is known of a set's total: it is at least `total`, or just that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    pub(super) total: u32,
    pub(super) is_exact: bool,
}

/// An entry is one word: 47 bits of the fingerprint, the total, and whether it is exact. Other bits of the
/// fingerprint choose the bucket.
const CHECK: u64 = !0 << 17;
const WAYS: usize = 8;

#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU64; WAYS]);

pub(super) struct Memo(Vec<Bucket>);

impl Memo {
    pub(super) fn new(entries: usize) -> Self {
        Self((0..entries.div_ceil(WAYS).next_power_of_two()).map(|_| Bucket::default()).collect())
    }

    fn bucket(&self, key: u128) -> &[AtomicU64; WAYS] {
        &self.0[(key >> 64) as usize & (self.0.len() - 1)].0
    }

    #[inline]
    pub(super) fn get(&self, key: u128) -> Option<Known> {
        let entry = self
            .bucket(key)
            .iter()
            .map(|entry| entry.load(Relaxed))
            .find(|entry| (entry ^ key as u64) & CHECK == 0)?;
        Some(Known { total: (entry & !CHECK) as u32 >> 1, is_exact: entry & 1 == 1 })
    }

    /// Replaces the set's own entry, or else the one with the smallest total, which is the cheapest to find again.
    pub(super) fn put(&self, key: u128, known: Known) {
        let worth = |entry: &&AtomicU64| match entry.load(Relaxed) {
            entry if (entry ^ key as u64) & CHECK == 0 => 0,
            entry => 1 + (entry & !CHECK),
        };
        if let Some(entry) = self.bucket(key).iter().min_by_key(worth) {
            entry
                .store(key as u64 & CHECK | u64::from(known.total) << 1 | u64::from(known.is_exact), Relaxed);
        }
    }
}
