//! Turns bytes into text. The libraries do all of it: `chardetng` names the encoding, and `encoding_rs` decodes.

use std::io::{self, Chain, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A stream with its first bytes put back.
pub(crate) type Whole<R> = Chain<Cursor<Vec<u8>>, R>;
/// A stream as UTF-8.
pub(super) type Decoded<R> = DecodeReaderBytes<Whole<R>, Vec<u8>>;

/// A stream whose first bytes, which show its encoding and its format, have been read.
pub(crate) struct Head<R> {
    pub(crate) bytes: Vec<u8>,
    rest: R,
}

impl<R: Read> Head<R> {
    const LENGTH: usize = 1 << 16;

    pub(crate) fn read(mut input: R) -> io::Result<Head<R>> {
        let mut bytes = Vec::new();
        input.by_ref().take(Self::LENGTH as u64).read_to_end(&mut bytes)?;
        Ok(Head { bytes, rest: input })
    }

    pub(crate) fn has_byte_order_mark(&self) -> bool {
        Encoding::for_bom(&self.bytes).is_some()
    }

    pub(crate) fn likely_encoding(&self) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, self.bytes.len() < Self::LENGTH);
        detector.guess(None, Utf8Detection::Allow)
    }

    pub(crate) fn into_whole(self) -> Whole<R> {
        Cursor::new(self.bytes).chain(self.rest)
    }

    /// A byte-order mark overrules `encoding`.
    pub(super) fn decode(self, encoding: &'static Encoding) -> Decoded<R> {
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(self.into_whole())
    }
}
