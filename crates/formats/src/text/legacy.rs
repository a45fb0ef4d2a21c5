//! Text that is not Unicode, and does not say what it is.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, IBM866, KOI8_U, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252,
};

/// The encoding of the lines of `sample` that are not UTF-8.
pub(super) fn guess(sample: &[u8]) -> &'static Encoding {
    let lines = sample.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r'));
    let lines: Vec<&[u8]> = lines.filter(|line| str::from_utf8(line).is_err()).collect();
    let words = || lines.iter().flat_map(|line| foreign_words(line));
    if words().next().is_none() {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in &lines {
        detector.feed(line, false);
    }
    // A name or two may be too little for the detector. If they are nonsense in Windows-1252, it gets a hint
    // in the form that it takes: the country of a web site.
    let countries: &[&[u8]] =
        if words().any(is_nonsense) { &[b"com", b"jp", b"cn", b"ru"] } else { &[b"com"] };
    let mut guesses = countries.iter().map(|country| detector.guess(Some(country), Utf8Detection::Deny));
    // Nor do names tell the Latin code pages apart, so the commonest stands for all of them.
    let others = [SHIFT_JIS, EUC_JP, GBK, BIG5, EUC_KR, WINDOWS_1251, KOI8_U, IBM866];
    guesses.find(|guess| others.contains(guess)).unwrap_or(WINDOWS_1252)
}

/// The words that are not mostly ASCII, as a Western word is.
fn foreign_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).filter(|word| {
        let foreign = word.iter().filter(|byte| !byte.is_ascii()).count();
        foreign > 1 && 2 * foreign >= word.len()
    })
}

/// Whether Windows-1252 would put symbols into a word, or make it of accented letters alone.
fn is_nonsense(word: &[u8]) -> bool {
    let is_letter =
        |byte: &u8| matches!(byte, ..0x80 | 0x8a | 0x8c | 0x8e | 0x92 | 0x9a | 0x9c | 0x9e | 0xc0..);
    let is_quoted = matches!(word, [0x93 | 0xab, .., 0x94 | 0xbb]);
    (!word.iter().all(is_letter) && !is_quoted) || (word.len() > 3 && !word.iter().any(u8::is_ascii))
}

/// Whether a line is UTF-8 with a few damaged bytes. Other encodings form UTF-8's sequences only by rare chance.
pub(super) fn is_damaged_utf8(line: &[u8]) -> bool {
    let sound = line.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    sound >= 3 * line.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}

/// Whether a line that was read in `encoding` may show the wrong letters.
pub(super) fn is_doubtful(line: &[u8], encoding: &'static Encoding) -> bool {
    encoding != WINDOWS_1252 || foreign_words(line).any(is_nonsense)
}

/// Bytes that are UTF-8, or else Windows-1252.
pub(crate) fn western(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0.into(), str::to_owned)
}
