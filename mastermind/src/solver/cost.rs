//! How good a partition of the candidates is.

/// What a solver wants of a partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    LargestClass,
    Entropy,
    Parts,
}

/// Entropy is counted in whole fractions of a bit, so that equal partitions tie in any order of summation.
const UNITS_PER_BIT: f64 = 65_536.0;

/// A candidate that is guessed wins one turn sooner than one that is merely singled out. A turn is worth
/// about two bits.
const BITS_OF_A_WIN: f64 = 2.0;

/// A [`Measure`] as a number to make small.
pub(super) struct Cost {
    measure: Measure,
    /// The cost of one class by its size, which never falls as the size grows.
    of_class: Vec<u64>,
    /// Added for a guess that is not a candidate.
    cannot_win: u64,
}

impl Cost {
    pub(super) fn new(measure: Measure, candidates: usize) -> Self {
        let of_class = |size: usize| match measure {
            Measure::LargestClass => size as u64,
            // Summed over the classes, this is the number of candidates less the number of parts.
            Measure::Parts => size.saturating_sub(1) as u64,
            Measure::Entropy => units(size as f64 * (size.max(1) as f64).log2()),
        };
        let cannot_win = if measure == Measure::Entropy { units(BITS_OF_A_WIN) } else { 0 };
        Self { measure, of_class: (0..=candidates).map(of_class).collect(), cannot_win }
    }

    /// The cost of a partition, whose last class is that of the winning hint.
    pub(super) fn of(&self, sizes: &[u32]) -> u64 {
        if self.measure == Measure::LargestClass {
            return sizes.iter().copied().max().unwrap_or(0).into();
        }
        let classes: u64 = sizes.iter().map(|&size| self.of_class[size as usize]).sum();
        classes + if sizes.last() == Some(&0) { self.cannot_win } else { 0 }
    }

    /// The largest class that a guess can leave and still cost less than `cost`; 0 if no guess can.
    pub(super) fn largest_class_below(&self, cost: u64, may_win: bool) -> usize {
        let allowance = cost.saturating_sub(if may_win { 0 } else { self.cannot_win });
        self.of_class.partition_point(|&class| class < allowance).saturating_sub(1)
    }
}

fn units(bits: f64) -> u64 {
    (bits * UNITS_PER_BIT).round() as u64
}
