//! The weights file, which holds the [`Model`] of one board size.
//!
//! It is `RLEW`, a version byte, the size, a stream of numbers, and the FNV-1a hash (64 bits, little-endian) of
//! all that. A number is a zigzag LEB128 varint, and a zero is followed by how many more zeros come next. The
//! stream holds each phase's spread and then its weights, less those of the phase before, with twins left out.
//!
//! A network may follow: each head's reach and weights, and then the rows.
//!
//! | Version | Shortfall weights | Network |
//! |---|---|---|
//! | 1 | None. Up to 8x8 there are none to hold, so tables alone are still written as this. | None |
//! | 2 | None | 8 hidden units, and no rows for access patterns. A head's weights are by input, and then by unit. |
//! | 3 | Above 8x8 | 16 hidden units, as in memory, if the stream goes on |

use std::io::Read;
use std::{fmt, fs::File, path::Path, sync::Arc};

use reversi_engine::Size;

use super::network::{FIRST_ACCESS, Network, ROWS, WIDTH};
use super::{DISC, Model, SAFE_DISCS, WeightsError, WeightsErrorKind};

const MAGIC: &[u8; 4] = b"RLEW";
const TABLES: u8 = 1;
const SMALL_NETWORK: u8 = 2;
const LATEST: u8 = 3;
const LARGEST_FILE: u64 = 16 << 20;

/// A learned evaluation for one board size. Clones share their tables.
#[derive(Clone)]
pub struct Weights(pub(crate) Arc<Model>);

impl Weights {
    /// The weights that ship with the crate. Unpacking them takes some milliseconds, so keep the result.
    pub fn built_in(size: Size) -> Weights {
        let bytes: &[u8] = match size.get() {
            4 => include_bytes!("../../weights/4.bin"),
            6 => include_bytes!("../../weights/6.bin"),
            8 => include_bytes!("../../weights/8.bin"),
            10 => include_bytes!("../../weights/10.bin"),
            12 => include_bytes!("../../weights/12.bin"),
            14 => include_bytes!("../../weights/14.bin"),
            _ => include_bytes!("../../weights/16.bin"),
        };
        Weights::from_bytes(bytes).expect("a test reads every built-in file")
    }

    /// Reads a file that `reversi train` wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or [`from_bytes`](Weights::from_bytes) refuses it.
    pub fn read(path: &Path) -> Result<Weights, WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(WeightsError::unreadable)
            .and_then(|_| Weights::from_bytes(&bytes))
            .map_err(|error| error.in_file(path))
    }

    /// Reads the content of a weights file.
    ///
    /// # Errors
    /// If the bytes are of another kind or version, or are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        match bytes.strip_prefix(MAGIC) {
            Some([TABLES..=LATEST, ..]) => decode(bytes).map(Weights::new).ok_or(WeightsErrorKind::Damaged),
            Some(&[version, ..]) => Err(WeightsErrorKind::UnknownVersion(version)),
            _ => Err(WeightsErrorKind::NotWeights),
        }
        .map_err(WeightsError::refused)
    }

    /// The content of a weights file.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.0)
    }

    /// The board that these weights are for.
    pub fn size(&self) -> Size {
        self.0.layout.size()
    }

    /// These weights for a board of another size, as a start for [training](crate::Trainer::continuing) there.
    ///
    /// It is `None` unless both boards are larger than 8x8, or the size is the same.
    pub fn resized(&self, size: Size) -> Option<Weights> {
        if size == self.size() { Some(self.clone()) } else { self.0.resized(size).map(Weights::new) }
    }

    pub(crate) fn new(model: Model) -> Weights {
        Weights(Arc::new(model))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("size", &self.size()).finish_non_exhaustive()
    }
}

fn encode(model: &Model) -> Vec<u8> {
    let mut numbers = Vec::new();
    let mut before = &vec![0; model.layout.len()][..];
    for (phase, &spread) in model.spreads.iter().enumerate() {
        let weights = model.phase(phase);
        let distinct = (0..weights.len()).filter(|&index| model.layout.twins[index] as usize == index);
        numbers.push(spread as i16);
        numbers.extend(distinct.map(|index| weights[index].wrapping_sub(before[index])));
        before = weights;
    }
    if let Some(network) = &model.network {
        for (mut head, reach) in network.heads.iter().copied().zip(network.reaches) {
            numbers.push(reach as i16);
            numbers.extend(head.weights_mut().map(|weight| *weight));
        }
        numbers.extend(network.rows.iter().flat_map(|row| row.0).map(i16::from));
    }
    let version =
        if model.network.is_none() && model.layout.size() <= Size::STANDARD { TABLES } else { LATEST };
    let mut bytes = [&MAGIC[..], &[version, model.layout.size().get() as u8]].concat();
    for run in numbers.chunk_by(|&a, &b| a == 0 && b == 0) {
        push_varint(&mut bytes, u32::from((run[0] << 1 ^ run[0] >> 15) as u16));
        if run[0] == 0 {
            push_varint(&mut bytes, run.len() as u32 - 1);
        }
    }
    bytes.extend(checksum(&bytes).to_le_bytes());
    bytes
}

fn push_varint(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn decode(bytes: &[u8]) -> Option<Model> {
    let (content, stored) = bytes.split_last_chunk()?;
    if checksum(content) != u64::from_le_bytes(*stored) {
        return None;
    }
    let (&[version, size], stream) = content.get(MAGIC.len()..)?.split_first_chunk()?;
    let mut model = Model::blank(Size::new(size.into()).ok()?);
    let mut numbers = Numbers { bytes: stream.iter(), zeros: 0 };
    let mut weights = vec![0_i16; model.layout.len()];
    let mut stored = weights.len();
    if version < LATEST && model.layout.size() > Size::STANDARD {
        // These files were played with a fixed price on a shortfall: its square, in discs.
        stored -= 2 * SAFE_DISCS;
        let prices = (1..=SAFE_DISCS as i16).map(|missing| DISC as i16 * missing * missing);
        weights.splice(stored.., prices.clone().map(|price| -price).chain(prices));
    }
    for phase in 0..model.layout.phases() {
        model.spreads[phase] = numbers.next()? as u16;
        for (index, &twin) in model.layout.twins[..stored].iter().enumerate() {
            let change = if twin as usize == index { numbers.next()? } else { 0 };
            weights[index] = weights[twin as usize].wrapping_add(change);
        }
        model.phase_mut(phase).copy_from_slice(&weights);
    }
    if version == SMALL_NETWORK || version == LATEST && numbers.clone().next().is_some() {
        model.network = Some(decode_network(&model, version, &mut numbers)?);
    }
    numbers.next().is_none().then_some(model)
}

/// What a small network lacks stays 0.
fn decode_network(model: &Model, version: u8, numbers: &mut Numbers) -> Option<Network> {
    let mut network = Network::blank(&model.layout)?;
    for (head, reach) in network.heads.iter_mut().zip(&mut network.reaches) {
        *reach = numbers.next()? as u16;
        if version == SMALL_NETWORK {
            for index in 0..8 * WIDTH {
                head.of_sums[index % 8][index / 8] = numbers.next()?;
            }
            for weights in [&mut head.of_estimate, &mut head.biases, &mut head.outputs] {
                numbers.fill(&mut weights[..8])?;
            }
        } else {
            numbers.fill(head.weights_mut())?;
        }
    }
    let rows = if version == SMALL_NETWORK { FIRST_ACCESS } else { ROWS };
    for number in network.rows[..rows].iter_mut().flat_map(|row| &mut row.0) {
        *number = numbers.next()?.try_into().ok()?;
    }
    Some(network)
}

#[derive(Clone)]
struct Numbers<'a> {
    bytes: std::slice::Iter<'a, u8>,
    zeros: u32,
}

impl Numbers<'_> {
    fn fill<'a>(&mut self, weights: impl IntoIterator<Item = &'a mut i16>) -> Option<()> {
        weights.into_iter().try_for_each(|weight| self.next().map(|number| *weight = number))
    }

    #[inline]
    fn next(&mut self) -> Option<i16> {
        if self.zeros > 0 {
            self.zeros -= 1;
            return Some(0);
        }
        let zigzag = self.varint()?;
        if zigzag == 0 {
            self.zeros = self.varint()?;
        }
        Some((zigzag >> 1) as i16 ^ -((zigzag & 1) as i16))
    }

    #[inline]
    fn varint(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = *self.bytes.next()?;
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }
}

fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, step)
}
