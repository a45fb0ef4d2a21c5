//! Files modelled on chess's PGN: `[Name "value"]` headers, then `1. f5 d6 2. c3`, perhaps with a result.

mod read;
mod write;

pub(super) use self::read::{is_header, parse};
pub(super) use self::write::write;
