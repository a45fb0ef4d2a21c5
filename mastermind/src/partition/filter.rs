//! One class of a partition, as a list.

use super::table::Layout;
use crate::{Clue, Code};

const CHUNK: usize = 64;

/// The codes that fit `clue`, in their order.
pub(crate) fn fitting(layout: &Layout, codes: &[Code], clue: Clue) -> Vec<Code> {
    let mut kept = Vec::new();
    let mut buffer = [Code::EMPTY; CHUNK];
    layout.cpu.run(
        #[inline(always)]
        || {
            for chunk in codes.chunks(CHUNK) {
                // Every code is written and only the count depends on the fit, which no branch could predict.
                let mut count = 0;
                for &code in chunk {
                    buffer[count] = code;
                    count += usize::from(clue.fits(code));
                }
                kept.extend_from_slice(&buffer[..count]);
            }
        },
    );
    kept
}
