use proptest::prelude::*;
use reversi_formats::text::{Lines, decode, quote};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = ["größe", "", "4"].join(ending);
        let marked = format!("\u{feff}{text}");
        let files = [
            text.clone().into_bytes(),
            marked.clone().into_bytes(),
            format!("{text}{ending}\u{1a}").into_bytes(),
            text.chars().map(|c| c as u8).collect(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            utf16(&text, u16::to_be_bytes),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), "größe\n\n4\n", "{file:?}");
        }
    }
}

#[test]
fn legacy_encodings_are_told_apart() {
    use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK, IBM866, KOI8_U, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let western = [
        "Zoé",
        "Hélène Noël",
        "Åsa Öberg",
        "João Gonçalves",
        "Þórður",
        "Œuf – 5 €",
        "O’Hare",
        "Müßig",
        "Žák",
        "“Al” ½-½",
        "Ödön ÁÉ",
        "Éloïse à Né",
    ];
    let others = [
        (SHIFT_JIS, "高梨悠介 末國誠"),
        (SHIFT_JIS, "山田"),
        (EUC_JP, "高梨悠介 たかなし"),
        (GBK, "王小明 张伟"),
        (BIG5, "陳大文 林志明"),
        (EUC_KR, "김민준 이서연"),
        (WINDOWS_1251, "Иван Петров"),
        (KOI8_U, "Иван Петров"),
        (IBM866, "Иван Петров"),
    ];
    for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).into_iter().chain(others) {
        let text = format!("[Black \"{name}\"]\n");
        assert_eq!(decode(&encoding.encode(&text).0).unwrap(), text);
    }
    assert_eq!(decode(&["Иван".as_bytes(), b"\xff"].concat()).unwrap(), "Иван\u{fffd}\n");
}

#[test]
fn crlf_may_straddle_two_buffers() {
    let reader = std::io::BufReader::with_capacity(1, &b"ab\r\ncd\r\n"[..]);
    let mut lines = Lines::new(reader, 10).unwrap();
    assert_eq!(lines.next_line().unwrap().map(|line| (line.text, line.ending)), Some(("ab", "\r\n")));
    assert_eq!(lines.next_line().unwrap().map(|line| (line.text, line.ending)), Some(("cd", "\r\n")));
    assert_eq!(lines.next_line().unwrap(), None);
}

#[test]
fn binary_files_are_refused() {
    let error = decode(b"PK\x03\x04").unwrap_err().to_string();
    assert_eq!(error, "1:3: this is not a text file (it holds byte 0x03); save it as plain text");
    assert!(decode(b"\xff\xfe4\x008").unwrap_err().to_string().contains("half a character"));
}

#[test]
fn an_endless_line_is_refused() {
    let mut lines = Lines::new(std::io::BufReader::new(std::io::repeat(b'x')), 100).unwrap();
    assert!(lines.next_line().unwrap_err().to_string().contains("longer than the limit of 100 bytes"));
}

#[test]
fn quotations_are_short_and_visible() {
    assert_eq!(quote("a\u{1b}b"), r#""a\u{1b}b""#);
    assert_eq!(quote(&"é".repeat(500)).chars().count(), 105);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn decoded_text_has_only_line_feeds(bytes in prop::collection::vec(9_u8.., 0..12)) {
        if let Ok(text) = decode(&bytes) {
            prop_assert!(!text.contains('\r') && (text.is_empty() || text.ends_with('\n')));
        }
    }
}
