//! Run-time choice of the instruction set.

/// An instruction set that this processor has. Only [`Cpu::available`] makes one, which keeps that true.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    /// What the build targets anyway: SSE2 on x86-64, NEON on ARM.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    /// The usable instruction sets, slowest first.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Baseline),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            (is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("avx512vpopcntdq"))
            .then_some(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Self)
    }

    pub(super) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Level::Baseline))
    }

    /// Runs a copy of `kernel` compiled for this instruction set. That reaches only inlined code, so the
    /// closure and all that it calls are `#[inline(always)]`.
    #[inline(always)]
    pub(super) fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Baseline => kernel(),
            // SAFETY: `available` gives this level only after detecting the features of `with_avx2`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(kernel) },
            // SAFETY: `available` gives this level only after detecting the features of `with_avx512`.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,popcnt")]
fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vpopcntdq,popcnt")]
fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}
