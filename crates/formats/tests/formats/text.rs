use proptest::prelude::*;
use reversi_engine::Side;
use reversi_formats::games::Reader;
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
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), "größe\n\n4\n", "{file:?}");
        }
    }
}

#[test]
fn an_older_encoding_is_read_with_one_warning() {
    use encoding_rs::{
        BIG5, EUC_JP, EUC_KR, GBK, IBM866, KOI8_U, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
    };
    for (encoding, name) in [
        (WINDOWS_1252, "Zoé"),
        (WINDOWS_1252, "João Gonçalves"),
        (WINDOWS_1252, "Åsa Öberg"),
        (WINDOWS_1250, "Michał Dvořák"),
        (SHIFT_JIS, "高梨悠介 たかなし"),
        (EUC_JP, "高梨悠介 たかなし"),
        (GBK, "王小明 张伟"),
        (BIG5, "陳大文 林志明"),
        (EUC_KR, "김민준 이서연"),
        (WINDOWS_1251, "Иван Петров"),
        (KOI8_U, "Иван Петров"),
        (IBM866, "Иван Петров"),
    ] {
        let games = crate::read(encoding.encode(&format!("[Black \"{name}\"]\n1. f5 *\n").repeat(2)).0);
        let games = Vec::from_iter(games.into_iter().flatten());
        assert_eq!(games[1].name(Side::Black), Some(name));
        assert!(
            games[0].warnings()[0].reason().contains("save the file as UTF-8")
                && games[1].warnings().is_empty()
        );
    }
}

#[test]
fn a_name_in_another_encoding_than_the_start_of_its_file_gets_a_warning() {
    let text = ["# a long preamble\n".repeat(4000).as_bytes(), b"Black: Zo\xe9\nf5d6\n"].concat();
    assert!(
        crate::read(text)[0].as_ref().unwrap().warnings()[0].reason().contains("not in the file's encoding")
    );
}

#[test]
fn a_stated_encoding_is_believed() {
    let sgf =
        |label: &str, name: &[u8]| [format!("(;GM[2]CA[{label}]PB[").as_bytes(), name, b"];B[fe])"].concat();
    for (file, name) in [
        (sgf("ISO-8859-2", b"Micha\xb3"), "Michał"),
        (sgf("latin1", b"Micha\xb3"), "Micha³"),
        // The second bytes of these two are a backslash and a closing bracket in ASCII.
        (sgf("Shift_JIS", b"\x8f\x5c\x8d\x5d"), "十江"),
        ([&b"\xef\xbb\xbf"[..], &sgf("latin1", "Zoé".as_bytes())].concat(), "Zoé"),
    ] {
        let game = crate::read(file).remove(0).unwrap();
        assert_eq!((game.name(Side::Black), game.warnings()), (Some(name), vec![]));
    }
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
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    for bytes in [utf16("f5d6c3\n", u16::to_le_bytes), utf16("f5d6c3\n", u16::to_be_bytes)] {
        for error in [decode(&bytes).unwrap_err(), Reader::new(&bytes[..], None).unwrap_err()] {
            assert!(error.to_string().contains("UTF-16 is read only with its byte-order mark"), "{error}");
        }
    }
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
