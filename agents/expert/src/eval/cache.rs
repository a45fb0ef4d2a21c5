//! The evaluation cache. Iterative deepening, ProbCut and move ordering come back to the same positions, so about
//! half of all evaluations are found here.

/// More entries would find little more, and leave the processor's own cache.
const ENTRIES: usize = 1 << 14;

/// What the evaluation has said of a position.
#[derive(Clone, Copy)]
pub(super) struct Cached {
    /// The low half of the position's key, whose high half chose the place.
    check: u32,
    pub(super) estimate: i16,
    /// It is [`Cached::UNASKED`] until the network has been asked.
    pub(super) correction: i16,
}

impl Cached {
    pub(super) const UNASKED: i16 = i16::MIN;

    #[inline(always)]
    pub(super) fn new(key: u64, estimate: i32) -> Cached {
        let estimate = estimate.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Cached { check: key as u32, estimate, correction: Cached::UNASKED }
    }
}

pub(super) struct Cache(Box<[Cached; ENTRIES]>);

impl Cache {
    pub(super) fn new() -> Cache {
        Cache(vec![Cached::new(0, 0); ENTRIES].try_into().ok().expect("the length is right"))
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Cached> {
        Some(self.0[(key >> 32) as usize % ENTRIES]).filter(|cached| cached.check == key as u32)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: u64, cached: Cached) {
        self.0[(key >> 32) as usize % ENTRIES] = cached;
    }
}
