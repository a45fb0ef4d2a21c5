use sha2::{Digest, Sha256};

/// A short text that stands for these pieces and no others.
pub(crate) fn digest(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let add = |hasher: Sha256, piece: &[u8]| {
        hasher.chain_update((piece.len() as u64).to_le_bytes()).chain_update(piece)
    };
    hexadecimal(pieces.into_iter().fold(Sha256::new(), |hasher, piece| add(hasher, piece.as_ref())))
}

/// The first 128 bits.
pub(crate) fn hexadecimal(hasher: Sha256) -> String {
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
